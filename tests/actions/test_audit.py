"""The audit finds each kind of fault, and none in a sound event."""

import random

import pytest

from sheetpair.actions.audit import audit, verdict
from sheetpair.formats.readers import read_event_file
from sheetpair.model.messages import Level
from tests.support.events import games_of, make_event, random_results
from tests.support.outside import shared
from tests.support.schedules import finished
from tests.support.trf_text import FOUR, player_line, read, said


def findings(event, totals=None):
    return [message.text for message in audit(event, None, totals) if message.is_problem]


def event_of(size, *rounds, settings=()):
    return make_event(size, *settings, games=games_of(*rounds))


@pytest.mark.parametrize(
    "system",
    [
        "Swiss",
        "US Chess",
        "FIDE Dutch",
        "Round robin",
        "Double round robin",
        "Quads",
        "Knock-out",
        "Double knock-out",
    ],
)
@pytest.mark.parametrize("size", [12, 13])
def test_what_sheetpair_pairs_has_no_findings(system, size):
    swiss = system in ("Swiss", "US Chess", "FIDE Dutch")
    event = make_event(size, f"System={system}", "Date=2026-05-31", *["Rounds=5"] * swiss)
    decide = random_results(random.Random(size), forfeits=0.1) if swiss else lambda game: "1-0"
    event = finished(event, decide)
    assert findings(event) == []
    assert verdict(audit(event)).text == "The check found no fault."


def test_a_player_twice_in_a_round():
    event = event_of(4, "1 2 1-0; 3 1 0-1")
    assert findings(event) == ["Round 1: Player 0001 (1) is in the round twice."]


def test_a_rematch_but_not_after_a_forfeit():
    again = "2 1 1-0; 4 3 1-0"
    assert findings(event_of(4, "1 2 1-0; 3 4 1F-0F", again)) == [
        "Rematch: Player 0001 (1) and Player 0002 (2) meet in rounds 1 and 2."
    ]


def test_an_event_of_two_games_against_each_opponent_has_no_rematches():
    assert not findings(event_of(6, "1 4 1-0; 5 2 1-0; 3 6 1-0", "4 1 1-0; 2 5 1-0; 6 3 1-0"))


def test_a_second_bye():
    event = event_of(5, "1 2 1-0; 3 4 1-0; 5 0 bye", "2 3 1-0; 4 1 1-0; 5 0 bye")
    assert findings(event) == [
        "Round 2: Player 0005 (5) gets a second bye, after the bye in round 1."
    ]


def test_fide_also_denies_the_bye_after_a_forfeit_win():
    rounds = ("1 2 1F-0F; 3 0 bye", "2 3 1-0; 1 0 bye")
    assert not findings(event_of(3, *rounds))
    assert (
        "after a forfeit win" in findings(event_of(3, *rounds, settings=["System=FIDE Dutch"]))[0]
    )


THREE_WHITES = (
    "1 2 {0}; 3 4 ½-½; 5 6 ½-½",
    "1 3 {0}; 2 5 ½-½; 6 4 ½-½",
    "1 6 1-0; 5 3 1-0; 4 2 1-0",
)


@pytest.mark.parametrize(
    ("result", "settings", "level"),
    [
        ("1-0", ["Rounds=5"], Level.REFUSED),
        ("0-1", ["Rounds=3"], Level.REFUSED),
        ("1-0", ["Rounds=3"], None),
        ("1F-0F", ["Rounds=5"], None),
        ("1-0", ["Rounds=5", "System=US Chess"], Level.WARNING),
    ],
)
def test_a_third_colour_running(result, settings, level):
    event = event_of(6, *(text.format(result) for text in THREE_WHITES), settings=settings)
    assert [m.level for m in audit(event) if "White three times" in m.text] == [level] * bool(level)


def test_colours_three_apart():
    rounds = [f"1 {n} 1-0" if n != 4 else "4 1 1-0" for n in range(2, 7)]
    rounds = [
        text + "".join(f"; {p} 0 zero bye" for p in range(2, 7) if p != n)
        for n, text in enumerate(rounds, 2)
    ]
    assert findings(event_of(6, *rounds)) == [
        "Round 5: Player 0001 (1) has White 3 times more than the other colour (WWBWW)."
    ]


def test_a_wrong_total():
    imported = read(player_line(1, FOUR[0], 2), *FOUR[1:], records=["142 3"])
    assert findings(imported.event, imported.totals) == [
        "The file gives Player 1 (1) a total of 2, but the results add up to 1½."
    ]


@pytest.mark.parametrize("total", [1.5, 2])
def test_a_total_may_or_may_not_include_a_bye_ahead(total):
    imported = read(player_line(1, FOUR[0] + ", 0000 - H", total), *FOUR[1:], records=["142 3"])
    assert not findings(imported.event, imported.totals)


WRONG_PAIRS = ("4 w 1", "3 b 1", "2 w 0", "1 b 0")


def test_dutch_differences_are_shown_board_by_board():
    assert findings(read(*WRONG_PAIRS, records=["142 3"]).event)[0] == (
        "Round 1 has Player 1 (1) - Player 4 (4), where the rules give "
        "Player 1 (1) - Player 3 (3) and Player 4 (4) - Player 2 (2)."
    )
    (swapped,) = findings(read("3 w 1", "4 w 1", "1 b 0", "2 b 0", records=["142 3"]).event)
    assert swapped.endswith("the colours the other way round.")


@pytest.mark.parametrize(
    ("records", "count"),
    [
        (["042 2017/06/30"], 0),
        (["042 2017/07/01"], 2),
        (["042 2026/02/01"], 2),
        (["042 2016/01/01", "192 FIDE_DUTCH_2017"], 2),
        (["042 2025/12/01", "192 FIDE_DUTCH_2026"], 2),
    ],
)
def test_pairings_are_checked_only_where_an_edition_applies(records, count):
    event = read(*WRONG_PAIRS, records=["142 3", *records]).event
    assert len(findings(event)) == count
    assert ("Pairings not checked" in said(audit(event))) == (not count)


def test_the_british_championship_differs_on_six_boards_of_round_two():
    imported = read_event_file(shared("real/trf/chessresults-british-2026.trf"))
    assert [text[:7] for text in findings(imported.event, imported.totals)] == ["Round 2"] * 6


def test_events_paired_by_the_reference_engine_have_no_findings():
    paths = sorted(shared("conformance/dutch").glob("*.trf"))
    assert len(paths) > 300
    for path in paths[::4]:
        imported = read_event_file(path)
        assert [*imported.messages, *findings(imported.event, imported.totals)] == [], path.name


def test_a_crosstable_is_not_held_to_the_dutch_rules():
    imported = read_event_file(shared("real/tables/chessresults-arad-2026.csv"))
    assert audit(imported.event, None, imported.totals) == []
