"""A club's own grid, with the players' names across the top instead of numbers."""

from collections.abc import Iterable, Iterator, Sequence

from sheetpair.engine.limits import MAX_NAME_LENGTH, MAX_ROUNDS
from sheetpair.engine.text import same_text
from sheetpair.formats.tabular import Line

_FEWEST_PLAYERS = 3
_LATEST_SIDE, _LATEST_START = 3, 7
"""Within how many columns the names stand, down the side and first across the top."""


def numbered_grids(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with each such grid headed and numbered like any other."""
    waiting = list(lines)
    index = 0
    while index < len(waiting):
        grid = _numbered(waiting[index], waiting, index + 1) or [waiting[index]]
        yield from grid
        index += len(grid)


def _numbered(head: Line, lines: Sequence[Line], first: int) -> list[Line]:
    if first + _FEWEST_PLAYERS > len(lines) or len(head.cells) <= _FEWEST_PLAYERS:
        return []
    across = [_name(head, column) for column in range(_LATEST_START)]
    for side in range(_LATEST_SIDE):
        name = _name(lines[first], side)
        if not name or name not in across[side + 1 :]:
            continue
        start = across.index(name, side + 1)
        rows = []
        for column, row in enumerate(lines[first : first + MAX_ROUNDS], start):
            if not _name(row, side) or _name(row, side) != _name(head, column):
                break
            rows.append(row)
        if len(rows) >= _FEWEST_PLAYERS:
            headings = [*head.cells]
            headings[side] = "Name"
            headings[start : start + len(rows)] = map(str, range(1, len(rows) + 1))
            return [
                Line(head.number, ["SNo", *headings]),
                *(Line(row.number, [str(n), *row.cells]) for n, row in enumerate(rows, 1)),
            ]
    return []


def _name(line: Line, column: int) -> str:
    """Blank for a cell that is no name."""
    cell = line.cells[column] if column < len(line.cells) else ""
    text = same_text(cell[:MAX_NAME_LENGTH]) if isinstance(cell, str) else ""
    return text if text[:1].isalpha() and len(text) > 1 else ""
