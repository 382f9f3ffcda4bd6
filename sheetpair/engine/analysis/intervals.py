"""How far each true strength may lie from its fitted rating: the posterior interval.

The posterior is taken to be normal, with the curvature that it has at the fit.
"""

import numpy as np

from sheetpair.engine.analysis.strengths import Floats
from sheetpair.engine.ratings.fit import build_problem
from sheetpair.engine.ratings.section_ratings import SectionRatings
from sheetpair.engine.ratings.solver import Links, curvatures

_DEVIATIONS = 1.96
_MOST_INVERTED = 1000
"""Inverting takes the cube of the field in time, and its square in memory."""
_PASSES = 50


def margins(ratings: SectionRatings) -> dict[int, float]:
    """By player ID: the true strength is this near the fit 95 times in 100.

    Where nothing ties players to the scale, only their gaps mean anything, so theirs is measured
    from their own average.
    """
    problem = build_problem(ratings.starts, ratings.games, ratings.settings, np)
    players = list(ratings.starts.ratings)
    strengths = np.array([ratings.fitted.ratings[player] for player in players])
    links = Links(*map(np.concatenate, zip(problem.games, problem.ties, strict=True)))
    links = Links(*(end.astype(int) for end in links))
    weights = np.concatenate([curvatures(problem, strengths, np), problem.tie_precisions])
    if problem.size > _MOST_INVERTED:
        variances = _by_neighbours(problem.precisions, links, weights)
    else:
        adrift = np.zeros(problem.size)
        adrift[: len(players)] = [p in ratings.opponents and p not in ratings.tied for p in players]
        variances = _by_inverting(problem.precisions, links, weights, adrift)
    return dict(zip(players, (_DEVIATIONS * np.sqrt(variances)).tolist(), strict=False))


def _by_inverting(precisions: Floats, links: Links, weights: Floats, adrift: Floats) -> Floats:
    hessian = np.diag(precisions)
    for one, other in (links, links[::-1]):
        np.add.at(hessian, (one, one), weights)
        np.add.at(hessian, (one, other), -weights)
    covariances, average = np.linalg.inv(hessian), adrift / max(adrift.sum(), 1)
    with_average = covariances @ average
    variances: Floats = covariances.diagonal() + adrift * (
        average @ with_average - 2 * with_average
    )
    return variances


def _by_neighbours(precisions: Floats, links: Links, weights: Floats) -> Floats:
    """Belief propagation: a game tells as much as the opponent is known from their other games."""
    ends = np.array(links)
    told = np.array([weights, weights])
    for _ in range(_PASSES):
        known: Floats = precisions + np.bincount(ends.ravel(), told.ravel(), len(precisions))
        otherwise = (known[ends] - told)[::-1]
        told = weights * otherwise / (weights + otherwise)
    return 1 / known
