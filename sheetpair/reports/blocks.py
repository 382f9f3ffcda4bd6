"""A Table as templates see it: text and CSS classes, and how large it can be printed."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from sheetpair.reports.charts import SvgChart, figure
from sheetpair.tables.numbers import column_texts
from sheetpair.tables.table import Column, Look, Table

# In points: what A4 and Letter both leave inside the margins, and sizes of type.
_SHORT_SIDE, _LONG_SIDE, _TITLES = 520, 715, 110
_LARGEST_TYPE, _SMALLEST_UPRIGHT, _SMALLEST_TYPE = 14.0, 7.0, 4.5
# In ems.
_LETTER, _PADDING, _DIAGRAM_LINE = 0.55, 0.9, 1.4
_LONGEST_UNWRAPPED, _WRAPPED_WIDTH = 44, 20
_NAME_COLUMNS = ("Name", "Player", "Team")
_PHONE_EMS, _SQUEEZED_WIDTH = 25, 11


class HtmlCell(NamedTuple):
    text: str
    classes: str


class HtmlTable(NamedTuple):
    title: str
    notes: Sequence[str]
    alerts: Sequence[str]
    footnotes: Sequence[str]
    headings: list[HtmlCell]
    rows: list[tuple[HtmlCell, ...]]
    ruled: bool
    chart: SvgChart | None
    ems: float
    """The width of the rows, which does not depend on the size of the type."""
    wide: bool
    """Whether a phone scrolls it sideways rather than wrapping its names."""

    @property
    def records(self) -> list[dict[str, str]]:
        """Each row's texts by heading."""
        names = [heading.text for heading in self.headings]
        return [dict(zip(names, (cell.text for cell in row), strict=True)) for row in self.rows]

    def type_size(self, landscape: bool) -> float:
        """The largest type, in points, at which the rows fit across the paper."""
        across, down = (_LONG_SIDE, _SHORT_SIDE) if landscape else (_SHORT_SIDE, _LONG_SIDE)
        size = min(across / (self.ems or 1), _LARGEST_TYPE)
        if not self.ruled:
            on_one_page = (down - _TITLES) / (_DIAGRAM_LINE * (len(self.rows) + 2))
            size = min(size, on_one_page) if on_one_page >= _SMALLEST_TYPE else size
        return round(max(size, _SMALLEST_TYPE), 1)


class TablePart(NamedTuple):
    """The tables of one section, which start a sheet of paper."""

    name: str
    tables: list[HtmlTable]

    @property
    def landscape(self) -> bool:
        return any(
            table.type_size(False) < min(_SMALLEST_UPRIGHT, table.type_size(True))
            for table in self.tables
        )


def parts_of(tables: Sequence[Table]) -> list[TablePart]:
    order = list(dict.fromkeys(table.section for table in tables))
    together = sorted(tables, key=lambda table: order.index(table.section))
    return [
        TablePart(name, [block_of(table) for table in own])
        for name, own in groupby(together, key=lambda table: table.section)
    ]


def block_of(table: Table) -> HtmlTable:
    shown = table.for_people()
    pinned = next((c for n in _NAME_COLUMNS for c in shown.columns if c.heading == n), None)
    headings, columns, ems, squeezed = [], [], 0.0, 0.0
    for index, column in enumerate(shown.columns):
        values = [row[index] for row in shown.rows]
        texts = column_texts(values, column.number_format)
        longest = max(map(len, texts), default=0)
        look, kind = column.look, " pinned" if column is pinned and table.ruled else ""
        if Look.WRAPPED in look and not longest:
            continue
        look &= ~Look.WRAPPED
        if any(isinstance(value, int | float) for value in values):
            look |= Look.PLAIN if Look.CENTRE in look else Look.RIGHT
        elif longest > (_WRAPPED_WIDTH if Look.WRAPPED in column.look else _LONGEST_UNWRAPPED):
            look |= Look.WRAPPED if table.ruled else Look.PLAIN
        elif longest > len("2026-05-31"):
            kind += " words"
        plain = (_classes(look) + kind).strip()
        cells = [HtmlCell(text, plain) for text in texts]
        for row in range(len(cells)) if shown.looks else ():
            if (row, index) in shown.looks:
                cells[row] = HtmlCell(texts[row], _classes(look | shown.looks[row, index]) + kind)
        aligned = _classes(look & (Look.CENTRE | Look.RIGHT))
        headings.append(HtmlCell(column.heading, (aligned + kind).strip()))
        columns.append(cells)
        ems += _ems(column, min(longest, _WRAPPED_WIDTH) if Look.WRAPPED in look else longest)
        squeezed += _ems(column, min(longest, _SQUEEZED_WIDTH))
    return HtmlTable(
        table.title,
        tuple(table.notes),
        tuple(table.alerts),
        tuple(table.footnotes),
        headings,
        list(zip(*columns, strict=True)),
        table.ruled,
        _figure(table.as_charted()),
        ems,
        squeezed > _PHONE_EMS,
    )


def _ems(column: Column, longest: int) -> float:
    longest_word = max(map(len, column.heading.split()), default=0)
    return _LETTER * max(longest, 0.9 * longest_word) + _PADDING


def _figure(table: Table) -> SvgChart | None:
    if table.chart is None:
        return None
    index = [column.heading for column in table.columns].index(table.chart.x_column)
    values = [row[index] for row in table.rows]
    return figure(table, column_texts(values, table.columns[index].number_format))


@cache
def _classes(look: Look) -> str:
    return " ".join(str(part.name).lower().replace("_", "-") for part in look)
