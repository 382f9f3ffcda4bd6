"""Who reads the values in a spreadsheet file: calamine, or the program that SheetPair runs in."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from sheetpair.model.cells import Cell
from sheetpair.xlsx.background import worker

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from python_calamine import CalamineSheet, CalamineWorkbook

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""How an .xls starts, and any workbook with a password."""


class PasswordProtectedError(Exception):
    pass


class FileValues(Protocol):
    """Making one, or reading from it, raises ValueError if the file is damaged."""

    sheet_names: list[str]

    def rows(self, sheet: str) -> Sequence[Sequence[Cell]]:
        """From cell A1, all equally long. An empty cell is ""."""
        ...

    def read_ahead(self, sheet: str) -> None:
        """A hint that its rows will be asked for."""
        ...


class CalamineValues:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum

        with _plain_errors():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = self._book.sheets_metadata
        self.sheet_names = [sheet.name for sheet in sheets if sheet.typ == SheetTypeEnum.WorkSheet]
        self._data = data
        self._ahead: dict[str, Future[CalamineSheet]] = {}

    def rows(self, sheet: str) -> Sequence[Sequence[Cell]]:
        with _plain_errors():
            ahead = self._ahead.pop(sheet, None)
            parsed = ahead.result() if ahead else _parsed(self._book, sheet)
            if ahead and not self._ahead:
                del self._second_reader  # It holds a copy of the file.
            return parsed.to_python(skip_empty_area=False)

    def read_ahead(self, sheet: str) -> None:
        thread, book = self._second_reader
        self._ahead[sheet] = thread.submit(_parsed, book, sheet)

    @cached_property
    def _second_reader(self) -> "tuple[Executor, CalamineWorkbook]":
        """calamine lets one thread at a time use a workbook."""
        return worker(), self._book.from_filelike(io.BytesIO(self._data))


def _parsed(book: "CalamineWorkbook", sheet: str) -> "CalamineSheet":
    return book.get_sheet_by_name(sheet, load_merged_cells=False)


@contextmanager
def _plain_errors() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError:
        raise PasswordProtectedError from None
    except BaseException as error:
        # A panic in calamine's Rust is no Exception and has no class to import.
        if isinstance(error, CalamineError) or "Panic" in type(error).__name__:
            raise ValueError(error) from None
        raise


values_reader: ContextVar[Callable[[bytes], FileValues]] = ContextVar(
    "values_reader", default=CalamineValues
)
"""LibreOffice's Python cannot load calamine, so a click there sets Calc as the reader."""
