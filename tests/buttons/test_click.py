"""What only the buttons do."""

import subprocess
import sys

import pytest
from xlwings.utils import fullname_url_to_local_path

from sheetpair import opening, storage
from sheetpair.buttons import handlers
from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.buttons.log import log_path
from tests.support import frome
from tests.support.cli import ok
from tests.support.doors import Buttons, roster_of
from tests.support.mac.appscript import FAILED, CommandError
from tests.support.outside import ROOT

CELL_EVENTS = ("get value", "get formula", "set value", "set formula", "run_VB_macro")
"""Those that carry cells or run a macro. xlwings adds small ones to find each range."""


def fail_at(excel, wanted, number=1):
    """Excel refuses this event, the one time."""
    seen = []

    def before_event(event):
        seen.extend([event] * (event in wanted))
        if event in wanted and len(seen) == number:
            raise CommandError(FAILED, "Parameter error.")

    excel.before_event = before_event


@pytest.fixture
def door(tmp_path):
    return Buttons(tmp_path / "event.xlsx", roster_of(6), "Rounds=3", "First colour=White")


def test_every_button_has_a_handler():
    assert sorted(handlers.HANDLERS) == sorted(button.action for button in BUTTONS)


def test_a_click_turns_to_its_outcome_or_selects_its_problem(door):
    door.do("pair")
    assert door.excel.active == "Pairings"
    door.type("Rounds", {"F6": "1-0", "F7": "won", "F8": "1-0"})
    door.refused("pair")
    assert (door.excel.active, door.excel.selected) == ("Rounds", "F7")


def test_a_computed_sheet_is_formatted(door):
    door.do("pair")
    header = 'Worksheets("Pairings").Range("B5")'
    assert door.excel.model.evaluate(f"{header}.Font.Bold") is True
    assert door.excel.model.evaluate(f"{header}.Interior.Color") == 0x5F3A1F
    assert door.excel.model.evaluate(f"{header}.ColumnWidth") >= len("Player 000")


def test_a_click_during_another_does_nothing(door):
    with storage.one_at_a_time(f"click {door.path}"):
        assert door.click("pair").text == ""
    assert door.games() == []


def test_a_click_says_so_if_its_lock_cannot_be_made(door, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(door.path))
    assert "could not be written" in door.click("pair").text
    assert door.games() == []


def test_an_add_in_from_another_version_does_nothing(door):
    door.excel.click("pair", protocol=1)
    assert "sheetpair setup" in door.excel.dialogs[0]
    assert door.games() == []


def test_calls_into_excel_do_not_grow_with_the_field(tmp_path):
    calls = []
    for size in (10, 120):
        door = Buttons(tmp_path / f"{size}.xlsx", roster_of(size, "AB"), "Rounds=3")
        door.excel.left_out.add("Format")
        door.do("pair")
        door.play(lambda game: ["1", "0-1", "="][int(game["Board"]) % 3])
        door.excel.events.clear()
        door.do("pair")
        calls.append(door.excel.events)
    assert calls[1] <= calls[0]
    assert sum(calls[0][event] for event in CELL_EVENTS) < 150


def test_a_failure_partway_puts_every_cell_back(door):
    def everything():
        return {
            sheet: [
                (r, c, v)
                for r, row in enumerate(door.cells(sheet))
                for c, v in enumerate(row)
                if v is not None
            ]
            for sheet in door.sheets()
        }

    door.excel.left_out.add("Format")
    door.do("pair")
    door.play(lambda game: "1")
    door.append("Players", {"Name": "Late"})
    door.delete_sheet("Ratings")
    before, failures = everything(), []
    for failing_call in range(5, 200, 4):
        fail_at(door.excel, CELL_EVENTS, failing_call)
        said = door.click("pair")
        if not said.has_problem:
            break
        assert "Every cell is as it was" in said.text
        assert everything() == before
        failures.append("did not take the changes" in said.text)
    assert failures.count(True) > 10
    assert failures.count(False) > 5
    assert len(door.games(2)) == 4


def test_a_failure_after_the_last_write_says_that_the_work_is_done(door):
    def refuse_the_status_bar(event):
        if event == "set status_bar" and "Analysis" in door.sheets():
            raise CommandError(FAILED)

    door.do("pair")
    door.play()
    door.excel.before_event = refuse_the_status_bar
    said = door.click("analyse")
    assert "The work is done" in said.text
    assert "as it was" not in said.text
    assert len(door.excel.charts["Analysis"]) > 0


