"""Each player's best upset: the win at the board against the furthest higher rating."""

from typing import NamedTuple

from sheetpair.model.event import Section
from sheetpair.model.scorecard import ResultKind


class Upset(NamedTuple):
    gap: int
    """In rating points."""
    round: int
    loser: int


def best_upsets(division: Section) -> dict[int, Upset]:
    """By winner. Both must have a rating, and a handicap game is no upset."""
    by_id, best = division.event.by_id, dict[int, Upset]()
    for player in division.contenders:
        own = division.rating(player)
        for result in division.cards[player.id] if own is not None else ():
            for game in result.each_game:
                if game.kind is not ResultKind.PLAYED or game.halves < 2 or not game.game:
                    continue
                other = division.rating(by_id[game.opponent])
                gap = 0 if own is None or other is None or game.game.handicap else other - own
                if gap > (best[player.id].gap if player.id in best else 0):
                    best[player.id] = Upset(gap, game.game.round, game.opponent)
    return best
