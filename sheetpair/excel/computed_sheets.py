"""The computed sheets: which tables make each, and the formula by which it notices new results."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from operator import mul

from sheetpair.excel.input_sheet import InputSheet
from sheetpair.model.cells import Cell, cell_text, column_letters
from sheetpair.model.event import Event
from sheetpair.model.messages import Message, warning
from sheetpair.tables.catalogue import build
from sheetpair.tables.table import Table
from sheetpair.tables.view import View
from sheetpair.xlsx.page import LARGE

PAGES = {
    "Pairings": ("pairings", "play-now"),
    "Standings": ("team-standings", "standings"),
    "Crosstable": ("crosstable",),
    # On a sheet of its own, or its width would shrink the printed crosstable.
    "Grid": ("grid",),
    "Ratings": ("ratings",),
    "Teams": ("teams", "matches", "boards"),
    "Prizes": ("prizes",),
    "Norms": ("norms", "norm-tests"),
    "Bracket": ("bracket", "still-in", "schedule"),
}
ALWAYS_THERE = ("Pairings", "Standings", "Crosstable", "Grid", "Ratings")
"""The others are added when they have something to show."""
FOR_THE_ARBITER = ("Norms",)
"""Working papers: they keep the director's notes, and no public copy has them."""
TYPES = {"Pairings": LARGE}


def page_tables(event: Event, view: View) -> dict[str, Sequence[Table]]:
    """Each sheet's tables as they are posted."""
    return {sheet: posted(sheet, sheet_tables(sheet, event, view)) for sheet in PAGES}


def sheet_tables(sheet: str, event: Event, view: View) -> list[Table]:
    """A section at a time."""
    order = {section.name: index for index, section in enumerate(event.sections)}
    tables = (table for name in PAGES[sheet] for table in build(name, event, view))
    return sorted(tables, key=lambda table: order.get(table.section, 0))


def posted(sheet: str, tables: Sequence[Table]) -> Sequence[Table]:
    return tables if sheet in FOR_THE_ARBITER else [table.posted() for table in tables]


def alerts_of(sheets: Mapping[str, Sequence[Table]]) -> list[Message]:
    """What the posting leaves out and the director must hear. Pair round tells its own."""
    alerts = {
        f"{table.section}: {alert}" if table.section else alert: None
        for sheet, tables in sheets.items()
        for table in (tables if sheet != "Pairings" else ())
        for alert in table.alerts
    }
    return [warning(text) for text in alerts]


STALE = "Results have been typed since this sheet was filled. Click {button}."
_FIRST_CHARACTERS = " 10½WB"
_SPARE_ROWS = 500


def freshness_formula(rounds: InputSheet) -> str:
    """Sums a code of each result, weighted by player and round, so sorting changes nothing.

    The formula has a `{button}` to fill in.
    """
    whites, numbers, results = map(rounds.as_written, ("White ID", "Round", "Result"))
    weights = (map(_number, whites.values()), map(_number, map(numbers.get, whites)))
    codes = map(_code, map(results.get, whites, repeat("")))
    expected = sum(map(mul, map(mul, *weights), codes))
    last = max(whites, default=rounds.header_row) + _SPARE_ROWS
    sheet = "'" + rounds.name.replace("'", "''") + "'"

    def cells(heading: str) -> str:
        # From the heading down, so that deleting the first rows cannot break the reference.
        letters = column_letters(rounds.ensure_column(heading))
        return f"{sheet}!${letters}${rounds.header_row}:${letters}${last}"

    result = cells("Result")
    first = f'LEFT({result}&" ",1)'
    code = (
        f'FIND({first},"{_FIRST_CHARACTERS}"&{first})'
        f'+9*LEN(SUBSTITUTE(SUBSTITUTE({result},"1","111"),"0","00"))'
    )
    total = f"SUMPRODUCT({cells('White ID')},{cells('Round')},{code})"
    return f'IF(IFERROR({total},-1)={expected},"","{STALE}")'


@cache
def _number(cell: Cell) -> int:
    return int(cell) if isinstance(cell, int | float) else 0


@cache
def _code(cell: Cell) -> int:
    text = cell if isinstance(cell, str) else cell_text(cell)
    first = (text + " ")[0]
    stretched = text.replace("1", "111").replace("0", "00")
    return (_FIRST_CHARACTERS + first).index(first) + 1 + 9 * len(stretched)
