"""A table of cells with its notes and chart, independent of where it is shown."""

from collections.abc import Mapping, Sequence
from enum import Flag, auto
from typing import Literal, NamedTuple

from sheetpair.model.cells import Value


class Look(Flag):
    """How a cell is drawn, in any medium."""

    PLAIN = 0
    CENTRE = auto()
    RIGHT = auto()
    BOLD = auto()
    MUTED = auto()
    ALERT = auto()
    SHADED = auto()
    LINE_BELOW = auto()
    LINE_RIGHT = auto()
    WRAPPED = auto()


class Column(NamedTuple):
    heading: str
    look: Look = Look.PLAIN
    number_format: str = ""
    """Excel's, such as `0.0` or `+0;-0;0`. CSV and JSON give the bare number."""
    for_people: bool = True
    """False for a column that only CSV, JSON and DataFrames carry."""


class Series(NamedTuple):
    column: str
    style: Literal["bars", "line", "dots", "faint line", "strong line", "range"]
    """Two `range` series give the low and the high end."""


class Chart(NamedTuple):
    """A picture of its table's own numbers."""

    x_column: str
    series: Sequence[Series]
    x_title: str = ""
    y_title: str = ""
    y_limits: tuple[float, float] | None = None
    by_rows: bool = False
    """Each series names a row, by its cell in `x_column`; the columns after that are the points."""


class Table(NamedTuple):
    title: str
    """With the section's name where there is one: `Open: standings after round 3`."""
    columns: Sequence[Column]
    """Empty for a table that is only a title and notes."""
    rows: Sequence[Sequence[Value]]
    section: str = ""
    """CSV, JSON and DataFrames put this in a first column, `Section`."""
    notes: Sequence[str] = ()
    """Sentences above the rows."""
    alerts: Sequence[str] = ()
    """Sentences above the rows that must not be missed."""
    footnotes: Sequence[str] = ()
    looks: Mapping[tuple[int, int], Look] = {}
    """Added to the column's look, by (row, column) index."""
    ruled: bool = True
    """False for a diagram, which draws its own lines."""
    chart: Chart | None = None

    def as_charted(self) -> "Table":
        """Turned, if need be, so that each series of its chart is a column."""
        if not (self.chart and self.chart.by_rows):
            return self
        headings = [column.heading for column in self.columns]
        turned = list(zip(headings, *self.rows, strict=True))
        names, *points = turned[headings.index(self.chart.x_column) :]
        return self._replace(columns=[Column(str(name)) for name in names], rows=points, looks={})

    def for_people(self) -> "Table":
        """Without the columns that are for scripts."""
        shown = [index for index, column in enumerate(self.columns) if column.for_people]
        if len(shown) == len(self.columns):
            return self
        moved = {old: new for new, old in enumerate(shown)}
        return self._replace(
            columns=[self.columns[index] for index in shown],
            rows=[[row[index] for index in shown] for row in self.rows],
            looks={(r, moved[c]): look for (r, c), look in self.looks.items() if c in moved},
        )
