"""Games, settings, columns and options that would count for nothing say so."""

import pytest

from tests.support.cli import ok, run, show
from tests.support.doors import Commands, roster_of


def test_a_game_after_the_last_round_is_a_finding(make):
    door = make(roster_of(8), "Rounds=1")
    door.do("pair")
    door.play()
    door.append(
        "Rounds", {"Round": 2, "White": "Player 000", "Black": "Player 001", "Result": "1-0"}
    )
    for action in ("check", "update"):
        assert "counts nowhere" in door.refused(action)
    door.enter("Rounds", {door.games(2)[0]["row"]: {"Kind": "extra game"}})
    assert "counts nowhere" not in door.do("check")


def test_the_game_command_adds_none_after_the_last_round(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(8), "Rounds=1")
    door.do("pair")
    door.play()
    done = run("game", door.path, 1, 2, "--result", "1-0")
    assert (done.status, "counts nowhere" in done.err, door.games(2)) == (1, True, [])


def test_a_result_in_a_round_that_is_not_paired_says_when_it_counts(make):
    door = make(roster_of(8))
    door.append(
        "Rounds", {"Round": 1, "White": "Player 000", "Black": "Player 001", "Result": "1-0"}
    )
    assert "does not count until round 1 is paired" in door.do("update")
    assert "does not count" not in door.do("pair")


@pytest.mark.parametrize(
    ("system", "name", "value"),
    [
        ("FIDE Dutch", "Games per match", 2),
        ("Swiss", "Handicaps", "Yes"),
        ("FIDE Dutch", "Alternation limit", 100),
        ("Round robin", "Keep team apart", "Always"),
        ("Knock-out", "Grand final reset", "Yes"),
    ],
)
def test_a_setting_that_the_system_ignores_says_so(make, system, name, value):
    door = make(roster_of(8), f"System={system}")
    door.setting(name, value)
    assert f"{name} has no effect in this event" in door.do("update")


def test_a_setting_that_one_section_uses_or_a_typed_default_is_left_alone(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(8, "AB"), "Komi=7.5")
    ok("set", door.path, "System=Knock-out", "--section", "B")
    assert "no effect" not in ok("set", door.path, "Games per match=2").err
    said = ok("set", door.path, "Third-place match=Yes", "--section", "A").err
    assert "Third-place match has no effect in A" in said
    assert "System stays as it is in B" in ok("set", door.path, "System=US Chess").err


def test_check_in_marks_and_avoid_tags_that_nothing_reads(make):
    door = make(roster_of(4), "System=Round robin")
    door.change("Player 000", Checked_in="x", Avoid="Lee")
    said = door.do("update")
    assert "Checked in has no effect" in said
    assert "Avoid has no effect in Round robin" in said


def test_several_sections_can_be_named_at_once(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(12, "ABC"))
    two = ("--section", "c", "--section", "A")

    def paired():
        return {game["Section"] for game in door.games()}

    ok("set", door.path, "Rounds=1", *two)
    ok("pair", door.path, *two)
    assert paired() == {"A", "C"}
    assert {row["Section"] for row in show(door.path, "players", *two)} == {"A", "C"}
    ok("convert", door.path, part := tmp_path / "part.xlsx", *two)
    assert show(part, "pairings") == show(door.path, "pairings", *two)
    ok("unpair", door.path, *two)
    door.do("pair")
    assert "in A and C" in ok("undo", door.path, *two).err
    assert paired() == {"B"}
    door.do("undo")
    assert paired() == set()
    assert run("pair", door.path, "--section", "A", "--section", "D").status == 2


def test_an_option_that_takes_one_value_says_when_it_got_two(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4))
    twice = ok("show", door.path, "players", "--format", "json", "--format=csv")
    assert "--format takes one value" in twice.err
    assert twice.out == (once := ok("show", door.path, "players", "--format=csv")).out
    assert not once.err
