"""The Keizer system: values, revaluation, pairing, and whole seasons against a plain recount."""

import random
from fractions import Fraction

import pytest

from sheetpair.actions.audit import audit
from sheetpair.actions.checks import check_event
from sheetpair.actions.explain import explanation
from sheetpair.actions.pair import pair
from sheetpair.journal.history import History
from sheetpair.model.messages import Code, Level, SheetPairError
from sheetpair.model.records import Game, Player, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.settings import Settings
from sheetpair.tables.plain_text import plain_text
from tests.support.club import boards, keizer_scores, marked, night, paired, reads_back, won_by
from tests.support.events import favourite, make_event, random_results, with_results
from tests.support.tables import records

A, B, C, D, E, F = ALL = range(1, 7)


def club(size, *settings):
    return make_event(size, "System=Keizer", "Check-in=Every round", *settings)


def two_nights(*settings):
    """B beats A, C draws with D, E beats F. Then D and F are absent; B beats E, A beats C."""
    first = night(club(6, "Top value=12", *settings), ALL, won_by(B, E))
    return first, night(first, (A, B, C, E), won_by(B, A))


def test_every_round_is_scored_again_with_the_present_values():
    first, second = two_nights()
    assert boards(first) == [(B, A), (D, C), (F, E)]
    assert list(keizer_scores(first).items()) == [
        (B, 23), (E, 15), (C, 14.5), (D, 14), (A, 12), (F, 7)
    ]  # fmt: skip
    assert list(map(set, boards(second))) == [{B, E}, {A, C}]
    assert list(keizer_scores(second).items()) == [
        (B, 31), (A, 18), (E, 18), (D, 17), (C, 14.5), (F, Fraction(28, 3))
    ]  # fmt: skip


def test_the_standings_follow_the_keizer_score_and_not_the_points():
    rows = records("standings", two_nights()[1])
    assert [(row["Rank"], row["ID"], row["Keizer"], row["Value"]) for row in rows] == [
        (1, B, 31, 12), (2, A, 18, 11), (3, E, 18, 10), (4, D, 17, 9), (5, C, 14.5, 8),
        (6, F, 9.3333, 7),
    ]  # fmt: skip
    assert [row["Keizer"] for row in records("standings", two_nights()[1], round=1)][:2] == [23, 15]


def test_explain_shows_the_sum():
    event = two_nights()[1]
    told = {who: plain_text(explanation(event, History(), event.by_id[who])) for who in (B, F)}
    assert "12 + 8 + 11 = 31" in told[B]
    assert "Number 1 of the 4 to be paired" in told[B]
    assert "7 + 2 1/3 = 9 1/3" in told[F]


@pytest.mark.parametrize(
    ("setting", "who", "score"),
    [
        ("Own value=No", B, 11 + 8),
        ("Absence share=50%", F, 7 + 3.5),
        ("No-notice share=0", F, 7),
        ("Loss share=1/10", F, 7 + Fraction(11, 10) + Fraction(7, 3)),
    ],
)
def test_each_club_has_its_own_figures(setting, who, score):
    event = two_nights()[1]
    changed = event.with_settings(dict([setting.split("=")]))
    assert keizer_scores(changed)[who] == score


def test_settled_values_are_those_of_the_new_ranking():
    event = night(club(4, "Top value=80", "Revaluations=10"), range(1, 5), won_by(B, C))
    assert keizer_scores(event) == {B: 80 + 78, C: 79 + 77, A: 78, D: 77}


def test_notice_club_duty_the_bye_and_withdrawal_each_have_their_share():
    event = club(7, "Top value=12", "No-notice share=0", "Bye share=1/2", "Club duty share=3/4")
    event = event.with_players(
        [event.by_id[A]._replace(byes="1"), event.by_id[7]._replace(status=Status.WITHDRAWN)]
    ).with_games([Game("", 1, B, result=Result.FULL_BYE)])
    event = night(event, (D, E, F), won_by(D))
    assert keizer_scores(event) == {B: 11 * 1.75, D: 17, A: 16, F: 10.5, C: 10, E: 8}


