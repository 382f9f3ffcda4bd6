"""Which of our columns a heading stands for, in a roster, on an input sheet or in a crosstable."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from sheetpair.model.heading_words import Sense, senses_in, without_note
from sheetpair.model.text import fold_heading, unaccented

FIRST_NAME, LAST_NAME = "First name", "Last name"
SURNAME_FIRST = "Name, surname first"
"""A whole name in the other order, such as `Lee Ann`."""
BEFORE_SURNAME, AFTER_SURNAME = "Before the last name", "After the last name"
"""Such as `van der`, and a second surname or `Jr.`"""
START_NUMBER, LINE_NUMBER, PLACE = "start number", "line number", "place"
POINTS, FIRST_TIE_BREAK = "points", "first tie-break"
OF_ANOTHER_EVENT = (START_NUMBER, LINE_NUMBER, PLACE, POINTS, FIRST_TIE_BREAK)
SOME_ID = "some ID"
"""The heading does not say whose."""


class Precedence(IntEnum):
    """Of two columns that stand for the same, the lower is used."""

    PLAIN = 1
    QUALIFIED = 2
    """Such as a national rating, or a school for Team."""
    SECOND_BEST = 3
    """Such as a regional rating, or a club for Team."""
    MAKESHIFT = 4
    """Such as a blitz rating. It counts in a roster only."""


class Meaning(NamedTuple):
    ours: str = ""
    precedence: Precedence = Precedence.PLAIN
    is_certain: bool = True
    """False if the heading has other words too, so that the values must bear it out."""


_PHRASES = {
    "Rating": "Pre, Go rank",
    "FIDE rating": "FIDE, Intl",
    "National ID": "USCF",
    BEFORE_SURNAME: "Tussenvoegsel, Tussenvoegsels, Voorvoegsel",
    AFTER_SURNAME: "Suffix, Name suffix, Segundo apellido, Apellido 2, Apellido materno",
    LAST_NAME: "Second name, Last initial, Apellido 1",
    "Avoid": "Family",
    "Checked in": "Check-in, Present",
    "Federation": "Nat",
    "Born": "B-day, DOB",
    "Expires": "Exp1",
    "FIDE ID": "رقم دولي, الرقم الدولي, 国际棋联ID",
    "Grade": "Year group, School year",
    "Tag": "Tags, Category, Typ, Tipo, Тип",
    "Round": "Rd, Rnd, Round no, Runde",
    "Board": "Bd, Bo, Board no, Table, Brett",
    "White": "White player, White name, Weiß",
    "Black": "Black player, Black name, Schwarz",
    "Result": "Result, Res, Results, Ergebnis",
    "Setting": "Setting, Settings, Option",
    "Value": "Value, Values",
    START_NUMBER: "SNo, SNr, Start no, Start nr, Start rank, Starting rank, Seed, No Ini, No Inic",
    LINE_NUMBER: "No, Nr, Num, Number, Pair, Pair num, Pair no, Pairing number, N, Nro, Čís, Ном, "
    "Lp, Sorsz, Br, Α/Α, رقم, 序号",
    PLACE: "Rk, Rank, Place, Pl, Pos, Position, Rg, Rang, Platz, Clt, Plc, Место",
    POINTS: "Pts, Points, Total, Tot, Score, Total pts, Total points, Pkt, Punkte, Pt, Ptos, "
    "Puntos, Punti, Punten, Pontos, Poeng, Очки",
    FIRST_TIE_BREAK: "TB1, Wtg1, Des1, Dep1",
}
"""Headings that mean something other than their words do."""
_BY_PHRASE = {
    fold_heading(unaccented(phrase)): ours
    for ours, phrases in _PHRASES.items()
    for phrase in phrases.split(", ")
}
_BY_SENSE = {
    Sense.BYE: Meaning("Byes"),
    Sense.SIBLING: Meaning("Avoid"),
    Sense.SECTION: Meaning("Section"),
    Sense.GRADE: Meaning("Grade"),
    Sense.SEX: Meaning("Sex"),
    Sense.TITLE: Meaning("Title"),
    Sense.STATE: Meaning("State"),
    Sense.FEDERATION: Meaning("Federation"),
    Sense.TEAM: Meaning("Team"),
    Sense.SCHOOL: Meaning("Team", Precedence.QUALIFIED),
    Sense.CLUB: Meaning("Team", Precedence.SECOND_BEST),
}
"""The first that a heading has decides: `School grade` is a grade."""
_GO_RANK = re.compile(r"(?i)\d+ ?[kdp][a-z]*")


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning:
    if heading.strip() in ("#", "№"):
        return Meaning(LINE_NUMBER)
    senses = senses_in(heading[:300])
    is_qualified = len(senses) > len(senses_in(without_note(heading[:300])))
    for text in (heading, "" if is_qualified else without_note(heading)):
        if ours := _BY_PHRASE.get(fold_heading(unaccented(text))):
            return Meaning(ours)
    said = reduce(or_, senses, Sense.FILLER)
    if said & (Sense.SOMEONE_ELSE | Sense.SOMETHING_ELSE):
        return Meaning()
    found = _figure(said) or _detail(said) or _name(senses, said) or Meaning()
    return found._replace(is_certain=found.is_certain and Sense.UNKNOWN not in said)


def _figure(said: Sense) -> Meaning | None:
    """Dates, ratings and IDs."""
    if Sense.BIRTH in said:
        return Meaning() if said & (Sense.PLACE | Sense.FEDERATION) else Meaning("Born")
    if Sense.EXPIRY in said:
        return Meaning("Expires", is_certain=not said & (Sense.LEVEL | Sense.NWSRS))
    if Sense.RATING in said and not said & (Sense.SECTION | Sense.NUMBER):
        ours = "FIDE rating" if Sense.FIDE in said and Sense.NATIONAL not in said else "Rating"
        return Meaning(ours, _rating_precedence(said))
    if said & (Sense.NUMBER | Sense.MEMBER) and not said & (Sense.NAME | Sense.BYE):
        return _member_id(said)
    return None


def _rating_precedence(said: Sense) -> Precedence:
    if Sense.FAST in said:
        return Precedence.MAKESHIFT
    if Sense.NWSRS in said:
        return Precedence.SECOND_BEST
    return Precedence.QUALIFIED if said & (Sense.NATIONAL | Sense.CLUB) else Precedence.PLAIN


def _member_id(said: Sense) -> Meaning:
    is_certain = Sense.NUMBER in said
    if said & (Sense.TEAM | Sense.SCHOOL | Sense.CLUB | Sense.SECTION):
        return Meaning()
    if Sense.FIDE in said:
        return Meaning("FIDE ID", is_certain=is_certain)
    if Sense.NWSRS in said:
        return Meaning("NWSRS ID", is_certain=is_certain)
    if said & (Sense.NATIONAL | Sense.MEMBER | Sense.FEDERATION):
        return Meaning("National ID", is_certain=is_certain)
    # A student's ID is the school's.
    return Meaning(SOME_ID) if said == Sense.NUMBER else Meaning()


def _detail(said: Sense) -> Meaning | None:
    found = next((meaning for sense, meaning in _BY_SENSE.items() if sense in said), None)
    # Club/City is a club, but a school's city is no school.
    if Sense.PLACE in said and Sense.CLUB not in said:
        return Meaning()
    if not found and Sense.LEVEL in said:
        return Meaning("Rating", Precedence.SECOND_BEST, is_certain=said == Sense.LEVEL)
    return found


def _name(senses: Sequence[Sense], said: Sense) -> Meaning | None:
    if Sense.FIRST in said and Sense.LAST in said:
        is_reversed = Sense.LAST in next(s for s in senses if s & (Sense.FIRST | Sense.LAST))
        return Meaning(SURNAME_FIRST if is_reversed else "Name")
    if said & (Sense.FIRST | Sense.LAST):
        return Meaning(FIRST_NAME if Sense.FIRST in said else LAST_NAME)
    if Sense.NAME in said:
        return Meaning("Name", Precedence.PLAIN if Sense.PLAYER in said else Precedence.QUALIFIED)
    # A federation's name alone may head its ratings or its IDs.
    if said & (Sense.FIDE | Sense.NATIONAL | Sense.NWSRS):
        ours = "FIDE rating" if Sense.FIDE in said else "Rating"
        return Meaning(ours, _rating_precedence(said), is_certain=False)
    return Meaning("Name", Precedence.SECOND_BEST) if Sense.PLAYER in said else None


def is_the_players(heading: str) -> bool:
    """Whether it says so, as `Child's name` does and `Name` does not."""
    return Sense.PLAYER in senses_in(heading) and not is_not_the_players(heading)


def is_not_the_players(heading: str) -> bool:
    """Whether it names another person, or a thing that SheetPair has no column for."""
    return any(sense & (Sense.SOMEONE_ELSE | Sense.SOMETHING_ELSE) for sense in senses_in(heading))


def holds_go_ranks(heading: str, values: Iterable[str]) -> bool:
    """Whether a column headed Rank gives strengths, and not places."""
    return fold_heading(heading) == "rank" and any(map(_GO_RANK.fullmatch, values))
