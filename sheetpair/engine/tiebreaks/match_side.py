"""One side of a level knock-out match, and the figures that tie-breaks compare it by."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, average_rating
from sheetpair.engine.matches import Match, by_board
from sheetpair.engine.ratings.fide import performance
from sheetpair.model.event import Section
from sheetpair.model.results import Result

Figures = tuple[int, ...]
"""Compared one by one; empty for a side that has no value."""


class MatchSide(NamedTuple):
    section: Section
    entrant: Entrant
    legs: Sequence[Match]
    history: Sequence[Match]
    """All its rounds so far, those of this match included."""

    def by_board(self) -> list[int]:
        return by_board(self.entrant, self.legs, self.section.settings.team_boards)

    def rating(self) -> Figures:
        """The average of those who played in this match."""
        entrant = self.entrant
        seats = {board.seats[leg.side_of(entrant)] for leg in self.legs for board in leg.boards}
        return (average_rating(self.section, [p for p in entrant.members if p.id in seats]) or 0,)

    def wins(self) -> Figures:
        return (sum(map(self._won, self.history)),)

    def games_won(self) -> Figures:
        return (sum(match.played and self._won(match) for match in self.history),)

    def wins_with_black(self) -> Figures:
        return (sum(m.side_of(self.entrant) for m in self.history if m.played and self._won(m)),)

    def performance(self) -> Figures:
        section, ratings, halves = self.section, [], 0
        for match in self.history:
            side = match.side_of(self.entrant)
            for board in match.boards:
                opponent = section.event.by_id[board.seats[1 - side]] if board.played else None
                if opponent and (rating := section.rating(opponent)) is not None:
                    ratings.append(rating)
                    halves += board.halves[side]
        return (performance(ratings, halves),) if ratings else ()

    def _won(self, match: Match) -> bool:
        if match.second is None:
            return match.games[0].result in (Result.BYE, Result.WHITE_BY_FORFEIT)
        side = match.side_of(self.entrant)
        return match.points(side) > match.points(1 - side)
