"""Cell values of an open workbook, as the closed file would give them."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from sheetpair.model.cells import Cell, Line
from sheetpair.xlsx.edits import Cells, Position

_DAY_ZERO = datetime(1899, 12, 30)
_SEPARATOR = "\x1e"
_ERROR_NAMES = {
    "2000": "#NULL!",
    "2007": "#DIV/0!",
    "2015": "#VALUE!",
    "2023": "#REF!",
    "2029": "#NAME?",
    "2036": "#NUM!",
    "2042": "#N/A",
    "2045": "#SPILL!",
    "2050": "#CALC!",
}
_PLAIN_TYPES = {str, float}


class ErrorValue(NamedTuple):
    name: str


RawCell = Cell | Decimal | ErrorValue


def decoded(text: str, height: int) -> list[list[RawCell]]:
    """The rows of a block that the add-in's ValuesIfErrors wrote, column by column."""
    cells = [_decoded(cell[0], cell[1:]) for cell in text.split(_SEPARATOR)]
    return [cells[row::height] for row in range(height)]


def _decoded(tag: str, text: str) -> RawCell:
    match tag:
        case "e":
            return ErrorValue(_ERROR_NAMES.get(text, "#VALUE!"))
        case "n":
            return float(text)
        case "d":
            return _DAY_ZERO + timedelta(seconds=round(float(text) * 86400))
        case "b":
            return bool(text)
    return text


def cells_of(values: Sequence[Sequence[RawCell]], formulas: Sequence[Sequence[str]]) -> Cells:
    lines: list[Line] = []
    with_formula: set[Position] = set()
    errors: dict[Position, str] = {}
    for number, (row, typed) in enumerate(zip(values, formulas, strict=True), 1):
        # Text such as =Bob reads back as its own formula.
        with_formula.update(
            (number, i) for i, text in enumerate(typed) if str(text)[:1] == "=" and text != row[i]
        )
        if not _PLAIN_TYPES.issuperset(map(type, row)):
            errors |= {(number, i): c.name for i, c in enumerate(row) if isinstance(c, ErrorValue)}
            row = [_plain(cell) for cell in row]
        if row.count("") < len(row):
            lines.append(Line(number, row))  # type: ignore[arg-type]
    return Cells(lines, with_formula, errors)


def _plain(cell: RawCell) -> Cell:
    """Windows gives a currency cell as a Decimal, and a time of day as a date on day zero."""
    if isinstance(cell, ErrorValue):
        return ""
    if isinstance(cell, Decimal):
        return float(cell)
    if isinstance(cell, datetime) and cell.date() == _DAY_ZERO.date():
        return cell.time()
    return cell


def for_writing(cell: Cell) -> Cell:
    """Excel takes a leading apostrophe to mean that the rest is text, whatever it looks like."""
    if isinstance(cell, str):
        return f"'{cell}" if cell else None
    if isinstance(cell, time):
        return (datetime.combine(_DAY_ZERO, cell) - _DAY_ZERO) / timedelta(days=1)
    return cell
