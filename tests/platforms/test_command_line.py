"""Text on its way into and out of a command on Windows."""

import pytest

from sheetpair import opening
from tests.support.cli import ok, show

NAMES = ["Łukasz Żak", "李昌镐", "José Núñez", "Ольга Гиря"]
ROSTER = "Name,Rating\n" + "".join(f"{name},{2000 - n}\n" for n, name in enumerate(NAMES))


@pytest.fixture
def sheetpair(wine, python, folder):
    def run(*arguments, status=0, **options):
        done = wine.run(python, "-m", "sheetpair", *arguments, cwd=folder, **options)
        assert done.status == status, done.text
        return done

    return run


@pytest.fixture
def event(folder):
    ok("new", folder / "Łódź.xlsx", "--players", "-", "--set=Rounds=3", text=ROSTER)
    return folder / "Łódź.xlsx"


@pytest.mark.parametrize("form", ["text", "csv"])
def test_a_pipe_gets_every_character(sheetpair, event, form):
    printed = sheetpair("show", event, "players", "--format", form).out.decode()
    assert [name for name in NAMES if name not in printed] == []


def test_a_file_gets_every_character(wine, python, event):
    line = r"..\Python\python.exe -m sheetpair show Łódź.xlsx players > out.txt 2> err.txt"
    done = wine.run("cmd.exe", "/C", *line.split(), cwd=event.parent)
    assert done.status == 0, done.text
    printed = event.with_name("out.txt").read_text("utf-8")
    assert [name for name in NAMES if name not in printed] == []


def test_problems_keep_their_characters_too(sheetpair, event):
    assert "Władysław" in sheetpair("explain", event, "Władysław", status=2).err.decode()
    assert "Władysław" in sheetpair("Władysław", status=2).err.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_piped_text_keeps_its_characters(sheetpair, folder, encoding):
    sheetpair("new", "event.xlsx", "--players", "-", given=ROSTER.encode(encoding))
    assert [row["Name"] for row in show(folder / "event.xlsx", "players")] == NAMES


def test_a_value_is_taken_as_typed(sheetpair, event):
    title = "100%% Open %OS% $OS"
    sheetpair("set", event, f"Event={title}")
    assert opening.open_for_reading(event, (), None)[0].settings.event == title


@pytest.mark.parametrize("section", ["~", "*"])
def test_a_name_is_never_taken_for_a_path(sheetpair, event, section):
    sheetpair("new", "new.xlsx", "--players", "-", "--section", section, given=ROSTER.encode())
    made = opening.open_for_reading(event.with_name("new.xlsx"), (), None)[0]
    assert [each.name for each in made.sections] == [section]


def test_a_wildcard_names_several_files_to_check(sheetpair, event):
    for name in ("Open [A] 1.xlsx", "Open [A] 2.xlsx", "Open A 3.xlsx"):
        event.with_name(name).write_bytes(event.read_bytes())
    printed = sheetpair("check", "Open [A]*.xlsx", "Łód?.xlsx").out.decode()
    assert printed.splitlines() == ["Open [A] 1.xlsx: ok", "Open [A] 2.xlsx: ok", "Łódź.xlsx: ok"]
    assert b"names 4 files" in sheetpair("pair", "*.xlsx", status=2).err


def test_a_path_may_begin_at_the_users_folder(sheetpair, event):
    assert NAMES[0] in sheetpair("show", rf"~\{event.parent.name}\Ł*", "players").out.decode()
