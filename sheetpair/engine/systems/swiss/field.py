"""The entrants of one Swiss round, as the pairing sees them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import Graph, mask_of
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.seating import seat_match
from sheetpair.model.event import Section
from sheetpair.model.records import Game, Reason
from sheetpair.model.scorecard import ResultKind, Scorecard

MET = (ResultKind.PLAYED, ResultKind.ADJOURNED)
"""A forfeit is no meeting and leaves no colour (C.04.2 article 3.4; US Chess 27A1, 29E1)."""
FREE_POINTS = (ResultKind.BYE, ResultKind.FULL_BYE, ResultKind.FORFEIT_WIN)
"""Each bars a later bye (C.04.1 article 4; US Chess 28L3)."""
NO_COLOUR = "x"
_UNFINISHED = ResultKind.ADJOURNED
"""Looking a member up on its enum is slow, and this one is asked for on every turn."""


class Pairing(NamedTuple):
    white: Entrant
    black: Entrant
    colour_rule: str
    """Why White has White."""
    switch: str = ""
    """Why this is not the natural pairing of the score group."""
    note: str = ""
    """A rule that had to give way."""
    reason: Reason = Reason.NONE

    def opponent_of(self, entrant: Entrant) -> Entrant:
        return self.black if entrant.id == self.white.id else self.white

    def rows(self, section: Section, number: int, match: int = 0) -> list[Game]:
        games = seat_match(section, number, match, self.white, self.black)
        return [game.because(self.reason, self.note) for game in games] if self.note else games


class RoundPairing(NamedTuple):
    """A round as an engine paired it."""

    field: Sequence[Entrant]
    boards: Sequence[Pairing]
    bye: Entrant | None
    bye_rule: str = ""

    def board_of(self, entrant: Entrant) -> Pairing | None:
        return next((b for b in self.boards if entrant.id in (b.white.id, b.black.id)), None)


def round_worth(section: Section) -> tuple[int, ...]:
    """A round lost, drawn and won, in the score that pairs."""
    settings, features = section.settings, section.features
    if features.pairs_teams and not settings.by_game_points:
        return settings.match_points
    games = settings.team_boards if features.pairs_teams else features.games_per_round
    return games * settings.loss, games * settings.draw, games * settings.win


def entrant_ids(section: Section, named: frozenset[int]) -> frozenset[int]:
    """Those whom a setting names: players by ID, teams by number."""
    if not section.features.pairs_teams:
        return named
    return frozenset(team.id for team in system_of(section).entrants if team.sno in named)


def pairing_score(card: Scorecard, draw: int) -> int:
    score = 0
    for result in card:
        score += result.points
        if result.kind is _UNFINISHED:
            score += draw * sum(game.kind is _UNFINISHED for game in result.each_game)
    return score


def with_record(entrant: Entrant, card: Scorecard, draw: int, added: int) -> Entrant:
    """The entrant as it comes to a round, with points `added` to its score."""
    colours = "".join([(result.kind in MET and result.colour) or NO_COLOUR for result in card])
    return entrant._replace(card=card, score=pairing_score(card, draw) + added, colours=colours)


def not_yet_met(field: Sequence[Entrant]) -> Graph:
    """The graph of first meetings. An entrant's vertex is its index in the field."""
    bits = {entrant.id: 1 << index for index, entrant in enumerate(field)}
    everyone = (1 << len(field)) - 1
    graph = {}
    for index, entrant in enumerate(field):
        barred = 1 << index
        for result in entrant.card:
            if result.kind in MET:
                barred |= bits.get(result.opponent, 0)
        graph[index] = everyone ^ barred
    return graph


def vertices_of(field: Sequence[Entrant], groups: Iterable[Iterable[int]]) -> list[int]:
    """Groups of IDs as sets of vertices."""
    index_of = {entrant.id: index for index, entrant in enumerate(field)}
    return [mask_of(index_of[id_] for id_ in group if id_ in index_of) for group in groups]


def in_board_order(
    field: Sequence[Entrant], pairs: Iterable[tuple[int, int]]
) -> list[tuple[int, int]]:
    """By the top player's score, the sum of scores, the top player's rank (C.04.2 article 3.6)."""
    return sorted(
        ((min(pair), max(pair)) for pair in pairs),
        key=lambda pair: (-field[pair[0]].score, -field[pair[1]].score, pair[0]),
    )
