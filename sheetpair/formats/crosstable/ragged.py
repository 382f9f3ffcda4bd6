"""A crosstable whose columns no longer line up, as when it is copied from a PDF or an e-mail."""

import re
from collections.abc import Sequence

from sheetpair.formats.crosstable.aligned import heading_words, plain_lines
from sheetpair.formats.crosstable.headings import Headings, read_headings
from sheetpair.formats.tabular import Line

_CELL = re.compile(r"(?:[0-9]+ [wbs] [-+01½=]|- - [01½]|[WDLXF] [0-9]+(?: \([wb]\))?)(?!\S)|\S+")
_FIGURES = re.compile(r"[0-9].*|unr.*|new", re.IGNORECASE)
_COUNTRY = re.compile("[A-Z]{2,3}")


def ragged_lines(text: str) -> list[Line]:
    """Cells are counted from both ends of a row, and the name takes what is left between."""
    lines = []
    words: list[str] = []
    headings = None
    for number, line in enumerate(plain_lines(text), 1):
        cells = [line]
        if headings and re.match(r" *[0-9]+\S* ", line):
            cells = _row(_CELL.findall(" ".join(line.split())), headings, len(words))
        elif (found := read_headings(heading_words(line))) and "name" in found.fields:
            cells = words = heading_words(line)
            headings = found
        lines.append(Line(number, cells))
    return lines


def _row(words: list[str], headings: Headings, width: int) -> list[str]:
    name = headings.fields["name"]
    before, rest = words[:name], words[name:]
    after = []
    for column in range(width - 1, name, -1):
        after.append(rest.pop() if _belongs(rest, column, headings) else "")
    return [*before, " ".join(rest), *reversed(after)]


def _belongs(rest: Sequence[str], column: int, headings: Headings) -> bool:
    """Whether the last word is this column's. Before the results a cell may have been blank."""
    if len(rest) < 2:
        return False
    if column >= headings.results[0].start:
        return True
    shape = _COUNTRY if column == headings.fields.get("federation") else _FIGURES
    return bool(shape.fullmatch(rest[-1]))
