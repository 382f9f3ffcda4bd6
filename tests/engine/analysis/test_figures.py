import random
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from scipy.stats import binom, chisquare

from sheetpair.engine.analysis.figures import (
    Band,
    ColourTest,
    bands,
    colour_test,
    spread,
)
from sheetpair.engine.analysis.replays import outcome_odds, replayed
from sheetpair.engine.ratings.games import RatedGame
from sheetpair.model.records import Game
from tests.support.simulated import by_strength, played_out, rated


def test_with_no_draws_chance_is_the_binomial():
    found = spread([(5, score) for score in range(6)], 0)
    assert found.by_chance[::2] == pytest.approx(6 * binom.pmf(range(6), 5, 0.5))
    assert (found.variance, found.chance_variance) == pytest.approx((35 / 12, 5 / 4))


def test_chance_has_the_same_players_and_mean_when_some_played_fewer_games():
    found = spread([(3, 3), (3, 0.5), (1, 0), (1, 0.5)], 0.25)
    assert sum(found.by_chance) == pytest.approx(4)
    assert np.average(np.arange(7) / 2, weights=found.by_chance) == pytest.approx(found.mean)
    assert found.players == [1, 2, 0, 0, 0, 0, 1]


def test_the_colour_test_matches_chi_squared_on_the_decisive_games():
    test = ColourTest(46, 100, 27)
    assert test.p_value == pytest.approx(chisquare([46, 27]).pvalue)
    assert test.finds_an_effect
    assert not ColourTest(6, 0, 0).finds_an_effect
    assert ColourTest(0, 9, 0).p_value == 1


@pytest.mark.parametrize("draws", [0, 0.3, 0.6])
def test_the_colour_test_rejects_about_one_time_in_twenty_with_no_effect(draws):
    rng = np.random.default_rng(1)
    sizes = rng.integers(80, 300, 5000)
    events = rng.multinomial(sizes, [(1 - draws) / 2, draws, (1 - draws) / 2]).tolist()
    assert 0.04 < fmean(ColourTest(*counts).finds_an_effect for counts in events) < 0.06


def test_the_colour_test_leaves_out_forfeits_handicaps_and_unknown_colours():
    rows = [
        Game("", 1, 1, 2, "B+R", handicap=0, komi=7.5),
        Game("", 1, 3, 4, "W+R", handicap=3, komi=0.5),
        Game("", 1, 5, 6, "1-0", kind="colours unknown"),
        Game("", 1, 7, 8, "1F-0F"),
    ]
    assert colour_test(rows, go=True) == (0, 0, 1)


def test_predictions_take_the_favourites_side_after_the_handicap():
    games = [RatedGame(1, 2, 1, 0), RatedGame(2, 1, 0.5, 0.5), RatedGame(1, 2, 0, 1, 400)]
    assert bands(games, {1: 1900, 2: 1500}) == [
        Band("0 to 49", 1, 0.5, 0),
        Band("400 or more", 2, pytest.approx(10 / 11), 0.75),
    ]


def test_replayed_games_keep_the_expected_score_and_the_draw_rate():
    leads = np.array([0.0, 100, -250, 400])
    won, drawn = outcome_odds(leads, 0.3)
    assert won + drawn / 2 == pytest.approx(1 / (1 + 10 ** (-leads / 400)))
    assert drawn.mean() == pytest.approx(0.3)
    won, drawn = outcome_odds(np.array([0.0, 900, -9000]), 1)
    assert won.min() >= 0
    assert (won + drawn).max() <= 1


@pytest.mark.parametrize("players", [24, ["A", "B", "", 1600] * 6], ids=["rated", "mixed"])
def test_the_range_holds_about_95_in_100_fresh_replays(players):
    event = played_out(players, 7)
    widths, refits = replayed(rated(event)).widths, []
    draws = fmean(game.result == "½-½" for game in event.games)
    decide = by_strength(rated(event).fitted.ratings, random.Random(1), draws * 1.2)
    for _ in range(150):
        games = tuple(game._replace(result=decide(game)) for game in event.games)
        refit = rated(replace(event, games=games)).fitted.ratings
        refits.append([refit[player] for player in widths])
    inside = abs(refits - np.mean(refits, axis=0)) <= np.array([*widths.values()]) / 2
    assert 0.93 < inside.mean() < 0.97


def test_the_gap_between_equal_players_is_what_fresh_equal_events_show():
    event = played_out([""] * 16, 5, strengths=dict.fromkeys(range(1, 17), 1500))
    draws = fmean(game.result == "½-½" for game in event.games)
    decide, gaps = by_strength(dict.fromkeys(range(1, 17), 0), random.Random(2), draws), []
    for _ in range(100):
        games = tuple(game._replace(result=decide(game)) for game in event.games)
        gaps.append(np.ptp([*rated(replace(event, games=games)).fitted.ratings.values()]))
    assert replayed(rated(event)).equal_gap == pytest.approx(fmean(gaps), rel=0.08)


def test_replays_repeat_from_the_seed_alone():
    event = played_out(10, 4)
    first = replayed(rated(event))
    assert replayed(rated(replace(event, games=event.games[::-1]))) == first
    assert replayed(rated(event.with_settings({"Seed": "another"}))) != first
