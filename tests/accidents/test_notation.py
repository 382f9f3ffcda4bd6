"""Results in the other game's notation, and whole numbers written with a decimal."""

import pytest

from sheetpair.engine.entrants import teams_of
from sheetpair.engine.team_list import read_line_up
from sheetpair.formats.dates import possible_dates
from sheetpair.model.columns import read_player_edits
from sheetpair.model.messages import SheetPairError
from sheetpair.model.parsing import read_rounds
from sheetpair.model.records import TEAM_LIST, ListRow
from sheetpair.model.results import read_result
from tests.support.cli import run
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.events import make_event

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])


@both_doors
def test_in_chess_b_is_a_bye_and_go_results_are_refused(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(5), "Rounds=3").hurried()
    door.append("Rounds", {"Round": 1, "White": "Player 000", "Result": "B"})
    door.do("pair")
    assert door.game_of("Player 000", 1)["Result"] == "bye"
    row = door.game_of("Player 001", 1)["row"]
    for typed, said in (("B", "means a bye"), ("W+R", "result in Go"), ("jigo", "result in Go")):
        door.enter("Rounds", {row: {"Result": typed}})
        refusal = door.refused("update")
        assert said in refusal
        assert f"{row}:" in refusal


@both_doors
def test_in_go_b_is_blacks_win(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", "Name,Rating\nAnn,1k\nBo,3k", "Game=Go").hurried()
    door.do("pair")
    door.play(lambda game: "B")
    door.do("update")
    assert door.game_of("Ann", 1)["Result"] == "B+"


def test_the_commands_refuse_go_results_in_chess(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "Rounds=3")
    door.do("pair")
    assert "means a bye" in run("result", door.path, "1", "b").err
    assert "result in Go" in run("result", door.path, "1", "B+2.5").err
    assert not any(game["Result"] for game in door.games())


def test_a_go_result_that_was_accepted_stands_with_a_warning(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "Rounds=3", "Game=Go")
    door.do("pair")
    door.play(lambda game: "B+R")
    door.do("update")
    door.setting("Game", "Chess")
    assert "2 games have a result of Go" in door.do("update", yes=True)
    assert [game["Result"] for game in door.games()] == ["B+R", "B+R"]


@both_doors
def test_a_round_off_may_have_a_decimal(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(5), "Rounds=4").hurried()
    door.change("Player 000", Byes="1.0")
    door.do("pair")
    assert door.game_of("Player 000", 1)["Result"] == "half bye"


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [("2.0", [2]), ("2,00", [2]), ("1.0-3.0", [1, 2, 3]), ("2.0,10.0", [2, 10]), ("3,10", [3, 10])],
)
def test_lists_of_rounds(typed, rounds):
    assert read_rounds(typed) == rounds


@pytest.mark.parametrize("typed", ["2.5", "2.05", "3.10", "2.0.1", "0.0"])
def test_another_decimal_is_no_round(typed):
    with pytest.raises(ValueError, match="not a list of rounds"):
        read_rounds(typed)


def test_other_lists_and_codes_may_have_decimals():
    event = make_event(4, "Forbidden pairs=1.0 3.0 in round 2.0", "Keep team apart=Up to round 3.0")
    (pair,) = event.settings.forbidden_pairs
    assert (pair.ids, pair.rounds, event.settings.team_apart.last_round) == ({1, 3}, range(2, 3), 3)
    cells = ["Grade=3.0", "Group=1.0", "National ID=1234.0", "Byes=0.0", "Checked in=0.0"]
    assert list(read_player_edits(cells).values()) == ["3", "1", "1234", "", False]
    assert [read_result(typed) for typed in ("1.0", "0,0", "B+3.0")] == ["1-0", "0-1", "B+3"]
    teams = make_event(2, "Team boards=2")
    (team,) = teams_of(teams.with_players(p._replace(team="A") for p in teams.players).sections[0])
    assert read_line_up(ListRow(TEAM_LIST, {"Line-up": "2.0, 1.0"}), team, 2) == [2, 1]


def test_a_line_up_that_may_be_a_range_is_refused():
    teams = make_event(4, "Team boards=4")
    (team,) = teams_of(teams.with_players(p._replace(team="A") for p in teams.players).sections[0])
    assert read_line_up(ListRow(TEAM_LIST, {"Line-up": "2-1-4-3"}), team, 4) == [2, 1, 4, 3]
    with pytest.raises(SheetPairError, match="'1-4' could be two players or a range"):
        read_line_up(ListRow(TEAM_LIST, {"Line-up": "1-4"}), team, 4)


@pytest.mark.parametrize("span", ["12-13 May 2026", "May 12-13, 2026", "12.-13. Mai 2026"])
def test_a_span_of_days_in_a_file_is_no_day_in_december(span):
    assert possible_dates(span) == []
