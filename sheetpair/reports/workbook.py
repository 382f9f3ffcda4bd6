"""A whole new workbook from Tables. It holds values only, and text is never a formula."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.writer.excel import ExcelWriter

from sheetpair.tables.table import Look, Table, Value

_EPOCH = datetime(2000, 1, 1)
"""Stands for the time of writing, so that the same tables give the same bytes."""
_MOST_ROWS = 1_000_000
_SAMPLED_ROWS, _WIDEST, _UPRIGHT_WIDTH = 2000, 48, 100
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_GREEN, _GREY, _RED, _SHADE = "1F5C45", "66706B", "B3261E", "E9EFEB"
_LINE = Side("thin", color=_GREY)


def workbook_bytes(sheets: Mapping[str, Sequence[Table]], title: str = "") -> bytes:
    """A sheet with one table gets frozen headings and a filter."""
    book = Workbook(write_only=True)
    book.properties.creator, book.properties.title = "SheetPair", _NOT_IN_XML.sub("", title)
    book.properties.created = book.properties.modified = _EPOCH
    for name, tables in sheets.items():
        _Sheet(book.create_sheet(name)).fill([table.for_people() for table in tables], title)
    draft, packed = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    with zipfile.ZipFile(draft) as parts, zipfile.ZipFile(packed, "w") as archive:
        for name in parts.namelist():
            entry = zipfile.ZipInfo(name, _EPOCH.timetuple()[:6])
            archive.writestr(entry, parts.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class _Sheet:
    def __init__(self, sheet: Any) -> None:  # noqa: ANN401 - openpyxl does not export the class
        self._sheet, self._rows = sheet, 0
        self._cells: dict[tuple[Look, str], Cell] = {}

    def fill(self, tables: Sequence[Table], title: str) -> None:
        self._set_up(tables, bool(title))
        if title:
            self._line(title, Font(name="Calibri", color=_GREY))
        for index, table in enumerate(tables):
            if index:
                self._append([])
                if table.section != tables[index - 1].section:
                    self._sheet.row_breaks.append(Break(self._rows))
            self._table(table)

    def _set_up(self, tables: Sequence[Table], titled: bool) -> None:
        sheet, widths = self._sheet, _widths(tables)
        for index, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(index)].width = width
        sheet.sheet_view.showGridLines = all(table.ruled for table in tables)
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.fitToHeight = 0
        sheet.page_setup.orientation = "landscape" if sum(widths) > _UPRIGHT_WIDTH else "portrait"
        if len(tables) == 1 and tables[0].ruled and tables[0].columns:
            (table,) = tables
            top = titled + len(table.alerts) + len(table.notes) + 2
            bottom = top + min(len(table.rows), _MOST_ROWS)
            sheet.freeze_panes, sheet.print_title_rows = f"A{top + 1}", f"{top}:{top}"
            sheet.auto_filter.ref = f"A{top}:{get_column_letter(len(widths))}{bottom}"

    def _table(self, table: Table) -> None:
        self._line(table.title, Font(name="Calibri", size=14, bold=True, color=_GREEN))
        for alert in table.alerts:
            self._line(alert, Font(name="Calibri", bold=True, color=_RED))
        for note in table.notes:
            self._line(note, Font(name="Calibri", color=_GREY))
        if table.columns:
            self._append([self._heading(table, index) for index in range(len(table.columns))])
        plain = [self._styled(column.look, column.number_format) for column in table.columns]
        for index, row in enumerate(table.rows[:_MOST_ROWS]):
            self._append(self._row(table, index, row, plain))
        cut = ["The rest does not fit on a sheet."] if len(table.rows) > _MOST_ROWS else []
        for footnote in [*cut, *table.footnotes]:
            self._line(footnote, Font(name="Calibri", size=10, color=_GREY))

    def _row(
        self, table: Table, index: int, row: Sequence[Value], plain: Sequence[Cell]
    ) -> Iterator[Cell | None]:
        """Each cell is written before the next is asked for, so one object serves a style."""
        for position, value in enumerate(row):
            if look := table.looks.get((index, position)):
                column = table.columns[position]
                yield _holding(self._styled(column.look | look, column.number_format), value)
            else:
                yield None if value in (None, "") else _holding(plain[position], value)

    def _styled(self, look: Look, number_format: str) -> Cell:
        if (look, number_format) not in self._cells:
            cell = self._cells[look, number_format] = WriteOnlyCell(self._sheet)
            colour = _RED if Look.ALERT in look else _GREY if Look.MUTED in look else "000000"
            cell.font = Font(name="Calibri", size=11, bold=Look.BOLD in look, color=colour)
            cell.alignment = Alignment(_side(look), "top", wrap_text=Look.WRAPPED in look)
            cell.number_format = number_format or "General"
            cell.border = Border(
                bottom=_LINE if Look.LINE_BELOW in look else Side(),
                right=_LINE if Look.LINE_RIGHT in look else Side(),
            )
            if Look.SHADED in look:
                cell.fill = PatternFill("solid", _SHADE)
        return self._cells[look, number_format]

    def _heading(self, table: Table, index: int) -> Cell:
        cell = _holding(WriteOnlyCell(self._sheet), table.columns[index].heading)
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", _GREEN)
        cell.alignment = Alignment("center" if Look.CENTRE in table.columns[index].look else "left")
        return cell

    def _line(self, text: str, font: Font) -> None:
        cell = _holding(WriteOnlyCell(self._sheet), text)
        font.sz = font.sz or 11
        cell.font = font
        self._append([cell])

    def _append(self, cells: Iterator[Cell | None] | list[Cell]) -> None:
        self._sheet.append(cells)
        self._rows += 1


def _holding(cell: Cell, value: Value) -> Cell:
    if isinstance(value, str):
        cell.value = _NOT_IN_XML.sub("", value)
        # openpyxl takes `=Bob` for a formula and `#N/A` for an error.
        cell.data_type = "s"
    else:
        cell.value = value
    return cell


def _side(look: Look) -> str | None:
    return "center" if Look.CENTRE in look else "right" if Look.RIGHT in look else None


def _widths(tables: Sequence[Table]) -> list[int]:
    widths = [0] * max((len(table.columns) for table in tables), default=0)
    for table in tables:
        sample = table.rows[:_SAMPLED_ROWS]
        for index, column in enumerate(table.columns):
            longest = max((len(str(row[index] or "")) for row in sample), default=0)
            widths[index] = max(widths[index], len(column.heading) + 4, min(longest + 2, _WIDEST))
    return widths
