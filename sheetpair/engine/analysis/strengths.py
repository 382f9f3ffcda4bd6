"""How widely a field's strengths spread, judged from its games.

A strength is what the rating or label foretells, plus a normal rest. A game goes to whoever plays
better on the day, by more than a margin of draws. The games also say what the ratings are worth,
so ratings that are wrong foretell nothing.

Each size of the rest is weighed by how probable it makes the results, by expectation propagation.
Pairings that follow from earlier results do not bias such a likelihood.
"""

from collections import Counter
from math import erfc, log, pi, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sheetpair.engine.analysis.figures import draw_rate
from sheetpair.engine.ratings.section_ratings import SectionRatings

Floats: TypeAlias = NDArray[np.float64]

LUCK = 280
"""The standard deviation of a game's luck, in rating points. It is the unit of strength here."""
_RESTS = (0.01, 0.12, 0.2, 0.28, 0.37, 0.48, 0.62, 0.8, 1.05, 1.4, 1.9, 2.6)
_FEWEST_ALIKE = 4
"""Fewer players with one label, or with a rating, say too little of what it is worth."""
_WORTH_PRECISION = 0.1
"""A faint prior, which keeps a sign finite when it foretells every result."""
_MOST_DRAWS = 0.9
_PASSES, _DAMPING = 20, 0.7
_FAR = 30.0
_POINTS = np.linspace(-_FAR, _FAR, 6001)
_LOG_BELOW = np.array([log(erfc(-point / sqrt(2)) / 2) for point in _POINTS])
_SIDES = np.array([[1.0], [-1.0]])


class Strengths(NamedTuple):
    """One account of the games. The players are in the order of `SectionRatings.opponents`."""

    foretold: Floats
    rests: Floats
    """The standard deviation of each strength about what is foretold."""
    margin: float
    support: float
    """The logarithm of the probability of the results."""


def accounts_of(ratings: SectionRatings) -> list[Strengths]:
    """The best account of the games for each size of the rest, from none to very wide."""
    evidence = _Evidence(ratings)
    return [evidence.account(rest) for rest in _RESTS]


class _Evidence:
    def __init__(self, ratings: SectionRatings) -> None:
        games, starts = ratings.games, ratings.starts
        index = {player: number for number, player in enumerate(ratings.opponents)}
        self.seats = np.array([(index[game.white], index[game.black]) for game in games]).T
        self.leads = np.sign([game.white_share - 0.5 for game in games])
        self.head_starts = np.array([game.head_start for game in games]) / LUCK
        self.draws = min(draw_rate(games), _MOST_DRAWS)
        self.most_error = ratings.settings.rating_spread / LUCK
        known = np.array([starts.known.get(player, np.nan) for player in index]) / LUCK
        self.unrated = np.isnan(known)
        enough = (~self.unrated).sum() >= _FEWEST_ALIKE
        known = known - np.nanmean(known) if enough else np.zeros(len(index))
        self.rating_variance = float(np.nanvar(known))
        label_of = {p: label for label, members in starts.members.items() for p in members}
        labels = [None if player in starts.known else label_of[player] for player in index]
        common = [n for n, count in Counter(labels).items() if count >= _FEWEST_ALIKE]
        marks = [[label == one for label in labels] for one in common if one is not None]
        self.signs = np.array([np.nan_to_num(known), *marks]).T
        """A column for the rating, and one for each label."""

    def account(self, rest: float) -> Strengths:
        seats, apart = self.seats, self.signs[self.seats[0]] - self.signs[self.seats[1]]
        worth, margin = np.zeros(apart.shape[1]), NormalDist().inv_cdf((1 + self.draws) / 2)
        # What each game says of each of its players' rests: a precision, and that times a mean.
        precisions, shifts = np.zeros(seats.shape), np.zeros(seats.shape)
        for _ in range(_PASSES):
            prior = 1 / self._variances(rest, worth[0])
            precision = prior + np.bincount(seats.ravel(), precisions.ravel())
            shift = np.bincount(seats.ravel(), shifts.ravel()).astype(float)
            # Each player as all their other games show them.
            variances = 1 / (precision[seats] - precisions)
            means = (shift[seats] - shifts) * variances
            gaps = means[0] - means[1] + apart @ worth - self.head_starts
            width = np.sqrt(1 + variances.sum(0))
            chances, slopes, bends = _outcomes(self.leads, gaps, width, margin)
            left = 1 - bends * variances
            precisions += _DAMPING * (bends / left - precisions)
            shifts += _DAMPING * ((_SIDES * slopes + bends * means) / left - shifts)
            information = apart.T @ (apart * bends[:, None])
            worth += np.linalg.solve(
                information + _WORTH_PRECISION * np.eye(len(worth)),
                apart.T @ slopes - _WORTH_PRECISION * worth,
            )
            if self.draws:
                expected = np.exp(_outcomes(0 * self.leads, gaps, width, margin)[0]).mean()
                margin *= float(self.draws / expected) ** _DAMPING
        support = (
            chances.sum()
            + (_mass(precision, shift) + np.log(prior) / 2).sum()
            + (_mass(1 / variances, means / variances) - _mass(precision, shift)[seats]).sum()
        )
        worth[0] = max(worth[0], 0)
        # Chance alone makes each sign seem worth something, which is taken off again.
        shown = max(worth @ information @ worth, 1e-9)
        worth *= sqrt(max(1 - np.linalg.matrix_rank(information) / shown, 0))
        rests = np.sqrt(self._variances(max(rest, self._error(worth[0])), worth[0]))
        return Strengths(self.signs @ worth, rests, margin, float(support))

    def _variances(self, rest: float, rating_worth: float) -> Floats:
        """Those without a rating differ among themselves as much as the rated do."""
        variances: Floats = rest**2 + self.unrated * self.rating_variance * rating_worth**2
        return variances

    def _error(self, rating_worth: float) -> float:
        """The least rest: ratings foretell less than they claim when they are inexact."""
        worth = min(rating_worth, 1)
        return min(sqrt(worth * (1 - worth) * self.rating_variance), worth * self.most_error)


def _mass(precision: Floats, shift: Floats) -> Floats:
    """The logarithm of the area under a bell curve, but for a constant."""
    return (shift**2 / precision - np.log(precision)) / 2


def _outcomes(
    leads: Floats, gaps: Floats, width: Floats, margin: float
) -> tuple[Floats, Floats, Floats]:
    """The logarithm of each result's probability, and its slope and bend by White's gap.

    A lead is 1 where White won, 0 for a draw and -1 where Black won.
    """
    # Mirrored so that the day's luck lies in a lower tail, where its probability is exact.
    mirror = np.where(leads, leads, np.where(gaps > 0, -1, 1))
    high = ((mirror * gaps + np.where(leads, -margin, margin)) / width).clip(1 - _FAR, _FAR)
    low = np.where(leads, -_FAR, high - 2 * margin / width).clip(-_FAR)
    upper, lower = np.interp([high, low], _POINTS, _LOG_BELOW)
    chances = upper + np.log1p(-np.exp(np.minimum(lower - upper, -1e-12)))
    at_high, at_low = np.exp(-(np.array([high, low]) ** 2) / 2 - log(2 * pi) / 2 - chances)
    slopes = at_high - at_low
    bends = (slopes**2 + high * at_high - low * at_low).clip(0, 1)
    return chances, mirror * slopes / width, bends / width**2
