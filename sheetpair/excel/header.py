"""Finding an input sheet's row of headings, and which of our columns each heading stands for."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sheetpair.model.cells import Line
from sheetpair.model.columns import GAME_COLUMNS, PLAYER_COLUMNS, ColumnSpec
from sheetpair.model.headings import ALIASES, FIRST_NAME, LAST_NAME, holds_go_ranks, without_note
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS
from sheetpair.model.text import fold_heading

_TOP_LINES = 50


class SheetHeadings(NamedTuple):
    """The headings of one input sheet."""

    required: Sequence[str]
    standard: Sequence[str]
    """Those that the sheet has as SheetPair makes it."""
    known: Sequence[str]


def _layout(specs: Sequence[ColumnSpec], *required: str) -> SheetHeadings:
    return SheetHeadings(
        required, [s.heading for s in specs if s.standard], [s.heading for s in specs]
    )


LAYOUTS = {
    PLAYERS: _layout(PLAYER_COLUMNS, "Name"),
    ROUNDS: _layout(GAME_COLUMNS, "Round", "White", "Result", "Black"),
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
        alias = "Rating" if holds_go_ranks(text, values) else ALIASES.get(fold_heading(text))
        alias = "Name" if alias in (FIRST_NAME, LAST_NAME) else alias
        if found := by_key.get(heading_key(text)) or (alias in known and alias):
            return found
    return ""


def headings_in(line: Line, layout: SheetHeadings) -> set[str]:
    texts = (cell for cell in line.cells if cell and isinstance(cell, str))
    return {meaning(text, layout.known) for text in texts} - {""}


def likeliest_header(lines: Sequence[Line], layout: SheetHeadings) -> Line:
    """The first line that has the required headings as we spell them, or else the one near the top
    that names most columns. It may lack some."""
    wanted = {fold_heading(heading) for heading in layout.required}
    for line in lines:
        if wanted <= {fold_heading(cell) for cell in line.cells if isinstance(cell, str)}:
            return line
    return max(
        lines[:_TOP_LINES], key=lambda line: len(headings_in(line, layout)), default=Line(1, [])
    )
