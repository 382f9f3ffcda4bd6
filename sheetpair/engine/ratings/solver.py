"""The most probable strengths, given games and a normal prior.

Newton's method, each step solved by conjugate gradients, so the work grows with the number of
games and not with the square of the field. The same code runs on NumPy and on `plain_vectors`.
"""

from math import log
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from sheetpair.engine.ratings.elo import DECADE

Vector: TypeAlias = Any
"""A NumPy array or a `plain_vectors.Vector`."""

_SLOPE = log(10) / DECADE
_STEP_ACCURACY = 0.1
_SHORTEST_STEP = 1e-9


class Links(NamedTuple):
    """Pairs of unknowns, by index."""

    first: Vector
    second: Vector

    def gaps(self, values: Vector) -> Vector:
        return values.take(self.first) - values.take(self.second)


class Problem(NamedTuple):
    """The unknowns are the players' strengths, then the labels' levels."""

    size: int
    means: Vector
    precisions: Vector
    """Of each unknown's own prior: one over its variance, or 0 where only a tie holds it."""
    ties: Links
    """Each member with their label."""
    tie_precisions: Vector
    games: Links
    head_starts: Vector
    scores: Vector


def solve(problem: Problem, xp: ModuleType, tolerance: float) -> Vector:
    """`xp` is the module of the vectors; `tolerance` is a typical error in rating points."""
    posterior = _Posterior(problem, xp)
    strengths = problem.means
    gradient, weights = posterior.slope(strengths)
    steepness = posterior.steepness(gradient)
    while steepness > tolerance**2:
        step, length = posterior.newton_step(gradient, weights), 1.0
        # A full step can overshoot after an upset across a wide gap.
        while True:
            trial = strengths + step * length
            gradient, weights = posterior.slope(trial)
            if (flatter := posterior.steepness(gradient)) <= steepness * (1 - length / 4):
                break
            if (length := length / 2) < _SHORTEST_STEP:
                return strengths
        strengths, steepness = trial, flatter
    return strengths


def curvatures(problem: Problem, strengths: Vector, xp: ModuleType) -> Vector:
    """How much each game tells of the gap between its players, as one over a variance."""
    return _curvatures(_edges(problem, strengths, xp))


def _edges(problem: Problem, strengths: Vector, xp: ModuleType) -> Vector:
    """White's expected score less Black's."""
    return xp.tanh((problem.games.gaps(strengths) - problem.head_starts) * (_SLOPE / 2))


def _curvatures(edges: Vector) -> Vector:
    return (edges * edges - 1) * -(_SLOPE**2 / 4)


class _Posterior:
    """The logarithm of the posterior, which is concave and so has one peak."""

    def __init__(self, problem: Problem, xp: ModuleType) -> None:
        self.problem, self.xp = problem, xp
        self.prior_curvature = problem.precisions + self._total(
            problem.ties, problem.tie_precisions
        )

    def _sums(self, links: Links, amounts: Vector) -> list[Vector]:
        return [self.xp.bincount(end, amounts, self.problem.size) for end in links]

    def _total(self, links: Links, amounts: Vector) -> Vector:
        first, second = self._sums(links, amounts)
        return first + second

    def _net(self, links: Links, amounts: Vector) -> Vector:
        first, second = self._sums(links, amounts)
        return first - second

    def _tension(self, values: Vector) -> Vector:
        ties = self.problem.ties
        return self._net(ties, ties.gaps(values) * self.problem.tie_precisions)

    def slope(self, strengths: Vector) -> tuple[Vector, Vector]:
        """The gradient, and the curvature that each game adds."""
        problem = self.problem
        edge = _edges(problem, strengths, self.xp)
        surprise = self._net(problem.games, problem.scores - (edge + 1) * 0.5)
        pull = (strengths - problem.means) * problem.precisions + self._tension(strengths)
        return surprise * _SLOPE - pull, _curvatures(edge)

    def steepness(self, gradient: Vector) -> float:
        """The mean square of the moves that the gradient asks of the prior alone."""
        moves = gradient / self.prior_curvature
        return float((moves * moves).sum()) / self.problem.size

    def newton_step(self, gradient: Vector, weights: Vector) -> Vector:
        problem = self.problem
        diagonal = self.prior_curvature + self._total(problem.games, weights)
        enough = self.steepness(gradient) * _STEP_ACCURACY**2
        step, residual, direction = gradient * 0, gradient, gradient / diagonal
        size = (residual * direction).sum()
        while self.steepness(residual) > enough:
            bend = self._net(problem.games, problem.games.gaps(direction) * weights)
            bend = bend + direction * problem.precisions + self._tension(direction)
            length = size / (direction * bend).sum()
            step, residual = step + direction * length, residual - bend * length
            scaled = residual / diagonal
            previous, size = size, (residual * scaled).sum()
            direction = scaled + direction * (size / previous)
        return step