def test_only_so_many_absences_count_and_none_after_withdrawal():
    def absent_four_times(*settings, leaves_after=4):
        event = club(3, "Top value=9", *settings)
        for number in range(4):
            if number == leaves_after:
                event = event.with_players([event.by_id[C]._replace(status=Status.WITHDRAWN)])
            event = night(event, (A, B), won_by())
        return keizer_scores(event)[C]

    assert absent_four_times() == 7 + Fraction(4 * 7, 3)
    assert absent_four_times("Most absences=3") == 14
    assert absent_four_times(leaves_after=1) == 7 + Fraction(7, 3)


@pytest.mark.parametrize(
    ("setting", "opponent", "score"),
    [
        ("Seed=test", A, 6),
        ("Newcomers start=By rating", B, 12),
        ("Missed rounds=As requested byes", A, 6 + 2 * 2),
    ],
)
def test_a_newcomer_joins_in_any_week_and_changes_no_earlier_score(setting, opponent, score):
    before = two_nights(setting)[1]
    event = before.with_players([Player(7, "New", rating="2700")])
    assert keizer_scores(event) == keizer_scores(before)
    event = night(event, (B, A, D, 7), lambda game: "0-1" if game.white == 7 else "1-0")
    assert {7, opponent} in map(set, boards(event))
    assert keizer_scores(event)[7] == score


def test_the_first_complete_pairing_is_taken_when_going_down_would_strand_the_last():
    event = club(4).with_games([Game("", 1, C, D)])
    event = night(night(event, (), won_by()), range(1, 5), won_by())
    assert {C, D} not in map(set, boards(event))
    assert not any(game.note for game in event.sections[0].games_by_round[2])


@pytest.mark.parametrize(
    ("settings", "rounds"),
    [
        (["Rematch gap=0"], [1, 2, 3, 4, 5, 6]),
        (["Rematch gap=2"], [1, 4]),
        (["Rematch gap=0", "Rounds per period=2"], [1, 3, 5]),
    ],
)
def test_a_rematch_waits_for_the_gap_or_the_next_period(settings, rounds):
    event = club(4, "Top value=1", *settings)
    for _ in range(6):
        event = night(event, range(1, 5), won_by())
    assert [n for n in range(1, 7) if {A, B} in map(set, boards(event, n))] == rounds


def test_a_rematch_that_cannot_be_avoided_is_noted_and_reverses_the_colours():
    event = night(night(club(3), (A, B), favourite), (A, C), favourite)
    event = night(night(event, (B, C), favourite), (A, B), favourite)
    (game,) = event.sections[0].games_by_round[4]
    assert game.seats == boards(event, 1)[0][::-1]
    assert game.reason == Reason.REMATCH | Reason.UNAVOIDABLE
    assert [m.is_problem for m in audit(event) if m.code is Code.REMATCH] == [False]


def test_check_finds_a_rematch_that_was_typed_too_soon():
    event = night(club(4), range(1, 5), favourite).with_games([Game("", 2, A, B)])
    event = night(event, (), favourite)
    assert [m.code for m in audit(event) if m.is_problem] == [Code.REMATCH]
    assert not any(m.is_problem for m in audit(event.with_settings({"Rematch gap": "0"})))


@pytest.mark.parametrize(("rule", "different"), [("Lowest", 1), ("In turn", 3)])
def test_who_sits_out(rule, different):
    event = club(3, f"Odd player={rule}", "Bye share=0", "Top value=1")
    for _ in range(3):
        event = night(event, (A, B, C), won_by())
    assert len({game.white for game in event.games if game.result == Result.BYE}) == different


def test_a_family_is_kept_apart():
    event = club(4)
    event = event.with_players(event.by_id[who]._replace(avoid="Lee") for who in (A, B))
    assert boards(paired(marked(event, range(1, 5)))) == [(C, A), (D, B)]
    assert "Kept-apart" in paired(marked(event, (A, B))).games[0].note


