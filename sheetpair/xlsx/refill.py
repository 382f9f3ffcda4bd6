"""Replacing all the cells of a computed sheet. Its drawings and print set-up stay,
except that it is turned sideways when it has grown too wide."""

import re
import zlib
from collections.abc import Iterator

from sheetpair.model.cells import column_letters
from sheetpair.xlsx.page import Page, row_heights
from sheetpair.xlsx.style import COMPUTED, FOOTER
from sheetpair.xlsx.stylesheet import Styles
from sheetpair.xlsx.widths import MARGIN
from sheetpair.xlsx.xml import (
    cell_tails,
    child,
    element,
    escaped,
    joined_sheet,
    sheet_frame,
    with_attribute,
    with_elements,
)

_STAMP = re.compile(rb"<!--filled (\d+)-->")
_STAMP_ROOM = 60
"""The stamp lies within this many bytes of the end."""
_FIRST_SET_UP = {
    "sheetPr": f'<sheetPr><tabColor rgb="FF{COMPUTED}"/><pageSetUpPr fitToPage="1"/></sheetPr>',
    "pageMargins": (
        '<pageMargins left="0.5" right="0.5" top="0.6" bottom="0.6" header="0.3" footer="0.3"/>'
    ),
    "pageSetup": '<pageSetup fitToHeight="0" orientation="portrait"/>',
    "headerFooter": f"<headerFooter><oddFooter>{escaped(FOOTER)}</oddFooter></headerFooter>",
}


def refilled(old_sheet: bytes, page: Page, styles: Styles) -> bytes:
    frame = sheet_frame(old_sheet)
    width = max(len(page.widths), 1)
    columns = "".join(
        f'<col min="{at}" max="{at}" width="{characters + MARGIN}" customWidth="1"/>'
        for at, characters in enumerate(page.widths, 1)
    )
    breaks = "".join(f'<brk id="{row}" max="16383" man="1"/>' for row in page.page_breaks)
    count = len(page.page_breaks)
    children = {
        "dimension": f'<dimension ref="A1:{column_letters(width - 1)}{len(page.rows)}"/>',
        "sheetViews": _views(frame, page.frozen_rows),
        "cols": columns and f"<cols>{columns}</cols>",
        "mergeCells": "",
        "autoFilter": "",
        "rowBreaks": breaks
        and f'<rowBreaks count="{count}" manualBreakCount="{count}">{breaks}</rowBreaks>',
    }
    if not element(frame, "sheetPr"):
        children |= _FIRST_SET_UP
    if page.landscape:
        set_up = children.get("pageSetup") or child(frame, "pageSetup") or "<pageSetup/>"
        children["pageSetup"] = with_attribute(set_up, "orientation", "landscape")
    frame = with_elements(_STAMP.sub(b"", frame.encode()).decode(), children)
    rows = list(_rows(page, styles))
    end = 0
    for old, new, count in sorted(page.kept):
        start = old_sheet.index(b'<row r="%d"' % old, end)
        last = old_sheet.index(b'<row r="%d"' % (old + count - 1), start)
        end = old_sheet.index(b"</row>", last) + len(b"</row>")
        rows[new - 1] = _moved(old_sheet[start:end], old, new)
    return joined_sheet(frame, *rows)


def _moved(rows: bytes, old: int, new: int) -> bytes:
    """Some rows that we wrote ourselves. In those, no text holds a bare `<` or `"`."""
    if old == new:
        return rows
    return b"".join(
        b'<row r="%d"' % (new + offset)
        + row.partition(b'"')[2].replace(b'%d" s="' % (old + offset), b'%d" s="' % (new + offset))
        for offset, row in enumerate(rows.split(b'<row r="')[1:])
    )


def stamped(sheet: bytes) -> bytes:
    """Add a checksum as a comment. Any program that saves the workbook drops it."""
    end = sheet.rindex(b"</worksheet>")
    head = memoryview(sheet)[:end]
    return b"".join((head, b"<!--filled %d-->" % zlib.crc32(head), sheet[end:]))


def unstamped(sheet: bytes) -> bytes:
    stamp = _STAMP.search(sheet, max(len(sheet) - _STAMP_ROOM, 0))
    return sheet[: stamp.start()] + sheet[stamp.end() :] if stamp else sheet


def is_stamped(sheet: bytes) -> bool:
    stamp = _STAMP.search(sheet, max(len(sheet) - _STAMP_ROOM, 0))
    return stamp is not None and int(stamp[1]) == zlib.crc32(memoryview(sheet)[: stamp.start()])


def _rows(page: Page, styles: Styles) -> Iterator[bytes]:
    """Each row's XML, which is empty for a row that is kept."""
    tails = cell_tails(page.distinct_values())
    patterns: dict[int, str] = {}
    kept = {number for _, top, count in page.kept for number in range(top, top + count)}
    for number, (row, height) in enumerate(zip(page.rows, row_heights(page), strict=True), 1):
        values, looks, _ = row
        if not (values or height):
            yield b"" if number in kept else b'<row r="%d"></row>' % number
            continue
        pattern = patterns.get(id(looks))
        if pattern is None:
            pattern = patterns[id(looks)] = "".join(
                f'<c r="{column_letters(column)}\0" s="{styles.index(look)}"%s'
                for column, look in enumerate(looks)
            )
        cells = pattern % tuple(map(tails.__getitem__, values))
        if number == 2 and page.freshness:
            cells = pattern % f' t="str"><f>{escaped(page.freshness)}</f><v></v></c>'
        sized = f' ht="{height}" customHeight="1"' if height else ""
        yield f'<row r="\0"{sized}>{cells}</row>'.replace("\0", str(number)).encode()


def _views(frame: str, frozen: int) -> str:
    kept = re.findall(r'\s(?:tabSelected|zoomScale)="\w+"', element(frame, "sheetView"))
    return (
        f'<sheetViews><sheetView showGridLines="0"{"".join(kept)} workbookViewId="0">'
        f'<pane ySplit="{frozen}" topLeftCell="A{frozen + 1}" activePane="bottomLeft" '
        'state="frozen"/></sheetView></sheetViews>'
    )
