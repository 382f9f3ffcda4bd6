"""The round under way keeps its stones."""

import pytest

from tests.support.doors import Buttons, Commands

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])

ROSTER = "Name,Rating\nAnn,1k\nBo,3k\nCy,5k\nDi,9k"


def started(kind, tmp_path, system):
    door = kind(
        tmp_path / "go.xlsx", ROSTER, "Game=Go", "Handicaps=Yes", "Rounds=3", system
    ).hurried()
    door.do("pair")
    return door


def terms(door, number):
    game = door.game_of("Di", number)
    return game["White"], game["Black"], game["Handicap"]


@both_doors
def test_a_corrected_rank_counts_from_the_next_round(kind, tmp_path):
    door = started(kind, tmp_path, "System=Round robin")
    door.change("Di", Rating="1d")
    assert "Ann - Di keeps its terms (8 stones" in door.do("update")
    assert [terms(door, n) for n in (1, 2, 3)] == [
        ("Ann", "Di", 8),
        ("Di", "Cy", 5),
        ("Di", "Bo", 3),
    ]
    door.change("Bo", Team="Stones")
    door.do("update")
    assert terms(door, 1) == ("Ann", "Di", 8)
    door.enter("Rounds", {door.game_of("Di", 1)["row"]: {"Handicap": None}})
    door.do("update")
    assert terms(door, 1) == ("Di", "Ann", 1)


def test_a_rank_typed_with_the_last_results_reaches_the_next_round(tmp_path):
    door = started(Commands, tmp_path, "System=Round robin")
    door.enter("Rounds", {game["row"]: {"Result": "B+R"} for game in door.games(1)})
    door.change("Di", Rating="1d")
    door.do("update")
    assert [terms(door, n) for n in (1, 2)] == [("Ann", "Di", 8), ("Di", "Cy", 5)]


def test_a_setting_does_not_reach_a_round_that_has_a_result(tmp_path):
    door = started(Commands, tmp_path, "System=Swiss")
    door.enter("Rounds", {door.game_of("Ann", 1)["row"]: {"Result": "B+R"}})
    door.setting("Handicap reduction", "2")
    assert "keeps its terms" in door.do("update")
    assert terms(door, 1) == ("Bo", "Di", 6)