def test_a_family_too_large_to_keep_apart_meets_as_little_as_it_can_and_frees_no_other():
    event = club(6)
    event = event.with_players(p._replace(avoid="Lee" if p.id < E else "Oz") for p in event.players)
    assert boards(paired(marked(event, ALL))) == [(B, A), (E, C), (F, D)]


def test_a_season_gets_no_warning_that_is_meant_for_a_swiss():
    event = club(6, "Rounds=4", "Rematch gap=0")
    event = event.with_players(event.by_id[who]._replace(avoid="Lee") for who in (A, B))
    for _ in range(4):
        outcome = pair(marked(event, ALL))
        assert [m.text for m in outcome.messages if m.level is Level.WARNING] == []
        event = with_results(outcome.event, favourite)


@pytest.mark.parametrize("typed", ["1/3", "⅓", "0.333333333333333", "33,3333333%"])
def test_a_share_is_read_as_people_and_spreadsheets_write_it(typed):
    assert Settings({("", "Bye share"): typed}).bye_share == Fraction(1, 3)


def test_a_share_above_one_and_a_low_top_value_are_pointed_out():
    with pytest.raises(SheetPairError, match="such as 1/3 or 35%"):
        club(4, "Absence share=35")
    assert "all worth 1" in check_event(club(8, "Top value=5"))[0].text
    assert "no effect" in check_event(make_event(8, "Top value=50"))[0].text


def recount(event, joined, top):
    """One pass after each round, from the rows alone."""
    order, rounds = [], event.sections[0].last_round
    for number in range(1, rounds + 1):
        order += [p.id for p in event.sections[0].players if joined[p.id] == number]
        value = {who: top - place for place, who in enumerate(order)}
        score = {who: value[who] * (1 + Fraction(number + 1 - joined[who], 3)) for who in order}
        for game in (game for game in event.games if game.round <= number):
            if game.result == Result.BYE:
                score[game.white] += Fraction(value[game.white], 3)
            elif game.black:
                shares = [
                    {"1": 1, "½": Fraction(1, 2), "0": 0}[side[0]]
                    for side in game.result.split("-")
                ]
                for who, other, share in zip(game.seats, game.seats[::-1], shares, strict=True):
                    score[who] += share * value[other] - Fraction(value[who], 3)
        order.sort(key=lambda who: (-score[who], -int(event.by_id[who].rating)))
    return [(who, score[who]) for who in order]


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_season(seed, tmp_path):
    rng = random.Random(seed)
    event = club(rng.randint(5, 20), "Top value=60", f"Rematch gap={(gap := rng.randint(1, 5))}")
    joined = dict.fromkeys(event.by_id, 1)
    for number in range(1, 21):
        if rng.random() < 0.3:
            joined[who := event.next_id] = number
            event = event.with_players([Player(who, f"New {who}", rating=str(1000 + who))])
        here = rng.sample(sorted(joined), rng.randint(2, len(joined)))
        event = with_results(paired(marked(event, here)), random_results(rng, forfeits=0.1))
        rows = event.sections[0].games_by_round[number]
        seated = [s for g in rows if g.black or g.result == Result.BYE for s in g.seats]
        assert sorted(seated) == sorted(here)
        assert not any(player.checked_in for player in event.players)
    met = {}
    for game in (g for g in event.sections[0].games if g.black):
        is_soon = game.round - met.get(frozenset(game.seats), -gap) <= gap
        assert is_soon == (Reason.UNAVOIDABLE in game.reason)
        if "F" not in game.result:
            met[frozenset(game.seats)] = game.round
    assert list(keizer_scores(event).items()) == recount(event, joined, 60)
    assert sum(game.result == Result.ZERO_BYE for game in event.games) <= len(joined)
    assert not any(message.is_problem for message in (*check_event(event), *audit(event)))
    reads_back(event, tmp_path)
