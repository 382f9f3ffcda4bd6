"""What a director sees of a saved workbook, read with no SheetPair code."""

from typing import NamedTuple

import openpyxl

_HEADER_ROW = 5


class Seen(NamedTuple):
    tabs: list[str]
    columns: list[str]
    """Of Players."""
    settings: dict[str, dict[str, str]]
    """Each one's cells by heading. The headings of topics are left out."""
    cursor: tuple[str, str]


def seen(path):
    book = openpyxl.load_workbook(path)
    sheet, headings = book["Settings"], _headings(book["Settings"])
    rows = (
        {heading: row[at].value for at, heading in headings.items()}
        for row in sheet.iter_rows(min_row=_HEADER_ROW + 1)
        if not sheet.row_dimensions[row[0].row].hidden
    )
    selected = [each.title for each in book if each.sheet_view.tabSelected]
    assert selected == [book.active.title], "several selected sheets are typed on together"
    assert book.active.sheet_state == "visible"
    return Seen(
        [each.title for each in book if each.sheet_state == "visible"],
        list(_headings(book["Players"]).values()),
        {row["Setting"]: row for row in rows if row["What it does"]},
        (book.active.title, book.active.sheet_view.selection[-1].activeCell),
    )


def _headings(sheet):
    spans = (span for span in sheet.column_dimensions.values() if span.hidden)
    hidden = {column for span in spans for column in range(span.min, span.max + 1)}
    return {c.column - 1: c.value for c in sheet[_HEADER_ROW] if c.value and c.column not in hidden}
