"""One game to a board."""

import pytest

from sheetpair.actions.swap import swap
from sheetpair.model.messages import Level
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.events import make_event
from tests.support.schedules import paired

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])

ROSTER = "Name,Rating,Section,Fixed board\nAnn,900,A,1\nBo,800,A,{}\nCy,700,B,{}\nDi,600,B,"


@both_doors
def test_two_sections_do_not_share_a_fixed_board(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", ROSTER.format("", 1), "Rounds=1").hurried()
    assert "Cy is not at fixed board 1: another game has it." in door.do("pair")
    assert [door.game_of(name, 1)["Board"] for name in ("Ann", "Cy")] == [1, 11]
    assert "another game has it" in door.game_of("Cy", 1)["Note"]
    door.do("check")


@both_doors
def test_two_fixed_players_who_meet_get_a_note(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", ROSTER.format(5, ""), "Rounds=1").hurried()
    note = "Bo is not at fixed board 5: both players have one."
    assert note in door.do("pair")
    assert note in door.text_of("Pairings")


@both_doors
def test_check_finds_two_games_on_a_board(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(8, ("A", "B")), "Rounds=3").hurried()
    door.do("pair")
    door.enter("Rounds", {door.games(1, "B")[0]["row"]: {"Board": 1}})
    assert "Board 1 has two games" in door.do("update")
    assert door.refused("check").count("Board 1 has two games") == 1
    door.enter("Rounds", {game["row"]: {"Board": 11} for game in door.games(1, "B")})
    door.play()
    assert "Board 11 has two games" in door.refused("check")


@pytest.mark.parametrize("system", ["Quads", "Round robin", "Knock-out", "Groups of eight"])
def test_no_system_shares_a_board(system, tmp_path):
    fixed = {0: 1, 1: 1, 2: 2, 3: 3, 5: 4, 7: 5}
    rows = [f"P{n},{2000 - n},{'AB'[n % 2]},{fixed.get(n, '')}" for n in range(40)]
    roster = "\n".join(["Name,Rating,Section,Fixed board", *rows])
    door = Commands(tmp_path / "event.xlsx", roster, f"System={system}", "First board=1")
    door.do("pair")
    boards = [(game["Round"], game["Board"]) for game in door.games() if game["Black"]]
    assert len(set(boards)) == len(boards) > 0


def test_a_latecomer_gets_a_fixed_board_and_a_late_one_is_pointed_out(tmp_path):
    door = Commands(tmp_path / "event.xlsx", ROSTER.format("", ""), "Rounds=1")
    door.do("pair")
    door.change("Di", Status="Absent")
    door.append("Players", {"Name": "Ed", "Section": "B", "Fixed board": 30})
    door.do("patch")
    assert door.game_of("Cy", 1)["Board"] == 30
    door.change("Ann", Fixed_board=7)
    assert "Ann's Fixed board holds from the next pairing" in door.do("update")


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize(
    ("fixed", "names", "boards", "said"),
    [
        ({1: 1}, (1, 2), {1: 1, 2: 2}, ""),
        ({1: 1, 2: 2}, (1, 2), {1: 1, 2: 2}, ""),
        ({7: 9}, (7, 1), {7: 9}, ""),
        ({1: 1, 2: 2}, (2, 4), {1: 1, 2: 1}, "Player 0002 is not at fixed board 2"),
    ],
)
def test_swap_keeps_a_fixed_board_or_says_why_not(games, fixed, names, boards, said):
    event = make_event(7, f"Games per match={games}")
    event = event.with_players(event.by_id[n]._replace(fixed_board=at) for n, at in fixed.items())
    done = swap(paired(event), *map(str, names))
    rows = [game for game in done.event.games if game.black]
    assert {seat: g.board for g in rows for seat in g.seats if seat in boards} == boards
    assert len({game.board for game in rows}) == 3
    warned = [m.text for m in done.messages if m.level is Level.WARNING]
    assert [text.partition(":")[0] for text in warned] == [said] * bool(said)
    back = swap(done.event, *map(str, names)).event
    assert not any("fixed board" in game.note for game in back.games)
