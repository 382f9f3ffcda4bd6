"""Elo's rating system on the logistic curve."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

Who = TypeVar("Who", bound=Hashable)

DECADE = 400
"""The rating gap at which the odds are ten to one."""
DEFAULT_RATING = 1500


def expected_score(gap: float) -> float:
    """For a player rated `gap` above the opponent."""
    return 1 / (1 + 10 ** (-gap / DECADE))


def elo_step(
    ratings: Mapping[Who, float], games: Iterable[tuple[Who, Who, float, float, float]], k: float
) -> dict[Who, float]:
    """The ratings after these games, each judged by the ratings before any of them.

    A game is White, Black, White's score, Black's score, and the rating points that a handicap
    is worth to Black.
    """
    after = dict(ratings)
    for white, black, white_score, black_score, head_start in games:
        expected = expected_score(ratings[white] - ratings[black] - head_start)
        after[white] += k * (white_score - expected)
        after[black] += k * (black_score - 1 + expected)
    return after
