"""The command, the API and the button report the same audit."""

import sheetpair
from tests.support.cli import ok
from tests.support.doors import Buttons, roster_of

NO_ROUNDS = "Fill in Rounds"


def test_each_door_says_a_thing_once_and_of_the_chosen_section_only(tmp_path):
    door = Buttons(tmp_path / "event.xlsx", roster_of(4, "AB"), "System=FIDE Dutch")
    assert door.do("check").count(f"A: {NO_ROUNDS}") == 1
    printed = ok("check", door.path, "--section", "A").err.splitlines()
    returned = sheetpair.open(door.path).check(section="A")
    assert [f"Warning: {message}" for message in returned] == printed
    assert [(m.section, NO_ROUNDS in m.text) for m in returned] == [("A", True)]
