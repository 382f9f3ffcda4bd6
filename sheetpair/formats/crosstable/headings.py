"""Which line heads a crosstable, and what its columns hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sheetpair.model.records import TITLES
from sheetpair.model.text import fold_heading, unaccented

_FIELDS = {
    "sno": "sno snr startno startnr startrank startingrank seed noini",
    "no": "no nr num number pair pairnum pairno pairingnumber n nro ном",
    "rank": "rk rank place pl pos position rg rang platz clt plc место",
    "name": "name player playername players fullname nameid namerating nameratingid namertngid "
    "namestateid nombre nom nome naam navn namn nimi spieler teilnehmer jugador joueur giocatore "
    "nazwisko jmeno meno isim имя фио ονομα",
    "first": "firstname first givenname forename vorname prenom",
    "last": "lastname last surname familyname nachname",
    "rating": "rtg rtng rating elo rate rat pre prerating prertg twz grade рейт",
    "fide_rating": "rtgi fiderating fideelo eloi intl",
    "national_rating": "rtgn elon loc nwz dwz uscf uscfrating",
    "title": "title tit titel",
    "federation": "fed feder federation land nat country st state фед",
    "team": "team club clubcity school verein vereinort",
    "fide_id": "fideid intlid idfide",
    "national_id": "uscfid locid nationalid idnumber memberid",
    "id": "id",
    "sex": "sex gender",
    "section": "section",
    "total": "pts points total tot score totalpts totalpoints pkt punkte pt ptos puntos punti "
    "punten pontos poeng res result очки",
    "first_tie_break": "tb1 wtg1 des1 dep1",
}
_FIELD_OF = {
    unaccented(heading): field
    for field, headings in _FIELDS.items()
    for heading in headings.split()
}
_ROUND_WORD = "rounds?|rnd|rd|r|runde|ronde|ronda|rodada|turno|kolo|runda|тур"
_ROUND = re.compile(rf"(?:{_ROUND_WORD})?(\d{{1,3}})(?:st|nd|th)?(?:{_ROUND_WORD})?")
_TWO_LEGS = re.compile(r"([0-9]{1,3})a? \1b?")
PRINTED_TITLES = frozenset((*TITLES, "AGM", "AIM", "AFM", "ACM", "NM", "WNM"))
"""They often stand in a column with no heading."""


class Headings(NamedTuple):
    fields: dict[str, int]
    """The column of each known field."""
    results: list[range]
    """The columns of each round, or in a grid of each opponent. A merged heading spans several,
    and a heading that is missing none."""
    unknown: list[int]
    """The other columns."""

    def beside_results(self, cells: Sequence[str]) -> list[str]:
        return [cells[c] for c in sorted((*self.fields.values(), *self.unknown)) if c < len(cells)]


def read_headings(cells: Sequence[str]) -> Headings | None:
    keys = ["no" if cell == "#" else fold_heading(unaccented(cell)) for cell in cells]
    keys = _legs_joined(keys)
    fields: dict[str, int] = {}
    columns: dict[int, int] = {}
    for column, text in enumerate(keys):
        if text in _FIELD_OF:
            fields.setdefault(_FIELD_OF[text], column)
        elif numbered := _ROUND.fullmatch(text):
            columns.setdefault(int(numbered[1]), column)
        elif text in ("round", "rnd", "rd"):
            columns[len(columns) + 1] = column
    columns = {number: c for number, c in columns.items() if 0 < number <= len(columns) + 1}
    bare = all(keys[column].isdigit() for column in columns.values())
    named = "name" in fields or "last" in fields
    if not columns or not (named or (len(columns) > 1 and not bare)):
        return None
    if len(columns) == 1 and (1 not in columns or "1" not in keys[columns[1]]):
        return None
    results = _spans(columns, keys)
    taken = {*fields.values(), *(column for span in results for column in span)}
    return Headings(fields, results, [c for c in range(len(keys)) if c not in taken])


def _legs_joined(keys: list[str]) -> list[str]:
    """A double grid may head an opponent's two columns `1` and `1`, or `1a` and `1b`."""
    joined = list(keys)
    for column, (first, second) in enumerate(pairwise(keys)):
        if found := _TWO_LEGS.fullmatch(f"{first} {second}"):
            joined[column : column + 2] = found[1], ""
    return joined


def _spans(columns: dict[int, int], keys: Sequence[str]) -> list[range]:
    first, *others = sorted(columns.values())
    width = others[0] - first if others and not any(keys[first + 1 : others[0]]) else 1
    return [
        range(columns[number], columns[number] + width) if number in columns else range(0)
        for number in range(1, max(columns) + 1)
    ]
