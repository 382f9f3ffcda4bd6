"""What a button may ask of Excel, through the add-in's macros."""

import pytest

from sheetpair.buttons.handlers import HANDLERS
from sheetpair.buttons.run import Answer
from tests.support.doors import Buttons, roster_of

OPTIONS = ["Quads", "Quads and Swisses", "Go", "10 boards"]


@pytest.fixture(scope="module")
def door(tmp_path_factory):
    return Buttons(tmp_path_factory.mktemp("dialogs") / "event.xlsx", roster_of(2))


@pytest.fixture
def asked(door, monkeypatch):
    def ask(question, *answers):
        got = []
        monkeypatch.setitem(
            HANDLERS, "check", lambda run: Answer(got.append(question(run.host)) or ())
        )
        door.do("check", answers=answers)
        return got[0]

    return ask


@pytest.mark.parametrize(
    ("typed", "index"),
    [(["3"], 2), (["1"], 0), (["quads"], 0), (["G"], 2), (["qu", "9", "2."], 1), ([""], None)],
)
def test_an_option_is_chosen_by_number_or_name_and_never_guessed(asked, door, typed, index):
    assert asked(lambda host: host.choose("Which?", OPTIONS), *typed) == index
    assert len(door.excel.prompts) == len(typed)


def test_files_and_folders_are_chosen_or_cancelled(asked, tmp_path):
    for question in (
        lambda host: host.ask_file("Which?"),
        lambda host: host.ask_folder("Which?"),
        lambda host: host.ask_where_to_save("Where?", tmp_path / "New.xlsx"),
    ):
        assert asked(question, tmp_path / "José") == tmp_path / "José"
        assert asked(question, "") is None


def test_the_clipboard_keeps_every_letter(asked, door):
    door.excel.clipboard = "Łukasz\t李"
    assert asked(lambda host: host.clipboard_text()) == "Łukasz\t李"
