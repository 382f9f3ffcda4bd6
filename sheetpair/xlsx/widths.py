"""Column widths with which a sheet prints legibly on both Letter and A4.

A width is in Excel's unit: one digit of the 11 pt font.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest
from math import ceil
from typing import NamedTuple

from sheetpair.model.cells import Value
from sheetpair.tables.numbers import column_texts
from sheetpair.tables.table import Column, Look, Table

BASE_SIZE = 11
MARGIN = 0.7
"""What Excel adds to the width of every column."""
_UPRIGHT, _SIDEWAYS = 92, 127
"""Between half-inch margins: across A4, and along Letter."""
_WIDEST_COLUMN, _WIDEST_SENTENCES, _NARROWEST_WRAP, _LONGEST_WORD = 46, 52, 11, 22
_ROOM_FOR_A_NAME = 20
"""In a bracket's later rounds, which are filled in by hand on the wall."""
_BEYOND_LATIN_1 = re.compile(r"[^\0-\xff]")
_WORD = re.compile(r"[^ -]*[ -]|[^ -]+")
"""With the space or hyphen after which a line may break."""
_USUAL_SHARE = 0.85
"""Of a column's cells, which should stand on one line before the sheet counts as fitting."""
_LETTERS = {" .,:;'ijlI": 5, "()-frtJ": 7, "csxyzkv": 9, "0123456789aeg": 10, "mwMW@%&": 17}
_LETTERS |= {"ABCDGHKNOPQRUVX": 13}
_TENTHS = bytes(
    next((tenths for letters, tenths in _LETTERS.items() if chr(code) in letters), 11)
    for code in range(256)
)
"""The width of each character, in tenths of a digit."""


class Type(NamedTuple):
    """In points: the size of a sheet's cells, and how far printing may shrink them."""

    size: int
    least: int


class Need(NamedTuple):
    """The widths that would do for a column, the narrowest first."""

    least: float
    usual: float
    whole: float
    headed: float
    """With the heading on one line too."""


_NO_NEED = Need(4, 4, 4, 4)


class Fit(NamedTuple):
    widths: list[int]
    landscape: bool


def text_width(text: str) -> float:
    """In Calibri, erring on the wide side."""
    if text.isascii():
        return sum(text.encode().translate(_TENTHS)) / 10
    # East Asian characters take two places.
    codes = map(ord, text)
    return sum(_TENTHS[c] if c < 256 else 21 if c > 0x2E80 else 12 for c in codes) / 10


def text_widths(values: Iterable[Value]) -> dict[str, float]:
    """Of those that are text. A whole column at once is several times as fast."""
    texts = [value for value in values if isinstance(value, str)]
    joined = "".join(texts)
    if _BEYOND_LATIN_1.search(joined):
        return {text: text_width(text) for text in texts}
    tenths, ends = joined.encode("latin-1").translate(_TENTHS), list(accumulate(map(len, texts)))
    spans = zip(texts, [0, *ends], ends, strict=False)
    return {text: sum(tenths[start:end]) / 10 for text, start, end in spans}


def padding(column: Column) -> float:
    """A cell that is not centred has an indent."""
    return 0.6 if Look.CENTRE in column.look else 1.8


def line_count(text: str, room: float) -> int:
    """How many lines the text takes when it is wrapped between words."""
    lines, used = 1, 0.0
    for word in _WORD.findall(text):
        width = text_width(word.rstrip()) or 1
        if used and used + width > room:
            lines, used = lines + 1, 0
        lines += ceil(width / room) - 1
        used += width % room + text_width(" ") * word.endswith(" ")
    return lines


def fit(sections: Iterable[Sequence[Need]], type_: Type) -> Fit:
    """Upright if few cells need wrap for that. Figures are never squeezed."""
    columns = zip_longest(*sections, fillvalue=_NO_NEED)
    needs = [Need(*map(max, _NO_NEED, *column)) for column in columns]
    upright, sideways = (
        paper * type_.size / type_.least - MARGIN * len(needs) for paper in (_UPRIGHT, _SIDEWAYS)
    )
    landscape = sum(need.usual for need in needs) > upright
    widths = [int(need.least) for need in needs]
    for wanted in list(zip(*needs, strict=True))[1:]:
        spare = max((sideways if landscape else upright) - sum(widths), 0)
        share = min(spare / (sum(wanted) - sum(widths) or 1), 1)
        widths = [int(now + share * (more - now)) for now, more in zip(widths, wanted, strict=True)]
    return Fit(widths, landscape)


def needs_of(tables: Sequence[Table], type_: Type) -> list[Need]:
    """Tables that stand under each other share their columns."""
    scale = type_.size / BASE_SIZE
    needs = [_NO_NEED] * max((len(table.columns) for table in tables), default=0)
    boxes = set()
    for table in tables:
        contents = list(zip(*table.rows, strict=True)) or [()] * len(table.columns)
        for index, (column, values) in enumerate(zip(table.columns, contents, strict=True)):
            own = (ceil(scale * w + padding(column)) for w in _need(table, column, values))
            needs[index] = Need(*map(max, needs[index], own))
            if table.ruled and Look.LINE_RIGHT in column.look:
                boxes.add(index)
    # The boxes of a grid are all alike.
    box = max((needs[index].whole for index in boxes), default=0)
    return [
        Need(box, box, box, box) if index in boxes else need for index, need in enumerate(needs)
    ]


def can_wrap(table: Table, column: Column) -> bool:
    return table.ruled and not table.chart and not column.look & (Look.CENTRE | Look.RIGHT)


def _need(table: Table, column: Column, values: Sequence[Value]) -> Need:
    distinct = set(values)
    texts = text_widths(distinct)
    words = [word.rstrip() for word in _WORD.findall(column.heading)]
    fixed = max([0, *map(text_width, words), _figures_width(distinct, column.number_format)])
    most = _WIDEST_SENTENCES if Look.WRAPPED in column.look else _WIDEST_COLUMN
    whole = max(fixed, min(max(texts.values(), default=0), most))
    headed = max(whole, text_width(column.heading))
    if not table.ruled:
        headed = max(headed, _ROOM_FOR_A_NAME)
    if table.chart or not table.ruled:
        return Need(headed, headed, headed, headed)
    if not (texts and can_wrap(table, column)):
        return Need(whole, whole, whole, headed)
    word = min(
        max(text_widths({*_WORD.findall(" ".join(texts))}).values(), default=0), _LONGEST_WORD
    )
    least = max(fixed, min(whole, max(word, _NARROWEST_WRAP)))
    widths = sorted([texts.get(value, 0) for value in values])  # type: ignore[arg-type]
    usual = widths[int(_USUAL_SHARE * (len(widths) - 1))]
    # Sentences read well enough on two lines.
    usual = max(usual, whole / 2) / (2 if Look.WRAPPED in column.look else 1)
    return Need(least, min(max(least, usual), whole), whole, headed)


def _figures_width(values: set[Value], number_format: str) -> float:
    numbers = [value for value in values if isinstance(value, int | float)]
    if numbers and number_format:
        return max(map(len, column_texts([min(numbers), max(numbers)], number_format)))
    return max((len(str(round(number, 2))) for number in numbers), default=0)
