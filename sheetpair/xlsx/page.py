"""Tables laid out down a computed sheet."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.tables.table import Chart, Look, Table
from sheetpair.xlsx import style
from sheetpair.xlsx.style import Style, alignment, body_style
from sheetpair.xlsx.widths import BASE_SIZE, Type, can_wrap, fit, line_count, padding, text_width

FIRST_TABLE_ROW = 4
"""Above it: the title, the line that warns of new results, and a gap."""
CHART_ROWS = 20
SPACER_HEIGHT, TITLE_HEIGHT, _LEADING = 6, 26, 4
_NOTHING = "The event has nothing to show here."
_NARROWEST_TEXT = 82
ORDINARY, LARGE = Type(11, least=9), Type(12, least=11)
"""Large is for what a crowd reads from a distance."""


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
    landscape: bool = False
    """Whether it must be printed sideways. If not, the sheet stays as the director has it."""
    styled_rows: Collection[int] = ()
    """The rows that got these same styles when the sheet was last filled."""


def lay_out(
    title: str,
    tables: Sequence[Table],
    freshness: str = "",
    alerts: Sequence[str] = (),
    type_: Type = ORDINARY,
) -> Page:
    tables = [table.for_people() for table in tables]
    widths, landscape = fit(tables, type_)
    span = max(sum(widths), _NARROWEST_TEXT)
    note, warning = (look._replace(size=type_.size) for look in (style.NOTE, style.WARNING))
    rows = [_title(title, span), PageRow([None], [style.WARNING]), PageRow()]
    rows += _sentences(alerts, warning, span)
    rows += _sentences([] if tables else [_NOTHING], note, span)
    breaks, charts, header_rows = [], [], []
    for index, table in enumerate(tables):
        if index:
            rows.append(PageRow())
            if table.section != tables[index - 1].section or (table.chart and table.rows):
                breaks.append(len(rows))
        rows += _sentences([table.title], style.HEADING, span)
        rows += _sentences(table.alerts, warning, span)
        rows += _sentences(table.notes, note, span)
        if table.chart and table.rows:
            top = len(rows) + 1
            charts.append(PlacedChart(table, table.chart, top, top + CHART_ROWS))
            rows += [PageRow()] * CHART_ROWS
        if table.columns:
            header_rows.append(len(rows) + 1)
            rows += _body(table, widths, type_.size)
        if table.footnotes:
            rows += [PageRow(), *_sentences(table.footnotes, note, span)]
    one_section = len({table.section for table in tables}) == 1
    long_first = header_rows and (len(header_rows) == 1 or len(tables[0].rows) > 50)
    keeps_header = one_section and long_first and header_rows[0] < 10
    frozen = header_rows[0] if keeps_header else FIRST_TABLE_ROW - 1
    return Page(rows, widths, frozen, breaks, charts, freshness, landscape)


def row_heights(page: Page) -> Iterator[int]:
    """In points, or 0 for a row that the program fits to its one line."""
    fixed = {1: TITLE_HEIGHT, FIRST_TABLE_ROW - 1: SPACER_HEIGHT}
    for number, row in enumerate(page.rows, 1):
        yield row.lines * (row.styles[0].size + _LEADING) if row.lines > 1 else fixed.get(number, 0)


def _title(title: str, span: int) -> PageRow:
    """Smaller if it is long, or it would widen the printed sheet and so shrink the rest."""
    size = int(BASE_SIZE * span / (text_width(title) + 4))
    return PageRow([title], [style.TITLE._replace(size=min(max(size, 8), style.TITLE.size))])


def _sentences(sentences: Sequence[str], look: Style, span: int) -> list[PageRow]:
    """Broken into rows, since a merged or overflowing cell spoils sorting and printing."""
    room = span * BASE_SIZE / look.size - 3
    return [
        PageRow([line], [look])
        for text in filter(None, sentences)
        for line in textwrap.wrap(text, int(0.95 * room * len(text) / text_width(text)))
    ]


def _body(table: Table, widths: Sequence[int], size: int) -> list[PageRow]:
    columns = table.columns
    rooms = [(w - padding(c)) * BASE_SIZE / size for w, c in zip(widths, columns, strict=False)]
    heights, wrapped = [1] * len(table.rows), set()
    for index in (i for i, column in enumerate(columns) if can_wrap(table, column)):
        cells, room = [values[index] for values in table.rows], rooms[index]
        texts = (cell for cell in set(cells) if isinstance(cell, str))
        lines: dict[Value, int] = {t: line_count(t, room) for t in texts if text_width(t) > room}
        if lines:
            wrapped.add(index)
            heights = [max(now, lines.get(c, 1)) for now, c in zip(heights, cells, strict=True)]

    def styled(index: int, look: Look = Look.PLAIN) -> Style:
        column = columns[index]
        look |= column.look | (Look.WRAPPED if index in wrapped else Look.PLAIN)
        return body_style(look, column.number_format, ruled=table.ruled, size=size)

    plain = [styled(index) for index in range(len(columns))]
    special: dict[int, list[Style]] = {}
    for (row, index), look in table.looks.items():
        special.setdefault(row, list(plain))[index] = styled(index, look)
    rows = [PageRow(v, special.get(row, plain), heights[row]) for row, v in enumerate(table.rows)]
    headings = [column.heading for column in columns]
    parted = zip(headings, rooms, strict=True)
    height = max(line_count(text, room) for text, room in parted)
    heading = style.HEADER._replace(size=size, wrapped=height > 1)
    header = [heading._replace(align=alignment(column.look)) for column in columns]
    return [PageRow(headings, header, height), *rows]
