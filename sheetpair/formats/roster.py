"""A list of players, from CSV, TSV, pasted text or a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetpair.engine.limits import MAX_PLAYERS
from sheetpair.engine.messages import Level, Message, SheetPairError, invalid, note, warning
from sheetpair.engine.model import TITLES, Player
from sheetpair.engine.strength import read_rating
from sheetpair.engine.text import key, listed
from sheetpair.formats.data import unguarded
from sheetpair.formats.fields import PLAYER_FIELDS, complaint
from sheetpair.formats.tabular import Cell, Line, cell_text, file_lines, text_lines

_FIRST_NAME, _LAST_NAME = "first name", "last name"
_NAMES = {
    "name": "Name, Player, Player name, Full name, Participant, Student, Student name, Spieler",
    _FIRST_NAME: "First name, First, Given name, Forename, Vorname, Prénom, Nombre",
    _LAST_NAME: "Last name, Last, Surname, Family name, Nachname, Nom, Apellido, Apellidos",
    "rating": "Rating, Rtg, Elo, Company rating, Club rating, Local rating, National rating, RtgN, "
    "Rtng, USCF rating, US Chess rating, NWSRS rating, DWZ, GoR, Go rank, Strength, Level, Class",
    "fide_rating": "FIDE rating, FIDE, FIDE Elo, FIDE Rtg, RtgI, Elo FIDE",
    "section": "Section, Sect, Division, Sec",
    "team": "Team, School, Club, Club/City, School name, Team name",
    "avoid": "Avoid, Family, Siblings, Sibling",
    "byes": "Byes, Bye, Requested byes, Bye rounds, Bye requests",
    "checked_in": "Checked in, Check-in, Present",
    "title": "Title, Tit",
    "federation": "Federation, Fed, Country",
    "fide_id": "FIDE ID, ID FIDE, FIDE No",
    "national_id": "National ID, USCF ID, US Chess ID, USCF, AGA ID, NWSRS ID, Member ID, Loc Id, PIN",
    "born": "Born, Date of birth, DOB, Birth date, Birthday, Birth year, Year of birth",
    "sex": "Sex, Gender",
    "tag": "Tag, Tags, Category",
}
_ATTRIBUTES = {key(field.heading): field.attribute for field in PLAYER_FIELDS[2:]} | {
    key(name): attribute for attribute, names in _NAMES.items() for name in names.split(", ")
}
_FIELDS = {field.attribute: field for field in PLAYER_FIELDS}
_NO_HEADINGS = dict(enumerate(("name", "rating", "fide_rating", "tag", "section", "byes")))
_OF_ANOTHER_EVENT = re.compile(
    r"(no|nr|sno|pts|points|total|score|rk|rank|place|tb\d+|\d+(rd)?|r(ou)?n?d?\d+)?"
)


class Roster(NamedTuple):
    players: list[Player]
    messages: list[Message]


def read_roster(path: Path) -> Roster:
    """Of a spreadsheet, the first sheet that has a column of names, or else the first with any rows."""
    sheets = [lines for lines in file_lines(path) if lines]
    lines = next((lines for lines in sheets if _header(lines)), sheets[0] if sheets else [])
    return roster_of(lines, f"{path.name}, ")


def read_pasted(text: str) -> Roster:
    return roster_of(text_lines(text))


def roster_of(lines: Sequence[Line], source: str = "") -> Roster:
    header = _header(lines)
    rows = [line for line in lines if line.number > header.number] if header else lines
    if len(rows) > MAX_PLAYERS + 100:
        raise invalid(f"The list has more than {MAX_PLAYERS:,} players. Split it up.")
    if header:
        rows = [row for row in rows if list(row.cells) != list(header.cells)]
        columns, own, messages = _columns(header, rows)
    else:
        _check_unheaded(rows, source)
        columns, own, messages = _NO_HEADINGS, {}, []
    players = []
    for row in rows:
        player, remarks = _player(row, columns, own, len(header.cells) if header else len(columns))
        players += [player] if player else []
        messages += [remark._replace(address=f"{source}line {row.number}") for remark in remarks]
    if problems := [message for message in messages if message.is_problem]:
        raise SheetPairError(*problems)
    if not players:
        raise invalid("No players are listed. Give a name on each line.", address=source[:-2])
    return Roster(players, messages)


def _header(lines: Sequence[Line]) -> Line | None:
    """The line among the first that names most columns, the name among them."""
    best, most = None, 0
    for line in lines[:30]:
        named = {_ATTRIBUTES.get(key(cell_text(cell))) for cell in line.cells} - {None}
        if len(named) > most and (named & {"name", _LAST_NAME, _FIRST_NAME} or len(named) > 1):
            best, most = line, len(named)
    return best


def _columns(
    header: Line, rows: Sequence[Line]
) -> tuple[dict[int, str], dict[int, str], list[Message]]:
    """Attributes and the user's own headings, by column."""
    headings = [cell_text(cell) for cell in header.cells]
    columns: dict[int, str] = {}
    own, left_out = {}, []
    # Our own headings go first, so that Rating wins over Elo wherever each stands.
    ours = {key(field.heading) for field in PLAYER_FIELDS}
    for index in sorted(range(len(headings)), key=lambda i: key(headings[i]) not in ours):
        heading = headings[index]
        values = {cell_text(row.cells[index]) for row in rows if index < len(row.cells)} - {""}
        attribute = _ATTRIBUTES.get(key(heading)) or _by_content(key(heading), values)
        if attribute and attribute not in columns.values():
            columns[index] = attribute
        elif values and _OF_ANOTHER_EVENT.fullmatch(key(heading)):
            left_out.append(heading or f"column {index + 1}")
        elif values:
            own[index] = f"Roster {heading}" if key(heading) in ours else heading
    if not {"name", _LAST_NAME, _FIRST_NAME} & set(columns.values()):
        raise invalid(
            "No column is headed Name. Add that heading.", address=f"line {header.number}"
        )
    told = [note(f"Left out, as numbering or results: {listed(left_out)}.")] if left_out else []
    return columns, dict(sorted(own.items())), told


