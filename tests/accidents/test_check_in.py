"""A check-in mark counts in every round."""

import pytest

from tests.support.doors import Buttons, Commands, roster_of

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])


def checked_in(kind, tmp_path, *settings):
    door = kind(tmp_path / "event.xlsx", roster_of(8), "Check-in=Yes", *settings).hurried()
    door.enter("Players", {row["row"]: {"Checked in": "x"} for row in door.table("Players")})
    door.do("pair")
    return door


@both_doors
def test_whoever_is_no_longer_marked_is_left_out_until_marked_again(kind, tmp_path):
    door = checked_in(kind, tmp_path, "Rounds=3")
    door.play()
    gone = {"Player 000": None, "Player 001": "no", "Player 002": "Not here", "Player 003": "0.0"}
    for name, mark in gone.items():
        door.change(name, Checked_in=mark)
    assert "Not checked in, so not paired: Player 000, Player 001" in door.do("pair")
    assert [door.game_of(name, 2)["Result"] for name in gone] == ["zero bye"] * 4
    door.change("Player 000", Checked_in="x")
    door.do("patch")
    assert door.game_of("Player 000", 2)["Result"] == "bye"


@both_doors
def test_patch_takes_an_unmarked_player_off_the_board_but_not_the_whole_room(kind, tmp_path):
    door = checked_in(kind, tmp_path, "Rounds=3")
    for name in ("Player 000", "Player 001"):
        door.change(name, Checked_in="no")
    door.do("patch")
    assert door.game_of("Player 000", 1)["Note"] == "Not checked in"
    stranded = door.game_of("Player 004", 1)
    assert {stranded["White"], stranded["Black"]} == {"Player 004", "Player 005"}
    posted = door.games()
    door.enter("Players", {row["row"]: {"Checked in": None} for row in door.table("Players")[3:]})
    assert "keep their games" in door.refused("patch")
    assert door.games() == posted


@pytest.mark.parametrize("system", ["Quads", "Round robin", "Knock-out"])
def test_a_system_that_keeps_the_game_says_so(system, tmp_path):
    door = checked_in(Commands, tmp_path, f"System={system}")
    door.change("Player 000", Checked_in=None)
    assert "still down to play: Player 000." in door.do("update")
