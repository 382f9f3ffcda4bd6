"""A list of players, from CSV, TSV, pasted text or a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.code_pages import Decoding
from sheetpair.formats.rating_lists.official import entrants_in, official_layout
from sheetpair.formats.roster_columns import (
    NAME_PARTS,
    OWN,
    ColumnsError,
    RosterColumn,
    account_of,
    find_header,
    headed_columns,
    is_heading,
    values_under,
)
from sheetpair.formats.roster_layout import (
    as_one_table,
    filled_down,
    one_a_line,
    unstacked,
    with_tabs,
    without_pairs,
    without_subheadings,
)
from sheetpair.formats.roster_rows import RowReader
from sheetpair.formats.roster_unheaded import (
    columns_by_values,
    in_columns,
    require_the_order,
    unheaded_columns,
    unknown_header,
    with_whole_names,
    without_email,
)
from sheetpair.formats.tabular import (
    HEADING_LINES,
    Listing,
    doubt_about,
    file_listings,
    is_text,
    read_bytes,
    text_and_encodings,
    text_listing,
)
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.headings import LINE_NUMBER, SURNAME_FIRST, is_the_players, meaning_of
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import Message, SheetPairError, invalid, note, warning
from sheetpair.model.names import join_names, name_key, name_of
from sheetpair.model.records import PLAYERS, Player
from sheetpair.model.text import fold_heading

_RULED_LINE = re.compile(r"```\w*|[-=_*:+ ]{3,}")
_CHESS_RESULTS = re.compile(r"(?i:chess-results)|^(FideID|RtgI|RtgN|EloI|EloN|Club/City)$")
_OF_THINGS = re.compile(
    r"(?i)\b(sku|stock|population|capital|cuisine|genre|isbn|calories|eco|moves|venue)\b"
)
_OF_THINGS_OR_ENTRIES = re.compile(r"(?i)\b(price|qty|quantity|modified|version|size)\b")
_OF_PLAYERS = {"FIDE rating", "Section", "Team", "Grade", "National ID", "FIDE ID", "NWSRS ID"}
_OUT_OF_TEN = re.compile(r"(\d|10)([.,]\d+)?")
_TOP_CHARACTERS = 20_000
_MOST_ODD_NAMES = 0.4
_MOST_WARNINGS = 30


class Roster(NamedTuple):
    players: list[Player]
    messages: list[Message]
    columns: Sequence[RosterColumn] = ()
    encodings: Sequence[Decoding] = ()
    """Several, if the file can be read in several ways."""


def read_roster(path: Path, encoding: str | None = None, chosen: Mapping[str, str] = {}) -> Roster:
    """Of a spreadsheet, the first sheet with a column of names, or else the first with any rows."""
    if is_text(path, data := read_bytes(path)):
        return read_text(data, f"{path.name}, ", encoding, chosen)
    first = Listing([])
    for listing in file_listings(path):
        header = find_header(listing.lines, chosen)
        if header and any(meaning_of(cell_text(cell)).ours in NAME_PARTS for cell in header.cells):
            break
        first = first if first.lines else listing
    else:
        listing = first
    roster = roster_of(listing.lines, f"{path.name}, ", chosen)
    if fold_heading(listing.sheet) not in ("", fold_heading(PLAYERS)):
        roster.messages.append(
            note(f"Of the sheets in {path.name}, only {listing.sheet} was read.")
        )
    return roster


def read_text(
    data: bytes, source: str = "", encoding: str | None = None, chosen: Mapping[str, str] = {}
) -> Roster:
    text, possible = text_and_encodings(data, encoding)
    roster = read_pasted(text, chosen, source)
    return roster._replace(messages=[*roster.messages, *doubt_about(possible)], encodings=possible)


def read_pasted(text: str, chosen: Mapping[str, str] = {}, source: str = "") -> Roster:
    layout = None if chosen else official_layout(text[:_TOP_CHARACTERS])
    if layout and (players := entrants_in(text, layout)):
        return Roster(players, [note(f"Read as lines of the {layout.issuer} rating list.")])
    listing = text_listing(with_tabs(text), is_heading)
    return roster_of(listing.lines, source, chosen, commas=listing.delimiter == ",")


def roster_of(
    lines: Sequence[Line], source: str = "", chosen: Mapping[str, str] = {}, *, commas: bool = False
) -> Roster:
    """`chosen` says what some columns hold, by their headings or letters. `commas` says that the
    lines were cut at commas, which may have been part of a value."""
    filled = [line for line in lines if not _RULED_LINE.fullmatch(_joined(line))]
    if len(filled) > MAX_PLAYERS + 100:
        raise invalid(f"The list has more than {MAX_PLAYERS:,} players. Split it up.")
    filled, under, between = without_subheadings(one_a_line(filled))
    rows, columns, messages = _table(filled, source, chosen, commas=commas)
    reader = RowReader(columns, rows, commas=commas)
    if not any("name" in ours.lower() for ours in chosen.values()):
        _require_people([reader.name(row)[0] for row in rows], rows, columns, source)
    players, remarks = [], list[Message]()
    by_reserve: dict[str, list[Player]] = defaultdict(list)
    for row in rows:
        player, told = reader.player(row, under.get(row.number, {}))
        if player and not (player.rating or player.fide_rating):
            rating, heading = reader.reserve_rating(row)
            player = player._replace(rating=rating)
            by_reserve[heading] += [player] * bool(rating)
        players += [player] if player else []
        remarks += [remark._replace(address=f"{source}line {row.number}") for remark in told]
    if problems := [message for message in remarks if message.is_problem]:
        raise SheetPairError(*problems)
    if not players:
        nobody = invalid("No players are listed. Give a name on each line.", address=source[:-2])
        raise SheetPairError(*remarks[:_MOST_WARNINGS], *nobody.messages)
    if len(remarks) > _MOST_WARNINGS + 1:
        more = warning(f"{len(remarks) - _MOST_WARNINGS:,} more lines have an odd cell.")
        remarks[_MOST_WARNINGS:] = [more]
    reserves = [
        warning(f"Rated by '{heading}', having no other rating: {join_names(rated)}.")
        for heading, rated in by_reserve.items()
        if rated
    ]
    return Roster(_with_families(players), [*messages, *between, *reserves, *remarks], columns)


def _table(
    lines: Sequence[Line], source: str, chosen: Mapping[str, str], *, commas: bool
) -> tuple[list[Line], list[RosterColumn], list[Message]]:
    header = find_header(lines, chosen) or (unknown_header(lines) if lines else None)
    if header is None:
        return _unheaded_table(lines, source, chosen, commas=commas)
    header, rows, left_out = as_one_table(header, lines)
    header, rows, told = unstacked(*without_pairs(header, rows), chosen)
    columns = headed_columns(header, rows, chosen)
    if commas and (whole := with_whole_names(rows, columns)) != rows:
        rows, columns = whole, headed_columns(header, whole, chosen)
    if rows and not any(column.use in NAME_PARTS for column in columns):
        text = (
            "No column is headed Name, so this may be no list of players. If it is one, head the "
            "names Name, or say which column holds them."
        )
        raise ColumnsError(text, f"{source}line {header.number}", columns)
    if "Name" not in chosen.values() and _is_from_chess_results(lines, columns):
        columns = _surname_first(columns)
    rows, merged = filled_down(rows, columns)
    return rows, columns, [*account_of(columns), *told, *merged, *left_out]


def _unheaded_table(
    lines: Sequence[Line], source: str, chosen: Mapping[str, str], *, commas: bool
) -> tuple[list[Line], list[RosterColumn], list[Message]]:
    rows, told = without_email(lines, source)
    if rows and not chosen:
        try:
            ordered, repairs = in_columns(rows, source, commas=commas)
            _require_people([cell_text(row.cells[0]) for row in ordered], (), (), source)
            require_the_order(ordered, source)
        except ColumnsError as error:
            if columns := columns_by_values(rows):
                guessed = warning("The list has no headings, so its columns went by their values.")
                return rows, columns, [*account_of(columns), guessed, *told]
            error.columns = unheaded_columns(rows, {})
            _require_people([cell_text(row.cells[0]) for row in rows], (), error.columns, source)
            raise
        rows, told = ordered, [*told, *repairs]
        if len(rows) > 1 and contents.most(values_under(rows, 1), contents.is_grade, 1):
            told.append(warning("The second column is read as ratings. If grades, head it Grade."))
    columns = unheaded_columns(rows, chosen)
    return rows, columns, [*account_of(columns), *told]


def _joined(line: Line) -> str:
    return "".join(map(cell_text, line.cells))


def _is_from_chess_results(lines: Sequence[Line], columns: Sequence[RosterColumn]) -> bool:
    """In every language, it has a number, the title under no heading, the name and a federation."""
    start = [column.heading and meaning_of(column.heading).ours for column in columns[:2]]
    if start == [LINE_NUMBER, ""] and any(column.use == "Federation" for column in columns):
        return True
    cells = (cell for line in (*lines[:HEADING_LINES], *lines[-3:]) for cell in line.cells)
    return any(_CHESS_RESULTS.search(cell_text(cell)) for cell in cells)


def _surname_first(columns: list[RosterColumn]) -> list[RosterColumn]:
    """chess-results.com writes the surname first, with a comma or without."""
    if sum(column.use in NAME_PARTS for column in columns) > 1:
        return columns
    return [c._replace(use=SURNAME_FIRST) if c.use in NAME_PARTS else c for c in columns]


def _require_people(
    names: Sequence[str], rows: Sequence[Line], columns: Sequence[RosterColumn], source: str
) -> None:
    """Refuse a letter, a program or a price list. Ratings beside the names dispel the doubt."""
    names = [name for name in names if name and not contents.is_summary(name)]
    headed = {c.use: c for c in columns if c.heading and not c.is_guessed}
    ratings = values_under(rows, headed["Rating"].position) if "Rating" in headed else []
    # Films and restaurants have ratings too, out of five or ten.
    has_details = headed.keys() & _OF_PLAYERS or not all(map(_OUT_OF_TEN.fullmatch, ratings))
    if has_details and not contents.most(names, contents.is_remark):
        return
    own = " ".join(column.heading for column in columns if column.use == OWN)
    heading = headed["Name"].heading if "Name" in headed else ""
    is_unsure = not (meaning_of(heading).is_certain or is_the_players(heading))
    # Under a heading that says so, a name may be a number, such as a competitor's.
    worded = [name for name in names if is_unsure or not heading or any(map(str.isalpha, name))]
    odd = [name for name in worded if contents.is_no_name(name)]
    is_goods = _OF_THINGS_OR_ENTRIES.search(own) and not contents.most(names, contents.is_full_name)
    is_guess = any(c.is_guessed and c.use == "Name" for c in columns) and ratings
    if _OF_THINGS.search(own) or is_goods or is_guess or (is_unsure and len(columns) > 1):
        odd = names
    if len(odd) > _MOST_ODD_NAMES * len(names):
        raise ColumnsError(
            f"This is no list of players: '{odd[0][:50]}' is no player's name. Give a table with "
            "a player on each line, and the names under the heading Name.",
            source[:-2],
            columns,
        )


def _with_families(players: list[Player]) -> list[Player]:
    """A form asks for a sibling's name, where Avoid wants a tag that both have."""
    if not any(player.avoid for player in players):
        return players
    bearers = defaultdict(list)
    for at, player in enumerate(players):
        bearers[name_key(player.name)].append(at)
    tags = [[tag.strip() for tag in player.avoid.split(",") if tag.strip()] for player in players]
    for at, player in enumerate(players):
        for said in filter(str.strip, re.split(r"[,;&]| and ", player.avoid)):
            in_full = f"{said} {name_of(player).surname}"
            others = bearers.get(name_key(said)) or bearers.get(name_key(in_full), [])
            if len(others) == 1 and others != [at]:
                tag = " ".join(players[min(at, *others)].name.replace(",", " ").split())
                for member in (at, *others):
                    tags[member] += [tag] * (tag not in tags[member])
    return [
        player._replace(avoid=", ".join(its)) if its else player
        for player, its in zip(players, tags, strict=True)
    ]
