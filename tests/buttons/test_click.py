"""What only the buttons do."""

import subprocess
import sys

import pytest

from sheetpair.buttons import entry, handlers
from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.excel.file import disk
from tests.support.doors import Buttons, roster_of
from tests.support.outside import ROOT


@pytest.fixture
def door(tmp_path):
    return Buttons(tmp_path / "event.xlsx", roster_of(6), "Rounds=3", "First colour=White")


def test_every_button_has_a_handler():
    assert all(callable(getattr(handlers, button.action)) for button in BUTTONS)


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
    with disk.one_at_a_time(f"click {door.path}"):
        assert door.click("pair").text == ""
    assert door.games() == []


def test_an_add_in_from_another_version_does_nothing(door):
    door.excel.book.set_mock_caller()
    entry.main("pair", 0)
    assert "sheetpair setup" in door.excel.dialogs[0]
    assert door.games() == []


def test_calls_into_excel_do_not_grow_with_the_field(tmp_path):
    calls = []
    for size in (10, 120):
        door = Buttons(tmp_path / f"{size}.xlsx", roster_of(size, "AB"), "Rounds=3")
        door.excel.left_out.add("SheetPairFormat")
        door.do("pair")
        door.play(lambda game: ["1", "0-1", "="][int(game["Board"]) % 3])
        door.excel.calls.clear()
        door.do("pair")
        calls.append(door.excel.calls.total())
    assert calls[0] == calls[1] < 150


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

    door.excel.left_out.add("SheetPairFormat")
    door.do("pair")
    door.play(lambda game: "1")
    door.append("Players", {"Name": "Late"})
    door.delete_sheet("Ratings")
    before, failures = everything(), []
    for failing_call in range(5, 200, 5):
        door.excel.calls.clear()
        door.excel.fails_at = failing_call
        said = door.click("pair")
        if not said.has_problem:
            break
        assert "Every cell is as it was" in said.text
        assert everything() == before
        failures.append("did not take the changes" in said.text)
    assert failures.count(True) > 10
    assert failures.count(False) > 5
    assert len(door.games(2)) == 4


def test_a_failure_after_the_last_write_says_that_the_work_is_done(door, monkeypatch):
    def set_updating(excel, updating):
        if updating:
            raise RuntimeError("Excel is busy")

    updating = property(lambda excel: True, set_updating)
    monkeypatch.setattr(type(door.excel), "screen_updating", updating)
    said = door.click("pair")
    assert "The work is done" in said.text
    assert "as it was" not in said.text
    assert len(door.games(1)) == 3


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
    monkeypatch.setattr("sheetpair.excel.live.grid._CELLS_PER_READ", 2000)
    door.excel.model.run("SetNumberFormat", "Players", "C1000000", "0.0")
    door.do("pair")
    assert door.excel.calls["ValuesOf"] < 20


def test_explain_is_about_the_selected_player(door):
    door.do("pair")
    door.excel.model.run("SheetPairShow", door.path.name, "Rounds", "G6")
    door.do("explain")
    assert door.excel.active == "Explanation"
    assert "Player 003 has Black against Player 000" in door.text_of("Explanation")


def test_analyse_fills_its_sheet_and_draws_five_charts(door, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "sheetpair.excel.live.charts.draw_charts", lambda _, charts: drawn.extend(charts)
    )
    for _ in range(3):
        door.do("pair")
        door.play(lambda game: ["1-0", "0-1", "="][int(game["Board"]) % 3])
    door.do("analyse")
    assert (door.excel.active, len(drawn)) == ("Analysis", 5)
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
    door.do("report")
    assert opened == [(door.path.parent / "event report" / "index.html").as_uri()]
    door.do("export", answer="trf", yes=True)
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
