"""Which line heads a crosstable, and what its columns hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sheetpair.model import headings
from sheetpair.model.records import TITLES
from sheetpair.model.text import fold_heading, unaccented

_FIELDS = {
    headings.START_NUMBER: "sno",
    headings.LINE_NUMBER: "no",
    headings.PLACE: "rank",
    "Name": "name",
    headings.SURNAME_FIRST: "name",
    headings.FIRST_NAME: "first",
    headings.LAST_NAME: "last",
    "Rating": "rating",
    "Grade": "rating",
    "FIDE rating": "fide_rating",
    "Title": "title",
    "Federation": "federation",
    "State": "federation",
    "Team": "team",
    "FIDE ID": "fide_id",
    "National ID": "national_id",
    "NWSRS ID": "nwsrs_id",
    headings.SOME_ID: "id",
    "Sex": "sex",
    "Section": "section",
    headings.POINTS: "total",
    "Result": "total",
    headings.FIRST_TIE_BREAK: "first_tie_break",
}
"""By what a heading means. The English federation's ratings were called grades."""
_OTHERWISE = {
    **dict.fromkeys(("namerating", "nameratingid", "namertngid", "namestateid"), "name"),
    **dict.fromkeys(("uscf", "loc"), "national_rating"),
    "idnumber": "national_id",
    "gr": "",
    "scr": "total",
    "t": "title",
    "rtgf": "fide_rating",
}
"""Headings over two lines, and those that in a roster only the values settle."""
_ROUND_WORD = "rounds?|rnd|rd|r|game|runde|ronde|ronda|rodada|turno|kolo|runda|тур"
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
        if field := _OTHERWISE.get(text, _field(cells[column])):
            fields.setdefault(field, column)
        elif numbered := _ROUND.fullmatch(text):
            columns.setdefault(int(numbered[1]), column)
        elif text in ("round", "rnd", "rd"):
            columns[len(columns) + 1] = column
    if "first" in fields and not {"name", "last"} & fields.keys():
        # Such as Nombre, which alone is the whole name.
        fields["name"] = fields.pop("first")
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


def heads_rounds(heading: str) -> bool:
    """Whether it is the word alone, over a column of round numbers."""
    key = fold_heading(unaccented(heading))
    return len(key) > 1 and bool(re.fullmatch(_ROUND_WORD, key))


def _field(heading: str) -> str:
    ours, precedence, is_certain = headings.meaning_of(heading)
    if not is_certain or precedence is headings.Precedence.MAKESHIFT:
        return ""
    is_national = ours == "Rating" and precedence > headings.Precedence.PLAIN
    return "national_rating" if is_national else _FIELDS.get(ours, "")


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
