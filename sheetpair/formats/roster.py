"""A list of players, from CSV, TSV, pasted text or a spreadsheet."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetpair.formats.data import unguarded
from sheetpair.formats.tabular import HEADING_LINES, Listing, file_listings, text_listing
from sheetpair.model.cells import Cell, Line, cell_text
from sheetpair.model.columns import PLAYER_COLUMNS, SUMMARY, complaint
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import Level, Message, SheetPairError, invalid, note, warning
from sheetpair.model.records import PLAYERS, STATUSES, TITLES, Player
from sheetpair.model.strength import read_rating
from sheetpair.model.text import fold_heading, join_words

FIRST_NAME, LAST_NAME = "first name", "last name"
_NAME_PARTS = {"name", FIRST_NAME, LAST_NAME}
_NAMES = {
    "name": "Name, Player, Player name, Full name, Participant, Student, Student name, Spieler",
    FIRST_NAME: "First name, First, Given name, Forename, Vorname, Prénom, Nombre",
    LAST_NAME: "Last name, Last, Surname, Family name, Nachname, Nom, Apellido, Apellidos",
    "rating": "Rating, Rtg, Elo, Company rating, Club rating, Local rating, National rating, RtgN, "
    "Rtng, USCF rating, US Chess rating, NWSRS rating, DWZ, GoR, Go rank, Strength, Level",
    "fide_rating": "FIDE rating, FIDE, FIDE Elo, FIDE Rtg, RtgI, Elo FIDE",
    "section": "Section, Sect, Division, Sec",
    "team": "Team, School, Club, Club/City, School name, Team name",
    "avoid": "Avoid, Siblings, Sibling",
    "byes": "Byes, Bye, Requested byes, Bye rounds, Bye requests",
    "checked_in": "Checked in, Check-in, Present",
    "title": "Title, Tit",
    "federation": "Federation, Fed, Country",
    "fide_id": "FIDE ID, ID FIDE, FIDE No",
    "national_id": "National ID, USCF ID, US Chess ID, USCF, AGA ID, NWSRS ID, "
    "Member ID, Loc Id, PIN",
    "born": "Born, Date of birth, DOB, Birth date, Birthday, Birth year, Year of birth",
    "sex": "Sex, Gender",
    "tag": "Tag, Tags, Category",
}
_ATTRIBUTES = {
    fold_heading(field.heading): field.attribute
    for field in PLAYER_COLUMNS
    if field.attribute not in ("id", "sno")
} | {
    fold_heading(name): attribute
    for attribute, names in _NAMES.items()
    for name in names.split(", ")
}
_PREFERENCE = {name: place for place, name in enumerate(_ATTRIBUTES)}
_OUR_HEADINGS = {fold_heading(field.heading) for field in PLAYER_COLUMNS}
_OF_ANOTHER_EVENT = re.compile(
    r"(no|nr|sno|pts|points|total|score|rk|rank|place|tb\d+|\d+(rd)?|r(ou)?n?d?\d+)?"
)


class Columns(NamedTuple):
    width: int
    attributes: Mapping[int, str]
    own: Mapping[int, str] = {}
    """The headings under which the user's own columns are kept."""
    left_out: Sequence[str] = ()

    def index_of(self, attribute: str) -> int | None:
        return next((i for i, found in self.attributes.items() if found == attribute), None)


UNHEADED = Columns(6, dict(enumerate(("name", "rating", "fide_rating", "tag", "section", "byes"))))


def is_heading(text: str) -> bool:
    return fold_heading(text) in _ATTRIBUTES


def find_header(lines: Sequence[Line]) -> Line | None:
    """The line among the first that names most columns."""
    best, most = None, 0
    for line in lines[:HEADING_LINES]:
        keys = {fold_heading(cell_text(cell)) for cell in line.cells}
        named = {_ATTRIBUTES[name] for name in keys if name in _ATTRIBUTES}
        # On a line with a rating, a lone Student or Last is a tag or a name.
        is_rated = "name" not in keys and any(len(k) > 2 and k.isdecimal() for k in keys)
        is_likely = named & _NAME_PARTS or (line is lines[0] and len(line.cells) > 1)
        if len(named) > most and (len(named) > 1 or (is_likely and not is_rated)):
            best, most = line, len(named)
    return best


def headed_columns(header: Line, rows: Sequence[Line], source: str) -> Columns:
    headings = [cell_text(cell) for cell in header.cells]
    attributes: dict[int, str] = {}
    own: dict[int, str] = {}
    left_out, taken = [], set()
    # Rating wins over Elo, and Elo over Level, wherever each stands.
    rank = [_PREFERENCE.get(fold_heading(heading), len(_PREFERENCE)) for heading in headings]
    for index in sorted(range(len(headings)), key=rank.__getitem__):
        heading = headings[index]
        values = {cell_text(row.cells[index]) for row in rows if index < len(row.cells)} - {""}
        attribute = _attribute(fold_heading(heading), values)
        if attribute and attribute not in attributes.values() and (values or attribute == "name"):
            attributes[index] = attribute
        elif values and _OF_ANOTHER_EVENT.fullmatch(fold_heading(heading)):
            left_out.append(heading or f"column {index + 1}")
        elif values:
            name = f"Roster {heading}" if fold_heading(heading) in _OUR_HEADINGS else heading
            own[index] = f"{name} {index + 1}" if fold_heading(name) in taken else name
            taken.add(fold_heading(name))
    if rows and not _NAME_PARTS & set(attributes.values()):
        text = "No column is headed Name. Add that heading."
        raise invalid(text, address=f"{source}line {header.number}")
    return Columns(len(headings), attributes, dict(sorted(own.items())), left_out)


