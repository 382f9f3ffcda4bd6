"""Match cards, the standings of each board, and board prizes."""

import pytest

from sheetpair.engine.prizes.awards import winnings
from sheetpair.engine.prizes.prize_list import check_prizes
from sheetpair.reports.site import write_report
from sheetpair.tables.catalogue import build
from tests.support.events import make_event
from tests.support.matches import played, team_event, with_game
from tests.support.pages import Page
from tests.support.schedules import paired
from tests.support.tables import column, records
from tests.support.tiebreaks import with_prizes


def swiss(teams, squad=2):
    return team_event(teams, squad, "System=FIDE Dutch", "Team boards=2", "Rounds=3")


def test_a_card_keeps_each_team_on_its_own_side():
    event = with_game(paired(swiss(5, squad=3)), 1, 12, result="1F-0F")
    first, second = build("match-cards", event)
    assert (first.title, second.title) == ("A - C", "D - B")
    assert [row[5:9] for row in first.rows] == [
        ["White", "A1", None, "C1"],
        ["Black", "A2", "0F-1F", "C2"],
    ]
    assert first.footnotes == ["In reserve for A: A3.", "In reserve for C: C3."]


def test_the_matches_and_their_cards_are_printed(tmp_path):
    event = paired(swiss(5))
    assert [(r["Boards"], r["Team"], r["Opponent"]) for r in records("match-pairings", event)] == [
        ("1 to 2", "A", "C"),
        ("3 to 4", "D", "B"),
        (None, "E", "bye"),
    ]
    write_report(event, tmp_path)
    assert "Matches of round 1" in Page(tmp_path / "pairings.html").text
    assert "Captain, D" in Page(tmp_path / "match-cards.html").text


def test_a_teams_bye_adds_nothing_to_a_board():
    top, _ = build("boards", played(swiss(5)))
    assert column(top, "Name") == ["A1", "B1", "C1", "D1"]
    assert column(top, "Points") == [1, 1, 0, 0]


def test_a_board_prize_goes_by_that_board_alone():
    event = with_prizes(
        played(swiss(4), "1-0", "1-0", "½-½", "1-0"),
        "Board 1: 30",
        "2nd Board 1: 10",
        {"Prize": "Best on board 2", "Award": "Medal"},
    )
    assert check_prizes(event) == []
    assert winnings(event.sections[0]) == {
        11: "30",
        21: "5",
        41: "5",
        32: "Medal (Best on board 2)",
    }
    assert [row["Name"] for row in records("prizes", event)] == ["A1", "D1", "B1", "C2"]
    assert records("ceremony", event)[-1]["Name"] == "A1"


@pytest.mark.parametrize("event", [swiss(4), make_event(4)])
def test_a_prize_for_a_board_that_no_match_has(event):
    (message,) = check_prizes(with_prizes(event, "Board 3: 10"))
    assert "No team match has a board 3" in message.text
