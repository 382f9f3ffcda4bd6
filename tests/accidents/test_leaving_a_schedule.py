"""What the standings say when someone leaves a fixed schedule."""

import pytest

from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])


def after_round_one(kind, tmp_path, *settings):
    door = kind(tmp_path / "event.xlsx", roster_of(4), *settings).hurried()
    door.do("pair")
    door.enter("Rounds", {game["row"]: {"Result": "1-0"} for game in door.games(1)})
    return door


@both_doors
def test_the_standings_name_who_left_but_no_rule_number(kind, tmp_path):
    door = after_round_one(kind, tmp_path, "System=Quads")
    door.change("Player 002", Status="Withdrawn")
    sentence = "Player 002 withdrew before playing half of the games"
    assert sentence in door.do("update")
    standings = door.text_of("Standings")
    assert sentence in standings
    assert "those games count for nobody." in standings
    assert "30B" not in standings
    assert "after round 1" in standings
    assert "missing" not in standings


def test_forfeits_typed_ahead_begin_no_round(tmp_path):
    door = after_round_one(Commands, tmp_path, "System=Round robin")
    door.enter("Rounds", {door.game_of("Player 002", n)["row"]: {"Result": "+/-"} for n in (2, 3)})
    door.do("update")
    assert "after round 1" in door.text_of("Standings")
    door.enter("Rounds", {next(g for g in door.games(3) if not g["Result"])["row"]: {"Result": 1}})
    door.do("update")
    assert "during round 3" in door.text_of("Standings")


def test_the_team_standings_name_a_team_that_left(tmp_path):
    roster = "\n".join(["Name,Team", *(f"{team}{n},{team}s" for team in "WXYZ" for n in (1, 2))])
    door = Commands(tmp_path / "event.xlsx", roster, "System=Round robin", "Team boards=2")
    door.do("pair")
    door.enter("Rounds", {game["row"]: {"Result": "1-0"} for game in door.games(1)})
    for name in ("Z1", "Z2"):
        door.change(name, Status="Withdrawn")
    door.do("update")
    shown = ok("show", door.path, "team-standings").out
    assert "standings after round 1" in shown
    assert "their matches do not count: Zs." in " ".join(shown.split())
