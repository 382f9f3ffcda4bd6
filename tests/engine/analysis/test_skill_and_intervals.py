"""Skill's share and the posterior interval, against fields whose strengths are known."""

import random
from dataclasses import replace
from statistics import correlation, fmean

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.analysis import intervals, skill
from sheetpair.engine.analysis.intervals import margins
from sheetpair.engine.analysis.skill import skill_share
from tests.support.events import make_event, with_results
from tests.support.simulated import by_strength, played_out, rated

FIELDS = {
    "wide": lambda rng: rng.uniform(1000, 2600),
    "narrow": lambda rng: rng.gauss(1600, 100),
    "equal": lambda rng: 1600,
}


@pytest.mark.parametrize(
    ("field", "is_rated"),
    [("wide", True), ("narrow", True), ("equal", True), ("wide", False), ("equal", False)],
)
def test_skills_share_is_within_ten_points_of_the_truth_on_average(field, is_rated, monkeypatch):
    """The truth is how well each player's scores agree when the event is really held twice."""
    monkeypatch.setattr(skill, "_SCORES_WANTED", 360)
    rng, shares, scores = random.Random(field), [], ([], [])
    for _ in range(8):
        strengths = {player: FIELDS[field](rng) for player in range(1, 31)}
        typed = [round(rng.gauss(true, 50)) if is_rated else "" for true in strengths.values()]
        for own in scores:
            seed = rng.random()
            [section] = played_out(
                typed, 7, f"Seed={seed}", seed=seed, strengths=strengths
            ).sections
            own += [section.scores[player] for player in strengths]
            shares.append(skill_share(section).estimate)
    truth = 0 if field == "equal" else correlation(*scores)
    assert fmean(shares) == pytest.approx(truth, abs=0.1)


def test_ratings_that_are_wrong_do_not_hide_skill():
    strengths = {player: 2600 - 150 * player for player in range(1, 13)}
    event = pair(make_event([1500, 1900, 1200] * 4, "System=Round robin")).event
    share = skill_share(with_results(event, by_strength(strengths, random.Random(1))).sections[0])
    assert 0.7 < share.least <= share.estimate <= share.most < 1


def test_the_share_repeats_from_the_seed_alone():
    event = played_out(10, 4)
    again = replace(event, games=event.games[::-1])
    assert skill_share(again.sections[0]) == skill_share(event.sections[0])


@pytest.mark.parametrize(
    ("spread", "is_rated"), [(50, True), (100, True), (300, False)], ids=["50", "100", "unrated"]
)
def test_the_interval_holds_the_true_strength_where_the_prior_is_right(spread, is_rated):
    rng, inside = random.Random(spread), []
    for seed in range(15):
        typed = [round(rng.gauss(1600, 200)) if is_rated else "" for _ in range(40)]
        strengths = {n: rng.gauss(rating or 1600, spread) for n, rating in enumerate(typed, 1)}
        trust = [f"Rating spread={spread}"] * is_rated
        ratings = rated(played_out(typed, 5, *trust, seed=seed, strengths=strengths))
        fit = ratings.fitted.ratings
        # With no rating at all, only the gaps are claimed.
        shift = 0 if is_rated else fmean(fit.values()) - fmean(strengths.values())
        inside += [abs(fit[p] - shift - strengths[p]) <= by for p, by in margins(ratings).items()]
    assert 0.93 <= fmean(inside) < 0.99


@pytest.mark.parametrize("players", [120, [""] * 120, ["A", "B", "", 1600] * 30])
def test_the_way_for_large_fields_agrees_with_the_exact_one(players, monkeypatch):
    ratings = rated(played_out(players, 6))
    exact = margins(ratings)
    monkeypatch.setattr(intervals, "_MOST_INVERTED", 0)
    assert margins(ratings) == pytest.approx(exact, rel=0.06)
