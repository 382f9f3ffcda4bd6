"""Keeping players apart, where it decides first place and where it gives way."""

import pytest

from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])

SIBLINGS = ("Player 000", "Player 001")


@both_doors
def test_the_last_round_warns_when_the_leaders_are_kept_apart(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(8), "Rounds=3").hurried()
    for name in SIBLINGS:
        door.change(name, Avoid="Lee")
    for _ in range(2):
        assert "first place" not in door.do("pair")
        door.play(lambda game: "1-0" if game["White"] < game["Black"] else "0-1")
    assert "may decide first place: Player 000 and Player 001 can each win" in door.do("pair")


@both_doors
@pytest.mark.parametrize("lines", [["Ann,Lee", "Bo,Lee", "Cy,Lee", "Di,"], ["Ann,Lee", "Bo,Lee"]])
def test_an_opponent_is_never_one_who_could_not_be_met(kind, lines, tmp_path):
    door = kind(tmp_path / "event.xlsx", "\n".join(["Name,Avoid", *lines]), "Rounds=1").hurried()
    door.do("pair")
    (game,) = (game for game in door.games() if "Di" not in (game["White"], game["Black"]))
    if kind is Buttons:
        door.excel.model.run("SelectCell", "Rounds", f"E{game['row']}")
        door.do("explain")
        said = [" ".join(map(str, row)) for row in door.cells("Explanation")]
    else:
        said = ok("explain", door.path, game["White"]).out.splitlines()
    barred = [line for line in said if "Could not meet" in line]
    assert len(barred) == (len(lines) > 2)
    assert not any(game["Black"] in line for line in barred)
