"""Files that give a round's two games in one cell."""

import pytest

from sheetpair import opening
from sheetpair.formats.export import export
from sheetpair.model.points import as_number
from sheetpair.tables.catalogue import build
from sheetpair.tables.plain_text import plain_text
from sheetpair.tables.view import View
from tests.support.director import Director
from tests.support.events import make_event

SWISS_SYS = """No,Name,Rating,Rd 1,Rd 2,Total
1,Ann Abel,2000,$3,#2,3.5
2,Bob Baker,1900,%4,D1,1.5
3,Cy Cole,1800,L1,W5,1
4,Di Dunn,1700,%2,B---,3
5,Ed Eng,1600,H---,W3,2
"""


def read(folder, text, name="blitz.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    opened = opening.open_event(folder / name)
    assert not [message.text for message in opened.checked() if message.level]
    return opened.event


def test_swisssys_signs_give_each_game_or_only_the_total(tmp_path):
    (section,) = read(tmp_path, SWISS_SYS).sections
    assert (section.features.games_per_round, section.last_round) == (2, 2)
    assert [as_number(section.scores[n]) for n in range(1, 6)] == [3.5, 1.5, 1, 3, 2]
    assert {game.seats: game.result for game in section.games if game.match == "game 1"} == {
        (1, 3): "1-0",
        (2, 4): "½-½",
        (1, 2): "1½-½",
        (3, 5): "1-1",
    }


@pytest.mark.parametrize(
    ("own", "other"), [("W2 D2", "L1 D1"), ("WD2", "LD1"), ("2w1 b½", "1b0 w½")]
)
def test_other_ways_to_write_two_games(own, other, tmp_path):
    text = f"No,Name,Rd 1\n1,Ann Abel,{own}\n2,Bob Baker,{other}\n"
    (section,) = read(tmp_path, text).sections
    assert (section.scores, len(section.games)) == ({1: 150, 2: 50}, 2)


def level_match():
    director = Director(make_event(2, "Games per match=2"))
    director.pair()
    director.result(1, "1-1")
    return director.event


def test_a_report_of_level_matches_alone_is_not_read_as_wins(tmp_path):
    export(level_match(), "uschess", tmp_path / "report", force=True)
    assert b"W2W" in (tmp_path / "report" / "TDEXPORT.DBF").read_bytes()
    assert [game.result for game in opening.open_event(tmp_path / "report").event.games] == [
        "1-1"
    ] * 2


@pytest.mark.parametrize("table", ["crosstable", "us-wall-chart", "grid", "cards"])
def test_no_table_says_how_the_games_of_a_total_ended(table):
    rows = [row for each in build(table, level_match(), View()) for row in each.rows]
    assert len(rows) == 2
    assert all(any("1-1" in str(cell) for cell in row) for row in rows)


def test_each_game_has_a_slip_that_says_which_it_is():
    director = Director(make_event(2, "Games per match=2", "First colour=Black"))
    director.pair()
    lines = plain_text(build("slips", director.event, View())).splitlines()
    assert [line.split()[3::4] for line in lines[-2:]] == [["0002", "1"], ["0001", "2"]]
