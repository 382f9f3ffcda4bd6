"""Title norms: the tests, the games that count, and what the last round must bring."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from sheetpair.engine.norms.candidates import Norms
from sheetpair.engine.norms.rules import NORMS, Check, NormGame, NormTerms, findings
from sheetpair.engine.norms.search import attempt, norm_among
from sheetpair.model.records import Game, PairedRound, Player
from sheetpair.model.results import Result
from sheetpair.tables.catalogue import build
from sheetpair.tables.view import View
from tests.support.events import make_event
from tests.support.tables import only, records

GM, IM, WGM, WIM = NORMS
OPPONENTS = [
    (2510, "GM", "GER"), (2480, "GM", "FRA"), (2450, "IM", "ESP"), (2400, "IM", "NOR"),
    (2350, "FM", "NOR"), (2300, "", "SWE"), (2280, "", "NOR"), (2200, "", "DEN"), (1900, "", "NOR"),
]  # fmt: skip
SIX, FIVE_AND_A_HALF = "======111", "=======11"
_RESULTS = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "1F-0F", "-": "0F-1F", "?": ""}


def event_of(results, *settings, opponents=OPPONENTS, **candidate):
    """Player 1 meets each opponent in turn. `U` is the pairing's bye."""
    players = [Player(1, "Candidate", fide_rating=2350, federation="NOR")._replace(**candidate)]
    players += [
        Player(n, f"Opponent {n}", fide_rating=rating, title=title, federation=flag)
        for n, (rating, title, flag) in enumerate(opponents, 2)
    ]
    games = [
        Game("", n, 1, result=Result.BYE)
        if mark == "U"
        else Game("", n, 1, n + 1, Result(_RESULTS[mark]), 1)
        for n, mark in enumerate(results, 1)
    ]
    event = make_event(players, f"Rounds={len(opponents)}", *settings, games=games)
    rounds = tuple(PairedRound("", n) for n in range(1, len(results) + 1))
    return replace(event, paired_rounds=rounds)


def candidate(event, title="IM"):
    found = Norms(event.sections[0]).of(event.by_id[1])
    return next(each for each in found if each.attempt.terms.norm.title == title)


def figures(found):
    return {finding.check: finding.has for finding in found.attempt.findings}


def failed(found):
    return {finding.check for finding in found.attempt.findings if not finding.passes}


def test_six_points_make_an_im_norm_thanks_to_the_floor():
    made = candidate(event_of(SIX))
    assert made.attempt.is_norm
    assert (figures(made)[Check.AVERAGE], figures(made)[Check.PERFORMANCE]) == (2336, 2461)
    missed = candidate(event_of(FIVE_AND_A_HALF))
    assert (failed(missed), figures(missed)[Check.PERFORMANCE]) == ({Check.PERFORMANCE}, 2416)
    higher = candidate(event_of(SIX), "GM")
    assert failed(higher) == {Check.AVERAGE, Check.SENIOR, Check.PERFORMANCE}
    assert (figures(higher)[Check.AVERAGE], figures(higher)[Check.SENIOR]) == (2352, 2)


@pytest.mark.parametrize(
    ("count", "limits"), [(9, [5, 3, 5, 6]), (10, [5, 4, 6, 6]), (11, [6, 4, 6, 7])]
)
def test_the_numbers_of_opponents(count, limits):
    found = {
        f.check: f.limit for f in findings(NormTerms(GM, "NOR"), [NormGame(1, 1, 2500)] * count)
    }
    assert [found[check] for check in (Check.TITLED, Check.SENIOR, Check.OWN, Check.ONE)] == limits


@pytest.mark.parametrize(
    ("norm", "averages"),
    [
        (GM, [2380, 2434, 2475, 2520, 2557, 2600, 2643, 2680]),
        (IM, least := [2230, 2284, 2325, 2370, 2407, 2450, 2493, 2530]),
        (WGM, [average - 50 for average in least]),
        (WIM, [average - 200 for average in least]),
    ],
)
def test_the_least_average_for_each_score_in_nine_games(norm, averages):
    def is_norm(halves, rating):
        results = [1 + (n < halves - 9) - (n < 9 - halves) for n in range(9)]
        games = [NormGame(n, h, rating, "GM", f"F{n}") for n, h in enumerate(results)]
        return attempt(NormTerms(norm, "NOR"), games).is_norm

    for halves, average in zip(range(14, 6, -1), averages, strict=True):
        assert is_norm(halves, average)
        assert not is_norm(halves, average - 1)
    assert not is_norm(6, 2900)


def test_the_table_says_who_made_what_and_that_it_is_provisional():
    event = event_of(SIX)
    (row,) = records("norms", event)
    assert (row["Name"], row["Norm"], row["Status"], row["Score"]) == ("Candidate", "IM", "Norm", 6)
    assert "provisional" in only("norms", event).posted().title
    assert "registered 30 days ahead" in " ".join(only("norms", event).director_notes)
    assert [row["Passed"] for row in records("norm-tests", event)] == ["yes"] * len(Check)
    assert records("norms", event_of(FIVE_AND_A_HALF)) == []


def test_each_seeks_only_the_titles_open_to_them():
    def made(**details):
        return [row["Norm"] for row in records("norms", event_of(SIX, **details))]

    assert made(sex="F") == ["IM", "WGM", "WIM"]
    assert made(title="WIM") == ["IM", "WGM"]
    assert made(title="IM") == []


