"""A crosstable whose columns are lined up with spaces, cut into cells."""

import re
from collections.abc import Sequence

from sheetpair.formats.crosstable.headings import PRINTED_TITLES, read_headings
from sheetpair.formats.tabular import Line

_HEADING = re.compile(
    r"(?:(?:round|rnd|rd)\.? ?\d+|\d+\. ?rd\.?|(?:player|last|first) name|\S+ id)(?!\S)|\S+",
    re.IGNORECASE,
)
_LONGEST_LINE = 2000


def plain_lines(text: str) -> list[str]:
    return [line.expandtabs()[:_LONGEST_LINE].rstrip() for line in re.split(r"\r*\n|\r", text)]


def heading_words(line: str) -> list[str]:
    """Nothing for a line that cannot head a first round."""
    return _HEADING.findall(line) if "1" in line or "ound" in line else []


def aligned_lines(text: str) -> list[Line]:
    """Lines outside a table are one cell each."""
    texts = plain_lines(text)
    cells = [[line] for line in texts]
    heads = [index for index, line in enumerate(texts) if read_headings(heading_words(line))]
    for head, end in zip(heads, [*heads[1:], len(texts)], strict=False):
        headings = list(_HEADING.finditer(texts[head]))
        numbered = [i for i in range(head + 1, end) if re.match(r" *\d+[.=]?(-\d+)? ", texts[i])]
        rows = [
            index
            for index in range(head + 1, min(numbered[-1] + 2, end) if numbered else 0)
            if re.match(r" *\d| {2,}\S", texts[index])
            and re.search(r"\S {2,}\S|^ *\d", texts[index])
        ]
        spans = _columns([texts[index] for index in rows], headings)
        cells[head] = [heading[0] for heading in headings]
        for index in rows:
            cells[index] = [texts[index][span] for span in spans]
    return [Line(index + 1, row) for index, row in enumerate(cells) if texts[index]]


def _columns(rows: Sequence[str], headings: Sequence[re.Match[str]]) -> list[slice]:
    """Each stretch of text between gutters that run down all rows goes to the nearest heading."""
    inked = {index for row in rows for index, char in enumerate(row) if not char.isspace()}
    profile = "".join("x" if index in inked else " " for index in range(max(inked, default=0) + 1))
    spans = [slice(0, 0)] * len(headings)
    previous = 0
    for stretch in re.finditer("x+", profile):
        start, end = stretch.span()
        gaps = [max(heading.start(), start) - min(heading.end(), end) for heading in headings]
        column = gaps.index(min(gaps))
        if min(gaps) >= 0 and "name" in headings[previous][0].lower():
            column = previous
        elif min(gaps) >= 0 and {row[start:end].strip() for row in rows} <= {"", *PRINTED_TITLES}:
            # Titles have no heading, and are told from the name that follows.
            column = next((n for n, h in enumerate(headings) if h.start() >= end), column)
        spans[column] = slice(spans[column].start if spans[column].stop else start, end)
        previous = column
    return spans
