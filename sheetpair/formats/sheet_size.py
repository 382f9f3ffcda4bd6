"""Measuring a sheet from its XML, before its values are given any memory.

calamine holds the whole rectangle around the values at 32 bytes a cell, so one value in a far
corner would cost gigabytes, and a failed allocation in Rust ends the process.
"""

import re
from collections.abc import Iterable, Iterator

from sheetpair.engine.limits import MAX_LIST_CELLS, MAX_LIST_LINES
from sheetpair.formats.addresses import split_address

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


def is_too_long(sheet: bytes) -> bool:
    """For a roster or a list of results."""
    if (values := _values_in(sheet)) <= MAX_LIST_LINES:
        return False
    return values > MAX_LIST_CELLS or sum(1 for _ in _FILLED_ROW.finditer(sheet)) > MAX_LIST_LINES


def far_cell(sheet: bytes) -> tuple[int, int] | None:
    """The row and column of a value that makes a sheet huge and almost empty."""
    cells = (split_address(found[1].decode()) for found in _LONG_ADDRESS.finditer(sheet))
    area, farthest = _extent(cells, _last_filled_row(sheet))
    is_sparse = area > _MOST_CELLS_IF_SPARSE and area > _CELLS_PER_VALUE * _values_in(sheet)
    return farthest if is_sparse else None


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
