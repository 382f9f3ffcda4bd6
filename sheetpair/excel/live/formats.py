"""Cell styles in a live workbook: one set of calls for each style, not for each cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sheetpair.excel.page import Page
from sheetpair.excel.style import Style
from sheetpair.formats.spreadsheet import column_letters

Block = tuple[int, int, int, int]
"""Top row, left column, bottom row, right column."""
_LONGEST_ADDRESS = 240
_PLAIN = Style()


def format_page(sheet: Any, page: Page) -> None:  # noqa: ANN401 - an xlwings Sheet
    blocks: dict[Style, list[Block]] = defaultdict(list)
    columns: dict[int, list[Style | None]] = defaultdict(lambda: [None] * len(page.rows))
    for index, row in enumerate(page.rows):
        for column, look in enumerate(row.styles):
            columns[column][index] = look
    for column, looks in columns.items():
        top = 1
        for style, run in groupby(looks):
            height = len(list(run))
            if style:
                blocks[style].append((top, column, top + height - 1, column))
            top += height
    for look, places in blocks.items():
        apply_style(sheet, _joined(places), look)
    for column, width in enumerate(page.widths, 1):
        sheet.range((1, column)).column_width = width


def apply_style(sheet: Any, blocks: Sequence[Block], look: Style) -> None:  # noqa: ANN401
    for address in _addresses(blocks):
        cells = sheet.range(address)
        cells.font.color = f"#{look.colour}"
        if look.bold:
            cells.font.bold = True
        if look.size != _PLAIN.size:
            cells.font.size = look.size
        if look.fill:
            cells.color = f"#{look.fill}"
        if look.align:
            cells.horizontal_alignment = look.align
        if look.wrapped:
            cells.wrap_text = True
        if look.number_format:
            cells.number_format = look.number_format
        lines = {
            "edge_bottom": look.line_below,
            "inside_horizontal": look.line_below,
            "edge_right": look.line_right,
        }
        for side, colour in lines.items():
            if colour:
                cells.borders[side].color = f"#{colour}"


def _joined(blocks: Sequence[Block]) -> list[Block]:
    """Neighbouring columns over the same rows become one block."""
    joined: list[Block] = []
    for top, left, bottom, right in sorted(blocks, key=lambda b: (b[0], b[2], b[1])):
        if joined and (joined[-1][0], joined[-1][2], joined[-1][3]) == (top, bottom, left - 1):
            left = joined.pop()[1]
        joined.append((top, left, bottom, right))
    return joined


def _addresses(blocks: Sequence[Block]) -> Iterator[str]:
    address = ""
    for top, left, bottom, right in blocks:
        area = f"{column_letters(left)}{top}:{column_letters(right)}{bottom}"
        if len(address) + len(area) > _LONGEST_ADDRESS:
            yield address
            address = ""
        address = f"{address},{area}" if address else area
    yield address
