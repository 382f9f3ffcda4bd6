"""A club's own grid, with the players' names across the top instead of numbers."""

from collections.abc import Iterable, Iterator, Sequence

from sheetpair.engine.limits import MAX_ROUNDS
from sheetpair.formats.tabular import Line, cell_text

_FEWEST_PLAYERS = 3


def numbered_grids(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with each such grid headed and numbered like any other."""
    waiting = list(lines)
    index = 0
    while index < len(waiting):
        grid = _numbered(waiting[index], waiting, index + 1) or [waiting[index]]
        yield from grid
        index += len(grid)


def _numbered(head: Line, lines: Sequence[Line], first: int) -> list[Line]:
    if first + _FEWEST_PLAYERS > len(lines):
        return []
    for side, cell in enumerate(lines[first].cells[:3]):
        # Names are mostly unique to their row, so nearly every line ends here.
        if not isinstance(cell, str) or cell not in head.cells[side + 1 : side + 5]:
            continue
        start = head.cells.index(cell, side + 1)
        rows = []
        for name, row in zip(head.cells[start:], lines[first : first + MAX_ROUNDS], strict=False):
            if list(row.cells[side : side + 1]) != [name] or not _is_name(cell_text(name)):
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


def _is_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1
