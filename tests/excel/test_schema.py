"""Every kind of workbook that SheetPair writes, against the Open XML schemas."""

import pytest
from openxml_audit import OpenXmlValidator

from sheetpair.resources import shipped
from sheetpair.xlsx.package import Package
from tests.support.cli import ok
from tests.support.doors import Commands, roster_of
from tools.build_workbooks import parts_of

INLINE_STRINGS = "Excel_InlineStrCells"
"""Valid, and chosen: the remark only says that Excel stores such text in another way on saving."""


def findings(path):
    found = [each for each in OpenXmlValidator().validate(path).errors if each.id != INLINE_STRINGS]
    return [f"{path.name} {each.part_uri}: {each.description}" for each in found]


@pytest.mark.parametrize("name", ["template.xlsx", "template.xlsm", "sheetpair.xlam"])
def test_what_is_shipped(name):
    assert findings(shipped("workbooks") / name) == []


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm"])
def test_an_event_with_tables_filters_and_charts_and_all_that_is_made_from_it(tmp_path, suffix):
    folder = tmp_path / "events"
    folder.mkdir()
    event = folder / f"event{suffix}"
    ok("new", event, "--players", "-", "--set=Rounds=2", "--set=Date=2026-05-31", text=roster_of(5))
    for _ in range(2):
        ok("pair", event)
        for board in (1, 2):
            ok("result", event, board, "1-0")
    ok("analyse", event)
    ok("convert", event, tmp_path / "event.trf", "--force")
    ok("convert", tmp_path / "event.trf", tmp_path / f"imported{suffix}")
    ok("report", event, "-o", tmp_path / "site", "--public-copy", tmp_path / "public.xlsx")
    ok("batch", folder, "-o", tmp_path / "season")
    written = list(tmp_path.rglob("*.xls?"))
    assert {"public", "season", "imported", "event"} <= {path.stem for path in written}
    assert [finding for path in written for finding in findings(path)] == []


def test_splicing_under_a_users_table_and_filter_adds_no_finding(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "Rounds=3")
    door.add_table("Rounds", "A5:I6")
    door.add_filter("Players", "A5:D9")
    door.merge_cells("Rounds", "L6:M7")
    by_openpyxl = findings(door.path)
    door.do("pair")
    assert set(findings(door.path)) <= set(by_openpyxl)


def test_the_validator_finds_a_fault(tmp_path):
    parts = parts_of((shipped("workbooks") / "template.xlsx").read_bytes())
    sheet = "xl/worksheets/sheet1.xml"
    package = Package(parts)
    package.put(sheet, parts[sheet].replace(b"<sheetData>", b"<rows/><sheetData>"))
    (tmp_path / "broken.xlsx").write_bytes(package.zipped())
    assert findings(tmp_path / "broken.xlsx")
