"""An estimate of the FIDE rating change, and the conversion tables (B.02)."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from functools import cache

# The rating difference for a score of 50%, 51%, ... 100%.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)  # fmt: skip
# The widest lead at which a player expects 50%, 51%, ... 99%.
_WIDEST_LEADS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip
_FURTHEST = _DIFFERENCES[-1]
_WIDEST_GAP = 400
_REAL_GAP_FROM_RATING, _REAL_GAP_FROM_DAY = 2650, date(2025, 10, 1)
_MOST_K_TIMES_GAMES = 700


def rating_difference(percent: int) -> int:
    """dp for a score in whole per cent (8.1.1)."""
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected_percent(lead: int) -> int:
    """PD in whole per cent for a player rated this much higher (8.1.2). No 400-point cap."""
    step = bisect_left(_WIDEST_LEADS, abs(lead))
    return 50 + step if lead >= 0 else 50 - step


def rounded_mean(total: int, count: int) -> int:
    """To the nearest whole number, halves up."""
    return (2 * total + count) // (2 * count)


def performance(opponents: Sequence[int], halves: int) -> int:
    """TPR (C.07 article 10.2) for this many half points against at least one rating."""
    games = len(opponents)
    return rounded_mean(sum(opponents), games) + rating_difference(rounded_mean(50 * halves, games))


def perfect_performance(opponents: Sequence[int], halves: int) -> int:
    """PTP (C.07 article 10.3): the least rating at which the score was to be expected."""
    if not halves:
        return min(opponents) - _FURTHEST
    ratings = range(min(opponents) - _FURTHEST, max(opponents) + _FURTHEST)

    def expected(rating: int) -> int:
        return sum([expected_percent(rating - opponent) for opponent in opponents])

    return ratings[bisect_left(ratings, 50 * halves, key=expected)]


def likely_k(rating: int, age: int | None, rated_games: int | None) -> int:
    """8.3.3, as far as it can be told without the player's history. `age` is at the year's end."""
    if rated_games is not None and rated_games < 30:
        return 40
    if rating >= 2400:
        return 10
    return 40 if age is not None and age <= 18 and rating < 2300 else 20


def rating_change(
    rating: int, k: int, opponents: Sequence[int], halves: int, day: date | None
) -> float:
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
