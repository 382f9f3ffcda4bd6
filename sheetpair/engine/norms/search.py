"""Which of a player's games make a norm, where the rules let some be left out."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from sheetpair.engine.norms.rules import (
    MIX,
    Finding,
    NormGame,
    NormTerms,
    average_and_performance,
    findings,
)

_MOST_TRIED = 2000
"""Sets of wins of one size. Fifteen rounds can have more, but hardly with so many won."""


class Attempt(NamedTuple):
    terms: NormTerms
    games: Sequence[NormGame]
    findings: Sequence[Finding]

    @property
    def is_norm(self) -> bool:
        return all(finding.passes for finding in self.findings)


def attempt(terms: NormTerms, games: Sequence[NormGame]) -> Attempt:
    return Attempt(terms, games, findings(terms, games))


def norm_among(terms: NormTerms, games: Sequence[NormGame], *, fixed: bool) -> Attempt | None:
    """The norm over the most games. `fixed` is for pairings that were made in advance.

    Wins may be left out (1.4.1f), and so may the games after a norm was reached (1.4.1e). A fixed
    schedule keeps its later games, and must have the right opponents as a whole.
    """
    if len(games) < terms.games or sum(g.title in terms.norm.seniors for g in games) < 3:
        return None
    if fixed and not all(each.passes for each in findings(terms, games) if each.check in MIX):
        return None
    for size in range(len(games), terms.games - 1, -1):
        for end in range(len(games), len(games) - 1 if fixed else size - 1, -1):
            for kept in _without_wins(terms, games[:end], end - size):
                if (found := attempt(terms, kept)).is_norm:
                    return found
    return None


def _without_wins(
    terms: NormTerms, games: Sequence[NormGame], count: int
) -> Iterator[list[NormGame]]:
    """The weakest opponents go first. If the ratings fall short even then, no choice helps."""
    wins = sorted((game for game in games if game.halves == 2), key=lambda game: game.rating)
    for index, dropped in enumerate(islice(combinations(wins, count), _MOST_TRIED)):
        kept = [game for game in games if game not in dropped]
        average, performance = average_and_performance(terms.norm, kept)
        if average >= terms.norm.average and performance >= terms.norm.performance:
            yield kept
        elif not index:
            return