def test_a_failure_gives_a_sentence_and_logs_the_details(door):
    fail_at(door.excel, ["set value"], 3)
    said = door.refused("pair")
    assert said.endswith(f"and click again.\nThe details are in {log_path()}.")
    assert "Parameter error" not in said
    assert "Parameter error" in log_path().read_text().rpartition(" pair, SheetPair ")[2]


def test_with_excel_out_of_reach_the_process_ends_in_a_sentence(door):
    fail_at(door.excel, ["get version"])
    with pytest.raises(SystemExit, match="could not reach Excel"):
        door.click("check")
    assert "Traceback" in log_path().read_text().rpartition(" check, SheetPair ")[2]


def test_a_protected_sheet_is_named(door):
    door.excel.model.run("ProtectSheet", "Standings")
    said = door.refused("pair")
    assert "The Standings sheet is protected" in said
    assert "Every cell is as it was" in said
    assert door.games() == []


def test_an_error_in_a_macro_comes_back_as_a_sentence(door):
    door.delete_sheet("Ratings")
    door.excel.model.run("ProtectBook")
    assert "Every cell is as it was" in door.refused("pair")
    assert "in AddSheet" in log_path().read_text().rpartition(" pair, SheetPair ")[2]


def test_a_dialog_may_stay_open_for_minutes(tmp_path):
    door = Buttons(tmp_path / "event.xlsx", roster_of(8, "AB"), "Rounds=3")
    door.excel.dialog_seconds = 600
    door.do("pair")
    door.play()
    door.do("unpair", answer="b", yes=True)
    assert {game["Section"] for game in door.games()} == {"A"}


def test_a_new_sheet_goes_before_the_hidden_ones(door):
    door.do("pair")
    door.delete_sheet("Standings")
    door.do("update")
    assert door.sheets()[-3:] == ["Standings", "SheetPair checksums", "Journal"]
    assert len(door.table("Standings", "Rank")) == 6


def test_a_computed_sheet_is_frozen_and_breaks_pages_by_section(tmp_path):
    door = Buttons(tmp_path / "event.xlsx", roster_of(8, "AB"), "Rounds=3")
    door.do("pair")
    assert door.excel.model.evaluate("ActiveWindow.DisplayGridlines") is False
    assert door.excel.model.evaluate("ActiveWindow.FreezePanes") is True
    (row,) = door.excel.page_breaks["Pairings"]
    assert door.cells("Pairings")[row - 1][0].startswith("B")


def test_an_error_in_a_column_of_the_users_moves_no_other_cell(door):
    door.type("Players", {"AA5": "Fee", "AB5": "Paid", "AC5": "Club", "AC6": "007 é"})
    door.excel.model.run("SetFormula", "Players", "AA6", "=NA()")
    door.excel.model.run("SetValue", "Players", "AB6", 12.5)
    door.excel.model.run("SetValue", "Players", "AB7", "5/31/2026")
    door.excel.model.run("SetValue", "Players", "AB8", True)
    door.do("pair")
    players = opening.open_event(door.saved()).event.players
    assert [player.own for player in players[:3]] == [
        (("Paid", 12.5), ("Club", "007 é")),
        (("Paid", "2026-05-31"),),
        (("Paid", "True"),),
    ]
    assert "by hand" not in ok("update", door.path).err
    assert len(opening.open_event(door.path).history.entries) == 2


PERSONAL = "https://d.docs.live.net/0123456789abcdef/Chess%20club/event.xlsx"
BUSINESS = "https://school-my.sharepoint.com/personal/ann/Documents/Chess club/event.xlsx"
SHAREPOINT = "https://school.sharepoint.com/sites/Chess/Shared Documents/Chess club/event.xlsx"


