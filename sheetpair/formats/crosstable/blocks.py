"""Finding the tables in a file, among its banners, rulers and legends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from sheetpair.formats.crosstable.headings import Headings
from sheetpair.formats.crosstable.kinds import crosstable_headings, team_column
from sheetpair.formats.crosstable.notation import Notation
from sheetpair.formats.roster_contents import is_summary
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.columns import SUMMARY
from sheetpair.model.limits import MAX_NAME_LENGTH, MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.text import fold_name
from sheetpair.tables.flat import unguarded

_NUMBER = re.compile(r"[#=T]?([0-9]{1,5})(?:[.=)]|[.,]00?|\.? ?- ?[0-9]+\.?)?")
_SECOND_LINE = re.compile(r"[WB]?|[XFHBUZ]? ?[0-9]{0,2}(?:[.,][05]|½)?", re.IGNORECASE)
_MEETING = re.compile(r"[0-9]+ ?[a-z:].{0,3}|[-+=A-Z]{1,2} ?[0-9]+.{0,4}|[*xX]+")
"""What only a player's row has among its results: an opponent, or a grid's diagonal."""
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f]")
_MOST_COLUMNS = 4 * MAX_ROUNDS
_LONGEST_BANNER = 2000
_NUMBERINGS = ("sno", "no", "rank")
_FIGURES = (*_NUMBERINGS, "rating", "fide_rating", "national_rating", "total")
_PROSE = re.compile(r"[^\W\d]{2}\S* |:")
_FEWEST_PLAYERS = 3
_LATEST_SIDE, _LATEST_START = 3, 7
"""Within how many columns the names stand, down the side and first across the top."""


class TableRow(NamedTuple):
    cells: list[str]
    address: str
    below: list[str]
    """The second line that US Chess and wall charts give each player."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def joined(self, span: range) -> str:
        return " ".join(self.cells[span.start : span.stop]).strip()

    def under(self, column: int) -> str:
        return self.below[column] if column < len(self.below) else ""

    def number(self, column: int | None) -> int:
        found = _NUMBER.fullmatch(self.cell(column))
        return int(found[1]) if found else 0


@dataclass
class TableBlock:
    """One section's table."""

    headings: Headings
    banner: list[str]
    name: str = ""
    rows: list[TableRow] = field(default_factory=list)
    legend: list[str] = field(default_factory=list)
    labels: Sequence[str] = ()
    """The headings as they are written."""

    @property
    def of_teams(self) -> bool:
        return team_column(self.labels) is not None

    def number(self, row: TableRow) -> int:
        fields = self.headings.fields
        columns = [fields[name] for name in _NUMBERINGS if name in fields] or [0]
        return next(filter(None, map(row.number, columns)), 0)

    def add(self, row: TableRow) -> None:
        results = [row.joined(span) for span in self.headings.results]
        worded = any(map(str.isalpha, "".join(self.headings.beside_results(row.cells))))
        meets = any(map(shows_meeting, results))
        if not meets and any(map(SUMMARY.fullmatch, row.cells)):
            return
        if self.number(row) and (worded or any(results)):
            self.rows.append(row)
        elif self._is_second_line(row, results):
            self.rows[-1].below.extend(row.cells)
        elif worded and (meets or self._is_unplaced_player(row, results)):
            # Tables leave a shared place blank, or put a mark such as WD in its stead.
            self.rows.append(row)
        elif text := _sentence(row.cells):
            self.legend.append(text)
        if len(self.rows) > MAX_PLAYERS:
            raise invalid(f"The table is over the limit of {MAX_PLAYERS:,} players. Split it up.")

    def _is_second_line(self, row: TableRow, results: list[str]) -> bool:
        if not self.rows or self.rows[-1].below or not all(map(_SECOND_LINE.fullmatch, results)):
            return False
        name = row.cell(self.headings.fields.get("name"))
        if re.search(r"[0-9]{3}|^unr(at\w*)?\b", name, re.IGNORECASE):
            return len(row.cells) > self.headings.results[0].start
        return any(results) and not name

    def _is_unplaced_player(self, row: TableRow, results: list[str]) -> bool:
        """Whether it has results or a player's figures, and no prose where those belong."""
        fields = self.headings.fields
        figures = [row.cell(fields.get(name)) for name in _FIGURES]
        is_heading = len(results) > 1 and results == [str(n + 1) for n in range(len(results))]
        if is_heading or any(map(is_summary, row.cells)) or any(map(_PROSE.search, figures)):
            return False
        notation = Notation(results)
        if not all(notation.mark(text) for text in results if any(map(str.isalpha, text))):
            return False
        is_named = bool(row.cell(fields.get("name", fields.get("last"))))
        return any(results) or (is_named and any(figure[:1].isdigit() for figure in figures))


