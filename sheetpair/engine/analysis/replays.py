"""Replaying an event's games with fresh results, and fitting the ratings again each time."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sheetpair.engine.analysis.figures import EQUAL_REPLAYS, draw_rate
from sheetpair.engine.analysis.strengths import Floats
from sheetpair.engine.ratings.elo import DECADE
from sheetpair.engine.ratings.fit import build_problem
from sheetpair.engine.ratings.section_ratings import SectionRatings
from sheetpair.engine.ratings.solver import Links, Problem, solve
from sheetpair.model.lots import lot

Advance = Callable[[int], None]
"""Told how many more replays are done."""

_TOLERANCE = 0.2
_GAMES_AT_ONCE = 30_000
"""Enough to keep NumPy busy, few enough to stay in the processor's cache."""


class Replayed(NamedTuple):
    widths: dict[int, float]
    """By player ID: of the range in which 95 in 100 refitted ratings land."""
    equal_gap: float
    """From first to last, on average, when equal players play the same games."""


def replayed(ratings: SectionRatings, advance: Advance = lambda _: None) -> Replayed:
    """For a section with at least one rated game."""
    settings, players = ratings.settings, list(ratings.starts.ratings)
    problem = build_problem(ratings.starts, ratings.games, settings, np)
    strengths = np.array([ratings.fitted.ratings[player] for player in players])
    draws, bits = draw_rate(ratings.games), _random_bits(ratings, "replays")
    refits = _refits(problem, strengths, draws, bits, settings.replays, advance)[:, : len(players)]
    # With this rule a fresh replay falls outside 5 times in 100, however few are drawn.
    low, high = np.quantile(refits, (0.025, 0.975), axis=0, method="weibull")
    widths = dict(zip(players, (high - low).tolist(), strict=True))

    equals = problem._replace(means=problem.means * 0, head_starts=problem.head_starts * 0)
    bits = _random_bits(ratings, "equal players")
    fits = _refits(equals, equals.means, draws, bits, EQUAL_REPLAYS, advance)
    played = [index for index, player in enumerate(players) if player in ratings.opponents]
    return Replayed(widths, float(np.ptp(fits[:, played], axis=1).mean()))


def outcome_odds(leads: Floats, draws: float) -> tuple[Floats, Floats]:
    """White's chances of a win and of a draw in each game.

    They give Elo's expected score and, as far as that allows, this share of draws, most of them
    in the close games.
    """
    expected = 1 / (1 + 10 ** (-leads / DECADE))
    closeness = np.maximum(expected * (1 - expected), 1e-12)
    drawn = np.minimum(draws * closeness / closeness.mean(), 2 * np.minimum(expected, 1 - expected))
    return expected - drawn / 2, drawn


def _random_bits(ratings: SectionRatings, purpose: str) -> np.random.PCG64:
    """NumPy keeps a bit generator's stream the same in every version, unlike a Generator's."""
    return np.random.PCG64(lot(ratings.settings.seed, purpose, ratings.settings.section))


def _refits(
    problem: Problem,
    strengths: Floats,
    draws: float,
    bits: np.random.PCG64,
    times: int,
    advance: Advance,
) -> Floats:
    won, drawn = outcome_odds(problem.games.gaps(strengths) - problem.head_starts, draws)
    at_once = min(max(_GAMES_AT_ONCE // len(won), 1), times)
    batch, fits = _side_by_side(problem, at_once), []
    for done in range(0, times, at_once):
        copies = min(at_once, times - done)
        if copies < at_once:
            batch = _side_by_side(problem, copies)
        tosses = bits.random_raw((copies, len(won))) / 2.0**64
        scores = (tosses < won) * 0.5 + (tosses < won + drawn) * 0.5
        fit = solve(batch._replace(scores=scores.ravel()), np, _TOLERANCE)
        fits.append(fit.reshape(copies, problem.size))
        advance(copies)
    return np.concatenate(fits)


def _side_by_side(problem: Problem, copies: int) -> Problem:
    """Many replays as one event of groups that never meet, so that one fit serves them all."""
    offsets = problem.size * np.arange(copies)[:, None]

    def links(one: Links) -> Links:
        return Links(*((end + offsets).ravel() for end in one))

    return Problem(
        problem.size * copies,
        np.tile(problem.means, copies),
        np.tile(problem.precisions, copies),
        links(problem.ties),
        np.tile(problem.tie_precisions, copies),
        links(problem.games),
        np.tile(problem.head_starts, copies),
        np.tile(problem.scores, copies),
    )
