"""Cell styles for a live workbook, as the text that the add-in's Format service reads.

A style is a line: its fields between bars, the last being the ranges that have it. One call then
formats a whole sheet.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sheetpair.model.cells import column_letters
from sheetpair.xlsx.edits import Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.style import Style

Block = tuple[int, int, int, int]
"""Top row, bottom row, left column, right column."""
_ALIGNMENTS = {"": 1, "left": -4131, "center": -4108, "right": -4152}


def page_formats(page: Page) -> str:
    blocks: dict[Style, list[Block]] = defaultdict(list)
    top = 1
    for looks, run in groupby(row.styles for row in page.rows):
        height = len(list(run))
        left = 0
        for look, neighbours in groupby(looks):
            width = len(list(neighbours))
            blocks[look].append((top, top + height - 1, left, left + width - 1))
            left += width
        top += height
    return _text(blocks)


def cell_formats(styles: Mapping[Position, Style]) -> str:
    blocks: dict[Style, list[Block]] = defaultdict(list)
    for (row, column), look in styles.items():
        blocks[look].append((row, row, column, column))
    return _text(blocks)


def numbers(values: Iterable[int]) -> str:
    return " ".join(map(str, values))


def _text(blocks: Mapping[Style, Sequence[Block]]) -> str:
    return "\n".join(_line(look, places) for look, places in blocks.items())


def _line(look: Style, blocks: Sequence[Block]) -> str:
    colours = (look.colour, look.fill, look.line_below, look.line_right)
    fields = [
        look.size,
        int(look.bold),
        *(int.from_bytes(bytes.fromhex(rgb), "little") if rgb else "" for rgb in colours),
        _ALIGNMENTS[look.align],
        int(look.wrapped),
        look.number_format,
        " ".join(
            f"{column_letters(left)}{top}:{column_letters(right)}{bottom}"
            for top, bottom, left, right in blocks
        ),
    ]
    return "|".join(map(str, fields))
