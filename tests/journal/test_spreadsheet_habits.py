"""People may treat the workbook as a spreadsheet, but not type on what is refilled."""

import pytest

from sheetpair import files
from sheetpair.actions.action import Outcome
from sheetpair.tables.table import Column, Table
from tests.support.by_hand import EventFile, Sheet
from tests.support.workbooks import through_libreoffice

CHECKSUMS = "SheetPair checksums"
AWKWARD = [
    *(1 / 3, 0.1 + 0.2, 2e-7, -0.0, 1e15, 123456789012, -2.5, 0, None),
    *("None", "3.0", "007", "=1+1", "'quoted", " padded ", "two\nlines", "cr\r\nlf", "tab\there"),
    *("bell\x07", "_x0041_", "a|b", "<&>", "李明 ½ 🙂", "no\xa0break", "#N/A", "TRUE", " "),
]


def sort_whole_rows(book):
    book.players.sort_rows("Name")
    book.rounds.sort_rows("Black")


def filter_and_hide(book):
    for sheet in (book.players, book.rounds):
        sheet.worksheet.auto_filter.ref = f"A{sheet.header_row}:H30"
        sheet.worksheet.row_dimensions[sheet.header_row + 2].hidden = True
        sheet.worksheet.column_dimensions["A"].hidden = True


def insert_blank_rows(book):
    for sheet in (book.players, book.rounds, book.settings):
        sheet.worksheet.insert_rows(sheet.header_row + 3, 2)
        sheet.worksheet.insert_rows(1)
    book.workbook["Standings"].insert_rows(1)


def move_and_add_columns(book):
    for sheet, heading in ((book.players, "Name"), (book.rounds, "Result")):
        column = sheet.cell(1, heading).column_letter
        sheet.worksheet.move_range(f"{column}1:{column}40", cols=40)
        sheet.worksheet.insert_cols(2)
        sheet.worksheet.cell(sheet.header_row, 2, "Mine")
    book.workbook["Standings"].insert_cols(3)


def sort_the_standings(book):
    sheet = book.workbook["Standings"]
    first = Sheet(sheet, "Points").header_row + 1
    for one, other in zip(sheet[first], sheet[first + 5], strict=True):
        one.value, other.value = other.value, one.value


def lose_the_checksums(book):
    del book.workbook[CHECKSUMS]


def lose_a_computed_sheet(book):
    del book.workbook["Standings"]


def pairs_as_if_untouched(file, twin):
    assert file.ok("pair") == twin.ok("pair")
    assert file.inputs == twin.inputs
    assert file.log() == twin.log()


@pytest.mark.parametrize(
    "habit",
    [
        lambda book: None,
        sort_whole_rows,
        filter_and_hide,
        insert_blank_rows,
        move_and_add_columns,
        sort_the_standings,
        lose_the_checksums,
        lose_a_computed_sheet,
    ],
)
def test_a_habit_changes_nothing(odd, habit):
    twin = odd.copy("twin")
    with odd.edit() as book:
        habit(book)
    pairs_as_if_untouched(odd, twin)


def show_awkward_values(file):
    table = Table("Awkward", [Column("No."), Column("Value")], list(enumerate(AWKWARD)))
    files.edit(file.path, "analyse", lambda event: Outcome(event, sheets={"Analysis": [table]}))


def test_any_computed_value_survives_openpyxl(odd):
    show_awkward_values(odd)
    with odd.edit() as book:
        assert book.workbook["Analysis"].max_row > len(AWKWARD)
    show_awkward_values(odd)


def test_a_round_trip_through_libreoffice_changes_nothing(odd, tmp_path):
    with odd.edit() as book:
        book.player("Ana", Name="+Ana  O'Neil 李", Paid=1 / 3, Byes="4, 5", Born="2014-05-31")
    show_awkward_values(odd)
    saved = EventFile(through_libreoffice([odd.path], tmp_path / "saved")[0])
    show_awkward_values(saved)
    pairs_as_if_untouched(saved, odd)


@pytest.mark.parametrize(
    ("name", "heading", "value"),
    [
        ("Pairings", "Note", "late"),
        ("Standings", "Points", 7),
        ("Standings", "Mine", "paid"),
        ("Standings", "Mine", "=1+1"),
    ],
)
def test_typing_on_a_computed_sheet_is_noticed_at_its_cell(second, name, heading, value):
    with second.edit() as book:
        sheet = Sheet(book.workbook[name], "Board" if name == "Pairings" else "Points")
        sheet.put(sheet.header_row + 2, **{heading: value})
    said = second.refuses(2, "update")
    assert f"{sheet.address(sheet.header_row + 2, heading)}: " in said
    assert "computed sheet" in said
    second.ok("update", "--force")
    second.ok("update")


def test_deleting_the_typed_row_is_a_way_back(second):
    with second.edit() as book:
        book.workbook["Pairings"]["J7"] = "late"
    second.refuses(2, "update")
    with second.edit() as book:
        book.workbook["Pairings"].delete_rows(7)
    second.ok("update")


def test_a_sheet_of_the_users_is_not_refilled_unasked(entered):
    with entered.edit() as book:
        del book.workbook[CHECKSUMS]
        book.new_list("Standings", ["My own table"])
    assert "looks like one of yours" in entered.refuses(2, "update")
