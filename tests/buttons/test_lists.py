"""Import players and Look up ratings, by button and by command."""

import pytest

from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of

ENTRIES = "Name,Rating,Xyz\nAnn Lee,1250,Oak\nBo Chen,1147,Elm\n"
MEMBERS = (
    "Member ID,Name,Rating\n12345678,Ann Lee,1311\n22222222,Bo Chen,900\n33333333,Bo Chen,950\n"
)


@pytest.fixture
def closed(tmp_path):
    return Commands(tmp_path / "event.xlsx", roster_of(2), "Rounds=3")


@pytest.fixture
def entries(tmp_path):
    (path := tmp_path / "entries.csv").write_text(ENTRIES)
    return path


def newcomers(door, *headings):
    return [tuple(row[heading] for heading in headings) for row in door.table("Players")[2:]]


def test_the_button_lets_a_column_be_corrected(closed, entries):
    door = Buttons.at(closed.path).hurried()
    answers = ["A file", entries, "no", "What a column", "3", "Team", "yes"]
    door.do("import_players", answers=answers)
    assert newcomers(door, "Name", "Team") == [("Ann Lee", "Oak"), ("Bo Chen", "Elm")]


def test_the_button_takes_the_school_of_a_whole_list(closed, entries):
    door = Buttons.at(closed.path).hurried()
    door.do("import_players", answers=["A file", entries, "no", "The team", "Ash", "yes"])
    assert newcomers(door, "Team", "Xyz") == [("Ash", "Oak"), ("Ash", "Elm")]
    assert "Team of those who name none: Ash." in door.excel.dialogs[1]


def test_a_cancelled_correction_imports_nobody(closed, entries):
    door = Buttons.at(closed.path).hurried()
    assert "Nothing was imported" in door.do("import_players", answers=["A file", entries, "no"])
    assert newcomers(door, "Name") == []


@pytest.mark.parametrize(
    ("option", "teams"),
    [(("--column", "Xyz=Team"), ["Oak", "Elm"]), (("--team", "Ash"), ["Ash"] * 2)],
)
def test_the_command_previews_and_takes_the_same_corrections(closed, entries, option, teams):
    before = closed.path.read_bytes()
    assert "Ann Lee" in ok("add", closed.path, entries, *option, "--dry-run").err
    assert closed.path.read_bytes() == before
    ok("add", closed.path, entries, *option)
    assert [team for (team,) in newcomers(closed, "Team")] == teams


@pytest.mark.parametrize("by_button", [True, False])
def test_a_rating_is_looked_up_and_namesakes_are_left(closed, entries, tmp_path, by_button):
    ok("add", closed.path, entries)
    (members := tmp_path / "members.csv").write_text(MEMBERS)
    door = Buttons.at(closed.path) if by_button else closed
    if by_button:
        said = door.do("look_up_ratings", answers=[members])
    else:
        said = ok("lookup", closed.path, members).err
    assert "22222222" in said
    assert "33333333" in said
    assert newcomers(door, "Name", "Rating") == [("Ann Lee", 1311), ("Bo Chen", 1147)]


@pytest.mark.parametrize(("answers", "section"), [(["B"], "B"), (["Another", "C"], "C")])
def test_the_button_asks_the_section_of_those_who_name_none(tmp_path, entries, answers, section):
    door = Buttons.at(Commands(tmp_path / "event.xlsx", roster_of(2, "AB")).path).hurried()
    door.do("import_players", answers=["A file", entries, *answers, "yes"])
    assert "Which section for those who name none?" in door.excel.prompts[2]
    assert newcomers(door, "Section") == [(section,)] * 2


@pytest.mark.parametrize(("answers", "added"), [(["yes", "1", "Name", "yes"], 2), (["no"], 0)])
def test_the_button_asks_what_unknown_columns_hold(closed, entries, answers, added):
    entries.write_text("Xq,Rating,Club\nA1,1250,Oak\nB2,1147,Elm\n")
    door = Buttons.at(closed.path).hurried()
    door.do("import_players", answers=["A file", entries, *answers])
    assert "Say now what its columns hold?" in door.excel.dialogs[0]
    assert newcomers(door, "Name") == [("A1",), ("B2",)][:added]
