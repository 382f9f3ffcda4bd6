"""A table of cells with its notes and chart, independent of where it is shown.

It has three audiences. Scripts get `for_scripts()`, the director gets `for_people()`, and
whatever is printed or published gets `posted()`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Flag, auto
from typing import Literal, NamedTuple

from sheetpair.model.cells import Value

SIGNED = "+0;-0;0"
"""The number format of a change."""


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
    DETAIL = auto()
    """Says more about the name before it. A narrow page puts it under that name."""
    ROUND = auto()
    """A round's games. A page puts them ahead of the totals."""


class Column(NamedTuple):
    heading: str
    look: Look = Look.PLAIN
    number_format: str = ""
    """Excel's, such as `0.0` or `+0;-0;0`. CSV and JSON give the bare number."""
    for_people: bool = True
    """False for a column that only CSV, JSON and DataFrames carry."""
    for_scripts: bool = True
    """False for a column that they do not carry, as when it is added to a released table."""
    posted: bool = True
    """False for a column that, of all people, only the director sees."""
    label: str = ""
    """The heading in a parent's words, for what is posted."""
    legend: str = ""
    """A footnote that says what the column means. It goes wherever the column goes. Where it
    starts like `BH (Buchholz)`, with the heading and the label, only the label is posted."""
    shown_as: Sequence[Value] | None = None
    """The cells that people see, where they are not those that scripts get."""

    def labelled(self) -> "Column":
        if not self.label:
            return self
        legend = self.legend.replace(f"{self.heading} ({self.label})", self.label, 1)
        return self._replace(heading=self.label, legend=legend)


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
    range_widths: str = ""
    """The column that measures the ranges, from which a sheet draws their whiskers."""


class Table(NamedTuple):
    title: str
    """With the section's name where there is one: `Open: standings after round 3`."""
    columns: Sequence[Column]
    """Empty for a table that is only a title and notes."""
    rows: Sequence[Sequence[Value]]
    section: str = ""
    """CSV, JSON and DataFrames put this in a first column, `Section`."""
    notes: Sequence[str] = ()
    """Sentences above the rows. Like the footnotes they are posted, so a parent reads them."""
    alerts: Sequence[str] = ()
    """Sentences above the rows that the director must not miss. They are never posted."""
    footnotes: Sequence[str] = ()
    looks: Mapping[tuple[int, int], Look] = {}
    """Added to the column's look, by (row, column) index."""
    ruled: bool = True
    """False for a diagram, which draws its own lines."""
    chart: Chart | None = None
    director_notes: Sequence[str] = ()
    """Footnotes that are never posted: rule numbers, and what to type where."""
    director_rows: Collection[int] = ()
    """The indexes of rows that are never posted, such as those of withdrawn players."""
    in_place_of_rows: str = ""
    """A footnote that is posted when there are such rows."""
    posted_order: Sequence[int] = ()
    """The indexes of all the rows, where the column that orders them is not posted."""

    def as_charted(self) -> "Table":
        """Turned, if need be, so that each series of its chart is a column."""
        if not (self.chart and self.chart.by_rows):
            return self
        headings = [column.heading for column in self.columns]
        turned = list(zip(headings, *self.rows, strict=True))
        names, *points = turned[headings.index(self.chart.x_column) :]
        return self._replace(columns=[Column(str(name)) for name in names], rows=points, looks={})

    def for_scripts(self) -> "Table":
        return self._with_columns(lambda column: column.for_scripts)

    def for_people(self) -> "Table":
        """All that the director may see, with the legends and every footnote in `footnotes`."""
        table = self._with_columns(lambda column: column.for_people)._as_shown()
        legends = dict.fromkeys(column.legend for column in table.columns if column.legend)
        return table._replace(
            columns=[column._replace(legend="") for column in table.columns],
            footnotes=[*legends, *self.footnotes, *self.director_notes],
            director_notes=(),
        )

    def posted(self) -> "Table":
        """What the public may see."""
        table = self._with_columns(lambda column: column.for_people and column.posted)
        columns = [column.labelled() for column in table.columns]
        table = table._replace(columns=columns, alerts=(), director_notes=())._as_shown()
        return table._with_posted_rows().for_people()

    def _as_shown(self) -> "Table":
        if all(column.shown_as is None for column in self.columns):
            return self
        stored = zip(*self.rows, strict=True)
        cells = [column.shown_as or own for column, own in zip(self.columns, stored, strict=False)]
        columns = [column._replace(shown_as=None) for column in self.columns]
        return self._replace(columns=columns, rows=list(zip(*cells, strict=True)))

    def _with_columns(self, is_kept: Callable[[Column], bool]) -> "Table":
        shown = [index for index, column in enumerate(self.columns) if is_kept(column)]
        if len(shown) == len(self.columns):
            return self
        moved = {old: new for new, old in enumerate(shown)}
        return self._replace(
            columns=[self.columns[index] for index in shown],
            rows=[[row[index] for index in shown] for row in self.rows],
            looks={(r, moved[c]): look for (r, c), look in self.looks.items() if c in moved},
        )

    def _with_posted_rows(self) -> "Table":
        gone = set(self.director_rows)
        if not (gone or self.posted_order):
            return self
        shown = [at for at in self.posted_order or range(len(self.rows)) if at not in gone]
        moved = {old: new for new, old in enumerate(shown)}
        return self._replace(
            rows=[self.rows[index] for index in shown],
            looks={(moved[r], c): look for (r, c), look in self.looks.items() if r in moved},
            footnotes=[*filter(None, [self.in_place_of_rows * bool(gone)]), *self.footnotes],
            director_rows=(),
            posted_order=(),
        )
