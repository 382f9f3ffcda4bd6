"""Changes to an open workbook as rectangles of cells, since each call into its program is slow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from itertools import groupby
from typing import NamedTuple

from sheetpair.model.cells import Cell, Value
from sheetpair.xlsx.edits import Area, Cells, Edits, Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.style import Style

_ROWS_WORTH_A_CALL = 60
"""Fewer unchanged rows than this are written again, to make two blocks one."""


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


class PageBlock(NamedTuple):
    """Rows of a computed sheet to clear, and what then goes into them."""

    area: Area
    values: list[list[Value]]


def page_blocks(page: Page, cells: Cells) -> list[PageBlock]:
    """The rows that differ from the page in a value or a style. The formula of A2 is left out."""
    if not cells.lines:
        page = page._replace(styled_rows=())
    old, with_formula = dict(cells.lines), {row for row, _ in cells.formulas}
    width = max(len(row) for row in (*(r.values for r in page.rows), *old.values(), "A"))
    height = max(len(page.rows), *old, 1)
    new = [[*row.values, *[None] * (width - len(row.values))] for row in page.rows]
    new += [[None] * width] * (height - len(new))
    if {at for at in cells.formulas if at[0] == 2} == {(2, 0)} and page.freshness:
        with_formula.remove(2)
        old[2] = ["", *old.get(2, ())[1:]]
    spans: list[list[int]] = []
    for number, values in enumerate(new, 1):
        held = old.get(number, ())
        is_same = ["" if v is None else v for v in values] == [*held, *[""] * (width - len(held))]
        if is_same and number in page.styled_rows and number not in with_formula:
            continue
        if spans and number - spans[-1][1] <= _ROWS_WORTH_A_CALL:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return [PageBlock(Area(top, 0, end, width - 1), new[top - 1 : end]) for top, end in spans]


def page_styles(page: Page, blocks: Iterable[PageBlock]) -> dict[Style, list[Area]]:
    areas: dict[Style, list[Area]] = defaultdict(list)
    for block in blocks:
        top = block.area.top
        for looks, run in groupby(row.styles for row in page.rows[top - 1 : block.area.bottom]):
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


def runs(hidden: Mapping[int, bool]) -> Iterator[tuple[bool, int, int]]:
    """Neighbouring rows or columns together: whether they are hidden, the first and the last."""
    alike = groupby(enumerate(sorted(hidden)), lambda at: (hidden[at[1]], at[1] - at[0]))
    for (is_hidden, _), run in alike:
        numbers = [number for _, number in run]
        yield is_hidden, numbers[0], numbers[-1]
