"""A saved web page's lists of players, read as the same tables would be in a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence

from sheetpair.formats.crosstable.banner import section_name
from sheetpair.formats.roster import Roster, roster_of
from sheetpair.formats.roster_columns import NAME_PARTS, find_header
from sheetpair.formats.source import Source
from sheetpair.formats.web.cells import START, table_lines
from sheetpair.formats.web.page import WebPage, WebTable, read_page
from sheetpair.formats.web.read import SITE, cut_short, with_details
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.headings import meaning_of
from sheetpair.model.messages import invalid


def roster_on_page(source: Source, chosen: Mapping[str, str] = {}) -> Roster:
    """Of the tables that have a column of names, or else of the longest."""
    page = read_page(source.text)
    tables = [*_tables(page, chosen)]
    if not tables:
        raise invalid(f"{source.name} holds no table of players. Save the page that lists them.")
    lists = [table for table in tables if "Name" in _meanings(table[1][0])]
    lists = lists or [max(tables, key=lambda table: len(table[1]))]
    # The site's name tells that surnames come first.
    lines = [Line(0, [page.title])] if SITE.search(page.title) else []
    for banner, table in lists:
        is_section = len(lists) > 1 and "Section" not in _meanings(table[0])
        lines += _with_section(table, section_name(banner)) if is_section else table
    numbered = [Line(number, line.cells) for number, line in enumerate(lines, 1)]
    roster = roster_of(numbered, f"{source.name}, ", chosen)
    return roster._replace(messages=[*cut_short(page, len(roster.players)), *roster.messages])


def _tables(page: WebPage, chosen: Mapping[str, str]) -> Iterator[tuple[list[str], list[Line]]]:
    """Each from its headings down, with the sentences that lead up to it."""
    banner: list[str] = []
    for part in page.parts:
        if isinstance(part, Line):
            banner += map(cell_text, part.cells)
        elif isinstance(part, WebTable):
            rows = [row for row in table_lines(part) if any(row[0].cells)]
            lines = [line for line, _ in rows]
            header = find_header(lines, chosen)
            top = lines.index(header) if header else 0
            if len(lines) - top > 1:
                known = {START, *_meanings(lines[top])}
                details = [
                    {
                        heading: text
                        for heading, text in found.items()
                        if _ours(heading) not in known
                    }
                    for _, found in rows[top + 1 :]
                ]
                yield banner, [*with_details(lines[top:], details)]
                banner = []


def _ours(heading: str) -> str:
    ours = meaning_of(heading).ours
    return heading if heading == START else "Name" if ours in NAME_PARTS else ours


def _meanings(line: Line) -> set[str]:
    return {_ours(cell_text(cell)) for cell in line.cells}


def _with_section(table: Sequence[Line], name: str) -> list[Line]:
    return [
        Line(line.number, [*line.cells, name if at else "Section"]) for at, line in enumerate(table)
    ]
