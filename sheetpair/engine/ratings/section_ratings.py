"""A section's running, fitted and performance ratings, each worked out once."""

from functools import cached_property

from sheetpair.engine.ratings.elo import elo_step
from sheetpair.engine.ratings.fide import performance
from sheetpair.engine.ratings.fit import fit
from sheetpair.engine.ratings.games import rated_by_round, rows_to_rate, tally
from sheetpair.engine.ratings.shown import ShownRating, tied_players
from sheetpair.engine.ratings.starts import Starts
from sheetpair.model.caching import cached_on
from sheetpair.model.event import Section
from sheetpair.resources import has_full_installation

_NUMPY_PAYS_FROM = 1500
"""Rows of Rounds in the whole event. Below this, loading NumPy takes longer than it saves."""


class SectionRatings:
    def __init__(self, section: Section) -> None:
        self.settings = section.settings
        self.by_round = rated_by_round(rows_to_rate(section), go=self.settings.is_go)
        self.games = [game for games in self.by_round.values() for game in games]
        self.opponents, self.scores = tally(self.games)
        """For each player with a rated game, guests from other sections included."""
        everyone = sorted({player.id for player in section.entries}.union(self.opponents))
        self.players = {player: section.event.by_id[player] for player in everyone}
        self.starts = Starts(section, self.players.values())
        self._is_large = len(section.event.games) >= _NUMPY_PAYS_FROM

    @cached_property
    def history(self) -> dict[int, ShownRating]:
        """The running ratings after each round that has a rated game."""
        ratings, history = self.starts.ratings, {}
        active: set[int] = set()
        for number, games in self.by_round.items():
            ratings = elo_step(ratings, games, self.settings.k_factor)
            if self.starts.members:
                active.update(seat for game in games for seat in (game.white, game.black))
            history[number] = ShownRating(self.starts, ratings, active)
        return history

    @cached_property
    def running(self) -> ShownRating:
        if self.history:
            return self.history[max(self.history)]
        return ShownRating(self.starts, self.starts.ratings, ())

    @cached_property
    def fitted(self) -> ShownRating:
        with_numpy = self._is_large and has_full_installation()
        ratings = fit(self.starts, self.games, self.settings, with_numpy=with_numpy)
        return ShownRating(self.starts, ratings, self.opponents)

    @cached_property
    def performances(self) -> dict[int, int]:
        """FIDE's (C.07 10.2). An opponent with no known rating counts at the running one."""
        worth = {player: round(rating) for player, rating in self.running.ratings.items()}
        worth.update(self.starts.known)
        faced = {player: [worth[other] for other in met] for player, met in self.opponents.items()}
        for game in self.games if self.settings.is_go else ():
            # Only the sum of a player's opponents matters, so any one may carry the handicap.
            faced[game.white][0] += round(game.head_start)
            faced[game.black][0] -= round(game.head_start)
        return {p: performance(met, round(2 * self.scores[p])) for p, met in faced.items()}

    @cached_property
    def tied(self) -> set[int]:
        """The players whose numbers are on the scale of the known ratings."""
        return tied_players(self.starts, self.games)

    def is_blank(self, player: int) -> bool:
        """Whether nothing at all is known: no rating, no label and no rated game."""
        return not (
            player in self.opponents or player in self.starts.known or self.players[player].rating
        )


@cached_on
def ratings_of(section: Section) -> SectionRatings:
    return SectionRatings(section)
