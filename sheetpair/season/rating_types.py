"""Which club rating an event counts for: classical, rapid, blitz or Go."""

import re
from collections.abc import Iterable
from enum import StrEnum

from sheetpair.model.text import alphabetical
from sheetpair.model.time_control import minutes_each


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
