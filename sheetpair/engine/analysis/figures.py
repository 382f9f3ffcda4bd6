"""Statistics of rated games: the spread of scores, the effect of colour, and predictions."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import erfc, sqrt
from typing import NamedTuple

from sheetpair.engine.ratings.elo import expected_score
from sheetpair.engine.ratings.games import RatedGame, as_rated
from sheetpair.engine.ratings.starts import average
from sheetpair.model.records import Game, GameKind
from sheetpair.model.results import OPEN_TOTALS

EQUAL_REPLAYS = 100
"""How often the games are replayed between equal players, to see what chance alone gives."""
FEWEST_DECISIVE = 10
"""Below this the bell curve is a poor guide to the effect of colour."""
_SIGNIFICANCE = 0.05
_BAND_STARTS = (0, 50, 100, 150, 200, 300, 400)


class Spread(NamedTuple):
    players: list[int]
    """How many made each score, by half points."""
    by_chance: list[float]
    mean: float
    variance: float
    """Of a player's score about half their games."""
    chance_variance: float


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
        return self.decisive >= FEWEST_DECISIVE and self.p_value < _SIGNIFICANCE


def colour_test(rows: Iterable[Game], *, go: bool) -> ColourTest:
    """Of the rated games whose colours are known and that had no handicap."""
    known = (r for r in rows if r.kind != GameKind.COLOURS_UNKNOWN and r.result not in OPEN_TOTALS)
    rated = (as_rated(row, go=go) for row in known)
    shares = [game.white_share for game in rated if game and not game.head_start]
    wins, draws = sum(share > 0.5 for share in shares), shares.count(0.5)
    return ColourTest(wins, draws, len(shares) - wins - draws)


class Band(NamedTuple):
    gaps: str
    games: int
    expected: float
    """The favourite's average score."""
    actual: float


def bands(games: Iterable[RatedGame], ratings: Mapping[int, float]) -> list[Band]:
    """Expected and actual scores by rating gap, closest first. A handicap narrows the gap."""
    found = defaultdict(list)
    for game in games:
        lead = round(ratings[game.white] - ratings[game.black] - game.head_start)
        share = game.white_share if lead >= 0 else 1 - game.white_share
        found[bisect_right(_BAND_STARTS, abs(lead))].append((expected_score(abs(lead)), share))
    return [
        Band(_band_name(after), len(pairs), *map(average, zip(*pairs, strict=True)))
        for after, pairs in sorted(found.items())
    ]


def _band_name(after: int) -> str:
    start = _BAND_STARTS[after - 1]
    if after == len(_BAND_STARTS):
        return f"{start} or more"
    return f"{start} to {_BAND_STARTS[after] - 1}"
