"""Which club rating an event counts for: classical, rapid, blitz or Go."""

import re
from collections.abc import Iterable
from enum import StrEnum

from sheetpair.model.text import alphabetical


class RatingType(StrEnum):
    CLASSICAL = "Classical"
    RAPID = "Rapid"
    BLITZ = "Blitz"
    GO = "Go"


_LONGEST_BLITZ, _SHORTEST_CLASSICAL = 10, 60
"""In minutes for 60 moves (FIDE's Laws, A.1 and B.1)."""
_WORDS = {
    RatingType.CLASSICAL: re.compile(r"classical|standard ?play"),
    RatingType.RAPID: re.compile(r"rapid|allegro|quick ?(?:play|chess)|\bquick\b|schnellschach"),
    RatingType.BLITZ: re.compile(r"blitz|bullet|lightning|relampago"),
}
_NO_TIME = re.compile(r"\d+ ?(?:mov|mm|z[uü]g|coup|jugad)|move \d+|^2 ?[x×]")
"""A count of moves, or the two clocks of `2x15 min`."""
_HALF_HOUR = re.compile(r"(\d?) ?(?:½|\b1/2|,5)(?= ?(?:h|std))")
_PERIOD_OF_HOURS = re.compile(r"\b[3-5]\d/([12])\b(?!:)")
_PERIOD = re.compile(r"\b[2-5]\d ?/ ?(?=[6-9]\d|\d{3}|[12]:)")
"""`40/2` and `40/90` are 40 moves in that time, but `25/10` is a time with its increment."""
_HOURS = re.compile(r"(?<![\d:])([0-2]):(\d\d)|(\d(?:\.\d)?) ?(?:h|std)[a-z]* ?(\d\d)?")
_IN_SECONDS = re.compile(r"\D*(?:\d+ ?s|(?:18|2[4-9]|[3-9]\d|\d{3})0 ?(?:\+|$))")


def rating_type(time_control: str, names: Iterable[str], *, go: bool) -> RatingType:
    """`names` are the event's, the most particular first.

    A slow clock settles it, since a town may be called Rapid City. Between rapid and blitz the
    federations draw the line differently, so there the organiser's own word holds.
    """
    if go:
        return RatingType.GO
    minutes = minutes_each(time_control)
    if minutes >= _SHORTEST_CLASSICAL:
        return RatingType.CLASSICAL
    for name in map(alphabetical, names):
        named = [kind for kind, words in _WORDS.items() if words.search(name)]
        if len(named) == 1:
            return named[0]
    if not minutes:
        return RatingType.CLASSICAL
    return RatingType.BLITZ if minutes <= _LONGEST_BLITZ else RatingType.RAPID


def minutes_each(time_control: str) -> float:
    """A player's time for 60 moves, in which a second a move makes a minute. 0 if not stated."""
    text = _NO_TIME.sub(" ", time_control.lower())
    text = _HALF_HOUR.sub(lambda m: f" {m[1] or 0}.5", text)
    text = _PERIOD.sub(" ", _PERIOD_OF_HOURS.sub(r"\1h,", text))
    text = _HOURS.sub(lambda m: f"{60 * float(m[1] or m[3]) + int(m[2] or m[4] or 0):.0f}m", text)
    first, *rest = [*map(float, re.findall(r"\d{1,6}(?:\.\d)?", text))] or [0]
    return first / (60 if _IN_SECONDS.match(text) else 1) + sum(rest)
