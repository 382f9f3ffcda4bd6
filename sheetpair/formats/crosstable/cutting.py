"""Cutting a file into cells, in whichever way shows its crosstables."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import inf

from sheetpair.formats.crosstable.blocks import TableBlock, find_blocks
from sheetpair.formats.crosstable.headings import PRINTED_TITLES, Headings, read_headings
from sheetpair.formats.crosstable.notation import Notation, grid_codes
from sheetpair.formats.imported import require_few_lines
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import text_lines
from sheetpair.model.cells import Line
from sheetpair.model.limits import MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.messages import SheetPairError
from sheetpair.xlsx.reader import Spreadsheet

_HEAD = 100_000
_HEADING = re.compile(
    r"(?:(?:round|rnd|rd)\.? ?\d+|\d+\. ?rd\.?|(?:player|last|first) name|\S+ id)(?!\S)|\S+",
    re.IGNORECASE,
)
_JSON_ROWS = re.compile(r'\s*\[\s*\{\s*"')
_LONGEST_LINE = 2000
_ALIGNED_ROW = re.compile(r" *\d| {2,}+.*\S {2,}\S")
_RULER = re.compile("-+(?:  -+){2,}")
_CELL = re.compile(r"(?:[0-9]+ [wbs] [-+01½=]|- - [01½]|[WDLXF] [0-9]+(?: \([wb]\))?)(?!\S)|\S+")
_FIGURES = re.compile(r"[0-9].*|unr.*|new", re.IGNORECASE)
_COUNTRY = re.compile("[A-Z]{2,3}")


def blocks_in(source: Source) -> list[TableBlock]:
    if source.is_spreadsheet:
        book = Spreadsheet(source.data, source.name)
        blocks = []
        for name in book.sheet_names:
            unit = f"{name}, row" if len(book.sheet_names) > 1 else "row"
            found = find_blocks(book.lines(name), unit)
            if len(found) == 1 and len(book.sheet_names) > 1:
                found[0].name = found[0].name or name
            blocks += found
        return blocks
    if _JSON_ROWS.match(source.text):
        return find_blocks(_json_lines(source), "row")
    require_few_lines(source.text)
    return text_blocks(source.text)


def _json_lines(source: Source) -> list[Line]:
    """A table as `show --format json` prints it: an object for each row."""
    parsed = source.parsed_json("SheetPair")
    rows = [row for row in parsed if isinstance(row, dict)] if isinstance(parsed, list) else []
    headings = list(dict.fromkeys(key for row in rows for key in row))[: 4 * MAX_ROUNDS]
    cells = ([row.get(heading) for heading in headings] for row in rows[: MAX_PLAYERS + 1])
    texts = (["" if cell is None else str(cell) for cell in row] for row in cells)
    return [Line(number, row) for number, row in enumerate((headings, *texts))]


def text_blocks(text: str) -> list[TableBlock]:
    """Cut into cells in the first way that shows a table near the top.

    A banner or a legend can mislead the choice of delimiter, so each is tried.
    """
    head = text[:_HEAD]
    marks = ["", *(mark for mark in "\t;|," if mark in head)]
    cuts: list[Callable[[str], list[Line]]] = [partial(text_lines, delimiter=m) for m in marks]
    errors = []
    for cut in (*cuts, ruled_lines, _spaced_lines):
        try:
            found = find_blocks(cut(head), "line")
        except SheetPairError as error:
            errors.append(error)
            continue
        if found:
            return found if head == text else find_blocks(cut(text), "line")
    if len(errors) >= len(marks):
        raise errors[0]
    return []


def _spaced_lines(text: str) -> list[Line]:
    return min((aligned_lines(text), ragged_lines(text)), key=_illegible)


def _illegible(lines: list[Line]) -> float:
    """How many results, and whole rows, this way of cutting leaves unreadable."""
    rows = [
        [row.joined(span) for span in block.headings.results]
        for block in find_blocks(lines, "line")
        for row in block.rows
    ]
    texts = Counter(text for row in rows for text in row)
    notation = Notation(texts)
    bad = (n for text, n in texts.items() if not notation.mark(text) and grid_codes(text) is None)
    return sum(bad) + sum(not any(row) for row in rows) if rows else inf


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
        last = numbered[-1] if numbered else 0
        # Any number of players may share the last place, and leave it blank.
        while numbered and last + 1 < end and _ALIGNED_ROW.match(texts[last + 1]):
            last += 1
        rows = [index for index in range(head + 1, last + 1) if _ALIGNED_ROW.match(texts[index])]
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


def ruled_lines(text: str) -> list[Line]:
    """Where dashes under the headings show each column, as in SheetPair's own text.

    Nothing if a row crosses the columns.
    """
    texts = plain_lines(text)
    lines: list[Line] = []
    starts: list[int] = []
    for number, (line, below) in enumerate(zip(texts, [*texts[1:], ""], strict=True), 1):
        if _RULER.fullmatch(below):
            starts = [dashes.start() for dashes in re.finditer("-+", below)]
        if any(line[start - 1 : start].strip() for start in starts[1:]):
            if re.match(" *[0-9]+ ", line):
                return []
            starts = []
        cells = [line[start:end] for start, end in pairwise([*starts, len(line)])]
        lines.append(Line(number, cells or [line]))
    return lines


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
