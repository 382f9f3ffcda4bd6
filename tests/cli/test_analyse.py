from dataclasses import replace

import openpyxl
import pytest

from sheetpair import files
from sheetpair.model.records import LABELS, ListRow
from tests.support.cli import run, show
from tests.support.events import make_event
from tests.support.simulated import played_out


@pytest.mark.parametrize("suffix", ["xlsx", "xlsm"])
def test_analyse_draws_five_charts_over_the_numbers_that_show_prints(tmp_path, suffix):
    path = tmp_path / f"event.{suffix}"
    files.create(path, played_out(["A", "B", 1500, ""] * 3, 4))
    for command in ("analyse", "analyze"):
        result = run(command, path)
        assert (result.status, result.out) == (0, "")
        assert "100%" in result.err
        assert "24 rated games analysed" in result.err
    run("update", path)
    sheet = openpyxl.load_workbook(path)["Analysis"]
    assert len(sheet._charts) == 5
    numbers = ("No.", "Fitted", "Strength low", "Strength high", "Low", "High")
    ranges = [
        (row["Name"], *(int(row[heading]) for heading in numbers))
        for row in show(path, "rating-ranges")
    ]
    assert len(ranges) == 12
    assert set(ranges) < {row[:5] + row[6:8] for row in sheet.values}


def test_an_event_with_no_games_gets_a_sentence(tmp_path):
    path = tmp_path / "event.xlsx"
    files.create(path, make_event(4))
    result = run("analyse", path)
    assert result.status == 0
    assert "too little to analyse" in result.err


def test_the_labels_sheet_is_read_and_a_bad_cell_is_named(tmp_path):
    path, event = tmp_path / "event.xlsx", played_out(["A"] * 4, 3)
    files.create(path, replace(event, lists=(ListRow(LABELS, {"Label": "A", "Value": "1600"}),)))
    for row in show(path, "ratings"):
        assert int(row["As a number"]) == 1600 + int(row["Fitted"][1:])
    book = openpyxl.load_workbook(path)
    [cell] = [cell for row in book[LABELS] for cell in row if str(cell.value) == "1600"]
    cell.value = "strong"
    book.save(path)
    result = run("analyse", path)
    assert result.status == 2
    assert f"Labels!{cell.coordinate}: 'strong' is not a rating" in result.err
