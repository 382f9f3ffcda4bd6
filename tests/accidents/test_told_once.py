"""What the director is told, how often, and what stays off the posted sheets."""

import pytest

from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of

TOO_STRONG = "is for players under 1000"
SCHOOLS = "Name,Team\nAna,Oak Hill\nAna,Elm\nCy,Oak Hil\nDi,Elm"


@pytest.fixture
def make(tmp_path):
    return lambda roster, *settings, door=Commands: door(
        tmp_path / "event.xlsx", roster, *settings
    ).hurried()


@pytest.mark.parametrize("door", [Commands, Buttons])
def test_a_warning_is_told_once_and_stands_on_log_until_it_is_mended(make, door):
    door = make(roster_of(4), "Rounds=3", door=door)
    door.setting("Rating limit", "1000")
    assert TOO_STRONG in door.do("update")
    again = door.do("update")
    assert TOO_STRONG not in again
    assert "earlier warning" in again
    assert TOO_STRONG in door.text_of("Log")
    door.setting("Rating limit", None)
    assert "earlier warning" not in door.do("update")
    door.setting("Rating limit", "1000")
    assert TOO_STRONG in door.do("update")


def test_a_table_s_alert_goes_to_the_director_and_not_on_the_sheet(make):
    door = make(SCHOOLS.replace("Hil\n", "Hill\n"), "Rounds=3")
    door.change("Cy", Team="Oak Hil")
    assert "spell them alike" in door.do("pair")
    assert "spell them alike" not in door.do("update") + door.text_of("Teams")


def test_correcting_the_namesakes_schools_moves_no_game(make):
    door = make(SCHOOLS, "Rounds=3")
    door.do("pair")
    assert "Ana (Oak Hill)" in door.text_of("Pairings")
    before = [(game["White ID"], game["Black ID"]) for game in door.games()]
    first, second = door.table("Players")[:2]
    door.enter("Players", {first["row"]: {"Team": "Elm"}, second["row"]: {"Team": "Oak Hill"}})
    door.do("update")
    assert [(game["White ID"], game["Black ID"]) for game in door.games()] == before


def test_a_section_that_is_still_playing_is_no_problem(make):
    door = make(roster_of(8, "AB"), "Rounds=3", door=Buttons)
    door.do("pair")
    said = door.click("pair").text
    assert "A: Round 1 is missing 2 results" in said
    assert "Problem" not in said
    door.play(lambda game: "1-0" if game["Section"] == "A" else None)
    said = door.do("pair")
    assert "A: Round 2 is paired" in said
    assert "B: Round 1 is missing 2 results" in said
    assert "Problem" not in said


def with_two_latecomers_of_one_team(path, system):
    door = Commands(path, roster_of(4), f"System={system}", "Rounds=3", "Keep team apart=Yes")
    door.do("pair")
    ok("add", path, "-", text="Name,Team\nEve,Oak\nFinn,Oak")
    return door


def test_a_breach_in_a_patch_is_told_once(tmp_path):
    said = with_two_latecomers_of_one_team(tmp_path / "event.xlsx", "Swiss").do("patch")
    assert said.count("Warning: ") == 1
    assert "Team-mates meet" in said


def test_a_patch_that_the_rules_forbid_names_the_players_and_a_way_out(tmp_path):
    door = with_two_latecomers_of_one_team(tmp_path / "event.xlsx", "FIDE Dutch")
    assert "no pairing of Eve and Finn" in door.refused("patch")
    door.append("Rounds", {"Round": 1, "White": "Eve", "Black": "Finn"})
    door.do("update")
    assert "Finn" in door.text_of("Pairings")


def test_a_level_match_that_stops_the_pairing_is_told_once(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "System=Knock-out")
    door.do("pair")
    door.play(lambda game: "draw" if game["Board"] == 1 else "1-0")
    assert door.refused("pair").lower().count("level at ½-½") == 1
