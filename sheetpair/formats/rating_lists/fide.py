"""FIDE's list of players, as fixed columns or as XML."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from html import unescape

from sheetpair.actions.lookup import Speed
from sheetpair.formats.rating_lists.layout import ListLayout, listed_player
from sheetpair.model.records import TITLES, Player

_HEADING_LINE = re.compile(r"(?im)^ID[ _]Number {2,}Name {8,}.*Fed.*$")
_MONTH = r"[a-z]{3}\d\d"
_HEADING = re.compile(rf"(?i)ID[ _]Number|Titl|Games|{_MONTH}|[a-z-]+")
_TAGS = {
    "id": "fideid",
    "fed": "country",
    "tit": "title",
    "titl": "title",
    "wtit": "w_title",
    "srtng": "rating",
    "rrtng": "rapid_rating",
    "brtng": "blitz_rating",
    "sk": "k",
    "rk": "rapid_k",
    "bk": "blitz_k",
    "b-day": "birthday",
    "born": "birthday",
}
"""The XML's name for each heading of the text, where the two differ."""
_ELEMENT = re.compile(r"<(\w+)>([^<]*)</\1>")


def text_layout(head: str) -> ListLayout | None:
    """The columns have moved over the years, so the headings give their places."""
    line = _HEADING_LINE.search(head)
    if not line:
        return None
    found = list(_HEADING.finditer(line[0]))
    spans, dated = {}, ""
    for heading, end in zip(found, [*(each.start() for each in found[1:]), None], strict=True):
        key = re.sub("[ _]number", "", heading[0].lower())
        with suppress(ValueError):
            dated, key = datetime.strptime(key, "%b%y").strftime("%Y-%m"), "rating"
        spans[_TAGS.get(key, key)] = slice(heading.start(), end)

    def read(record: str, speed: Speed) -> Player | None:
        return _player({tag: record[span].strip() for tag, span in spans.items()}, speed)

    before_name = f"(?s:.{{{spans['name'].start}}})"
    return ListLayout(
        "FIDE", read, {"FIDE ID": " *+"}, before_name, _speeds(" ".join(spans)), dated
    )


def xml_layout(head: str) -> ListLayout | None:
    if "<playerslist" not in head:
        return None

    def read(record: str, speed: Speed) -> Player | None:
        return _player({tag: unescape(text) for tag, text in _ELEMENT.findall(record)}, speed)

    # The name follows the ID, so both come after the same text: one in each of its two tags.
    ids, name = {"FIDE ID": ""}, r"\s*+<name>"
    return ListLayout("FIDE", read, ids, name, _speeds(head), start="fideid>", end=b"</player>")


def _speeds(tags: str) -> tuple[Speed, ...]:
    return tuple(Speed) if "rapid_rating" in tags else (Speed.STANDARD,)


def _player(fields: Mapping[str, str], speed: Speed) -> Player | None:
    def field(tag: str) -> str:
        return fields.get(tag, "").strip()

    if not field("fideid").isdecimal():
        return None
    # Whoever has no rapid or blitz rating plays such an event on the standard one.
    prefix = f"{speed}_" if field(f"{speed}_rating").strip("0") else ""
    title = (field("title") or field("w_title")).upper()
    rating = field(f"{prefix}rating").strip("0") and field(f"{prefix}rating")
    cells = {
        "FIDE ID": field("fideid"),
        "FIDE rating": rating,
        "FIDE K": field(f"{prefix}k") if rating else "",
        "Federation": field("country"),
        "Sex": field("sex"),
        # The lists of 2011 have g for GM and m for IM.
        "Title": next((t for t in TITLES if title in (t, t[:-1].replace("I", "M"))), ""),
        "Born": field("birthday"),
    }
    return listed_player(field("name"), cells)