def _by_content(heading: str, values: set[str]) -> str:
    """Columns whose heading is missing or means several things."""
    if not heading and values and 2 * len(values & set(TITLES)) >= len(values):
        return "title"
    if heading == "rank" and any(re.fullmatch(r"(?i)\d+ ?[kdp][a-z]*", value) for value in values):
        return "rating"
    return ""


def _check_unheaded(rows: Sequence[Line], source: str) -> None:
    """`Lee, Ann` without headings could be one name, or a name and a rating label."""
    seconds = [cell_text(row.cells[1]) for row in rows if len(row.cells) > 1]
    words = [
        text for text in seconds if re.fullmatch(r"[^\W\d]{3,}[^\d]*", text) and read_rating(text)
    ]
    if 2 * len(words) > len(rows) and 4 * len(set(words)) > 3 * len(words) > 3:
        raise invalid(
            f"'{words[0]}' stands where the rating goes. Add a first line of headings, such as "
            "Last name, First name, Rating.",
            address=f"{source}line {rows[0].number}",
        )


def _player(
    row: Line, columns: dict[int, str], own: dict[int, str], width: int
) -> tuple[Player | None, list[Message]]:
    cells: list[Cell] = [unguarded(c) if isinstance(c, str) else c for c in row.cells]
    found = {attribute: cells[i] for i, attribute in columns.items() if i < len(cells)}
    first, last = (cell_text(found.pop(part, "")) for part in (_FIRST_NAME, _LAST_NAME))
    if first or last:
        # Beside a first or a last name, Name holds the other one or the whole.
        name = cell_text(found.get("name"))
        is_whole = set(f"{first} {last}".split()) <= set(name.replace(",", " ").split())
        found["name"] = name if is_whole else f"{first or name} {last or (first and name)}"
    if not cell_text(found.get("name")):
        skipped = warning("This line has no name and was left out.")
        return None, [skipped] * any(map(cell_text, found.values()))
    values: dict[str, Any] = {}
    problems = []
    for attribute, cell in found.items():
        try:
            values[attribute] = _FIELDS[attribute].read(cell)
        except ValueError as error:
            text = f"{_FIELDS[attribute].heading}: {complaint(cell, error)}"
            problems.append(Message(Level.INVALID, text))
    if any(map(cell_text, cells[width:])):
        text = "This line has more values than there are columns. Quote any value with a comma."
        problems.append(Message(Level.INVALID, text))
    kept = tuple(
        (h, cell_text(cells[i])) for i, h in own.items() if i < len(cells) and cell_text(cells[i])
    )
    return (None if problems else Player(0, own=kept, **values)), problems
