"""Tables laid out down a computed sheet."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.tables.table import Chart, Look, Table
from sheetpair.xlsx import style
from sheetpair.xlsx.style import Style, alignment, body_style

FIRST_TABLE_ROW = 4
"""Above it: the title, the line that warns of new results, and a gap."""
CHART_ROWS = 20
_NOTHING = "The event has nothing to show here."
_WIDEST_COLUMN, _WRAPPED_COLUMN, _NARROWEST_TEXT = 46, 52, 84


class PageRow(NamedTuple):
    values: Sequence[Value] = ()
    styles: Sequence[Style] = ()
    """One for each value. A table's plain rows share one object."""
    lines: int = 1
    """How many lines of wrapped text the row must show."""


class PlacedChart(NamedTuple):
    """A chart in the CHART_ROWS rows from `top_row`, over its table. Rows count from 1."""

    table: Table
    chart: Chart
    top_row: int
    header_row: int
    """The table starts in column A; its rows follow this one."""


class Page(NamedTuple):
    rows: Sequence[PageRow]
    widths: Sequence[int]
    """In characters."""
    frozen_rows: int
    page_breaks: Sequence[int]
    """The rows after which a printed page ends."""
    charts: Sequence[PlacedChart]
    freshness: str
    """The formula of A2, without its `=`. It gives "" for now."""


def lay_out(
    title: str, tables: Sequence[Table], freshness: str = "", alerts: Sequence[str] = ()
) -> Page:
    tables = [table.for_people() for table in tables]
    widths = _widths(tables)
    span = max(sum(widths), _NARROWEST_TEXT)
    rows = [PageRow([title], [style.TITLE]), PageRow([None], [style.WARNING]), PageRow()]
    rows += _sentences(alerts, style.WARNING, span)
    rows += _sentences([] if tables else [_NOTHING], style.NOTE, span)
    breaks, charts, header_rows = [], [], []
    for index, table in enumerate(tables):
        if index:
            rows.append(PageRow())
            if table.section != tables[index - 1].section or (table.chart and table.rows):
                breaks.append(len(rows))
        rows.append(PageRow([table.title], [style.HEADING]))
        rows += _sentences(table.alerts, style.WARNING, span)
        rows += _sentences(table.notes, style.NOTE, span)
        if table.chart and table.rows:
            top = len(rows) + 1
            charts.append(PlacedChart(table, table.chart, top, top + CHART_ROWS))
            rows += [PageRow()] * CHART_ROWS
        if table.columns:
            header_rows.append(len(rows) + 1)
            rows += _body(table, widths)
        if table.footnotes:
            rows += [PageRow(), *_sentences(table.footnotes, style.NOTE, span)]
    one_section = len({table.section for table in tables}) == 1
    long_first = header_rows and (len(header_rows) == 1 or len(tables[0].rows) > 50)
    keeps_header = one_section and long_first and header_rows[0] < 10
    frozen = header_rows[0] if keeps_header else FIRST_TABLE_ROW - 1
    return Page(rows, widths, frozen, breaks, charts, freshness)


def _sentences(sentences: Sequence[str], look: Style, span: int) -> list[PageRow]:
    """Broken into rows, since a merged or overflowing cell spoils sorting and printing."""
    width = span * 23 // (2 * look.size)
    return [PageRow([line], [look]) for text in sentences for line in textwrap.wrap(text, width)]


def _body(table: Table, widths: Sequence[int]) -> list[PageRow]:
    columns = table.columns
    header = [style.HEADER._replace(align=alignment(column.look)) for column in columns]
    plain = [body_style(c.look, c.number_format, ruled=table.ruled) for c in columns]
    rows = [PageRow(values, plain) for values in table.rows]
    special: dict[int, list[Style]] = {}
    for (row, index), look in table.looks.items():
        column = columns[index]
        cell = body_style(column.look | look, column.number_format, ruled=table.ruled)
        special.setdefault(row, list(plain))[index] = cell
    for row, styles in special.items():
        rows[row] = PageRow(table.rows[row], styles)
    for index in (i for i, column in enumerate(columns) if Look.WRAPPED in column.look):
        for row, values in enumerate(table.rows):
            if (length := len(str(values[index])) + 3) > widths[index]:
                lines = max(rows[row].lines, -(-length // widths[index]))
                rows[row] = PageRow(values, rows[row].styles, lines)
    return [PageRow([column.heading for column in columns], header), *rows]


def _widths(tables: Sequence[Table]) -> list[int]:
    widths = [4] * max((len(table.columns) for table in tables), default=0)
    for table in tables:
        contents = list(zip(*table.rows, strict=True)) or [()] * len(table.columns)
        for index, (column, values) in enumerate(zip(table.columns, contents, strict=True)):
            longest = max(map(_length, set(values)), default=0)
            most = _WRAPPED_COLUMN if Look.WRAPPED in column.look else _WIDEST_COLUMN
            widths[index] = max(widths[index], min(max(longest, len(column.heading)) + 3, most))
    # The boxes of a grid are all alike.
    ruled = (enumerate(table.columns) for table in tables if table.ruled)
    boxes = {index for columns in ruled for index, c in columns if Look.LINE_RIGHT in c.look}
    box = max((widths[index] for index in boxes), default=0)
    return [box if index in boxes else width for index, width in enumerate(widths)]


def _length(value: Value) -> int:
    if isinstance(value, str):
        # East Asian characters take two places.
        return len(value) if value.isascii() else sum(1 + (char > "\u2e80") for char in value)
    return 0 if value is None else len(str(round(value, 2))) + 1
