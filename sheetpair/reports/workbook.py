"""New workbooks of values only: the season's, and an event's public copy.

openpyxl makes the package, the styles and each sheet's set-up. The rows are put in afterwards as
XML, since its cell objects would take most of a season's time.
"""

import io
import re
import textwrap
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from sheetpair.excel.computed_sheets import FOR_THE_ARBITER, page_tables
from sheetpair.model.cells import Value
from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.tables.table import Look, Table
from sheetpair.tables.view import View
from sheetpair.xlsx.style import alignment
from sheetpair.xlsx.xml import cell_tail

_EPOCH = datetime(2000, 1, 1)
"""Stands for the time of writing, so that the same tables give the same bytes."""
_MOST_ROWS = 1_000_000
_SAMPLED_ROWS, _WIDEST, _UPRIGHT_WIDTH, _SHORTEST_LINE = 2000, 48, 100, 80
_NO_CELLS = re.compile(rb"<dimension [^>]*>(.*)<sheetData\s*(?:/>|></sheetData>)", re.DOTALL)
_FONT = re.compile(rb"<font>.*?</font>")
_FONT_ORDER = (b"b", b"sz", b"color", b"name", b"family", b"scheme")
_GREEN, _GREY, _RED, _SHADE = "1F5C45", "66706B", "B3261E", "E9EFEB"
_LINE = Side("thin", color=_GREY)


def workbook_bytes(sheets: Mapping[str, Sequence[Table]], title: str = "") -> bytes:
    """A sheet with one table gets frozen headings and a filter."""
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "SheetPair"
    book.properties.created = book.properties.modified = _EPOCH
    filled = [
        _Sheet(book.create_sheet(name), [table.for_people() for table in tables], title)
        for name, tables in sheets.items()
    ]
    draft, packed = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(draft, "w")).save()
    by_part = {sheet.part: sheet for sheet in filled}
    with zipfile.ZipFile(draft) as parts, zipfile.ZipFile(packed, "w") as archive:
        for name in parts.namelist():
            entry, xml = zipfile.ZipInfo(name, _EPOCH.timetuple()[:6]), parts.read(name)
            entry.compress_type = zipfile.ZIP_DEFLATED
            if name == "xl/styles.xml":
                xml = _FONT.sub(_in_schema_order, xml)
            with archive.open(entry, "w") as part:
                part.writelines(by_part[name].with_rows(xml) if name in by_part else [xml])
    return packed.getvalue()


def _in_schema_order(font: re.Match[bytes]) -> bytes:
    """openpyxl writes a font's properties in an order that Microsoft's schema does not allow."""
    properties = re.findall(rb"(<(\w+) [^>]*>)", font[0])
    properties.sort(key=lambda found: _FONT_ORDER.index(found[1]))
    return b"<font>%s</font>" % b"".join(element for element, _ in properties)


