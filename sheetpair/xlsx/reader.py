"""The values in a spreadsheet file, read behind guards for damaged and huge files.

calamine holds the whole rectangle around the values at 32 bytes a cell, so one value in a far
corner would cost gigabytes, and a failed allocation in Rust ends the process.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from posixpath import dirname, join, normpath

from sheetpair.model.cells import Line, column_letters, split_address
from sheetpair.model.limits import MAX_LIST_CELLS, MAX_LIST_LINES, too_long
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.xlsx.archive import Archive, damaged, pack, zipped
from sheetpair.xlsx.background import WORTH_A_THREAD
from sheetpair.xlsx.values import OLE_SIGNATURE, FileValues, PasswordProtectedError, values_reader
from sheetpair.xlsx.xml import tags

WORKBOOK = "xl/workbook.xml"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_MOST_CELLS_IF_SPARSE = 4_000_000
_CELLS_PER_VALUE = 6
_ONE_LETTER_COLUMNS = 26
_LONG_ADDRESS = re.compile(
    rb"""r=(?<=\sr=)["']([A-Za-z](?:[A-Za-z]+\d+|\d{6,}))["'][^>]*(?<!/)>(?!</)"""
)
_ROW_NUMBER = re.compile(rb"""row\s[^>]*?\br=["'](\d+)""")
_FILLED_ROW = re.compile(rb"(?:v|is)></.*?row>", re.DOTALL)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEAT = re.compile(rb'-repeated="(\d+)"')


def relationships_part(part: str) -> str:
    return join(dirname(part), "_rels", part.rpartition("/")[2] + ".rels")


def related_part(part: str, target: str) -> str:
    return normpath(join("/", dirname(part), target)).lstrip("/")


class Spreadsheet:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        if data.startswith(OLE_SIGNATURE) and _ENCRYPTED in data:
            raise self._protected()
        self.parts = Archive(data if data.startswith(b"PK") else zipped({}), name)
        """The files inside an .xlsx, .xlsm or .ods."""
        with self._clear_errors():
            self.sheet_parts = self._sheet_parts()
            if "content.xml" in self.parts:
                refuse_far_cell(far_cell_of_ods(self.parts["content.xml"]), f"{name}, ")
            self._book = values_reader.get()(data)
        self.sheet_names = self._book.sheet_names
        self._safe: set[str] = set()

    def read_ahead(self, sheet: str) -> None:
        """Start on a large sheet. What is wrong with it comes up when its lines are asked for."""
        part = self.sheet_parts[sheet]
        with suppress(SheetPairError), self._clear_errors():
            if len(self.parts[part]) > WORTH_A_THREAD and not self.parts.is_shortened(part):
                self._guard(sheet)
                self._book.read_ahead(sheet)

    def _guard(self, sheet: str) -> None:
        if sheet not in self._safe:
            refuse_far_cell(far_cell(self.parts[self.sheet_parts[sheet]]), f"{sheet}!")
            self._safe.add(sheet)

    def lines(self, sheet: str, *, is_list: bool = False) -> list[Line]:
        """The rows that hold a value, each starting at column A. A list has tighter limits."""
        with self._clear_errors():
            book = self._book
            if part := self.sheet_parts.get(sheet):
                if is_list and is_too_long(self.parts[part]):
                    raise too_long(f"{self.name}, {sheet}")
                self._guard(sheet)
                if self.parts.is_shortened(part):
                    book = self._with_only(part)
            rows = book.rows(sheet)
        blank = [""] * len(rows[0]) if rows else []
        return [Line(number, row) for number, row in enumerate(rows, 1) if row != blank]

    def _sheet_parts(self) -> dict[str, str]:
        if WORKBOOK not in self.parts:
            return {}
        links = tags(self.parts[relationships_part(WORKBOOK)].decode(), "Relationship")
        targets = {link["Id"]: related_part(WORKBOOK, link["Target"]) for link in links}
        sheets = tags(self.parts[WORKBOOK].decode(), "sheet")
        return {sheet["name"]: targets[sheet["id"]] for sheet in sheets}

    def _with_only(self, sheet_part: str) -> FileValues:
        """The workbook with just this sheet, as shortened."""
        parts = {
            part: self.parts.packed(part)
            for part in self.parts
            if dirname(part) in ("", "_rels", "xl", "xl/_rels")
        }
        parts[sheet_part] = pack(self.parts[sheet_part])
        return values_reader.get()(zipped(parts))

    def _protected(self) -> SheetPairError:
        return invalid(f"{self.name} has a password, so save a copy without one and use that.")

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except PasswordProtectedError:
            raise self._protected() from None
        except (ValueError, LookupError, OSError, OverflowError):
            raise damaged(self.name) from None


def refuse_far_cell(cell: tuple[int, int] | None, sheet: str) -> None:
    if cell:
        raise invalid(
            "This cell holds a value far outside the table. Delete it, then try again.",
            address=f"{sheet}{column_letters(cell[1])}{cell[0]}",
        )


def is_too_long(sheet: bytes) -> bool:
    """Whether the sheet is over the limits for a list."""
    if (values := _values_in(sheet)) <= MAX_LIST_LINES:
        return False
    return values > MAX_LIST_CELLS or sum(1 for _ in _FILLED_ROW.finditer(sheet)) > MAX_LIST_LINES


def far_cell(sheet: bytes) -> tuple[int, int] | None:
    """The row and column of a value that makes a sheet huge and almost empty."""
    cells = (split_address(found[1].decode()) for found in _LONG_ADDRESS.finditer(sheet))
    area, farthest = _extent(cells, _last_filled_row(sheet))
    return farthest if is_sparse(area, lambda: _values_in(sheet)) else None


def is_sparse(area: int, count_values: Callable[[], float]) -> bool:
    return area > _MOST_CELLS_IF_SPARSE and area > _CELLS_PER_VALUE * count_values()


def far_cell_of_ods(content: bytes) -> tuple[int, int] | None:
    area, farthest = _extent(_ods_values(content), 0)
    return farthest if area > _MOST_CELLS_IF_SPARSE else None


def _extent(cells: Iterable[tuple[int, int]], rows: int) -> tuple[int, tuple[int, int]]:
    """An upper bound of the area, and the cell that is most to blame for it."""
    farthest, most, columns = (rows, 0), 0, _ONE_LETTER_COLUMNS
    for row, column in cells:
        rows, columns = max(rows, row), max(columns, column + 1)
        if (blame := row + 64 * column) > most:
            farthest, most = (row, column), blame
    return rows * columns, farthest


def _values_in(sheet: bytes) -> int:
    return sheet.count(b"v></") + sheet.count(b"is></")


def _last_filled_row(sheet: bytes) -> int:
    end = sheet.rfind(b"v></")
    end = max(end, sheet.rfind(b"is></", max(end, 0)))
    numbered = _ROW_NUMBER.match(sheet, max(sheet.rfind(b"row ", 0, end), 0))
    return int(numbered[1]) if numbered else sheet.count(b"row>", 0, end) // 2


def _ods_values(content: bytes) -> Iterator[tuple[int, int]]:
    """OpenDocument has no addresses: rows and cells say how often they repeat."""
    row = column = 0
    for tag in _ODS_TAG.finditer(content):
        repeat = _ODS_REPEAT.search(tag[2])
        times = int(repeat[1]) if repeat else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type=" in tag[2]:
                yield row, column - 1
