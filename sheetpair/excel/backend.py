"""The interface through which SheetPair reads and writes a workbook, open or closed."""

from collections.abc import Collection, Mapping
from typing import Protocol

from sheetpair.model.messages import Message, note
from sheetpair.model.text import fold_heading
from sheetpair.xlsx.edits import Cells, Edits, ListArea, Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.view import SheetView


class WorkbookBackend(Protocol):
    def sheet_names(self) -> list[str]: ...

    def read(self, sheet: str) -> Cells: ...

    def list_areas(self, sheet: str) -> list[ListArea]: ...

    def is_as_filled(self, sheet: str) -> bool:
        """Whether it is known, without reading it, that nobody touched this computed sheet."""
        ...

    def stale_cells(self, sheet: str, headings: Mapping[str, int]) -> Collection[Position]:
        """The formulas whose values are out of date, given all that has been written so far."""
        ...

    def add_sheet(self, sheet: str, *, hidden: bool = False) -> None: ...

    def write(self, sheet: str, edits: Edits) -> None: ...

    def fill(self, sheet: str, page: Page) -> None:
        """Replace all the cells of a computed sheet."""
        ...

    def set_view(self, sheet: str, view: SheetView) -> None:
        """This comes after all writing to the sheet. What the program refuses is passed over."""
        ...


def find_sheet(backend: WorkbookBackend, name: str) -> str | None:
    """The sheet's name as this workbook spells it."""
    matching = [
        sheet for sheet in backend.sheet_names() if fold_heading(sheet) == fold_heading(name)
    ]
    return name if name in matching else next(iter(matching), None)


def ensure_sheet(backend: WorkbookBackend, name: str, *, hidden: bool = False) -> str:
    if found := find_sheet(backend, name):
        return found
    backend.add_sheet(name, hidden=hidden)
    return name


def filter_cleared(sheet: str) -> Message:
    """For an open workbook, in which a write would pass over the rows that a filter hides."""
    return note(f"The filter on {sheet} was cleared, to write to it safely.")
