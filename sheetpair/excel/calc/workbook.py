"""The backend for a workbook that is open in Calc. A click is one step of Calc's own undo list."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from types import TracebackType

from sheetpair.excel.backend import filter_cleared
from sheetpair.excel.blocks import cell_styles, column_blocks, page_blocks, page_styles, runs
from sheetpair.excel.calc import formats
from sheetpair.excel.calc.office import (
    UnoObject,
    area_of,
    cell_range,
    constant,
    range_address,
    turn_to,
)
from sheetpair.excel.calc.values import (
    CONTENTS,
    MOMENT,
    for_writing,
    formatted_as,
    read_cells,
)
from sheetpair.model.cells import Cell
from sheetpair.model.messages import Message, SheetPairError, note, refused
from sheetpair.xlsx.edits import Area, Cells, Edits, ListArea, ListKind, Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.style import TEXT_FORMAT
from sheetpair.xlsx.view import SheetView

_FORMATS = constant("sheet.CellFlags.HARDATTR") | constant("sheet.CellFlags.STYLES")


class CalcWorkbook:
    def __init__(self, document: UnoObject) -> None:
        self._document = document
        self._names = list(document.Sheets.ElementNames)
        self._read: dict[str, Cells] = {}
        self._added: set[str] = set()
        self._window_changes: list[Callable[[], None]] = []
        self.messages: list[Message] = []

    def sheet_names(self) -> list[str]:
        return list(self._names)

    def read(self, sheet: str) -> Cells:
        if sheet not in self._read:
            self._read[sheet] = read_cells(self._document, self._sheet(sheet))
        return self._read[sheet]

    def list_areas(self, sheet: str) -> list[ListArea]:
        return list(self._lists(sheet))

    def is_as_filled(self, sheet: str) -> bool:
        return False

    def stale_cells(self, sheet: str, headings: Mapping[str, int]) -> Collection[Position]:
        """None: Calc recalculates as cells change."""
        return ()

    def add_sheet(self, sheet: str, *, hidden: bool = False) -> None:
        """A sheet to be seen goes after the last one in sight, and a hidden one last of all."""
        self._require_editable()
        in_sight = (n for n, name in enumerate(self._names, 1) if self._sheet(name).IsVisible)
        position = len(self._names) if hidden else max(in_sight)
        self._document.Sheets.insertNewByName(sheet, position)
        self._names.insert(position, sheet)
        self._read[sheet] = Cells([])
        self._added.add(sheet)
        if hidden:
            self._sheet(sheet).IsVisible = False

    def write(self, sheet: str, edits: Edits) -> None:
        target, document = self._prepared(sheet), self._document
        text = formats.number_format(document, TEXT_FORMAT)
        for area, _, after in column_blocks(edits, self.read(sheet)):
            block = cell_range(target, area)
            _make_undoable(target, block)
            if area.left in edits.text_columns:
                block.NumberFormat = text
            # A number would read back as a date.
            for (row, column), _ in list(formatted_as(document, block, MOMENT)):
                if isinstance(after[row - area.top], int | float):
                    target.getCellByPosition(column, row - 1).NumberFormat = 0
            _put(block, [[cell] for cell in after])
        lists = self._lists(sheet) if edits.resized else {}
        for listed, grown in edits.resized.items():
            _resize(lists[listed], range_address(target.RangeAddress.Sheet, grown))
        for column, width in edits.widths.items():
            # In Excel a width alone shows a hidden column.
            target.Columns.getByIndex(column).IsVisible = True
            formats.set_width(target, column, width)
            if column in edits.text_columns:
                target.Columns.getByIndex(column).NumberFormat = text
        formats.apply_styles(document, target, cell_styles(edits.styles))
        if edits.new_rows:
            new = Area(min(edits.new_rows), 0, max(edits.new_rows), 0)
            cell_range(target, new).Rows.IsVisible = True

    def fill(self, sheet: str, page: Page) -> None:
        target, document = self._prepared(sheet), self._document
        blocks = page_blocks(page, self.read(sheet))
        for area, values in blocks:
            block = cell_range(target, area)
            _make_undoable(target, block)
            block.clearContents(CONTENTS | _FORMATS)
            _put(block, values)
        if page.freshness:
            target.getCellByPosition(0, 1).Formula = formats.calc_formula(page.freshness)
        if is_new := sheet in self._added:
            formats.set_up_new_sheet(document, target)
        if blocks:
            # The widths come first, or Calc would fit the rows to text wrapped in the old ones.
            formats.set_up_page(document, target, page)
            formats.apply_styles(document, target, page_styles(page, blocks))
            formats.set_heights(target, page, [block.area for block in blocks])
            self._window_changes.append(
                partial(formats.set_up_window, document, target, page.frozen_rows, is_new=is_new)
            )

    def set_view(self, sheet: str, view: SheetView) -> None:
        """On a protected sheet or workbook Calc does nothing, and says nothing."""
        target = self._sheet(sheet)
        for is_hidden, first, last in runs(view.rows):
            cell_range(target, Area(first, 0, last, 0)).Rows.IsVisible = not is_hidden
        for is_hidden, first, last in runs(view.columns):
            cell_range(target, Area(1, first, 1, last)).Columns.IsVisible = not is_hidden
        if view.hidden is not None and target.IsVisible == view.hidden:
            target.IsVisible = not view.hidden
        if view.cursor or view.in_front:
            self._window_changes.append(
                partial(turn_to, self._document, target, view.cursor, view.top_row)
            )

    def one_step(self, title: str) -> AbstractContextManager[None]:
        """Changes within this are taken back together, by Ctrl+Z or on a failure."""
        return _UndoStep(self._document, title, self._window_changes)

    def _sheet(self, name: str) -> UnoObject:
        return self._document.Sheets.getByName(name)

    def _lists(self, sheet: str) -> dict[ListArea, UnoObject]:
        """Calc keeps Excel's tables as named database ranges, and a filter as the unnamed one."""
        index, found = self._names.index(sheet), {}
        for table in self._document.DatabaseRanges:
            if table.DataArea.Sheet == index:
                kind = ListKind.TABLE_WITH_TOTAL_ROW if table.TotalsRow else ListKind.TABLE
                found[ListArea(kind, area_of(table.DataArea))] = table
        unnamed = self._document.getPropertyValue("UnnamedDatabaseRanges")
        if unnamed.hasByTable(index):
            filtered = unnamed.getByTable(index)
            if filtered.AutoFilter or filtered.FilterDescriptor.FilterFields:
                found[ListArea(ListKind.FILTER, area_of(filtered.DataArea))] = filtered
        return found

    def _require_editable(self) -> None:
        if self._document.isReadonly():
            raise refused(
                "This workbook is open read-only, as a mail's attachment is. Choose Save As in the "
                "File menu, and click again."
            )

    def _prepared(self, sheet: str) -> UnoObject:
        """The sheet, safe to write to."""
        self._require_editable()
        target = self._sheet(sheet)
        # Calc would pass over some of the changes without a word.
        if target.isProtected():
            raise refused(
                f"The {sheet} sheet is protected, so SheetPair cannot write to it. Turn to it, "
                "untick Protect Sheet in the Tools menu, and click again."
            )
        for (_, area), listed in self._lists(sheet).items():
            if listed.FilterDescriptor.FilterFields:
                cells = cell_range(target, area)
                everything = cells.createFilterDescriptor(True)
                everything.ContainsHeader = True
                cells.filter(everything)
                self.messages.append(filter_cleared(sheet))
        return target


