"""All ratings fitted at once from every game. docs/internals/statistics.md states the prior."""

from collections.abc import Sequence
from types import ModuleType

from sheetpair.engine.ratings import plain_vectors
from sheetpair.engine.ratings.games import RatedGame
from sheetpair.engine.ratings.solver import Links, Problem, Vector, solve
from sheetpair.engine.ratings.starts import UNRATED, Starts
from sheetpair.model.settings import Settings

LEVEL_SPREAD = 400
"""How far a label's average may typically be from the middle of the field."""
_FIXED_SPREAD = 0.1
_TOLERANCE = 1e-4


def fit(
    starts: Starts, games: Sequence[RatedGame], settings: Settings, *, with_numpy: bool
) -> dict[int, float]:
    xp: ModuleType = plain_vectors
    if with_numpy:
        import numpy

        xp = numpy
    strengths = solve(build_problem(starts, games, settings, xp), xp, _TOLERANCE)
    return dict(zip(starts.ratings, strengths.tolist(), strict=False))


def build_problem(
    starts: Starts, games: Sequence[RatedGame], settings: Settings, xp: ModuleType
) -> Problem:
    """The players come in the order of `starts.ratings`."""
    index = {player: number for number, player in enumerate(starts.ratings)}
    means = [float(rating) for rating in starts.ratings.values()]
    precisions = [settings.rating_spread**-2 * (player in starts.known) for player in index]
    ties: list[tuple[int, int]] = []
    tie_precisions: list[float] = []
    middle = len(means) + len(starts.members)
    for level, (label, members) in enumerate(starts.members.items(), len(means)):
        spread = settings.unrated_spread if label == UNRATED else settings.label_spread
        ties += [(index[member], level) for member in members]
        tie_precisions += [spread**-2] * len(members)
        means.append(float(starts.unrated if label == UNRATED else starts.centre))
        precisions.append(0 if starts.hangs_from else LEVEL_SPREAD**-2)
        if starts.hangs_from:
            ties.append((level, middle))
            tie_precisions.append(LEVEL_SPREAD**-2)
        if anchor := starts.anchors.get(label):
            fixed = index[anchor.player] if anchor.player else level
            means[fixed], precisions[fixed] = anchor.rating, _FIXED_SPREAD**-2
    if starts.hangs_from:
        # A pin says nothing of where the middle of the field is, so that is unknown too.
        means.append(starts.centre)
        precisions.append(0)
    return Problem(
        len(means),
        xp.array(means),
        xp.array(precisions),
        _links(ties, xp),
        xp.array(tie_precisions),
        _links([(index[game.white], index[game.black]) for game in games], xp),
        xp.array([game.head_start for game in games]),
        xp.array([game.white_share for game in games]),
    )


def _links(pairs: Sequence[tuple[int, int]], xp: ModuleType) -> Links:
    ends: list[Vector] = [[pair[end] for pair in pairs] for end in (0, 1)]
    return Links(*(end if xp is plain_vectors else xp.array(end, int) for end in ends))
