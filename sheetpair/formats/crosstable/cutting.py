"""Cutting a file into cells, in whichever way shows its crosstables."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path

from sheetpair.engine.messages import SheetPairError
from sheetpair.formats.crosstable.aligned import aligned_lines
from sheetpair.formats.crosstable.blocks import Block, find_blocks
from sheetpair.formats.crosstable.notation import Notation, grid_codes
from sheetpair.formats.crosstable.ragged import ragged_lines
from sheetpair.formats.imported import require_few_lines
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, Line, decode, text_lines

_HEAD = 100_000


def blocks_in(data: bytes, path: Path) -> list[Block]:
    if path.suffix.lower() in SPREADSHEET_SUFFIXES or data.startswith(b"PK\x03\x04"):
        from sheetpair.formats.spreadsheet import Spreadsheet

        book = Spreadsheet(data, path.name)
        blocks = []
        for name in book.sheet_names:
            unit = f"{name}, row" if len(book.sheet_names) > 1 else "row"
            found = find_blocks(book.lines(name), unit)
            if len(found) == 1 and len(book.sheet_names) > 1:
                found[0].name = found[0].name or name
            blocks += found
        return blocks
    text = decode(data)
    require_few_lines(text)
    return _text_blocks(text)


def _text_blocks(text: str) -> list[Block]:
    """Cut into cells in the first way that shows a table near the top.

    A banner or a legend can mislead the choice of delimiter, so each gets a turn.
    """
    head = text[:_HEAD]
    marks = ["", *(mark for mark in "\t;|," if mark in head)]
    cuts: list[Callable[[str], list[Line]]] = [partial(text_lines, delimiter=m) for m in marks]
    errors = []
    for cut in (*cuts, _spaced_lines):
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
