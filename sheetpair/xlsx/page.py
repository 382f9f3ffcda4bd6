"""Tables laid out down a computed sheet."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.tables.table import Chart, Look, Table
from sheetpair.xlsx import style
from sheetpair.xlsx.style import Style, alignment, body_style
from sheetpair.xlsx.widths import (
    BASE_SIZE,
    Fit,
    Need,
    Type,
    can_wrap,
    fit,
    line_count,
    needs_of,
    padding,
    text_width,
    text_widths,
)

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


class Stretch(NamedTuple):
    """The rows of one section's tables."""

    section: str
    top: int
    height: int
    needs: Sequence[Need]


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
    stretches: Sequence[Stretch] = ()
    kept: Sequence[tuple[int, int, int]] = ()
    """Rows that are blank here, since the sheet has them: the old top, the new, and how many."""

    def distinct_values(self) -> set[Value]:
        return set(chain.from_iterable(map(itemgetter(0), self.rows)))


def lay_out(
    title: str,
    parts: Sequence[Table | Stretch],
    freshness: str = "",
    alerts: Sequence[str] = (),
    type_: Type = ORDINARY,
) -> Page:
    """A Stretch stands for rows that the sheet has already. They hold only at the same widths."""
    shown = [part.for_people() if isinstance(part, Table) else part for part in parts]
    sections = [list(group) for _, group in groupby(shown, attrgetter("section"))]
    needs = [_needs_of(section, type_) for section in sections]
    layout = _Layout(fit(needs, type_), type_)
    stretches: list[Stretch] = []
    rows, kept = layout.rows, []
    rows += [_title(title, layout.span), PageRow([None], [style.WARNING]), PageRow()]
    layout.add_sentences(alerts, style.WARNING)
    layout.add_sentences([] if parts else [_NOTHING], style.NOTE)
    for section, its_needs in zip(sections, needs, strict=True):
        if stretches:
            layout.add_gap(breaks_page=True)
        top = len(rows) + 1
        for index, part in enumerate(section):
            if isinstance(part, Stretch):
                kept.append((part.top, top, part.height))
                rows += [PageRow()] * part.height
            else:
                layout.add_table(part, is_first=not index)
        stretches.append(Stretch(section[0].section, top, len(rows) + 1 - top, its_needs))
    headers, first = layout.header_rows, shown[0] if shown else None
    is_long = isinstance(first, Table) and (len(headers) == 1 or len(first.rows) > 50)
    keeps_header = len(sections) == 1 and is_long and headers and headers[0] < 10
    frozen = headers[0] if keeps_header else FIRST_TABLE_ROW - 1
    widths, landscape = layout.fitted
    page = Page(rows, widths, frozen, layout.breaks, layout.charts, freshness, landscape)
    return page._replace(stretches=stretches, kept=kept)


def _needs_of(section: Sequence[Table | Stretch], type_: Type) -> Sequence[Need]:
    if isinstance(section[0], Stretch):
        return section[0].needs
    return needs_of([part for part in section if isinstance(part, Table)], type_)


class _Layout:
    """A page's rows so far."""

    def __init__(self, fitted: Fit, type_: Type) -> None:
        self.fitted, self._size = fitted, type_.size
        self.span = max(sum(fitted.widths), _NARROWEST_TEXT)
        self.rows: list[PageRow] = []
        self.breaks: list[int] = []
        self.header_rows: list[int] = []
        self.charts: list[PlacedChart] = []

    def add_gap(self, *, breaks_page: bool = False) -> None:
        self.rows.append(PageRow())
        self.breaks += [len(self.rows)] * breaks_page

    def add_sentences(self, sentences: Sequence[str], look: Style) -> None:
        self.rows += _sentences(sentences, look._replace(size=self._size), self.span)

    def add_table(self, table: Table, *, is_first: bool) -> None:
        if not is_first:
            self.add_gap(breaks_page=bool(table.chart and table.rows))
        self.rows += _sentences([table.title], style.HEADING, self.span)
        self.add_sentences(table.alerts, style.WARNING)
        self.add_sentences(table.notes, style.NOTE)
        if table.chart and table.rows:
            top = len(self.rows) + 1
            self.charts.append(PlacedChart(table, table.chart, top, top + CHART_ROWS))
            self.rows += [PageRow()] * CHART_ROWS
        if table.columns:
            self.header_rows.append(len(self.rows) + 1)
            self.rows += _body(table, self.fitted.widths, self._size)
        if table.footnotes:
            self.add_gap()
            self.add_sentences(table.footnotes, style.NOTE)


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
        texts = text_widths(set(cells)).items()
        lines: dict[Value, int] = {t: line_count(t, room) for t, width in texts if width > room}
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
