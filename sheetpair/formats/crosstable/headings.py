"""Which line heads a crosstable, and what its columns hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.engine.text import key, unaccented

_FIELDS = {
    "sno": "sno snr startno startnr startrank startingrank seed noini",
    "no": "no nr num number pair pairnum pairno pairingnumber n nro",
    "rank": "rk rank place pl pos position rg rang platz clt plc",
    "name": "name player playername players fullname nameid namerating nameratingid namertngid "
    "namestateid nombre nom nome naam navn namn nimi spieler teilnehmer jugador joueur giocatore "
    "nazwisko jmeno meno isim имя фио ονομα",
    "first": "firstname first givenname forename vorname prenom",
    "last": "lastname last surname familyname nachname",
    "rating": "rtg rtng rating elo rate rat pre prerating prertg twz grade рейт",
    "fide_rating": "rtgi fiderating fideelo eloi intl",
    "national_rating": "rtgn elon loc nwz dwz uscf uscfrating",
    "title": "title tit titel",
    "federation": "fed feder federation land nat country st state",
    "team": "team club clubcity school verein vereinort",
    "fide_id": "fideid intlid idfide",
    "national_id": "uscfid locid nationalid idnumber memberid",
    "id": "id",
    "sex": "sex gender",
    "section": "section",
    "total": "pts points total tot score totalpts totalpoints pkt punkte pt ptos puntos punti "
    "punten pontos poeng res очки",
    "first_tie_break": "tb1 wtg1 des1 dep1",
}
_FIELD_OF = {heading: field for field, headings in _FIELDS.items() for heading in headings.split()}
_ROUND_WORD = "rounds?|rnd|rd|r|runde|ronde|ronda|rodada|turno|kolo|runda|тур"
_ROUND = re.compile(rf"(?:{_ROUND_WORD})?(\d{{1,3}})(?:st|nd|th)?(?:{_ROUND_WORD})?")


class Headings(NamedTuple):
    fields: dict[str, int]
    """The column of each known field."""
    results: list[range]
    """The columns of each round, or in a grid of each opponent. A merged heading spans several."""
    bare_numbers: bool
    """Whether those are headed 1, 2, 3 and so could be a grid."""
    unheaded: list[int]


def read_headings(cells: Sequence[str]) -> Headings | None:
    keys = ["no" if cell == "#" else key(unaccented(cell)) for cell in cells]
    fields = {
        _FIELD_OF[k]: column for column, k in reversed(list(enumerate(keys))) if k in _FIELD_OF
    }
    starts: list[int] = []
    for column, text in enumerate(keys):
        numbered = _ROUND.fullmatch(text)
        if (numbered and int(numbered[1]) == len(starts) + 1) or text in ("round", "rnd", "rd"):
            starts.append(column)
    bare = all(keys[column].isdigit() for column in starts)
    named = "name" in fields or "last" in fields
    if not starts or not (named or (len(starts) > 1 and not bare)):
        return None
    if len(starts) == 1 and not any(map(str.isdigit, keys[starts[0]])):
        return None
    unheaded = [column for column in range(starts[0]) if not keys[column]]
    return Headings(fields, _spans(starts, keys), bare, unheaded)


def _spans(starts: list[int], keys: Sequence[str]) -> list[range]:
    width = starts[1] - starts[0] if len(starts) > 1 else 1
    if any(keys[starts[0] + 1 : starts[0] + width]):
        width = 1
    return [range(start, start + width) for start in starts]
