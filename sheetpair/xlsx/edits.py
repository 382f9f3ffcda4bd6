"""The cells of a sheet as they were read, and changes to them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from sheetpair.model.cells import Line, Value, column_letters, split_address
from sheetpair.xlsx.style import Style

Position = tuple[int, int]
"""A row, from 1, and a column, from 0."""


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, reference: str) -> "Area":
        corners = reference.replace("$", "").split(":")
        return cls(*split_address(corners[0]), *split_address(corners[-1]))

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"

    def cells(self) -> Iterator[Position]:
        columns = range(self.left, self.right + 1)
        return ((row, column) for row in range(self.top, self.bottom + 1) for column in columns)

    def overlaps(self, other: "Area") -> bool:
        shares_rows = self.top <= other.bottom and other.top <= self.bottom
        return shares_rows and self.left <= other.right and other.left <= self.right


class ListKind(Enum):
    FILTER = "filter"
    TABLE = "table"
    TABLE_WITH_TOTAL_ROW = "totalled"


class ListArea(NamedTuple):
    """A filter or an Excel table that the user laid over a sheet."""

    kind: ListKind
    area: Area


class Cells(NamedTuple):
    lines: Sequence[Line]
    """The rows that hold a value, all equally long. An empty cell is ""."""
    formulas: Collection[Position] = ()
    unreadable: Mapping[Position, str] = {}
    """An error value such as `#N/A`, or "" for a formula with no stored value."""


class Edits:
    """Changes to one input sheet. Text is always written as text."""

    def __init__(self) -> None:
        self.values: dict[int, dict[int, Value]] = {}
        """By row and column. None clears a cell."""
        self.styles: dict[Position, Style] = {}
        self.text_columns: set[int] = set()
        self.widths: dict[int, int] = {}
        """For new columns."""
        self.new_rows: set[int] = set()
        """Rows that must not stay hidden."""
        self.resized: dict[ListArea, Area] = {}

    def put(self, row: int, column: int, value: Value, style: Style | None = None) -> None:
        self.values.setdefault(row, {})[column] = value
        if style:
            self.styles[row, column] = style


def address(sheet: str, row: int, column: int) -> str:
    return f"{sheet}!{column_letters(column)}{row}"
