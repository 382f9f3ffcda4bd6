"""Which column of a roster holds what."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.messages import invalid
from sheetpair.engine.model import STATUSES, TITLES
from sheetpair.engine.text import key
from sheetpair.formats.fields import PLAYER_FIELDS
from sheetpair.formats.tabular import HEADING_LINES, Line, cell_text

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
    "avoid": "Avoid, Family, Siblings, Sibling",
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
    key(field.heading): field.attribute
    for field in PLAYER_FIELDS
    if field.attribute not in ("id", "sno")
} | {key(name): attribute for attribute, names in _NAMES.items() for name in names.split(", ")}
_PREFERENCE = {name: place for place, name in enumerate(_ATTRIBUTES)}
_OUR_HEADINGS = {key(field.heading) for field in PLAYER_FIELDS}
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
    return key(text) in _ATTRIBUTES


def find_header(lines: Sequence[Line]) -> Line | None:
    """The line among the first that names most columns."""
    best, most = None, 0
    for line in lines[:HEADING_LINES]:
        keys = {key(cell_text(cell)) for cell in line.cells}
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
    rank = [_PREFERENCE.get(key(heading), len(_PREFERENCE)) for heading in headings]
    for index in sorted(range(len(headings)), key=rank.__getitem__):
        heading = headings[index]
        values = {cell_text(row.cells[index]) for row in rows if index < len(row.cells)} - {""}
        attribute = _attribute(key(heading), values)
        if attribute and attribute not in attributes.values() and (values or attribute == "name"):
            attributes[index] = attribute
        elif values and _OF_ANOTHER_EVENT.fullmatch(key(heading)):
            left_out.append(heading or f"column {index + 1}")
        elif values:
            name = f"Roster {heading}" if key(heading) in _OUR_HEADINGS else heading
            own[index] = f"{name} {index + 1}" if key(name) in taken else name
            taken.add(key(name))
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
    if heading == "status" and not {*map(key, values)} & {*map(key, STATUSES), "wd"}:
        return ""
    return _ATTRIBUTES.get(heading, "")