class _Sheet:
    def __init__(self, sheet: Worksheet, tables: Sequence[Table], title: str) -> None:
        self._sheet, self._widths = sheet, _widths(tables)
        self._letters = [get_column_letter(n) for n in range(1, max(len(self._widths), 1) + 1)]
        self._rows: list[tuple[Sequence[Value], Sequence[int]]] = []
        self._styles: dict[tuple[Look, str], int] = {}
        self._set_up(all(table.ruled for table in tables))
        self._lines(title, _font(_GREY))
        for index, table in enumerate(tables):
            if index:
                self._append([], [])
                if table.section != tables[index - 1].section:
                    sheet.row_breaks.append(Break(len(self._rows)))
            self._table(table, alone=len(tables) == 1)

    @property
    def part(self) -> str:
        return self._sheet.path.lstrip("/")

    def with_rows(self, xml: bytes) -> Iterator[bytes]:
        """In pieces, as a long sheet's XML is many times the size of its values."""
        before, between, after = _NO_CELLS.split(xml)
        extent = f'<dimension ref="A1:{self._letters[-1]}{len(self._rows)}"/>'
        yield before + extent.encode() + between + b"<sheetData>"
        for number, (values, styles) in enumerate(self._rows, 1):
            cells = [
                f'<c r="{letter}{number}" s="{style}"{cell_tail(value)}'
                for letter, style, value in zip(self._letters, styles, values, strict=False)
            ]
            yield f'<row r="{number}">{"".join(cells)}</row>'.encode(errors="replace")
        yield b"</sheetData>" + after

    def _set_up(self, grid_lines: bool) -> None:
        sheet = self._sheet
        for letter, width in zip(self._letters, self._widths, strict=False):
            sheet.column_dimensions[letter].width = width
        sheet.sheet_view.showGridLines = grid_lines
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.fitToHeight = 0
        wide = sum(self._widths) > _UPRIGHT_WIDTH
        sheet.page_setup.orientation = "landscape" if wide else "portrait"

    def _table(self, table: Table, *, alone: bool) -> None:
        self._lines(table.title, _font(_GREEN, bold=True, size=14))
        for alert in table.alerts:
            self._lines(alert, _font(_RED, bold=True))
        for note in table.notes:
            self._lines(note, _font(_GREY))
        if table.columns:
            top = len(self._rows) + 1
            self._grid(table)
            if alone and table.ruled:
                self._sheet.freeze_panes = f"A{top + 1}"
                self._sheet.print_title_rows = f"{top}:{top}"
                self._sheet.auto_filter.ref = f"A{top}:{self._letters[-1]}{len(self._rows)}"
        cut = ["The rest does not fit on a sheet."] if len(table.rows) > _MOST_ROWS else []
        for footnote in [*cut, *table.footnotes]:
            self._lines(footnote, _font(_GREY, size=10))

    def _grid(self, table: Table) -> None:
        columns, looks = table.columns, list(_column_looks(table))
        self._append([column.heading for column in columns], list(map(self._heading, looks)))
        plain = [self._style(look, c.number_format) for look, c in zip(looks, columns, strict=True)]
        special: dict[int, list[int]] = {}
        for (row, column), look in table.looks.items():
            style = self._style(looks[column] | look, columns[column].number_format)
            special.setdefault(row, plain.copy())[column] = style
        for index, values in enumerate(table.rows[:_MOST_ROWS]):
            self._append(values, special.get(index, plain))

    def _style(self, look: Look, number_format: str) -> int:
        if (look, number_format) not in self._styles:
            colour = _RED if Look.ALERT in look else _GREY if Look.MUTED in look else "000000"
            cell = self._sample(_font(colour, bold=Look.BOLD in look), look)
            cell.number_format = number_format or "General"
            cell.border = Border(
                bottom=_LINE if Look.LINE_BELOW in look else Side(),
                right=_LINE if Look.LINE_RIGHT in look else Side(),
            )
            if Look.SHADED in look:
                cell.fill = PatternFill("solid", _SHADE)
            self._styles[look, number_format] = cell.style_id
        return self._styles[look, number_format]

    def _heading(self, look: Look) -> int:
        cell = self._sample(_font("FFFFFF", bold=True), look & ~Look.WRAPPED)
        cell.fill = PatternFill("solid", _GREEN)
        return cell.style_id

    def _sample(self, font: Font, look: Look = Look.PLAIN) -> Cell:
        """A cell that is on no sheet, and serves to register a style."""
        cell = Cell(self._sheet, 1, 1)
        cell.font = font
        side = alignment(look)
        # The indent keeps figures clear of the next column, and headings of the filter's button.
        indent = 2 * (side == "right")
        cell.alignment = Alignment(side, "top", wrap_text=Look.WRAPPED in look, indent=indent)
        return cell

    def _lines(self, text: str, font: Font) -> None:
        """No wider than the table, or the whole sheet would shrink in print."""
        for line in textwrap.wrap(text, max(sum(self._widths), _SHORTEST_LINE)):
            self._append([line], [self._sample(font).style_id])

    def _append(self, values: Sequence[Value], styles: Sequence[int]) -> None:
        self._rows.append((values, styles))


def _font(colour: str, *, bold: bool = False, size: int = 11) -> Font:
    return Font(name="Calibri", size=size, bold=bold, color=colour)


def _column_looks(table: Table) -> Iterator[Look]:
    sample = table.rows[:_SAMPLED_ROWS]
    for index, column in enumerate(table.columns):
        has_numbers = any(isinstance(row[index], int | float) for row in sample)
        yield column.look | Look.RIGHT if has_numbers else column.look


def _widths(tables: Sequence[Table]) -> list[int]:
    widths = [0] * max((len(table.columns) for table in tables), default=0)
    for table in tables:
        sample = table.rows[:_SAMPLED_ROWS]
        for index, (column, look) in enumerate(
            zip(table.columns, _column_looks(table), strict=True)
        ):
            longest = max((len(str(row[index] or "")) for row in sample), default=0)
            margin = 2 if Look.CENTRE in look and len(tables) > 1 else 5
            widths[index] = max(
                widths[index], min(max(longest, len(column.heading)) + margin, _WIDEST)
            )
    return widths


def public_copy(event: Event, view: View) -> bytes:
    """The computed sheets in a new workbook, so that no hidden sheet or comment comes along."""
    pages = [page for page in page_tables(event, view).items() if page[0] not in FOR_THE_ARBITER]
    sheets = {sheet: tables for sheet, tables in pages if any(table.rows for table in tables)}
    nothing = {"Standings": [Table("Nobody has entered yet.", [], [])]}
    return workbook_bytes(sheets or nothing, event.settings.event)


def require_fit_name(target: Path, source: Path, *, replace: bool) -> None:
    if target.suffix.lower() != ".xlsx":
        raise invalid(f"The public copy cannot be called {target.name}. End its name in .xlsx.")
    if target.exists() and target.samefile(source):
        raise invalid(f"The public copy would replace the event, {source}. Choose another place.")
    if target.exists() and not replace:
        raise invalid(f"{target} exists already. Choose another name, or add --force.")
