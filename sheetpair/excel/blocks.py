"""Changes to an open workbook as rectangles of cells, since each call into its program is slow."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, time
from itertools import groupby
from typing import NamedTuple

from sheetpair.model.cells import Cell
from sheetpair.xlsx.edits import Area, Cells, Edits, Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.style import Style


class ColumnBlock(NamedTuple):
    """A part of one column of an input sheet."""

    area: Area
    before: list[Cell]
    after: list[Cell]


def column_blocks(edits: Edits, cells: Cells) -> Iterator[ColumnBlock]:
    """Each column from its first change to its last, with the cells between as they were.

    A block ends at a formula, an error, a date or a TRUE, which writing back would change.
    """
    old = dict(cells.lines)
    for column in sorted({column for row in edits.values.values() for column in row}):
        changed = {row: values[column] for row, values in edits.values.items() if column in values}
        held = {row: line[column] for row, line in old.items() if column < len(line)}
        untouchable = {row for row, at in (*cells.formulas, *cells.unreadable) if at == column}
        untouchable |= {row for row, cell in held.items() if isinstance(cell, date | time | bool)}
        untouchable -= changed.keys()
        for skipped, run in groupby(
            range(min(changed), max(changed) + 1), untouchable.__contains__
        ):
            if not skipped and (inside := [row for row in run if row in changed]):
                rows = range(inside[0], inside[-1] + 1)
                yield ColumnBlock(
                    Area(rows[0], column, rows[-1], column),
                    [held.get(row) for row in rows],
                    [changed.get(row, held.get(row)) for row in rows],
                )


def page_styles(page: Page) -> dict[Style, list[Area]]:
    areas: dict[Style, list[Area]] = defaultdict(list)
    top = 1
    for looks, run in groupby(row.styles for row in page.rows):
        height = len(list(run))
        left = 0
        for look, neighbours in groupby(looks):
            width = len(list(neighbours))
            areas[look].append(Area(top, left, top + height - 1, left + width - 1))
            left += width
        top += height
    return areas


def cell_styles(styles: Mapping[Position, Style]) -> dict[Style, list[Area]]:
    areas: dict[Style, list[Area]] = defaultdict(list)
    for (row, column), look in styles.items():
        areas[look].append(Area(row, column, row, column))
    return areas
