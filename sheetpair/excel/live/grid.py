"""The grid of a workbook that is open in Excel. Cells move in blocks, never one by one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from sheetpair.engine.messages import Message, invalid, note, refused
from sheetpair.excel.grid import Cells, Edits, Position, address
from sheetpair.excel.live.formats import cell_formats, numbers, page_formats
from sheetpair.excel.page import Page
from sheetpair.excel.style import TEXT_FORMAT
from sheetpair.formats.addresses import column_letters
from sheetpair.formats.fields import ERROR_VALUES
from sheetpair.formats.tabular import Cell, Line
from sheetpair.tables.table import Value

if TYPE_CHECKING:
    from xlwings import Book, Range, Sheet

ADDIN = "sheetpair.xlam"
_MOST_COLUMNS = 400
_CELLS_PER_READ = 600_000
_ERRORS = ERROR_VALUES | {"#SPILL!"}


def run_macro(book: "Book", name: str, *arguments: object) -> object:
    """Call one of the add-in's macros."""
    return book.app.macro(f"'{ADDIN}'!{name}")(*arguments)


class LiveGrid:
    def __init__(self, book: "Book") -> None:
        self._book, self._book_name = book, book.name
        self._sheets = {sheet.name: sheet for sheet in book.sheets}
        self._read: dict[str, tuple[Cells, list[list[str]]]] = {}
        self._ways_back: list[Callable[[], object]] = []
        self.messages: list[Message] = []

    def sheet_names(self) -> list[str]:
        return list(self._sheets)

    def read(self, sheet: str) -> Cells:
        if sheet not in self._read:
            values, formulas = self._contents(sheet)
            self._read[sheet] = _cells(values, formulas), formulas
        return self._read[sheet][0]

    def is_as_filled(self, sheet: str) -> bool:
        return False

    def add_sheet(self, sheet: str, *, hidden: bool = False) -> None:
        added = self._book.sheets.add(sheet, after=list(self._sheets.values())[-1])
        self._ways_back.append(added.delete)
        self._sheets[sheet], self._read[sheet] = added, (Cells([]), [])
        if hidden:
            added.visible = False

    def write(self, sheet: str, edits: Edits) -> None:
        """Each column's changes go as one block, with the cells between them as they were."""
        target, cells = self._sheets[sheet], self.read(sheet)
        old = dict(cells.lines)
        self._show_all_rows(sheet)
        for column in sorted({column for row in edits.values.values() for column in row}):
            changed = {
                row: values[column] for row, values in edits.values.items() if column in values
            }
            untouchable = {row for row, at in (*cells.formulas, *cells.unreadable) if at == column}
            untouchable |= {
                row
                for row, line in old.items()
                if column < len(line) and isinstance(line[column], datetime)
            }
            for rows in _spans(changed, untouchable):
                before = [
                    old[row][column] if column < len(old.get(row, ())) else None for row in rows
                ]
                block = target.range((rows[0], column + 1), (rows[-1], column + 1))
                self._ways_back.append(partial(_put, block, [[cell] for cell in before]))
                if column in edits.text_columns:
                    block.number_format = TEXT_FORMAT
                _put(
                    block,
                    [[changed.get(row, cell)] for row, cell in zip(rows, before, strict=True)],
                )
        if edits.styles:
            self._run("SheetPairFormat", sheet, cell_formats(edits.styles))
        for column, width in edits.widths.items():
            whole_column = target.range(f"{column_letters(column)}:{column_letters(column)}")
            whole_column.column_width = width
            if column in edits.text_columns:
                whole_column.number_format = TEXT_FORMAT
        if edits.new_rows:
            self._run("SheetPairUnhide", sheet, min(edits.new_rows), max(edits.new_rows))

    def fill(self, sheet: str, page: Page) -> None:
        target, cells = self._sheets[sheet], self.read(sheet)
        self._show_all_rows(sheet)
        self._ways_back.append(partial(self._put_back, sheet, cells))
        target.clear()
        _put_rows(target, [row.values for row in page.rows])
        if page.freshness:
            target.range((2, 1)).formula = f"={page.freshness}"
        self._run("SheetPairFormat", sheet, page_formats(page))
        widths, breaks = numbers(page.widths), numbers(page.page_breaks)
        self._run("SheetPairLayOut", sheet, widths, page.frozen_rows, breaks)
        if page.charts or sheet == "Analysis":
            from sheetpair.excel.live.charts import draw_charts

            draw_charts(target, page.charts)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If Excel fails halfway, every cell that was written is put back."""
        try:
            yield
        except BaseException as error:
            if not self._ways_back:
                raise
            failures = 0
            for way_back in reversed(self._ways_back):
                try:
                    way_back()
                except Exception:
                    failures += 1
            state = (
                "Every cell is as it was."
                if not failures
                else ("Some cells may not be as they were; the next click checks them all.")
            )
            raise refused(
                f"Excel did not take the changes ({error!r}). {state} Unprotect the sheets, close "
                "any dialog, and click again."
            ) from error

    def _contents(self, name: str) -> tuple[list[list[Cell]], list[list[str]]]:
        """Formats can stretch the used range over a million rows, so reading ends at a void."""
        sheet = self._sheets[name]
        corner = sheet.used_range.last_cell
        last_row, width = corner.row, corner.column
        if width > _MOST_COLUMNS and corner.value is not None:
            raise invalid(
                "This cell holds a value far outside the table. Delete it, then try again.",
                address=address(name, last_row, width - 1),
            )
        width = min(width, _MOST_COLUMNS)
        values: list[list[Cell]] = []
        formulas: list[list[str]] = []
        for top in range(1, last_row + 1, step := _CELLS_PER_READ // width):
            block = sheet.range((top, 1), (min(top + step - 1, last_row), width))
            rows = block.options(ndim=2, empty="", err_to_str=True).value
            if all(row.count("") == width for row in rows):
                break
            typed = block.formula
            values += rows
            formulas += [[typed]] if isinstance(typed, str) else map(list, typed)
        return values, formulas

    def _run(self, macro: str, sheet: str, *arguments: object) -> object:
        return run_macro(self._book, macro, self._book_name, sheet, *arguments)

    def _show_all_rows(self, sheet: str) -> None:
        if self._run("SheetPairShowAllRows", sheet):
            self.messages.append(note(f"The filter on {sheet} was cleared, to write to it safely."))

    def _put_back(self, name: str, cells: Cells) -> None:
        sheet, old, formulas = self._sheets[name], dict(cells.lines), self._read[name][1]
        sheet.clear_contents()
        _put_rows(sheet, [old.get(row, ()) for row in range(1, max(old, default=0) + 1)])
        for row, column in cells.formulas:
            with suppress(Exception):
                sheet.range((row, column + 1)).formula = formulas[row - 1][column]


def _cells(values: list[list[Cell]], formulas: list[list[str]]) -> Cells:
    lines = [Line(number, row) for number, row in enumerate(values, 1) if row.count("") < len(row)]
    found: set[Position] = set()
    for number, (row, typed) in enumerate(zip(values, formulas, strict=True), 1):
        # Text such as =Bob reads back as its own formula.
        found.update(
            (number, i) for i, text in enumerate(typed) if str(text)[:1] == "=" and text != row[i]
        )
    errors = {}
    for number, cells in lines:
        for column in () if _ERRORS.isdisjoint(cells) else range(len(cells)):
            if cells[column] in _ERRORS:
                errors[number, column], values[number - 1][column] = str(cells[column]), ""
    return Cells(lines, found, errors)


def _spans(changed: dict[int, Value], untouchable: set[int]) -> Iterator[list[int]]:
    """The rows from the first change to the last, broken at cells that must not be rewritten."""
    rows = range(min(changed), max(changed) + 1)
    for skipped, run in groupby(rows, lambda row: row in untouchable and row not in changed):
        if not skipped and (inside := [row for row in run if row in changed]):
            yield list(range(inside[0], inside[-1] + 1))


def _put_rows(sheet: "Sheet", rows: Sequence[Sequence[Cell]]) -> None:
    if width := max(map(len, rows), default=0):
        padded = [[*row, *[None] * (width - len(row))] for row in rows]
        _put(sheet.range((1, 1), (len(rows), width)), padded)


def _put(block: "Range", rows: Sequence[Sequence[Cell]]) -> None:
    """Excel takes a leading apostrophe to mean that the rest is text, whatever it looks like."""
    block.value = [
        [(cell and f"'{cell}") or None if isinstance(cell, str) else cell for cell in row]
        for row in rows
    ]
