"""The buttons that ask for files and choices, with nothing but what the extension holds."""

import re

import openpyxl
import pytest

from sheetpair import opening
from tests.support.cli import ok
from tests.support.doors import roster_of
from tests.support.sight import seen

pytestmark = pytest.mark.xdist_group("calc")
LIST = [["Surname", "First name", "Elo"], ["Łoś", "Ann", 1250], ["Chen", "Bo", 1147]]


@pytest.fixture
def door(make):
    return make(roster_of(6), "Rounds=3", "Event=Spring", "Date=2026-05-31")


@pytest.fixture
def played(door):
    for _ in range(2):
        door.do("pair")
        door.play()
    return door


def newcomers(door):
    return [(row["Name"], row["Rating"]) for row in door.table("Players")[6:]]


def test_new_event_works_in_a_blank_spreadsheet_and_opens_the_workbook(door, office, tmp_path):
    office.call("open", None)
    door.do("new_event", answers=["Scholastic", path := tmp_path / "Saturday.xlsx"])
    office.call("turn_to_workbook", path.name)
    assert office.call("sheets", True) == seen(path).tabs
    assert office.call("selected") == "Players.A6"
    door.append("Players", {"Name": "Ann"}, {"Name": "Bo"})
    door.do("pair")
    assert office.call("selected").startswith("Pairings.")


def test_each_new_section_gets_a_column_in_sight_on_settings(door):
    door.do("new_event", answers=["Scholastic", path := door.path.with_stem("Saturday")])
    door.path = path
    door.office.call("turn_to_workbook", path.name)
    door.append("Players", {"Name": "Ann", "Section": "K-3"}, {"Name": "Bo", "Section": "K-8"})
    door.do("update")
    assert list(seen(door.saved()).settings["Rounds"])[3:5] == ["K-3", "K-8"]


def test_more_shows_and_hides_sheets_rows_and_columns(door):
    door.do("more", answers=["Only"])
    less = seen(door.saved())
    door.do("more", answers=["Everything"])
    more = seen(door.saved())
    assert {*more.tabs} > {*less.tabs}
    assert {*more.settings} > {*less.settings}
    assert {*more.columns} > {*less.columns}


@pytest.mark.parametrize("source", ["list.csv", "list.xlsx", "list.html", "the clipboard"])
def test_import_players_reads_files_and_the_clipboard(door, office, tmp_path, source):
    book = openpyxl.Workbook()
    for row in LIST:
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    lines = [[str(cell) for cell in row] for row in LIST]
    (tmp_path / "list.csv").write_text("\n".join(map(";".join, lines)), "utf-16")
    rows = "".join(f"<tr><td>{'<td>'.join(line)}" for line in lines)
    (tmp_path / "list.html").write_text(f"<meta charset=utf-8><table>{rows}</table>", "utf-8")
    if source == "the clipboard":
        office.call("open", tmp_path / "list.xlsx", True)
        office.call("copy", "Sheet", "A1:C3")
        door.open()
    where = [source] if source == "the clipboard" else ["A file", tmp_path / source]
    door.do("import_players", answers=[*where, "yes"])
    assert newcomers(door) == [("Ann Łoś", 1250), ("Bo Chen", 1147)]


def test_look_up_ratings(door, tmp_path):
    (path := tmp_path / "ratings.csv").write_text("ID,Name,Rating\n12345678,Player 002,1234\n")
    door.do("look_up_ratings", answers=[path, "yes"])
    assert door.table("Players")[2]["Rating"] == 1234


def test_print_writes_the_pages_that_the_command_writes(played, tmp_path):
    played.do("update")
    played.do("report")
    ok("report", played.saved(), "-o", commanded := tmp_path / "by command")

    def pages(folder):
        times = r"\d\d:\d\d"
        return {p.name: re.sub(times, "", p.read_text("utf-8")) for p in folder.glob("*.html")}

    assert pages(tmp_path / "event report") == pages(commanded)
    assert "standings.html" in pages(commanded)


def test_print_makes_the_public_copy(played, tmp_path):
    played.do("report_with", answers=["Public", "Print now"])
    copy = openpyxl.load_workbook(tmp_path / "event report" / "tournament.xlsx")
    assert "Standings" in copy.sheetnames


def test_export_writes_a_file_that_opens_as_a_workbook(played, tmp_path):
    played.do("export", answer="FIDE's TRF-2026", yes=True)
    (trf,) = tmp_path.glob("*.trf")
    played.do("open_file", answers=[trf, path := tmp_path / "again.xlsx"])
    assert len(opening.open_event(path).event.games) == 6


def test_unpair_and_undo(played):
    played.do("pair")
    paired = played.games()
    played.do("unpair")
    assert {game["Round"] for game in played.games()} == {1, 2}
    played.do("undo")
    assert played.games() == paired


def test_next_event(played, tmp_path):
    played.do("next_event", answers=[path := tmp_path / "June.xlsx"])
    event = opening.open_event(path).event
    assert (len(event.players), event.games) == (6, ())


@pytest.mark.parametrize(("action", "what"), [("analyse", "The analysis"), ("season", "A season")])
def test_two_buttons_ask_for_the_full_installation_in_one_sentence(played, action, what):
    sentence = rf"Problem: {what} needs the full installation[^.]*\."
    assert re.fullmatch(sentence, played.refused(action))
