"""Expected against actual scores, by rating gap."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sheetpair.engine.ratings.elo import expected_score
from sheetpair.engine.ratings.games import RatedGame
from sheetpair.engine.ratings.starts import average

_BAND_STARTS = (0, 50, 100, 150, 200, 300, 400)


class Band(NamedTuple):
    gaps: str
    games: int
    expected: float
    """The favourite's average score."""
    actual: float


def bands(games: Iterable[RatedGame], ratings: Mapping[int, float]) -> list[Band]:
    """Those that have a game, from the closest games up. A handicap narrows the gap."""
    found = defaultdict(list)
    for game in games:
        lead = round(ratings[game.white] - ratings[game.black] - game.head_start)
        share = game.white_share if lead >= 0 else 1 - game.white_share
        found[bisect_right(_BAND_STARTS, abs(lead))].append((expected_score(abs(lead)), share))
    return [
        Band(_name(after), len(pairs), *map(average, zip(*pairs, strict=True)))
        for after, pairs in sorted(found.items())
    ]


def _name(after: int) -> str:
    start = _BAND_STARTS[after - 1]
    if after == len(_BAND_STARTS):
        return f"{start} or more"
    return f"{start} to {_BAND_STARTS[after] - 1}"
