"""A list of players, from CSV, TSV, pasted text or a spreadsheet."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetpair.formats.roster_columns import (
    UNHEADED,
    Columns,
    find_header,
    headed_columns,
    in_columns,
    is_heading,
    with_whole_names,
)
from sheetpair.formats.tabular import Listing, file_listings, text_listing
from sheetpair.model.cells import Cell, Line, cell_text
from sheetpair.model.columns import PLAYER_COLUMNS, SUMMARY, complaint
from sheetpair.model.headings import FIRST_NAME, LAST_NAME
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import Level, Message, SheetPairError, invalid, note, warning
from sheetpair.model.records import PLAYERS, Player
from sheetpair.model.text import fold_heading, join_words
from sheetpair.tables.flat import unguarded

_SPECS = {spec.attribute: spec for spec in PLAYER_COLUMNS}
_RULED_LINE = re.compile(r"```\w*|[-=_*:+ ]{3,}")
_SPLIT_THOUSANDS = re.compile(r"[12],\d{3}")


class Roster(NamedTuple):
    players: list[Player]
    messages: list[Message]


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    """Of a spreadsheet, the first sheet that has headings, or else the first with any rows."""
    chosen = Listing([])
    for listing in file_listings(path, is_heading, encoding):
        is_headed = find_header(listing.lines) is not None
        chosen = listing if is_headed or not chosen.lines else chosen
        if is_headed:
            break
    roster = roster_of(chosen.lines, f"{path.name}, ", commas=chosen.delimiter == ",")
    if fold_heading(chosen.sheet) not in ("", fold_heading(PLAYERS)):
        roster.messages.append(note(f"Of the sheets in {path.name}, only {chosen.sheet} was read."))
    return roster


def read_pasted(text: str) -> Roster:
    listing = text_listing(text, is_heading)
    return roster_of(listing.lines, commas=listing.delimiter == ",")


def roster_of(lines: Sequence[Line], source: str = "", *, commas: bool = False) -> Roster:
    """`commas` says that the lines were cut at commas, which may have been part of a value."""
    rows, columns, messages = _table(lines, source, commas=commas)
    readers = {
        attribute: spec.reader(_column(rows, columns.index_of(attribute)))
        for attribute, spec in _SPECS.items()
    }
    players = []
    for row in rows:
        player, remarks = _player(row.cells, columns, readers, commas=commas)
        players += [player] if player else []
        messages += [remark._replace(address=f"{source}line {row.number}") for remark in remarks]
    if problems := [message for message in messages if message.is_problem]:
        raise SheetPairError(*problems)
    if not players:
        raise invalid("No players are listed. Give a name on each line.", address=source[:-2])
    return Roster(players, messages)


def _table(
    lines: Sequence[Line], source: str, *, commas: bool
) -> tuple[list[Line], Columns, list[Message]]:
    header = find_header(lines)
    rows = [
        Line(number, [unguarded(cell) if isinstance(cell, str) else cell for cell in cells])
        for number, cells in lines
        if not header or (number > header.number and cells != header.cells)
        if not _RULED_LINE.fullmatch("".join(map(cell_text, cells)))
    ]
    if len(rows) > MAX_PLAYERS + 100:
        raise invalid(f"The list has more than {MAX_PLAYERS:,} players. Split it up.")
    if not header:
        rows, told = in_columns(rows, source, commas=commas)
        return rows, UNHEADED, told
    columns = headed_columns(header, rows, source)
    if commas and (whole := with_whole_names(rows, columns)) != rows:
        rows, columns = whole, headed_columns(header, whole, source)
    left_out = note(f"Left out, as numbering or results: {join_words(columns.left_out)}.")
    return rows, columns, [left_out] if columns.left_out else []


def _column(rows: Sequence[Line], at: int | None) -> Iterator[Cell]:
    return (cells[at] for _, cells in rows if at is not None and at < len(cells))


def _player(
    cells: Sequence[Cell],
    columns: Columns,
    readers: Mapping[str, Callable[[Cell], Any]],
    *,
    commas: bool,
) -> tuple[Player | None, list[Message]]:
    found = {attribute: cells[i] for i, attribute in columns.attributes.items() if i < len(cells)}
    first, last = (cell_text(found.pop(part, "")) for part in (FIRST_NAME, LAST_NAME))
    if first or last:
        found["name"] = _full_name(first, last, cell_text(found.get("name")))
    name = cell_text(found.get("name"))
    if not name or SUMMARY.fullmatch(name):
        skipped = warning("This line names no player and was left out.")
        return None, [skipped] if any(map(cell_text, found.values())) else []
    values: dict[str, Any] = {}
    problems = _stray_commas(cells, columns, commas=commas)
    for attribute, cell in found.items():
        try:
            values[attribute] = readers[attribute](cell)
        except ValueError as error:
            problems.append(f"{_SPECS[attribute].heading}: {complaint(cell, error)}")
    if problems:
        return None, [Message(Level.INVALID, text) for text in problems]
    own = ((heading, cell_text(cells[i])) for i, heading in columns.own.items() if i < len(cells))
    return Player(0, own=tuple((heading, text) for heading, text in own if text), **values), []


def _full_name(first: str, last: str, name: str) -> str:
    """Beside a first or a last name, a column headed Name holds the other one or the whole."""
    if set(f"{first} {last}".split()) <= set(name.replace(",", " ").split()):
        return name
    return f"{first} {last or name}" if first else f"{name} {last}"


def _stray_commas(cells: Sequence[Cell], columns: Columns, *, commas: bool) -> list[str]:
    at = columns.index_of("rating")
    pair = "" if at is None else ",".join(map(cell_text, cells[at : at + 2]))
    if commas and _SPLIT_THOUSANDS.fullmatch(pair):
        return [f"The comma cuts the rating {pair} in two. Type it without."]
    if any(map(cell_text, cells[columns.width :])):
        return ["This line has more values than there are columns. Quote any value with a comma."]
    return []
