"""Formulas whose stored values are out of date, because a closed file is never recalculated."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from html import unescape

from sheetpair.model.cells import column_letters, split_address
from sheetpair.model.limits import MAX_SHEET_ROWS
from sheetpair.xlsx.edits import Area, Edits, Position
from sheetpair.xlsx.splice import formula_texts

_MARK = re.compile(rb"<!--stale ([A-Z\d ]*)-->")
_QUOTED = re.compile(r'"[^"]*"')
_CORNER = r"(\$?)([A-Z]{1,3})(?:(\$?)(\d+))?"
_REFERENCE = re.compile(
    rf"(?:'((?:[^']|'')+)'!|([\w.]+)!|(?<![\w.$!])){_CORNER}(?::{_CORNER})?(?![\w(.\[])"
)
_THIS_ROW = re.compile(r"\[#This Row\],\s*\[([^\]]+)\]|\[@\[?([^\]]+)\]")


def stale_cells(
    name: str, sheet: bytes, written: Mapping[str, Edits], headings: Mapping[str, int]
) -> set[Position]:
    """The formulas that were marked, stand in a new row, or read a cell that is written or stale.

    `written` is by sheet. `headings` gives the columns that a table's formulas call by name.
    """
    formulas = formula_texts(sheet)
    mark = _MARK.search(sheet) if formulas else None
    stale = set(map(split_address, mark[1].decode().split())) & formulas.keys() if mark else set()
    if not (formulas and written):
        return stale
    new_rows = written[name].new_rows if name in written else ()
    stale |= {position for position in formulas if position[0] in new_rows}
    inputs = {
        position: list(_inputs(name, position, *formula, headings))
        for position, formula in formulas.items()
    }
    changed: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for tab, edits in written.items():
        for row, cells in sorted(edits.values.items()):
            for column in cells:
                changed[tab.casefold()][column].append(row)
    for row, column in stale:
        insort(changed[name.casefold()][column], row)
    # Going down the sheet settles a running total in one pass.
    count = -1
    while count != len(stale):
        count = len(stale)
        for position, areas in inputs.items():
            if position not in stale and any(_meets(area, changed[tab]) for tab, area in areas):
                stale.add(position)
                insort(changed[name.casefold()][position[1]], position[0])
    return stale


def marked(sheet: bytes, stale: Iterable[Position]) -> bytes:
    """Name the cells in a comment. A program that recalculates and saves the workbook drops it."""
    cells = " ".join(f"{column_letters(column)}{row}" for row, column in sorted(stale))
    head, end, tail = _MARK.sub(b"", sheet).rpartition(b"</worksheet>")
    return b"".join((head, b"<!--stale %b-->" % cells.encode(), end, tail))


def _meets(area: Area, rows_by_column: Mapping[int, list[int]]) -> bool:
    return any(
        bisect_left(rows, area.top) < bisect_right(rows, area.bottom)
        for column, rows in rows_by_column.items()
        if area.left <= column <= area.right
    )


def _inputs(
    sheet: str, position: Position, text: str, origin: Position, headings: Mapping[str, int]
) -> Iterator[tuple[str, Area]]:
    """The areas that a formula names. One that was filled down is written as at its `origin`."""
    text = _QUOTED.sub("", unescape(text))
    down, across = position[0] - origin[0], position[1] - origin[1]

    def corner(fixed_column: str, letters: str, fixed_row: str, row: str) -> Position:
        number, column = split_address(f"{letters}{row or 1}")
        return number + down * bool(row and not fixed_row), column + across * (not fixed_column)

    for quoted, plain, *parts in _REFERENCE.findall(text):
        first, last = parts[:4], parts[4:] if parts[5] else parts[:4]
        if first[3] or parts[5]:
            bottom, right = corner(*last)
            area = Area(*corner(*first), bottom if last[3] else MAX_SHEET_ROWS, right)
            yield (quoted.replace("''", "'") or plain or sheet).casefold(), area
    for names in _THIS_ROW.findall(text):
        if (column := headings.get("".join(names))) is not None:
            yield sheet.casefold(), Area(position[0], column, position[0], column)
