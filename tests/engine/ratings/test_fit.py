import random
import subprocess
import sys
from dataclasses import replace
from statistics import fmean, pvariance

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_expit

from sheetpair.engine.ratings.fit import fit
from sheetpair.model.records import LABELS, Game, ListRow, Player
from tests.support.events import games_of, make_event
from tests.support.outside import ROOT
from tests.support.simulated import played_out, rated


def by_another_optimiser(event):
    """The prior of docs/internals/statistics.md, maximised by SciPy in hundreds of points."""
    typed = [player.rating for player in event.players]
    known = [int(text) for text in typed if text.isdigit()]
    labels = sorted({text for text in typed if not text.isdigit()})
    centre = fmean(known) if known else 1500

    def cost(hundreds):
        x = centre + 100 * hundreds
        levels = dict(zip(labels, x[len(typed) :], strict=True))
        total = sum(((level - centre) / 400) ** 2 for level in levels.values()) / 2
        for text, strength in zip(typed, x, strict=False):
            mean = int(text) if text.isdigit() else levels[text]
            total += (
                (strength - mean) / (100 if text.isdigit() else 200 if text else 300)
            ) ** 2 / 2
        for game in event.games:
            score = {"1-0": 1, "½-½": 0.5, "0-1": 0}.get(game.result)
            if score is not None:
                odds = (x[game.white - 1] - x[game.black - 1]) * np.log(10) / 400
                total -= score * log_expit(odds) + (1 - score) * log_expit(-odds)
        return total

    best = minimize(cost, np.zeros(len(typed) + len(labels)), method="BFGS", tol=1e-7)
    return dict(enumerate(centre + 100 * best.x[: len(typed)], 1))


@pytest.mark.parametrize("with_numpy", [False, True])
@pytest.mark.parametrize(
    "players",
    [
        [2100, 1900, 1850, 1600, 1500, 1450, 1200, 700, 300],
        ["A", "A", "A", "B", "B", "B", "C", "C"],
        [""] * 7,
        [1800, 1500, "A", "A", "B", "B", "B", "", "", 1100],
    ],
    ids=["rated", "labels", "unrated", "mixed"],
)
def test_the_fit_agrees_with_an_independent_optimiser(players, with_numpy):
    event = played_out(players, 4)
    ours = rated(event)
    found = fit(ours.starts, ours.games, ours.settings, with_numpy=with_numpy)
    assert found == pytest.approx(by_another_optimiser(event), abs=0.02)


def test_perfect_and_zero_scores_stay_finite_and_in_order():
    games = games_of("1 4 1-0; 2 3 1-0", "1 3 1-0; 2 4 1-0", "1 2 1-0; 3 4 1-0")
    found = rated(make_event([""] * 4, games=games)).fitted.ratings
    assert 1900 > found[1] > found[2] > 1500 > found[3] > found[4] > 1100
    assert found[1] + found[4] == pytest.approx(3000, abs=0.01)


def test_groups_that_never_met_keep_their_own_averages():
    event = make_event([2000, 1900, 1200, 1000], games=games_of("1 2 0-1; 3 4 0-1"))
    found = rated(event).fitted.ratings
    assert found[1] + found[2] == pytest.approx(3900, abs=0.01)
    assert found[3] + found[4] == pytest.approx(2200, abs=0.01)


@pytest.mark.parametrize("seed", range(30))
def test_wild_upsets_and_extreme_priors_still_reach_the_peak(seed):
    rng = random.Random(seed)
    ratings = [rng.choice([100, 1500, 2800, 9999]) for _ in range(rng.randint(2, 6))]
    games = [
        Game("", 1, *rng.sample(range(1, len(ratings) + 1), 2), "1-0", kind="extra game")
        for _ in range(rng.choice([1, 10, 100]))
    ]
    spread = rng.choice([10, 1000])
    found = rated(make_event(ratings, f"Rating spread={spread}", games=games)).fitted.ratings
    surprise = dict.fromkeys(found, 0.0)
    for game in games:
        upset = 1 / (1 + 10 ** ((found[game.white] - found[game.black]) / 400))
        surprise[game.white] += upset
        surprise[game.black] -= upset
    for player, rating in enumerate(ratings, 1):
        balance = rating + spread**2 * np.log(10) / 400 * surprise[player]
        assert found[player] == pytest.approx(balance, abs=0.01)


@pytest.mark.parametrize("field", ["unrated", "labels", "rated"])
def test_fitted_is_closer_to_the_truth_than_running(field):
    rng, running, fitted = random.Random(field), 0, 0
    for seed in range(12):
        strengths = {player: rng.gauss(1600, 250) for player in range(1, 25)}
        guesses = [round(rng.gauss(true, 120)) for true in strengths.values()]
        players = {
            "unrated": [""] * 24,
            "labels": ["A" if guess > 1600 else "B" for guess in guesses],
            "rated": guesses,
        }[field]
        found = rated(played_out(players, 7, seed=seed, strengths=strengths))
        running += pvariance([found.running.ratings[p] - true for p, true in strengths.items()])
        fitted += pvariance([found.fitted.ratings[p] - true for p, true in strengths.items()])
    assert fitted < running


def test_a_pin_moves_the_whole_field_until_its_player_has_the_rating_given():
    event = played_out(["A"] * 4 + ["B"] * 4, 3)
    free = rated(event).fitted
    row = ListRow(LABELS, {"Label": "a", "Player": "2", "Value": "1830"})
    pinned = rated(replace(event, lists=(row,)))
    assert pinned.fitted.number(2) == pinned.running.number(2) == 1830
    assert pinned.tied == set(range(1, 9))
    for player in range(1, 9):
        gap = free.ratings[player] - free.ratings[2]
        assert pinned.fitted.ratings[player] == pytest.approx(1830 + gap, abs=0.05)
        assert pinned.fitted.shown(player) == free.shown(player)


def test_a_member_with_a_fide_rating_ties_the_label_and_ends_with_a_number():
    players = [Player(1, "Ann", rating="A", fide_rating=2000), "A", "A", 1000]
    found = rated(make_event(players, games=games_of("2 3 1-0; 1 4 1-0")))
    assert found.starts.ratings[2] == found.starts.ratings[3] == 2000
    assert isinstance(found.fitted.shown(1), int)
    assert found.fitted.shown(2).startswith("A+")
    assert 2 in found.tied


def test_the_order_of_the_rows_changes_nothing():
    event = played_out(["A", "B", "", 1500] * 3, 4)
    shuffled = replace(event, games=event.games[::-1], players=event.players[::-1])
    assert rated(shuffled).fitted.ratings == rated(event).fitted.ratings


def test_a_small_finished_event_and_a_large_running_one_do_not_load_numpy():
    script = """
import sys
from sheetpair.tables.ratings import View, ratings
from tests.support.simulated import played_out
assert ratings(played_out(40, 5), View())[0].rows[0][6] > 0
ratings(played_out(1000, 4).with_settings({"Rounds": "5"}), View())
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
