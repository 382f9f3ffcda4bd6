"""Past each limit there is a clear answer. benchmarks/limits.py measures its time and memory."""

import zipfile

import openpyxl
import pytest

from sheetpair.model import limits
from sheetpair.xlsx.archive import Archive
from tests.support.cli import ok, run, show
from tests.support.workbooks import edit_xml, hand_made, part_of, parts_of, sheet_xml, write_parts

FAR = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'


@pytest.fixture
def event(tmp_path):
    path = tmp_path / "event.xlsx"
    hand_made().save(path)
    ok("update", path)
    return path


def append(path, sheet, rows):
    edit_xml(path, sheet, lambda xml: xml.replace("</sheetData>", f"{rows}</sheetData>"))


def refusal(*args, text=None):
    done = run(*args, text=text)
    assert done.status == 2, done.err
    return done.err


@pytest.mark.parametrize(
    ("roster", "told"),
    [
        (lambda: "".join(f"P{n}\n" for n in range(19_997)), "more than 20,000 players"),
        (lambda: "".join(f"P{n}\n" for n in range(21_000)), "more than 20,000 players"),
        (lambda: "Name,Section\n" + "".join(f"P,S{n}\n" for n in range(201)), "200 sections"),
        (lambda: "x" * (limits.MAX_TEXT_BYTES + 1), "limit of 20 MB"),
        (lambda: "a\n" * 100_001, "limit of 100,000 lines"),
        (lambda: "," * 3_000_001 + "a", "3,000,000 cells"),
    ],
)
def test_a_roster_past_a_limit(event, roster, told):
    assert told in refusal("add", event, "-", text=roster())


def test_a_bye_past_the_last_possible_round_is_an_odd_cell(event):
    told = ok("add", event, "-", text="Name,Byes\nEd,101").err
    assert "'101' is not a list of rounds. It was left empty." in told
    assert "Added 1 player" in told


def test_a_million_empty_lines_after_a_roster_are_nothing(event):
    assert "Added 1 player" in ok("add", event, "-", text="Name,Elo\nEd,\n" + ",,,,\n" * 10**6).err


def test_more_than_a_hundred_rounds(event):
    assert "100" in refusal("set", event, "Rounds=101")


def test_a_workbook_that_unpacks_past_the_limit(event, monkeypatch):
    monkeypatch.setattr("sheetpair.xlsx.archive.MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(event, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/film.bin", bytes(2**20))
    assert "unpacks to more than the limit of 1 MB" in refusal("pair", event)


def test_a_players_sheet_too_long_to_read(event):
    append(event, "Players", "<row><c><v>1</v></c></row>" * 100_001)
    assert "Players: The list is over the limit of 100,000 lines" in refusal("pair", event)


@pytest.mark.parametrize("sheet", ["Players", "Rounds", "Settings", "Standings"])
def test_a_far_off_value_on_our_sheets_is_named(event, sheet):
    append(event, sheet, FAR)
    assert f"{sheet}!XFD1048576: This cell holds a value far outside" in refusal("pair", event)


@pytest.mark.parametrize(
    ("rows", "address"),
    [
        ("<row r='900000'><c s='0' r='b900000'><v>1</v></c></row>", "B900000"),
        ('<row r="900000"><c><v>1</v></c></row>', "A900000"),
        ('<row r="9000"><c r="XFD9000"><v>1</v></c></row>', "XFD9000"),
    ],
)
def test_a_far_off_value_however_it_is_addressed(event, rows, address):
    append(event, "Rounds", rows)
    assert f"Rounds!{address}: " in refusal("pair", event)


def test_a_far_off_value_in_an_open_document_roster(event, tmp_path):
    content = (
        '<table:table table:name="S"><table:table-row table:number-rows-repeated="999999"/>'
        '<table:table-row><table:table-cell table:number-columns-repeated="25"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    write_parts(roster := tmp_path / "roster.ods", {"content.xml": content})
    assert "roster.ods, Z1000000: This cell" in refusal("add", event, roster)


def test_far_off_formatting_and_the_users_own_far_cells_do_no_harm(event):
    append(event, "Players", '<row r="1048576"><c r="XFD1048576" s="1"/></row>')
    book = openpyxl.load_workbook(event)
    book["Sheet"]["XFD1048576"] = 1
    del book["Standings"]
    book.save(event)
    own = sheet_xml(event, "Sheet")
    ok("pair", event)
    assert (len(show(event, "pairings")), sheet_xml(event, "Sheet")) == (2, own)


def test_long_stretches_of_empty_rows_are_passed_over_but_no_value_is(event):
    rows = [f'<row r="{n}"><c r="A{n}" s="1"/><c r="B{n}" s="1"/></row>' for n in range(9, 150_000)]
    append(event, "Standings", "".join(rows[100:]))
    rows[70_000] = '<row r="70009"><c r="A70009" t="inlineStr"><is><t>Ed</t></is></c></row>'
    append(event, "Players", "".join(rows))
    assert Archive(event.read_bytes(), "").is_shortened(part_of(parts_of(event), "Players"))
    ok("add", event, "-", text="Fay")
    ok("pair", event)
    assert [row["Name"] for row in show(event, "players")][-2:] == ["Ed", "Fay"]
