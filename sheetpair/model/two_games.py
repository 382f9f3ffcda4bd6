"""The two rows of a round in which the same players meet twice, with the colours reversed."""

from collections import defaultdict
from collections.abc import Iterable

from sheetpair.model.records import Game
from sheetpair.model.results import Result

FIRST_GAME, SECOND_GAME = "game 1", "game 2"
"""For the Match column, so that the order survives a sorting of the sheet."""


def both_games(game: Game) -> list[Game]:
    """A game as the first of two, and the return game on its board."""
    first = game._replace(match=game.match if not game.counts else FIRST_GAME)
    return [first, return_game(first)]


def return_game(first: Game) -> Game:
    """A new row, with no result."""
    label = SECOND_GAME if first.counts else first.match
    fields = (first.section, first.round, first.black, first.white, Result.NONE, first.board)
    return Game(*fields, kind=first.kind, match=label)


def in_playing_order(game: Game) -> tuple[str, int]:
    return game.match or SECOND_GAME, game.row


def by_meeting(games: Iterable[Game]) -> list[list[Game]]:
    """The games that the same two have in one round, each meeting in playing order."""
    meetings = defaultdict(list)
    for game in games:
        if game.black:
            meetings[game.round, game.counts, frozenset(game.seats)].append(game)
    return [sorted(found, key=in_playing_order) for found in meetings.values()]


def same_meeting(game: Game, games: Iterable[Game]) -> list[Game]:
    """Those of the games that belong with this one, itself included, in playing order."""
    seats = {*game.seats}
    found = (g for g in games if g.round == game.round and g.counts == game.counts)
    return sorted((g for g in found if {*g.seats} == seats), key=in_playing_order)
