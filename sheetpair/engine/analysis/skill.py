"""Skill's share of the spread of scores: how much would recur if the event were held again."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import ceil
from random import Random
from statistics import NormalDist, StatisticsError, correlation
from typing import NamedTuple

from sheetpair.engine.analysis.strengths import LUCK, Strengths, accounts_of
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.points import POINT

_SCORES_WANTED = 1500
"""Pairs of scores, which settle a share to about two points."""
_NEARLY_AS_LIKELY = 1.92
"""Half of chi-squared's 95th percentile."""
_NEEDED_AFRESH, _NEEDED_FIXED = 1.2, 0.25
"""The support that it takes to believe in more skill than the ratings foretell. It takes more in a
Swiss, whose results say so little of it that equal players would often seem unequal."""
_NEEDED_AGAINST_RATINGS = 0.6
"""And this much more where there are ratings, which are evidence too."""
_NORMAL = NormalDist()


class Share(NamedTuple):
    estimate: float
    least: float
    most: float
    """With `least`, the shares that the games do not rule out."""


def skill_share(section: Section) -> Share:
    """For a section with at least one rated game."""
    accounts = accounts_of(ratings_of(section))
    best = max(accounts, key=lambda field: field.support)
    likely = [field for field in accounts if field.support > best.support - _NEARLY_AS_LIKELY]
    needed = _NEEDED_AFRESH if _is_paired_afresh(section) else _NEEDED_FIXED
    needed += _NEEDED_AGAINST_RATINGS * _is_rated(section)
    chosen = best if best.support > accounts[0].support + needed else accounts[0]
    event = _Repeats(section)
    share = event.share(chosen)
    least = share if likely[0] is chosen else event.share(likely[0])
    return Share(share, min(least, share), max(event.share(likely[-1]), share))


def _is_rated(section: Section) -> bool:
    """Whether most players have a rating of their own, and not one that all were given."""
    ratings = ratings_of(section)
    known = [rating for who, rating in ratings.starts.known.items() if who in ratings.opponents]
    return 2 * len(known) > len(ratings.opponents) and len(set(known)) > 1


def _is_paired_afresh(section: Section) -> bool:
    """Whether other results would have given other pairings, much as in a Swiss."""
    features = section.features
    return (
        features.pairs_by_score
        and section.rounds_known
        and not (features.pairs_teams or features.has_bracket or features.players_choose)
        and not any(game.head_start for game in ratings_of(section).games)
    )


class _Repeats:
    """The event held again. Each player takes part in the same rounds as before."""

    def __init__(self, section: Section) -> None:
        ratings = ratings_of(section)
        index = {player: number for number, player in enumerate(ratings.opponents)}
        self._seed = lot(section.settings.seed, "skill", section.name)
        self._afresh = _is_paired_afresh(section)
        self._rounds = [
            [(index[game.white], index[game.black], game.head_start / LUCK) for game in games]
            for games in ratings.by_round.values()
        ]
        starting = section.rules.starting_scores()
        self._starting = [starting.get(player, 0) / POINT for player in index]
        seeded = sorted(index, key=lambda player: section.seeding(ratings.players[player]))
        self._seeding = {index[player]: rank for rank, player in enumerate(seeded)}

    def share(self, field: Strengths) -> float:
        """The correlation of each player's scores in two events, over many such fields."""
        rng, first, second = Random(self._seed), list[float](), list[float]()
        spreads = [*zip(field.foretold.tolist(), field.rests.tolist(), strict=True)]
        for _ in range(ceil(_SCORES_WANTED / len(spreads))):
            strengths = [mean + rest * _normal(rng) for mean, rest in spreads]
            first += self._scores(strengths, field.margin, rng)
            second += self._scores(strengths, field.margin, rng)
        try:
            return max(correlation(first, second), 0)
        except StatisticsError:
            return 0

    def _scores(self, strengths: Sequence[float], margin: float, rng: Random) -> list[float]:
        """Each player's score, less half their games."""
        scores = [0.0] * len(strengths)
        met: set[tuple[int, int]] = set()
        for games in self._rounds:
            for white, black, head_start in self._paired(games, scores, met):
                lead = strengths[white] - strengths[black] - head_start + _normal(rng)
                gain = ((lead > margin) - (lead < -margin)) / 2
                scores[white] += gain
                scores[black] -= gain
        return scores

    def _paired(
        self,
        games: list[tuple[int, int, float]],
        scores: Sequence[float],
        met: set[tuple[int, int]],
    ) -> list[tuple[int, int, float]]:
        """A plain Swiss: each score group's top half meets its bottom half, without rematches."""
        if not self._afresh:
            return games
        seats = Counter(seat for game in games for seat in game[:2])
        standing = {player: scores[player] + self._starting[player] for player in seats}
        waiting = sorted(seats, key=lambda player: (-standing[player], self._seeding[player]))
        left, paired = Counter(standing.values()), []
        while len(waiting) > 1:
            half = max(left[standing[waiting[0]]] // 2 - 1, 0)
            top = waiting.pop(0)
            group = left[standing[top]] - 1
            order = chain(range(half, group), reversed(range(half)), range(group, len(waiting)))
            other = waiting.pop(next((n for n in order if (top, waiting[n]) not in met), half))
            left[standing[top]] -= 1
            left[standing[other]] -= 1
            met.update(((top, other), (other, top)))
            paired += [(top, other, 0.0)] * min(seats[top], seats[other])
        return paired


def _normal(rng: Random) -> float:
    """Only `random` is promised to give the same numbers in every version of Python."""
    return _NORMAL.inv_cdf(rng.random() or 0.5)
