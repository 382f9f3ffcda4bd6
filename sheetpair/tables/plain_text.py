"""Tables as aligned plain text, for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from sheetpair.model.cells import Value
from sheetpair.tables.numbers import column_texts
from sheetpair.tables.table import Column, Look, Table

_SENTENCE_WIDTH = 100
_NARROWEST_WRAP = 45


def plain_text(tables: Iterable[Table]) -> str:
    return "\n".join("".join(f"{line.rstrip()}\n" for line in _lines(table)) for table in tables)


def _lines(table: Table) -> Iterator[str]:
    table = table.for_people()
    yield table.title
    for sentence in (*table.alerts, *table.notes):
        yield from textwrap.wrap(sentence, _SENTENCE_WIDTH)
    if table.columns and table.rows:
        yield from _rows(table)
    for sentence in table.footnotes:
        yield from textwrap.wrap(sentence, _SENTENCE_WIDTH)


def _rows(table: Table) -> Iterator[str]:
    """No figure is ever cut short; only a last column of sentences is wrapped."""
    columns = table.columns
    by_column = map(_texts, zip(*table.rows, strict=True), columns)
    cells = [list(row) for row in zip(*by_column, strict=True)]
    headings = [column.heading for column in columns]
    widths = [max(map(_width, texts)) for texts in zip(headings, *cells, strict=True)]
    indent = sum(widths[:-1]) + 2 * len(widths[:-1])
    wraps = Look.WRAPPED in columns[-1].look
    if wraps:
        widths[-1] = min(widths[-1], max(_SENTENCE_WIDTH - indent, _NARROWEST_WRAP))
    yield "  ".join(map(_padded, headings, widths, columns))
    yield "  ".join("-" * width for width in widths)
    for number, row in enumerate(cells):
        more: Sequence[str] = ()
        if wraps and len(row[-1]) > widths[-1]:
            row[-1], *more = textwrap.wrap(row[-1], widths[-1])
        padded = list(map(_padded, row, widths, columns))
        if not table.ruled:
            padded = [
                _drawn(text, table.looks.get((number, i), Look.PLAIN))
                for i, text in enumerate(padded)
            ]
        yield ("  " if table.ruled else "").join(padded)
        yield from (" " * indent + line for line in more)


def _drawn(text: str, look: Look) -> str:
    """A cell of a diagram, with its lines."""
    if Look.LINE_BELOW in look:
        text = text.rstrip().ljust(len(text), "_")
    return (
        text + ("_" if Look.LINE_BELOW in look else " ") + ("|" if Look.LINE_RIGHT in look else " ")
    )


def _padded(text: str, width: int, column: Column) -> str:
    gap = " " * (width - _width(text))
    return gap + text if column.look & (Look.RIGHT | Look.CENTRE) else text + gap


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (char for char in text if not unicodedata.combining(char))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in visible)


def _texts(values: Sequence[Value], column: Column) -> list[str]:
    """With a minus that every console has, and no control character from a user's text."""
    texts = (text.replace("−", "-") for text in column_texts(values, column.number_format))
    return [
        text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
        for text in texts
    ]