def _attribute(heading: str, values: set[str]) -> str:
    """What a column holds decides where its heading is missing or can mean several things."""
    if not heading and values and 2 * len(values & set(TITLES)) >= len(values):
        return "title"
    if heading == "rank" and any(re.fullmatch(r"(?i)\d+ ?[kdp][a-z]*", value) for value in values):
        return "rating"
    if heading == "status" and not {*map(fold_heading, values)} & {
        *map(fold_heading, STATUSES),
        "wd",
    }:
        return ""
    return _ATTRIBUTES.get(heading, "")


_NUMBERING = re.compile(r"(?:\d{1,5}[.)]|[-*•]) (?=\S)")
_TRAILING_RATING = re.compile(r"(?i)(\D{1,100}?)[ :-]+\(?(\d{3,4}|\d\d?[kd]|unr|unrated)\)?")
_WORDS = re.compile(r"[^\W\d]\D+")
_LEVELS = re.compile(
    r"(?i)beginner|novice|intermediate|advanced|expert|master|class .*|n/?an?|null"
)
_MOST_LABELS = 12


def in_columns(
    rows: Sequence[Line], source: str, *, commas: bool
) -> tuple[list[Line], list[Message]]:
    """A list without headings, with each name in the first cell and each rating in the second."""
    rows = _ratings_apart(_unnumbered(rows))
    split = [row for row in rows if _could_be_a_name(row, 1)]
    words = {cell_text(row.cells[1]) for row in split}
    # Labels repeat; first names hardly do.
    if len(words) <= _MOST_LABELS and 4 * len(words) <= 3 * len(split):
        return list(rows), []
    one_word = sum(" " not in cell_text(row.cells[0]) for row in split)
    if commas and 2 * one_word >= len(split):
        example = _rejoined(split[0], 0).cells[0]
        told = note(f"Commas were read as part of the names, as in '{example}'.")
        return [_rejoined(row, 0) if _could_be_a_name(row, 1) else row for row in rows], [told]
    if 2 * len(split) <= len(rows) or len(split) == 1:
        return list(rows), []
    raise invalid(
        f"'{cell_text(split[0].cells[1])}' stands where the rating goes. Add a first line of "
        "headings, such as Last name, First name, Rating or Name, Team.",
        address=f"{source}line {split[0].number}",
    )


def with_whole_names(rows: Sequence[Line], columns: Columns) -> list[Line]:
    """Under headings, a comma too many is the name's if no column of text follows the name."""
    at = columns.index_of("name")
    if at is None:
        return list(rows)
    if at + 1 < columns.width and columns.attributes.get(at + 1) not in ("rating", "fide_rating"):
        return list(rows)
    return [
        _rejoined(row, at)
        if len(row.cells) > columns.width and _could_be_a_name(row, at + 1)
        else row
        for row in rows
    ]


def _could_be_a_name(row: Line, column: int) -> bool:
    text = cell_text(row.cells[column]) if column < len(row.cells) else ""
    return bool(_WORDS.fullmatch(text) and not _LEVELS.fullmatch(text) and read_rating(text))


def _rejoined(row: Line, at: int) -> Line:
    name = ", ".join(map(cell_text, row.cells[at : at + 2]))
    return Line(row.number, [*row.cells[:at], name, *row.cells[at + 2 :]])


def _unnumbered(rows: Sequence[Line]) -> Sequence[Line]:
    marks = [_NUMBERING.match(cell_text(row.cells[0])) for row in rows]
    if 2 * sum(map(bool, marks)) <= len(rows):
        return rows
    return [
        Line(row.number, [mark.string[mark.end() :], *row.cells[1:]]) if mark else row
        for row, mark in zip(rows, marks, strict=True)
    ]


def _ratings_apart(rows: Sequence[Line]) -> Sequence[Line]:
    """Where most lines end in a space and a rating. `Player 100`, `Player 101` are names."""
    ends = [_TRAILING_RATING.fullmatch(cell_text(row.cells[-1])) for row in rows]
    names = [end[1] for end in ends if end]
    if 2 * len(set(names)) <= len(rows) or max(len(row.cells) for row in rows) > 2:
        return rows
    apart = [
        Line(row.number, [*row.cells[:-1], *end.groups()]) if end else row
        for row, end in zip(rows, ends, strict=True)
    ]
    is_headed = all(map(is_heading, cell_text(rows[0].cells[0]).split(" ")))
    return apart[1:] if is_headed else apart


_FIELDS = {field.attribute: field for field in PLAYER_COLUMNS}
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
        attribute: field.reader(_column(rows, columns.index_of(attribute)))
        for attribute, field in _FIELDS.items()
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
            problems.append(f"{_FIELDS[attribute].heading}: {complaint(cell, error)}")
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