@pytest.mark.parametrize(
    ("url", "synced"),
    [
        (PERSONAL, "OneDrive-Personal"),
        (BUSINESS, "OneDrive-School"),
        (SHAREPOINT, "OneDrive-SharedLibraries-School/Chess - Documents"),
    ],
)
@pytest.mark.parametrize("is_synced", [True, False])
def test_a_workbook_on_onedrive(tmp_path, monkeypatch, url, synced, is_synced):
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = tmp_path / (f"Library/CloudStorage/{synced}/Chess club" if is_synced else "cache")
    folder.mkdir(parents=True)
    door = Buttons(folder / "event.xlsx", roster_of(4), "Rounds=3")
    door.excel.full_name = url
    fullname_url_to_local_path.cache_clear()
    door.do("pair")
    door.play()
    written = (folder if is_synced else tmp_path / "Documents/SheetPair") / "event trf.trf"
    assert str(written) in door.do("export", answer="FIDE's TRF-2026", yes=True)
    assert "Player 003" in written.read_text()


def test_a_real_open_is_played_by_clicks_as_by_commands(tmp_path):
    door = Buttons(tmp_path / "frome.xlsx", frome.roster(), *frome.SETTINGS).hurried()
    frome.assert_played_as_by_commands(door, tmp_path)


def test_a_formula_beside_changed_cells_survives(door):
    door.do("pair")
    door.type("Rounds", {"F6": "1", "F8": "0"})
    door.excel.model.run("SetNumberFormat", "Rounds", "F7", "General")
    door.excel.model.run("SetFormula", "Rounds", "F7", '="1"&"-0"')
    door.do("update")
    assert door.excel.model.sheet("Rounds").formula("F7") == '="1"&"-0"'
    assert [game["Result"] for game in door.games()] == ["1-0", "1-0", "0-1"]


def test_what_excel_made_of_a_typed_value_is_noticed(door):
    door.do("pair")
    door.excel.model.run("SetNumberFormat", "Rounds", "F6:F7", "General")
    door.type("Rounds", {"F6": "1-0"})
    door.excel.model.run("SetFormula", "Rounds", "F7", "=1/0")
    said = door.refused("update")
    assert "Rounds!F6: '2000-01-01' is a date" in said
    assert "Rounds!F7: The cell shows the error #DIV/0!" in said


def test_a_vast_used_range_is_not_read_whole(door, monkeypatch):
    monkeypatch.setattr("sheetpair.excel.live.workbook._CELLS_PER_READ", 2000)
    door.excel.model.run("SetNumberFormat", "Players", "C1000000", "0.0")
    door.do("pair")
    assert door.excel.events["get value"] < 20


def test_explain_is_about_the_selected_player(door):
    door.do("pair")
    door.excel.model.run("SelectCell", "Rounds", "G6")
    door.do("explain")
    assert door.excel.active == "Explanation"
    assert "Player 003 has Black against Player 000" in door.text_of("Explanation")


def test_analyse_fills_its_sheet_and_draws_five_charts(door):
    for _ in range(3):
        door.do("pair")
        door.play(lambda game: ["1-0", "0-1", "="][int(game["Board"]) % 3])
    door.do("analyse")
    door.do("analyse")
    drawn = door.excel.charts["Analysis"]
    assert (door.excel.active, len(drawn)) == ("Analysis", 5)
    assert all(chart.step("chart").step("series_collection") for chart in drawn)
    assert "Click Analyse" in door.excel.model.sheet("Analysis").formula("A2")


def test_check_reports_a_rematch(door):
    door.do("pair")
    door.play()
    assert "no fault" in door.do("check")
    door.append("Rounds", {"Round": 2, "White": "Player 003", "Black": "Player 000"})
    door.do("pair")
    assert "The check has 1 finding" in door.refused("check")


def test_print_and_export_write_beside_the_workbook(door, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    door.do("pair")
    door.play()
    assert "The browser did not start" in door.do("report")
    assert opened == [(door.path.parent / "event report" / "index.html").as_uri()]
    door.do("export", answer="FIDE's TRF-2026", yes=True)
    assert "Player 005" in (door.path.parent / "event trf.trf").read_text()


def test_unpair_asks_which_section(tmp_path):
    door = Buttons(tmp_path / "event.xlsx", roster_of(8, "AB"), "Rounds=3")
    door.do("pair")
    door.do("unpair", answer="b")
    assert {game["Section"] for game in door.games()} == {"A"}


def test_a_click_loads_neither_pandas_nor_numpy():
    code = (
        "import sys; from sheetpair.buttons import entry, handlers; entry.load_xlwings();"
        "print({'xlwings', 'pandas', 'numpy'} & set(sys.modules)); import numpy"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT, check=True
    )
    assert done.stdout == "{'xlwings'}\n"
