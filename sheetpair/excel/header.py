"""Finding an input sheet's row of headings, and which of our columns each heading stands for."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sheetpair.model.cells import Line
from sheetpair.model.columns import GAME_COLUMNS, PLAYER_COLUMNS, ColumnSpec
from sheetpair.model.heading_words import without_note
from sheetpair.model.headings import (
    FIRST_NAME,
    LAST_NAME,
    SURNAME_FIRST,
    Precedence,
    holds_go_ranks,
    meaning_of,
)
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS
from sheetpair.model.text import fold_heading

_TOP_LINES = 50
_ON_A_SHEET = dict.fromkeys((FIRST_NAME, LAST_NAME, SURNAME_FIRST), "Name")


class SheetHeadings(NamedTuple):
    """The headings of one input sheet."""

    required: Sequence[str]
    standard: Sequence[str]
    """Those that the sheet has as SheetPair makes it."""
    known: Sequence[str]


def _of_columns(specs: Sequence[ColumnSpec], *required: str) -> SheetHeadings:
    return SheetHeadings(
        required, [s.heading for s in specs if s.standard], [s.heading for s in specs]
    )


SHEET_HEADINGS = {
    PLAYERS: _of_columns(PLAYER_COLUMNS, "Name"),
    ROUNDS: _of_columns(GAME_COLUMNS, "Round", "White", "Result", "Black"),
    SETTINGS: SheetHeadings(*[("Setting", "Value")] * 3),
} | {name: SheetHeadings(s.key[:1], [*s.columns], [*s.columns]) for name, s in LIST_SHEETS.items()}


@lru_cache(maxsize=1024)
def heading_key(heading: str) -> str:
    """Sections such as `U12` and `U1.2`, or columns headed by a symbol, stay apart."""
    plain = re.sub(r"[-\s_]|[*:.]+$", "", heading).isalnum()
    return fold_heading(heading) if plain else heading.casefold()


def meaning(heading: str, known: Collection[str], values: Iterable[str] = ()) -> str:
    """The known heading for which this one stands, or blank."""
    by_key = {heading_key(ours): ours for ours in known}
    for text in (heading, without_note(heading)):
        if found := by_key.get(heading_key(text)):
            return found
    ours, precedence, is_certain = meaning_of(heading)
    ours = "Rating" if holds_go_ranks(heading, values) else _ON_A_SHEET.get(ours, ours)
    # Nobody previews a sheet, so a heading must leave no doubt.
    return ours if ours in known and is_certain and precedence < Precedence.MAKESHIFT else ""


def name_parts(titles: Mapping[int, str], has_name: bool) -> dict[int, str]:
    """Our heading for each column of Players that holds a part of the name."""
    meanings = {column: meaning_of(title) for column, title in reversed([*titles.items()])}
    columns = {found.ours: column for column, found in meanings.items() if found.is_certain}
    first, last = columns.get(FIRST_NAME), columns.get(LAST_NAME)
    if has_name or columns.keys() & {"Name", SURNAME_FIRST}:
        parts = {first: FIRST_NAME, last: "Surname"}
    else:
        parts = {last: "Name"} if first is None else {first: "Name", last: "Surname"}
    return {column: ours for column, ours in parts.items() if column is not None}


def headings_in(line: Line, expected: SheetHeadings) -> set[str]:
    texts = (cell for cell in line.cells if cell and isinstance(cell, str))
    return {meaning(text, expected.known) for text in texts} - {""}


def likeliest_header(lines: Sequence[Line], expected: SheetHeadings) -> Line:
    """The first line that has the required headings as we spell them, or else the one near the top
    that names most columns. It may lack some."""
    wanted = {fold_heading(heading) for heading in expected.required}
    for line in lines:
        if wanted <= {fold_heading(cell) for cell in line.cells if isinstance(cell, str)}:
            return line
    return max(
        lines[:_TOP_LINES], key=lambda line: len(headings_in(line, expected)), default=Line(1, [])
    )