def _put(block: UnoObject, rows: Sequence[Sequence[Cell]]) -> None:
    block.setDataArray(tuple(tuple(map(for_writing, row)) for row in rows))


def _make_undoable(sheet: UnoObject, block: UnoObject) -> None:
    """Copy the block onto itself: undoing `setDataArray` alone would not empty a cell again."""
    # Merged cells cannot be copied in part, and would hide what is written.
    whole = sheet.createCursorByRange(block)
    whole.collapseToMergedArea()
    if whole.IsMerged:
        whole.merge(False)
    sheet.copyRange(block.getCellByPosition(0, 0).CellAddress, block.RangeAddress)


def _resize(listed: UnoObject, address: UnoObject) -> None:
    listed.DataArea = address
    if listed.AutoFilter:
        # Only this gives the new headings their buttons.
        listed.AutoFilter = False
        listed.AutoFilter = True


class _UndoStep(AbstractContextManager[None]):
    """A class, since an exception of UNO's cannot pass through `contextmanager`."""

    def __init__(
        self, document: UnoObject, title: str, afterwards: list[Callable[[], None]]
    ) -> None:
        """Freezing rows within the step would cut it short, so such things come `afterwards`."""
        self._document, self._steps, self._title = document, document.UndoManager, title
        self._afterwards = afterwards

    def __enter__(self) -> None:
        self._earlier = self._steps.AllUndoActionTitles
        self._document.lockControllers()
        self._document.addActionLock()
        self._steps.enterUndoContext(self._title)

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            self._steps.leaveUndoContext()
            has_written = self._steps.AllUndoActionTitles != self._earlier
            if error and has_written:
                self._steps.undo()
                self._steps.clearRedo()
            while self._afterwards and not error:
                # The cells are written, so a window that will not follow is no failure.
                with suppress(Exception):
                    self._afterwards.pop(0)()
        finally:
            self._document.removeActionLock()
            self._document.unlockControllers()
        if error and has_written and isinstance(error, SheetPairError):
            raise SheetPairError(*error.messages, note("Every cell is as it was.")) from None
