"""An estimate of the FIDE rating change, by the rating regulations (B.02)."""

from collections.abc import Sequence
from datetime import date
from functools import cache

from sheetpair.engine.ratings.fide_tables import expected_percent, rating_difference, rounded_mean

_WIDEST_GAP = 400
_REAL_GAP_FROM_RATING, _REAL_GAP_FROM_DAY = 2650, date(2025, 10, 1)
_MOST_K_TIMES_GAMES = 700


def likely_k(rating: int, age: int | None, rated_games: int | None) -> int:
    """8.3.3, as far as it can be told without the player's history. `age` is at the year's end."""
    if rated_games is not None and rated_games < 30:
        return 40
    if rating >= 2400:
        return 10
    return 40 if age is not None and age <= 18 and rating < 2300 else 20


def change(rating: int, k: int, opponents: Sequence[int], halves: int, day: date | None) -> float:
    """8.3, for this many half points against at least one rated opponent."""
    capped = rating < _REAL_GAP_FROM_RATING or (day and day < _REAL_GAP_FROM_DAY)
    expected = _capped_percent if capped else expected_percent
    k = min(k, _MOST_K_TIMES_GAMES // len(opponents))
    return k * (50 * halves - sum([expected(rating - opponent) for opponent in opponents])) / 100


@cache
def _capped_percent(lead: int) -> int:
    return expected_percent(max(-_WIDEST_GAP, min(lead, _WIDEST_GAP)))


def first_rating(opponents: Sequence[int], halves: int) -> int | None:
    """8.2, or None where these games alone would not be published as a rating (7.1.4)."""
    if len(opponents) < 5 or not halves:
        return None
    games = len(opponents) + 2  # Two imaginary draws against 1800.
    percent = rounded_mean(50 * (halves + 2), games)
    rating = rounded_mean(sum(opponents) + 2 * 1800, games) + rating_difference(percent)
    return min(rating, 2200) if rating >= 1400 else None
