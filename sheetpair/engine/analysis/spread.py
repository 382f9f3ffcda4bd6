"""How scores spread, against pure chance."""

from collections import Counter
from collections.abc import Sequence
from statistics import StatisticsError, correlation
from typing import NamedTuple

from sheetpair.engine.ratings.games import RatedGame

EQUAL_REPLAYS = 100
"""How often the games are replayed between equal players, to see what chance alone gives."""
_FEWEST_RATED = 10


class Spread(NamedTuple):
    players: list[int]
    """How many made each score, by half points."""
    by_chance: list[float]
    mean: float
    variance: float
    """Of a player's score about half their games."""
    chance_variance: float

    @property
    def skill_share(self) -> float:
        """What chance leaves unexplained. Variances add, so the two shares make one."""
        return max(1 - self.chance_variance / self.variance, 0) if self.variance else 0


def draw_rate(games: Sequence[RatedGame]) -> float:
    return sum(game.white_score == game.black_score for game in games) / len(games)


def spread(records: Sequence[tuple[int, float]], draws: float) -> Spread:
    """For each player's games and score, and the share of games that are drawn.

    Pure chance gives every player their own number of games, each a toss with that draw rate.
    """
    by_games = Counter(games for games, _ in records)
    most = max(by_games)
    by_chance, odds, decisive = [0.0] * (2 * most + 1), [1.0], (1 - draws) / 2
    for games in range(1, most + 1):
        outcomes = zip([*odds, 0, 0], [0, *odds, 0], [0, 0, *odds], strict=True)
        odds = [decisive * (loss + win) + draws * draw for loss, draw, win in outcomes]
        for halves, chance in enumerate(odds):
            by_chance[halves] += by_games[games] * chance
    made = Counter(round(2 * score) for _, score in records)
    return Spread(
        [made[halves] for halves in range(2 * most + 1)],
        by_chance,
        sum(score for _, score in records) / len(records),
        sum((score - games / 2) ** 2 for games, score in records) / len(records),
        sum(games for games, _ in records) * (1 - draws) / 4 / len(records),
    )


def share_foretold(records: Sequence[tuple[int, float]], ratings: Sequence[int]) -> float:
    """How much of the spread follows the ratings from before the event (an adjusted R²).

    A Swiss keeps the spread of scores near that of chance whatever the players' skill, so there
    this is the better of two low estimates.
    """
    count = len(records)
    try:
        agreement = correlation([score - games / 2 for games, score in records], ratings)
    except StatisticsError:
        return 0
    if count < _FEWEST_RATED or agreement <= 0:
        return 0
    return max(1 - (1 - agreement**2) * (count - 1) / (count - 2), 0)