@pytest.mark.parametrize("setting", ["Norm event=No norms", "Game=Go", "System=Keizer"])
def test_no_table_where_norms_do_not_apply(setting):
    assert build("norms", event_of(SIX, setting), View()) == []
    assert build("norms", event_of("11111", opponents=OPPONENTS[:5]), View()) == []


@pytest.mark.parametrize(("ninth", "is_norm"), [("U", True), ("+", True), ("-", False)])
def test_eight_games_do_when_the_ninth_was_won_without_playing(ninth, is_norm):
    assert candidate(event_of("=====111" + ninth)).attempt.is_norm == is_norm


def test_a_last_round_forfeit_may_be_taken_as_a_loss():
    opponents = [*OPPONENTS[1:], (2000, "", "NOR"), OPPONENTS[0]]
    made = candidate(event_of("1111=111U+", opponents=opponents))
    assert made.attempt.is_norm
    assert made.forfeit_as_loss


def test_wins_and_later_games_may_be_left_out():
    more = [(1500, "", "NOR"), *OPPONENTS, (2100, "", "ISL")]
    assert candidate(event_of(f"1{SIX}0", opponents=more)).left_out == [1, 11]
    fixed = event_of(f"{SIX}0", "System=Round robin", opponents=more[1:])
    assert not candidate(fixed).attempt.is_norm


@pytest.mark.parametrize(
    ("flags", "settings", "fails"),
    [
        ("NOR " * 9, [], {Check.FEDERATIONS, Check.OWN, Check.ONE}),
        ("NOR " * 9, ["Norm event=National championship", "Federation=NOR"], set()),
        (
            "SWE " * 9,
            ["Norm event=National championship", "Federation=SWE"],
            {Check.FEDERATIONS, Check.ONE},
        ),
        ("SWE " * 9, ["Norm event=Zonal"], set()),
        ("FID " * 7 + "SWE DEN", [], set()),
        ("FID " * 8 + "SWE", [], {Check.FEDERATIONS}),
    ],
)
def test_federations(flags, settings, fails):
    opponents = [(*other[:2], flag) for other, flag in zip(OPPONENTS, flags.split(), strict=True)]
    assert failed(candidate(event_of(SIX, *settings, opponents=opponents))) == fails


def test_an_opponent_with_no_federation_does_not_count_and_is_named():
    event = event_of(SIX, opponents=[*OPPONENTS[:8], (1900, "", "")])
    assert figures(candidate(event))[Check.GAMES] == 8
    assert "do not count: Opponent 10." in " ".join(only("norms", event).director_notes)


def test_an_unrated_opponent_counts_as_1400_unless_scoreless_in_a_round_robin():
    opponents = [*OPPONENTS[:7], (0, "", "DEN"), (0, "", "NOR")]
    total = sum(rating for rating, *_ in opponents) + 1400 + 2050
    assert figures(candidate(event_of(SIX, opponents=opponents)))[Check.AVERAGE] == round(total / 9)
    fixed = event_of("========1", "System=Round robin", opponents=opponents)
    assert figures(candidate(fixed))[Check.GAMES] == 8


@pytest.mark.parametrize(
    ("foreigners", "masters", "is_large"), [(20, 10, True), (18, 10, False), (20, 9, False)]
)
def test_a_large_swiss(foreigners, masters, is_large):
    players = [
        Player(n + 1, f"P{n}", fide_rating=2400, title="GM" * (n < masters), federation=f"F{n % 3}")
        for n in range(foreigners)
    ]
    games = [Game("", 1, n, n + 1, Result.DRAW, n) for n in range(1, foreigners, 2)]
    event = make_event(players, "Federation=NOR", "Rounds=9", games=games)
    assert Norms(event.sections[0]).is_large_swiss == is_large


def test_what_the_last_round_must_bring():
    (paired,) = records("norms", event_of("======11?"))
    assert (paired["Status"], paired["Note"]) == (
        "Possible",
        "Needs in the last round a win against Opponent 10.",
    )
    (unpaired,) = records("norms", event_of("======11"))
    assert (
        unpaired["Note"] == "Needs in the last round a draw against someone rated 2356 or more; "
        "or a win against anyone."
    )
    assert records("norms", event_of("00====11")) == []
    assert records("norms", event_of(SIX), round=8) == [unpaired]


def test_a_forecast_names_the_title_and_the_federation_that_are_lacking():
    opponents = [(2600, "GM", "GER")] * 2 + [(2500, "FM", "GER")] * 4 + [(2500, "", "SWE")] * 2
    event = event_of("11111111", opponents=[*opponents, (2500, "GM", "DEN")])
    assert records("norms", event)[0]["Note"] == (
        "Needs in the last round any result against someone with the title GM, not from GER."
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_what_trying_every_subset_finds(seed):
    rng, made = random.Random(seed), 0
    for _ in range(60):
        games = [
            NormGame(
                n,
                rng.choice((0, 1, 1, 2, 2, 2)),
                rng.choice((1400, *range(2000, 2650, 50))),
                rng.choice(("GM", "IM", "FM", "")),
                rng.choice(("NOR", "NOR", "SWE", "DEN")),
            )
            for n in range(rng.randint(9, 12))
        ]
        allowed = (
            kept
            for size in range(9, len(games) + 1)
            for kept in combinations(games, size)
            if all(g in kept or g.halves == 2 or g.round > kept[-1].round for g in games)
        )
        expected = any(attempt(NormTerms(IM, "NOR"), kept).is_norm for kept in allowed)
        assert bool(norm_among(NormTerms(IM, "NOR"), games, fixed=False)) == expected
        made += expected
    assert 0 < made < 60