def shows_meeting(cell: str) -> bool:
    return bool(_MEETING.fullmatch(cell))


def _sentence(cells: Iterable[str]) -> str:
    text = " ".join(filter(None, cells))
    return text if any(map(str.isalnum, text)) else ""


def find_blocks(lines: Iterable[Line], unit: str) -> list[TableBlock]:
    """`unit` starts each address: `line`, or a sheet's `row`."""
    blocks: list[TableBlock] = []
    banner: list[str] = []
    for line in numbered_grids(_results_beside_opponents(lines)):
        cells = [
            unguarded(_CONTROL.sub("", cell_text(cell))).strip()
            for cell in line.cells[:_MOST_COLUMNS]
        ]
        row = TableRow(cells, f"{unit} {line.number}", [])
        if not (blocks and blocks[-1].number(row)) and (headings := crosstable_headings(cells)):
            blocks.append(
                TableBlock(headings, blocks[-1].legend if blocks else banner, labels=cells)
            )
        elif blocks:
            blocks[-1].add(row)
        elif text := _sentence(cells):
            banner.append(text)
            if len(banner) > _LONGEST_BANNER:
                break
    return [part for block in _pages_joined(blocks) for part in _by_section(block)]


def _pages_joined(blocks: list[TableBlock]) -> list[TableBlock]:
    """A table that does not start from 1 goes on from the page before."""
    joined: list[TableBlock] = []
    for block in filter(lambda block: block.rows, blocks):
        goes_on = joined and block.headings == joined[-1].headings
        if goes_on and all(block.number(row) != 1 for row in block.rows):
            joined[-1].rows += block.rows
            joined[-1].legend = block.legend
        else:
            joined.append(block)
    return joined


def _by_section(block: TableBlock) -> Iterator[TableBlock]:
    column = block.headings.fields.get("section")
    sections: dict[str, list[TableRow]] = {}
    for name, rows in groupby(block.rows, lambda row: row.cell(column)):
        sections.setdefault(name, []).extend(rows)
    for name, members in sections.items():
        yield from _by_group(replace(block, name=name, rows=members))


def _by_group(block: TableBlock) -> Iterator[TableBlock]:
    """Groups that are each numbered from 1, as quads are, play apart."""
    if "Group" not in block.labels or [*map(block.number, block.rows)].count(1) < 2:
        yield block
        return
    column = block.labels.index("Group")
    for group, rows in groupby(block.rows, lambda row: row.cell(column)):
        yield replace(block, name=f"{block.name} Group {group}".strip(), rows=list(rows))


def _results_beside_opponents(lines: Iterable[Line]) -> Iterator[Line]:
    """The NWSRS sheet heads each round `Result` and `Opp.`, which are here made one round's."""
    for line in lines:
        if "Opp." in line.cells:
            cells = list(line.cells)
            starts = [n for n, pair in enumerate(pairwise(cells)) if pair == ("Result", "Opp.")]
            for number, start in enumerate(starts, 1):
                cells[start : start + 2] = f"{number}a", f"{number}b"
            line = Line(line.number, cells)
        yield line


def numbered_grids(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with numbers added to each grid that has names across the top."""
    waiting = list(lines)
    index = 0
    while index < len(waiting):
        grid = _numbered(waiting[index], waiting, index + 1) or [waiting[index]]
        yield from grid
        index += len(grid)


def _numbered(head: Line, lines: Sequence[Line], first: int) -> list[Line]:
    if first + _FEWEST_PLAYERS > len(lines) or len(head.cells) <= _FEWEST_PLAYERS:
        return []
    across = [_name(head, column) for column in range(_LATEST_START)]
    for side in range(_LATEST_SIDE):
        name = _name(lines[first], side)
        if not name or name not in across[side + 1 :]:
            continue
        start = across.index(name, side + 1)
        rows = []
        for column, row in enumerate(lines[first : first + MAX_ROUNDS], start):
            if not _name(row, side) or _name(row, side) != _name(head, column):
                break
            rows.append(row)
        if len(rows) >= _FEWEST_PLAYERS:
            headings = [*head.cells]
            headings[side] = "Name"
            headings[start : start + len(rows)] = map(str, range(1, len(rows) + 1))
            return [
                Line(head.number, ["SNo", *headings]),
                *(Line(row.number, [str(n), *row.cells]) for n, row in enumerate(rows, 1)),
            ]
    return []


def _name(line: Line, column: int) -> str:
    """Blank for a cell that is no name."""
    cell = line.cells[column] if column < len(line.cells) else ""
    text = fold_name(cell[:MAX_NAME_LENGTH]) if isinstance(cell, str) else ""
    return text if text[:1].isalpha() and len(text) > 1 else ""
