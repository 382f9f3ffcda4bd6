"""A ladder: the players choose their games, and a win over a higher rung climbs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sheetpair.engine.systems.base import PairingChange, PairingSystem, Placing
from sheetpair.model.event import Features, Section
from sheetpair.model.messages import refused
from sheetpair.model.records import Game
from sheetpair.model.results import verdict_of
from sheetpair.model.settings import Settings
from sheetpair.model.settings.club import Climb


class Move(NamedTuple):
    """A player's change of rung, counted from 1 at the top, and the game that caused it."""

    game: Game
    before: int
    after: int


class Rungs(NamedTuple):
    order: Sequence[int]
    moves: Mapping[int, Sequence[Move]]
    """By player: each game of their own, and each of others that moved them."""


class Ladder(PairingSystem):
    features = Features(
        "the players choose their games, and a win over a higher rung climbs",
        is_season=True,
        players_choose=True,
    )

    @cached_property
    def rungs(self) -> Rungs:
        """A newcomer has the last starting number, and so starts at the foot."""
        order = [player.id for player in self.section.contenders]
        moves: dict[int, list[Move]] = {who: [] for who in order}
        for game in self.section.games:
            if not (game.black and game.white in moves and game.black in moves):
                continue
            high, low = sorted(map(order.index, game.seats))
            before = order[high : low + 1]
            if _is_won_by(game, order[low]):
                order[high : low + 1] = _climbed(self.settings, before)
            for rung, who in enumerate(before, high):
                if order[rung] != who or who in game.seats:
                    moves[who].append(Move(game, rung + 1, order.index(who) + 1))
        return Rungs(order, moves)

    def placings(self) -> Mapping[int, Placing]:
        return {who: Placing(rung) for rung, who in enumerate(self.rungs.order)}

    def pair(self) -> PairingChange:
        number = self.section.last_round
        rounds = f"Round {number}, or {number + 1} for a new night" if number else "Round 1"
        raise refused(
            f"On a ladder the players choose their games. Type each on Rounds, with {rounds}, "
            "White, Black and Result, then use Update standings."
        )

    def rounds_to_unpair(self) -> range:
        raise refused("Nothing is paired on a ladder. To take a game back, delete its row.")

    def follow(self, before: Section) -> PairingChange:
        """Board keeps the order of a night's games, and SNo the starting order, through a sort."""
        section = self.section
        if not section.games:
            return PairingChange()
        typed = [game for game in section.games if game.black and not game.board]
        last: dict[int, int] = {}
        for game in section.event.games if typed else ():
            last[game.round] = max(game.board, last.get(game.round, 0))
        numbered = []
        for game in typed:
            last[game.round] += 1
            numbered.append(game._replace(board=last[game.round]))
        entered = [p for p in section.players if p != section.event.by_id[p.id]]
        return PairingChange(numbered, typed, entered)


def ladder_of(section: Section) -> Ladder | None:
    return section.rules if isinstance(section.rules, Ladder) else None


def _is_won_by(game: Game, player: int) -> bool:
    """A forfeit counts: that is how a challenge that is not taken up is scored."""
    verdict = verdict_of(game.result)
    return verdict is not None and verdict[game.seats.index(player)] == 2


def _climbed(settings: Settings, rungs: Sequence[int]) -> list[int]:
    """The rungs from the loser's down to the winner's, after the game."""
    loser, *between, winner = rungs
    gap = len(rungs) - 1
    if 0 < settings.challenge_range < gap:
        return list(rungs)
    if settings.climb is Climb.SWAP:
        return [winner, *between, loser]
    reached = gap // 2 if settings.climb is Climb.HALFWAY else 0
    return [*rungs[:reached], winner, *rungs[reached:-1]]
