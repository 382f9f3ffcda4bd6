"""Whether White does better than chance allows."""

from collections.abc import Iterable
from math import erfc, sqrt
from typing import NamedTuple

from sheetpair.engine.ratings.games import as_rated
from sheetpair.model.records import Game, GameKind

LEVEL = 0.05
FEWEST_DECISIVE = 10
"""Below this the bell curve is a poor guide."""


class ColourTest(NamedTuple):
    white_wins: int
    draws: int
    black_wins: int

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def decisive(self) -> int:
        return self.white_wins + self.black_wins

    @property
    def white_score(self) -> float:
        return (self.white_wins + self.draws / 2) / self.games

    @property
    def standard_error(self) -> float:
        """Of White's score if colour does not matter. A draw adds no spread."""
        return sqrt(self.decisive) / (2 * self.games)

    @property
    def p_value(self) -> float:
        """How often chance alone leans at least this far, to either side."""
        if not self.decisive:
            return 1
        return erfc(abs(self.white_score - 0.5) / self.standard_error / sqrt(2))

    @property
    def finds_an_effect(self) -> bool:
        return self.decisive >= FEWEST_DECISIVE and self.p_value < LEVEL


def colour_test(rows: Iterable[Game], *, go: bool) -> ColourTest:
    """Of the rated games whose colours are known and that had no handicap."""
    rated = (as_rated(row, go=go) for row in rows if row.kind != GameKind.COLOURS_UNKNOWN)
    shares = [game.white_share for game in rated if game and not game.head_start]
    wins, draws = sum(share > 0.5 for share in shares), shares.count(0.5)
    return ColourTest(wins, draws, len(shares) - wins - draws)
