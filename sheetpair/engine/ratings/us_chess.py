"""An estimate of the US Chess rating after an event, by the published rating system."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from sheetpair.engine.ratings.elo import expected_score
from sheetpair.engine.ratings.games import RatedGame, tally

ESTABLISHED = 50
"""Games assumed for a rated player whose count is not given; the formulas use no more."""
_LOWEST, _HIGHEST_PROVISIONAL = 100, 2700
_BONUS_THRESHOLDS = ((date(2025, 1, 1), 10), (date(2023, 2, 1), 12), (date.min, 14))


class RatingRecord(NamedTuple):
    """A player before the event."""

    rating: float
    games: int


def bonus_threshold(day: date | None) -> int:
    return next(threshold for start, threshold in _BONUS_THRESHOLDS if (day or date.max) >= start)


def newcomer(fide_rating: int, age: int | None) -> RatingRecord:
    """Step 1: where a player with no US Chess rating starts."""
    if fide_rating:
        converted = min(1.5667 * fide_rating - 1073, 1.02 * fide_rating + 20)
        return RatingRecord(max(converted, _LOWEST), 10 if fide_rating > 2150 else 5)
    return RatingRecord(750 if age is None or age < 2 else 50 * min(age, 26), 0)


def effective_games(record: RatingRecord) -> float:
    if record.rating > 2355:
        return min(record.games, 50)
    return min(record.games, 50 / sqrt(0.662 + 0.00000739 * (2569 - record.rating) ** 2))


def special(rating: float, weight: float, opponents: Sequence[float], score: float) -> float:
    """For 8 earlier games or fewer: the rating nearest the old one that expects this score."""

    def excess(new: float) -> float:
        def chance(other: float) -> float:
            return min(max(0.5 + (new - other) / 800, 0), 1)

        return round(weight * (chance(rating) - 0.5) + sum(map(chance, opponents)) - score, 9)

    if not (start := excess(rating)):
        return min(rating, _HIGHEST_PROVISIONAL)
    # The excess is straight between these bends and never falls, so walk towards its zero.
    bends = {other + side for other in (rating, *opponents) for side in (-400, 400)}
    ahead = sorted((bend for bend in bends if (bend - rating) * start < 0), reverse=start > 0)
    near, far = next(pair for pair in pairwise([rating, *ahead]) if excess(pair[1]) * start <= 0)
    root = near + (far - near) * excess(near) / (excess(near) - excess(far))
    return min(root, _HIGHEST_PROVISIONAL)


def rated_once(
    record: RatingRecord,
    opponents: Sequence[float],
    score: float,
    threshold: int | None,
    *,
    dual: bool = False,
) -> float:
    """One pass. `threshold` is the bonus's B, or None for a player who can earn no bonus."""
    rating, weight = record.rating, effective_games(record)
    if record.games <= 8:
        return special(rating, weight, opponents, score)
    k = 800 / (weight + len(opponents))
    if dual and rating > 2200:
        k *= max(6.5 - 0.0025 * rating, 0.25)
    gain = k * (score - sum([expected_score(rating - other) for other in opponents]))
    bonus = 0 if threshold is None else gain - threshold * sqrt(max(len(opponents), 4))
    return rating + gain + max(bonus, 0)


def floor(record: RatingRecord) -> int:
    """The least that the floor can be, since the player's peak is at least today's rating."""
    earned = min((int(record.rating) - 200) // 100 * 100, 2100)
    return earned if record.games > 25 and earned >= 1200 else _LOWEST


def new_ratings(
    records: Mapping[int, RatingRecord], games: Sequence[RatedGame], threshold: int, *, dual: bool
) -> dict[int, float]:
    """Steps 3 to 5, for each player with a game."""
    opponents, scores = tally(games)
    thresholds = {p: threshold if _may_earn_bonus(met) else None for p, met in opponents.items()}

    def rated(player: int, record: RatingRecord, against: Mapping[int, float]) -> float:
        met = [against[other] for other in opponents[player]]
        return max(rated_once(record, met, scores[player], thresholds[player], dual=dual), _LOWEST)

    before = {player: records[player].rating for player in opponents}
    ratings = before | {
        player: rated(player, RatingRecord(rating, 1), before)
        for player, rating in before.items()
        if not records[player].games
    }
    for _ in range(2):
        ratings = {player: rated(player, records[player], ratings) for player in opponents}
    return {player: max(rating, floor(records[player])) for player, rating in ratings.items()}


def _may_earn_bonus(opponents: Sequence[int]) -> bool:
    if len(set(opponents)) == len(opponents):
        return len(opponents) >= 3
    return len(opponents) > 3 and max(Counter(opponents).values()) <= 2
