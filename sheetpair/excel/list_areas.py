"""The rules for filters and Excel tables, whichever program holds the workbook."""

from collections.abc import Sequence

from sheetpair.excel.backend import WorkbookBackend, find_sheet
from sheetpair.model.messages import invalid
from sheetpair.xlsx.edits import Area, Edits, ListArea, ListKind, address


def refuse_total_rows(sheet: str, areas: Sequence[ListArea], header_row: int) -> None:
    """Refuse a table's Total Row, which would be read as a record."""
    for kind, area in areas:
        if kind is ListKind.TABLE_WITH_TOTAL_ROW and area.bottom > header_row:
            raise invalid(
                "This is a table's Total Row. Turn it off under Table Design, then try again.",
                address=address(sheet, area.bottom, area.left),
            )


def refuse_tables(backend: WorkbookBackend, computed_sheet: str) -> None:
    """Refuse an Excel table on a computed sheet: refilling its headings would damage the file."""
    sheet = find_sheet(backend, computed_sheet)
    if sheet is None or backend.is_as_filled(sheet):
        return
    for kind, area in backend.list_areas(sheet):
        if kind is not ListKind.FILTER:
            raise invalid(
                "An Excel table cannot stay on a sheet that SheetPair refills. Choose Convert to "
                "Range under Table Design, then try again.",
                address=address(sheet, area.top, area.left),
            )


def grown_areas(areas: Sequence[ListArea], edits: Edits) -> dict[ListArea, Area]:
    """Each filter or table that must take in added rows and columns. Otherwise its sort buttons
    would move the names and leave the IDs where they were. No two tables may overlap."""
    tables = [each.area for each in areas if each.kind is not ListKind.FILTER]
    return {
        each: grown
        for each in areas
        if (grown := _grown(each, edits)) != each.area
        if each.kind is ListKind.FILTER
        or (each.kind is ListKind.TABLE and sum(map(grown.overlaps, tables)) == 1)
    }


def _grown(listed: ListArea, edits: Edits) -> Area:
    """With the headings added beside its first row, and the rows added below. A filter also takes
    in the rows that were pasted below it, as a table does by itself."""
    area, written = listed.area, edits.values if listed.kind is ListKind.FILTER else edits.new_rows
    headings, right = edits.values.get(area.top, {}), area.right
    while right + 1 in edits.widths and right + 1 in headings:
        right += 1
    columns = range(area.left, right + 1)
    rows = (row for row in written if any(c in columns for c in edits.values.get(row, ())))
    return area._replace(bottom=max([area.bottom, *rows]), right=right)
