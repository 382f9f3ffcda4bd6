"""Which cells a chart draws and in what colours, for both backends."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.xlsx import style
from sheetpair.xlsx.page import PlacedChart

NAME = "SheetPair chart"
"""How the names of our charts begin. Any other chart on the sheet is the user's."""
WIDTH_IN_POINTS = 560
ACCENT = "D9730D"
COLOURS = {
    "bars": "7C9CC4",
    "line": ACCENT,
    "dots": style.COMPUTED,
    "range": "9DB5D4",
    "faint line": "C5CBD3",
    "strong line": ACCENT,
}
CROWDED = 40
"""With more points than this, each cannot have its own label and marker."""


class Span(NamedTuple):
    """Cells in one row or column, with their values. Rows and columns count from 1."""

    first: tuple[int, int]
    last: tuple[int, int]
    values: Sequence[Value]


class Trace(NamedTuple):
    style: str
    name: Span
    points: Span


class Plan(NamedTuple):
    labels: Span
    traces: Sequence[Trace]
    """In the order of drawing."""
    widths: Span | None
    """Where the table has a column that measures the ranges."""

    @property
    def is_crowded(self) -> bool:
        return len(self.labels.values) > CROWDED

    @property
    def has_bars(self) -> bool:
        """Then the axis starts at 0: left to itself, Excel would cut the bars short."""
        return any(trace.style == "bars" for trace in self.traces)


def plan_of(placed: PlacedChart) -> Plan:
    table, chart, top = placed.table, placed.chart, placed.header_row
    headings = [column.heading for column in table.columns]
    x = headings.index(chart.x_column)
    if chart.by_rows:
        lines = [
            _split([((row, at), cell) for at, cell in enumerate(cells, 1) if at > x])
            for row, cells in enumerate([headings, *table.rows], top)
        ]
        labels = lines.pop(0)[1]
    else:
        lines = [
            _split([((row, at), cell) for row, cell in enumerate(cells, top)])
            for at, cells in enumerate(zip(headings, *table.rows, strict=True), 1)
        ]
        labels = lines[x][1]
    by_name = {name.values[0]: (name, points) for name, points in lines}
    traces = [Trace(series.style, *by_name[series.column]) for series in chart.series]
    return Plan(labels, traces, by_name[chart.range_widths][1] if chart.range_widths else None)


def _split(cells: Sequence[tuple[tuple[int, int], Value]]) -> tuple[Span, Span]:
    """A row or column as its name and its points."""
    places, values = zip(*cells, strict=True)
    return Span(places[0], places[0], values[:1]), Span(places[1], places[-1], values[1:])
