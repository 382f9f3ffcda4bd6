"""Who reads the values in a spreadsheet file: calamine, or the program that SheetPair runs in."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from sheetpair.model.cells import Cell


class PasswordProtectedError(Exception):
    pass


class FileValues(Protocol):
    """Making one, or reading from it, raises ValueError if the file is damaged."""

    sheet_names: list[str]

    def rows(self, sheet: str) -> Sequence[Sequence[Cell]]:
        """From cell A1, all equally long. An empty cell is ""."""
        ...


class CalamineValues:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum

        with _plain_errors():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = self._book.sheets_metadata
        self.sheet_names = [sheet.name for sheet in sheets if sheet.typ == SheetTypeEnum.WorkSheet]

    def rows(self, sheet: str) -> Sequence[Sequence[Cell]]:
        with _plain_errors():
            return self._book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)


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
