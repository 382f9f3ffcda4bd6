"""Reading the crosstables of a saved web page, or else its list of players."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from sheetpair.formats.crosstable.blocks import TableBlock, find_blocks, numbered_grids
from sheetpair.formats.crosstable.cutting import text_blocks
from sheetpair.formats.crosstable.kinds import crosstable_headings, list_headings
from sheetpair.formats.crosstable.read import read_blocks
from sheetpair.formats.crosstable.start_list import read_start_lists
from sheetpair.formats.imported import Imported, not_an_event
from sheetpair.formats.source import Source
from sheetpair.formats.web.cells import START, table_lines
from sheetpair.formats.web.page import (
    Node,
    Preformatted,
    WebPage,
    WebTable,
    attribute,
    classes_of,
    read_page,
)
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.messages import Message, warning

_HEADING_ROWS = 4
"""How far down a table its headings may stand."""
SITE = re.compile(r"Chess-Results Server Chess-results\.com - ", re.IGNORECASE)
_OWN_TITLE = re.compile(r"[^·]* · ")
"""SheetPair puts the page's name before the event's."""

_Rows = list[tuple[Line, dict[str, str]]]


def read_web_page(source: Source) -> Imported:
    page = read_page(source.text)
    imported = _event_on(page, source)
    cut = cut_short(page, len(imported.event.players))
    return imported._replace(messages=[*cut, *imported.messages])


def cut_short(page: WebPage, players: int) -> list[Message]:
    """A warning if the page shows only the top of its list."""
    text = (
        f"The page has only the first {players} players. At chess-results.com, click Show "
        "complete list, and save it again."
    )
    return [warning(text)] if any(map(_shows_the_rest, page.links)) else []


def _shows_the_rest(link: Node) -> bool:
    return "fett" in classes_of(link) and "zeilen=99999" in attribute(link, "href")


def _event_on(page: WebPage, source: Source) -> Imported:
    title = _OWN_TITLE.sub("", SITE.sub("", page.title), 1)
    parts = [table_lines(part) if isinstance(part, WebTable) else part for part in page.parts]
    lines = list(_lines(parts, lambda cells: bool(crosstable_headings(cells))))
    blocks = find_blocks(lines, "line") + _preformatted(page)
    if imported := read_blocks(blocks, source, title):
        return imported
    lines = list(_lines(parts, lambda cells: bool(list_headings(cells))))
    if imported := read_start_lists(lines, source, title):
        return imported
    raise not_an_event(
        f"{source.name} holds no crosstable or starting list. Save the page of the crosstable."
    )


def _preformatted(page: WebPage) -> list[TableBlock]:
    texts = (part.text for part in page.parts if isinstance(part, Preformatted))
    return text_blocks("\n".join(texts))


def _lines(
    parts: Sequence[Line | _Rows | Preformatted], is_heading: Callable[[list[str]], bool]
) -> Iterator[Line]:
    """The wanted tables keep their cells. Another's rows are sentences, like `Date 2026/08/27`."""
    for part in parts:
        if isinstance(part, Line):
            yield part
        elif isinstance(part, list):
            lines = list(numbered_grids(line for line, _ in part))
            top = (list(map(cell_text, line.cells)) for line in lines[:_HEADING_ROWS])
            above = len(list(takewhile(lambda cells: not is_heading(cells), top)))
            if above == min(len(lines), _HEADING_ROWS):
                above = len(lines)
            for line in lines[:above]:
                yield Line(line.number, [" ".join(filter(None, map(cell_text, line.cells)))])
            yield from with_details(lines[above:], [details for _, details in part[above + 1 :]])


def with_details(lines: Sequence[Line], details: Sequence[dict[str, str]]) -> Iterator[Line]:
    """They go in columns at the end, so that the table's own come first."""
    if not lines:
        return
    head, *rows = lines
    added = list(dict.fromkeys(heading for found in details for heading in found))
    if not all(START in found for found in details):
        added = [heading for heading in added if heading != START]
    width = max(len(line.cells) for line in lines)
    headings = list(head.cells)
    if START in added and headings[0] == "#":
        numbers = [cell_text(row.cells[0]) for row in rows if row.cells]
        # Vega heads both the starting rank and the place so.
        headings[0] = "#" if numbers == [found[START] for found in details] else "Pos"
    yield Line(head.number, [*headings, *[""] * (width - len(headings)), *added])
    for row, found in zip(rows, details, strict=True):
        more = [found.get(heading, "") for heading in added]
        yield Line(row.number, [*row.cells, *[""] * (width - len(row.cells)), *more])
