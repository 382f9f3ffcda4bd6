"""The other headings that people give to our columns, in a roster or on an input sheet."""

import re
from collections.abc import Iterable

from sheetpair.model.text import fold_heading

FIRST_NAME, LAST_NAME = "first name", "last name"
_OTHERS = {
    "Name": "Player, Player name, Full name, Participant, Student, Student name, Spieler",
    FIRST_NAME: "First name, First, Given name, Forename, Vorname, Prénom, Nombre",
    LAST_NAME: "Last name, Last, Surname, Family name, Nachname, Nom, Apellido, Apellidos",
    "Rating": "Rtg, Elo, Company rating, Club rating, Local rating, National rating, RtgN, "
    "Rtng, USCF rating, US Chess rating, NWSRS rating, DWZ, GoR, Go rank, Strength, Level",
    "FIDE rating": "FIDE, FIDE Elo, FIDE Rtg, RtgI, Elo FIDE, Rating FIDE",
    "Section": "Sect, Division, Sec",
    "Team": "School, Club, Club/City, School name, Team name",
    "Avoid": "Family, Siblings, Sibling",
    "Byes": "Bye, Requested byes, Bye rounds, Bye requests",
    "Checked in": "Check-in, Present",
    "Title": "Tit",
    "Federation": "Fed, Country",
    "FIDE ID": "ID FIDE, FIDE No",
    "National ID": "USCF ID, US Chess ID, USCF, AGA ID, NWSRS ID, Member ID, Loc Id, PIN",
    "Born": "Date of birth, DOB, Birth date, Birthday, Birth year, Year of birth",
    "Sex": "Gender",
    "Tag": "Tags, Category",
    "Round": "Rd, Rnd, Round no, Runde",
    "Board": "Bd, Bo, Board no, Table, Brett",
    "White": "White player, White name, Weiß",
    "Black": "Black player, Black name, Schwarz",
    "Result": "Res, Results, Ergebnis",
    "Setting": "Settings, Option",
    "Value": "Values",
}
ALIASES = {
    fold_heading(other): ours for ours, others in _OTHERS.items() for other in others.split(", ")
}
"""Our heading by the folded form of another. A roster prefers those that come first."""
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_GO_RANK = re.compile(r"(?i)\d+ ?[kdp][a-z]*")


def without_note(heading: str) -> str:
    """`Status (absent/withdrawn)` is `Status`."""
    return _NOTE.sub("", heading).strip()


def holds_go_ranks(heading: str, values: Iterable[str]) -> bool:
    """Whether a column headed Rank gives strengths, and not places."""
    return fold_heading(heading) == "rank" and any(map(_GO_RANK.fullmatch, values))
