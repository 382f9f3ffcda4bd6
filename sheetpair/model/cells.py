"""Cells: their values, their text and their addresses."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

Cell = str | int | float | bool | date | time | timedelta | None
"""What a spreadsheet gives."""
Value = str | int | float | None
"""What SheetPair writes."""


class Line(NamedTuple):
    number: int
    cells: Sequence[Cell]


def cell_text(cell: Cell) -> str:
    """A cell as its owner sees it, with spaces tidied."""
    if isinstance(cell, str):
        return " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(cell, time):
        return cell.isoformat("minutes")
    return "" if cell is None else str(cell)


@cache
def column_letters(column: int) -> str:
    """Columns count from 0 here; rows, as on screen, from 1."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def split_address(address: str) -> tuple[int, int]:
    """The row and the column of `F17`."""
    letters = address.rstrip("0123456789")
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]), column - 1
