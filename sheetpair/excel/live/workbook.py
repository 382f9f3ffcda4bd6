"""The backend for a workbook that is open in Excel. Cells move in blocks, never one by one."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from sheetpair.excel.backend import filter_cleared
from sheetpair.excel.blocks import cell_styles, column_blocks, page_blocks, page_styles, runs
from sheetpair.excel.live.charts import draw_charts
from sheetpair.excel.live.formats import formats, numbers
from sheetpair.excel.live.services import Services
from sheetpair.excel.live.values import RawCell, cells_of, decoded, for_writing
from sheetpair.model.cells import Cell, column_letters
from sheetpair.model.messages import Message, SheetPairError, note, refused
from sheetpair.xlsx.edits import Area, Cells, Edits, ListArea, ListKind, Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.reader import refuse_far_cell
from sheetpair.xlsx.style import TEXT_FORMAT
from sheetpair.xlsx.view import SheetView

if TYPE_CHECKING:
    from xlwings import Book, Range, Sheet

_MOST_COLUMNS = 400
_CELLS_PER_READ = 600_000


class ExcelWorkbook:
    def __init__(self, book: "Book", services: Services) -> None:
        self._book, self._service = book, services
        self._engine = book.app.engine.impl
        self._sheets: dict[str, Sheet] = {}
        self._names = [sheet.name for sheet in book.sheets]
        self._read: dict[str, tuple[Cells, list[list[str]]]] = {}
        self._undo_steps: list[Callable[[], object]] = []
        self.messages: list[Message] = []

    def sheet_names(self) -> list[str]:
        return list(self._names)

    def read(self, sheet: str) -> Cells:
        if sheet not in self._read:
            values, formulas = self._contents(sheet)
            self._read[sheet] = cells_of(values, formulas), formulas
        return self._read[sheet][0]

    def list_areas(self, sheet: str) -> list[ListArea]:
        lines = (line.split() for line in self._service("Areas", sheet).splitlines())
        return [ListArea(ListKind(kind), Area.of(area)) for kind, area in lines]

    def is_as_filled(self, sheet: str) -> bool:
        return False

    def stale_cells(self, sheet: str, headings: Mapping[str, int]) -> Collection[Position]:
        """None: Excel recalculates as cells change."""
        return ()

    def add_sheet(self, sheet: str, *, hidden: bool = False) -> None:
        self._service("AddSheet", sheet, "hidden" if hidden else "")
        self._undo_steps.append(lambda: self._sheet(sheet).delete())
        self._names.append(sheet)
        self._read[sheet] = Cells([]), []

    def write(self, sheet: str, edits: Edits) -> None:
        target, blocks = self._sheet(sheet), list(column_blocks(edits, self.read(sheet)))
        self._prepare(sheet, [block.area for block in blocks])
        for area, before, after in blocks:
            block = target.range(str(area))
            self._undo_steps.append(partial(self._put, block, [[cell] for cell in before]))
            if area.left in edits.text_columns:
                block.number_format = TEXT_FORMAT
            self._put(block, [[cell] for cell in after])
        for (kind, area), grown in edits.resized.items():
            corner = f"{column_letters(area.left)}{area.top}"
            resize = partial(self._service, "Resize", sheet, kind.value, corner)
            self._undo_steps.append(partial(resize, area))
            resize(grown)
        if edits.styles:
            self._service("Format", sheet, formats(cell_styles(edits.styles)))
        for column, width in edits.widths.items():
            whole_column = target.range(f"{column_letters(column)}:{column_letters(column)}")
            whole_column.column_width = width
            if column in edits.text_columns:
                whole_column.number_format = TEXT_FORMAT
        if edits.new_rows:
            self._service("Unhide", sheet, f"{min(edits.new_rows)}:{max(edits.new_rows)}")

    def fill(self, sheet: str, page: Page) -> None:
        target, cells = self._sheet(sheet), self.read(sheet)
        self._prepare(sheet, [])
        self._undo_steps.append(partial(self._put_back, sheet, cells))
        blocks = page_blocks(page, cells)
        for area, values in blocks:
            block = target.range(str(area))
            block.clear()
            self._put(block, values)
        if page.freshness:
            target.range("A2").formula = f"={page.freshness}"
        if blocks:
            self._service("Format", sheet, formats(page_styles(page, blocks)))
            self._service("SetWidths", sheet, numbers(page.widths))
            breaks = numbers(page.page_breaks)
            self._service("SetUpView", sheet, page.frozen_rows, breaks, int(page.landscape))
        if page.charts or sheet == "Analysis":
            draw_charts(target, page.charts)

    def set_view(self, sheet: str, view: SheetView) -> None:
        if view.rows or view.columns or view.hidden is not None:
            state = {None: "", True: "hidden", False: "shown"}[view.hidden]
            rows = _spans(view.rows, str)
            self._service("Hide", sheet, state, rows, _spans(view.columns, column_letters))
        if view.cursor or view.in_front:
            cell = f"{column_letters(view.cursor[1])}{view.cursor[0]}" if view.cursor else ""
            self._service("Show", sheet, cell, view.top_row if view.cursor else "")

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If Excel fails halfway, every cell that was written is put back."""
        try:
            yield
        except BaseException as error:
            if not self._undo_steps:
                raise
            state = "Every cell is as it was."
            for undo in reversed(self._undo_steps):
                try:
                    undo()
                except Exception:
                    state = "Some cells may not be as they were; the next click checks them all."
            if isinstance(error, SheetPairError):
                raise SheetPairError(*error.messages, note(state)) from None
            raise refused(
                f"Excel did not take the changes. {state} Finish typing, close any dialog, and "
                "click again."
            ) from error

    def _sheet(self, name: str) -> "Sheet":
        """By name: on macOS a listed sheet is a position, which a new sheet shifts."""
        if name not in self._sheets:
            self._sheets[name] = self._book.sheets[name]
        return self._sheets[name]

    def _contents(self, name: str) -> tuple[list[list[RawCell]], list[list[str]]]:
        """Formats can stretch the used range over a million rows, so an empty block ends it."""
        sheet = self._sheet(name)
        used = sheet.used_range
        last_row, width = used.row + used.shape[0] - 1, used.column + used.shape[1] - 1
        if width > _MOST_COLUMNS and sheet.range((last_row, width)).formula:
            refuse_far_cell((last_row, width - 1), f"{name}!")
        # A single cell would come back as a value and not as rows.
        width = min(max(width, 2), _MOST_COLUMNS)
        values: list[list[RawCell]] = []
        formulas: list[list[str]] = []
        for top in range(1, last_row + 1, step := _CELLS_PER_READ // width):
            area = Area(top, 0, min(top + step - 1, last_row), width - 1)
            block = sheet.range(str(area))
            if text := self._service("ValuesIfErrors", name, area):
                rows = decoded(text, area.bottom - top + 1)
            else:
                rows = self._engine.clean_value_data(
                    _rows(block.raw_value), datetime, "", None, False
                )
            if all(row.count("") == width for row in rows):
                break
            values += rows
            formulas += _rows(block.formula)
        return values, formulas

    def _prepare(self, sheet: str, blocks: Sequence[Area]) -> None:
        match self._service("Prepare", sheet, " ".join(map(str, blocks))):
            case "protected":
                raise refused(
                    f"The {sheet} sheet is protected, so SheetPair cannot write to it. Turn to it, "
                    "choose Unprotect Sheet on the Review tab, and click again."
                )
            case "filtered":
                self.messages.append(filter_cleared(sheet))

    def _put_rows(self, sheet: "Sheet", rows: Sequence[Sequence[Cell]]) -> None:
        if width := max(map(len, rows), default=0):
            padded = [[*row, *[None] * (width - len(row))] for row in rows]
            self._put(sheet.range(str(Area(1, 0, len(rows), width - 1))), padded)

    def _put(self, block: "Range", rows: Sequence[Sequence[Cell]]) -> None:
        """One call into Excel. xlwings' `value` makes about a hundred, to measure the block."""
        prepared = self._engine.prepare_xl_data_element
        block.raw_value = [[prepared(for_writing(cell), {}) for cell in row] for row in rows]

    def _put_back(self, name: str, cells: Cells) -> None:
        sheet, old, formulas = self._sheet(name), dict(cells.lines), self._read[name][1]
        sheet.clear_contents()
        self._put_rows(sheet, [old.get(row, ()) for row in range(1, max(old, default=0) + 1)])
        for row, column in cells.formulas:
            with suppress(Exception):
                sheet.range((row, column + 1)).formula = formulas[row - 1][column]


def _spans(hidden: Mapping[int, bool], name: Callable[[int], str]) -> str:
    """Such as `-7:9 +12:12`: a minus hides, and a plus shows."""
    spans = runs(hidden)
    return " ".join(f"{'-' if hide else '+'}{name(a)}:{name(z)}" for hide, a, z in spans)


def _rows(cells: Any) -> list[list[Any]]:  # noqa: ANN401 - whatever the back end gives
    """macOS may give a single row as a flat list."""
    return list(map(list, cells)) if isinstance(cells[0], list | tuple) else [list(cells)]
