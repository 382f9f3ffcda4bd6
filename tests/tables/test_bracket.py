from dataclasses import replace

import pytest

from sheetpair.model.records import SCHEDULE, ListRow
from sheetpair.tables.catalogue import build
from sheetpair.tables.table import Look
from tests.support.events import make_event
from tests.support.matches import knock_out, played
from tests.support.schedules import changed, finished, paired
from tests.support.tables import records


def lines(table, look):
    return {cell for cell, own in table.looks.items() if look in own}


def test_the_tree_joins_two_lines_and_carries_the_winner_on():
    (table,) = build("bracket", played(knock_out(3), "0-1"))
    assert [column.heading for column in table.columns] == ["Semifinals", "Final", "Winner"]
    assert table.rows == [
        [None, "1. Player 0001", None],
        [None, "M2", None],
        ["2. Player 0002", None, None],
        ["M1: 0-1", "3. Player 0003", None],
        ["3. Player 0003", None, None],
    ]
    assert lines(table, Look.LINE_BELOW) == {(0, 1), (2, 0), (4, 0), (3, 1), (1, 2)}
    assert lines(table, Look.LINE_RIGHT) == {(3, 0), (4, 0), (1, 1), (2, 1), (3, 1)}


@pytest.mark.parametrize("system", ["Knock-out", "Double knock-out"])
@pytest.mark.parametrize("size", [2, 13, 64, 300])
def test_every_match_is_drawn_once_and_big_trees_come_in_parts(system, size):
    event = paired(make_event(size, f"System={system}"))
    tables = build("bracket", event)
    cells = [str(cell) for table in tables for row in table.rows for cell in row]
    drawn = sorted(cell for cell in cells if cell.startswith("M"))
    assert drawn == sorted(row["Match"] for row in records("schedule", event))
    assert max(len(table.rows) for table in tables) < 128


def test_the_preview_shows_groups_and_warns_of_a_bracket_of_byes():
    event = changed(changed(knock_out(7, "Group by=Club"), 1, team="A"), 2, team="B")
    preview = build("bracket", event)[0]
    assert preview.notes[0].startswith("7 players in a bracket of 32: 5 rounds, 5 byes")
    assert [row[:4] for row in preview.rows] == [
        ["A", 1, 1, 1],
        ["B", 1, 1, 2],
        ["(none)", 5, 3, 3],
    ]
    assert "byes: 25 of 32 places" in preview.alerts[0]
    assert not build("bracket", knock_out(9))[0].alerts
    assert "review" not in build("bracket", paired(event))[0].title


def test_the_schedule_lists_every_match_with_its_time():
    event = played(make_event(3, "System=Double knock-out", "Grand final reset=Yes"))
    event = replace(event, lists=(ListRow(SCHEDULE, {"Round": "2", "Time": "3pm"}),))
    headings = ("Round", "Starts", "Stage", "Player", "Opponent", "Note")
    assert [[row[heading] for heading in headings] for row in records("schedule", event)] == [
        [1, None, "Upper round 1", "Player 0002", "Player 0003", None],
        [2, "15:00", "Upper final", "Player 0001", "Player 0002", None],
        [3, None, "Lower final", "Loser of M2", "Player 0003", None],
        [4, None, "Grand Final", "Winner of M2", "Winner of M3", None],
        [5, None, "Grand Final reset", "Winner of M4", "Loser of M4", "if needed"],
    ]
    assert records("schedule", finished(event))[-1]["Note"] == "not needed"


def test_still_in_lists_each_bracket():
    event = played(played(make_event(4, "System=Double knock-out")))
    rows = records("still-in", event)
    assert [(row["Bracket"], row["Seed"], row["Opponent"]) for row in rows] == [
        ("Upper", 1, "Winner of M5"), ("Lower", 2, "Player 0003"), ("Lower", 3, "Player 0002"),
    ]  # fmt: skip
    assert len(records("still-in", finished(event), round=1)) == 4


@pytest.mark.parametrize("name", ["bracket", "schedule", "still-in", "matches", "team-standings"])
def test_a_swiss_has_none_of_these(name):
    assert build(name, make_event(4)) == []
