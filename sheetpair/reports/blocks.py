"""A Table as templates see it: text and CSS classes, and how large it can be printed."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from sheetpair.reports.charts import SvgChart, figure
from sheetpair.tables.numbers import column_texts
from sheetpair.tables.table import Column, Look, Table

# In points: what A4 and Letter both leave inside the margins, and sizes of type.
_SHORT_SIDE, _LONG_SIDE, _TITLES = 520, 715, 110
_LARGEST_TYPE, _SMALLEST_TYPE = 14.0, 4.5
ORDINARY, LARGE = 9, 11
"""The least size of a table's type. Large is for what a crowd reads from a distance."""
# In ems.
_LETTER, _PADDING, _DIAGRAM_LINE = 0.55, 0.9, 1.4
_LONGEST_UNWRAPPED, _WRAPPED_WIDTH = 72, 20
_NAME_COLUMNS = ("Name", "Player", "Team")
_HAVE_DETAILS = (*_NAME_COLUMNS, "White", "Black", "Opponent")
_LONGEST_WORD = 18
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
    least_ems: float = 0
    """The width with every text wrapped."""
    least_type: int = ORDINARY

    @property
    def records(self) -> list[dict[str, str]]:
        """Each row's texts by heading."""
        names = [heading.text for heading in self.headings]
        return [dict(zip(names, (cell.text for cell in row), strict=True)) for row in self.rows]

    @property
    def folded_rows(self) -> Iterator[list[tuple[str, str, str]]]:
        """Each cell's text and classes, and the details that a narrow page puts under it."""
        under: dict[int, list[tuple[int, str]]] = {}
        name = 0
        for at, (heading, classes) in enumerate(self.headings):
            if "detail" in classes:
                # A bare 3 would not say that it is the grade.
                under.setdefault(name, []).append((at, f"{heading} " * ("centre" in classes)))
            elif heading in _HAVE_DETAILS:
                name = at
        for row in self.rows:
            cells = [(text, classes, "") for text, classes in row]
            for name, details in under.items():
                texts = (word + row[at].text for at, word in details if row[at].text)
                cells[name] = (*row[name], " · ".join(texts))
            yield cells

    @property
    def is_too_wide_upright(self) -> bool:
        if self.ruled:
            # Upright with some names wrapped takes less paper, and less wall.
            return (self.ems + 2 * self.least_ems) / 3 * self.least_type > _SHORT_SIDE
        return self.type_size(False) < min(self.least_type, self.type_size(True))

    def type_size(self, landscape: bool) -> float:
        """In points: as large as fits across the paper. Names wrap before it gets too small."""
        across, down = (_LONG_SIDE, _SHORT_SIDE) if landscape else (_SHORT_SIDE, _LONG_SIDE)
        size = min(across / (self.ems or 1), _LARGEST_TYPE)
        if self.ruled:
            size = max(size, min(self.least_type, across / (self.least_ems or self.ems or 1)))
        else:
            on_one_page = (down - _TITLES) / (_DIAGRAM_LINE * (len(self.rows) + 2))
            size = min(size, on_one_page) if on_one_page >= _SMALLEST_TYPE else size
        return round(max(size, _SMALLEST_TYPE), 1)


class TablePart(NamedTuple):
    """The tables of one section, which start a sheet of paper."""

    name: str
    tables: list[HtmlTable]

    @property
    def landscape(self) -> bool:
        return any(table.is_too_wide_upright for table in self.tables)


def parts_of(tables: Sequence[Table], least_type: int = ORDINARY) -> list[TablePart]:
    order = list(dict.fromkeys(table.section for table in tables))
    together = sorted(tables, key=lambda table: order.index(table.section))
    return [
        TablePart(name, [block_of(table, least_type) for table in own])
        for name, own in groupby(together, key=lambda table: table.section)
    ]


def block_of(table: Table, least_type: int = ORDINARY) -> HtmlTable:
    shown = table.for_people()
    pinned = next((c for n in _NAME_COLUMNS for c in shown.columns if c.heading == n), None)
    headings, columns, ems, least, squeezed = [], [], 0.0, 0.0, 0.0
    for index, column in _rounds_first(shown.columns):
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
        elif longest > len("2026-05-31") and Look.CENTRE not in look:
            kind += " words"
        plain = (_classes(look) + kind).strip()
        cells = [HtmlCell(text, plain) for text in texts]
        for row in range(len(cells)) if shown.looks else ():
            if (row, index) in shown.looks:
                cells[row] = HtmlCell(texts[row], _classes(look | shown.looks[row, index]) + kind)
        aligned = _classes(look & (Look.CENTRE | Look.RIGHT | Look.DETAIL))
        headings.append(HtmlCell(column.heading, (aligned + kind).strip()))
        columns.append(cells)
        usual = narrowest = longest if table.ruled else max(longest, _SQUEEZED_WIDTH)
        if table.ruled and (Look.WRAPPED in look or "words" in kind):
            usual = min(longest, _WRAPPED_WIDTH) if Look.WRAPPED in look else longest
            narrowest = min(_longest_word(" ".join(texts)), _LONGEST_WORD)
        # In large type the details go under the names on paper too.
        if Look.DETAIL not in look or least_type != LARGE:
            ems, least = ems + _ems(column, usual), least + _ems(column, narrowest)
        if Look.DETAIL not in look:
            squeezed += _ems(column, min(longest, _SQUEEZED_WIDTH))
    return HtmlTable(
        table.title,
        tuple(shown.notes),
        tuple(table.alerts),
        tuple(shown.footnotes),
        headings,
        list(zip(*columns, strict=True)),
        table.ruled,
        _figure(table.as_charted()),
        ems,
        squeezed > _PHONE_EMS,
        least,
        least_type,
    )


def _rounds_first(columns: Sequence[Column]) -> list[tuple[int, Column]]:
    """The games follow the name and its details, so that a phone shows them without scrolling."""
    numbered = list(enumerate(columns))
    ahead = [at for at, c in numbered if c.heading in _NAME_COLUMNS or Look.DETAIL in c.look]
    last = max(ahead, default=0)
    return sorted(numbered, key=lambda item: last + 0.5 if Look.ROUND in item[1].look else item[0])


def _longest_word(text: str) -> int:
    return max(map(len, text.replace("-", "- ").split()), default=0)


def _ems(column: Column, longest: int) -> float:
    return _LETTER * max(longest, _longest_word(column.heading)) + _PADDING


def _figure(table: Table) -> SvgChart | None:
    if table.chart is None:
        return None
    index = [column.heading for column in table.columns].index(table.chart.x_column)
    values = [row[index] for row in table.rows]
    return figure(table, column_texts(values, table.columns[index].number_format))


@cache
def _classes(look: Look) -> str:
    return " ".join(str(part.name).lower().replace("_", "-") for part in look)
