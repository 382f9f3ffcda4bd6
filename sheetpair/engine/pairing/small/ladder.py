"""One round of a group in which winners play winners and losers play losers."""

from collections.abc import Collection, Mapping, Sequence

from sheetpair.engine.cards import Card, Kind, Turn
from sheetpair.engine.model import BLACK, WHITE, Game
from sheetpair.engine.pairing.small.best_pairs import Pair, best_pairs
from sheetpair.engine.results import ADJOURNED, verdict_of

FINAL = 3
"""The round that settles first place."""
WON, _LOST = "W", "L"
_PHANTOM = 0
_CRITERIA = 7


def _goes_on(player: int, turn: Turn) -> bool:
    if turn.game and turn.opponent and is_level(turn.game):
        return turn.game.winner == player
    return turn.halves == 2


def path_of(player: int, card: Card) -> str:
    return "".join(WON if _goes_on(player, turn) else _LOST for turn in card)


def is_level(game: Game) -> bool:
    verdict = verdict_of(game.result)
    return game.result == ADJOURNED or bool(verdict and verdict.white == verdict.black == 1)


class Ladder:
    """Players are in starting order."""

    def __init__(self, ids: Sequence[int], cards: Mapping[int, Card], number: int) -> None:
        self._ids, self._cards, self._number = ids, cards, number
        self._rank = {player: rank for rank, player in enumerate(ids)}
        self._paths = {player: path_of(player, cards[player]) for player in ids}
        self._wins = {player: path.count(WON) for player, path in self._paths.items()}
        steps = {WHITE: 1, BLACK: -1}
        self._colours = {
            player: [steps.get(t.colour, 0) for t in cards[player] if t.kind is Kind.PLAYED]
            for player in ids
        }

    def have_met(self, one: int, other: int) -> bool:
        return any(turn.opponent == other for turn in self._cards[one])

    def pairs(self, *, more_to_come: bool) -> list[Pair]:
        """Leaders first. Five or six players can strand themselves, so look a round ahead."""
        pairs = self._cheapest(())
        if more_to_come and not self._leaves_a_round(pairs):
            others = (self._cheapest((pair,)) for pair in pairs)
            pairs = next(filter(self._leaves_a_round, others), pairs)
        return sorted(pairs, key=lambda pair: -self._wins[pair[0]] - self._wins[pair[1]])

    def coloured(self, pair: Pair, *, top_white: bool) -> Pair:
        top, other = ((sum(self._colours[seat]), self._colours[seat][::-1]) for seat in pair)
        return pair if (top_white if top == other else top < other) else (pair[1], pair[0])

    def _cheapest(self, barred: Collection[Pair]) -> list[Pair]:
        return best_pairs(
            self._ids,
            lambda *pair: _by_rank(pair in barred) + self._cost(*pair),
            self._bye_cost,
        )

    def _cost(self, one: int, other: int) -> int:
        wins = self._wins
        gap = (wins[one] - wins[other]) ** 2
        last_two = {tuple(self._colours[seat][-2:]) for seat in (one, other)}
        run = last_two in ({(1, 1)}, {(-1, -1)})
        distance = abs(self._rank[one] - self._rank[other])
        if self._number <= FINAL:
            paths_differ = self._paths[one] != self._paths[other]
            return _by_rank(self.have_met(one, other), 0, gap, paths_differ, run, distance**2)
        # Second place is at stake, so those on two wins meet where they can.
        contender_apart = wins[one] != wins[other] and FINAL - 1 in (wins[one], wins[other])
        same_due = sum(self._colours[one]) * sum(self._colours[other]) > 0
        return _by_rank(self.have_met(one, other), 0, contender_apart, run, gap, same_due, distance)

    def _bye_cost(self, player: int) -> int:
        again = any(turn.kind is Kind.BYE for turn in self._cards[player])
        low = self._wins[player] * len(self._ids) + len(self._ids) - self._rank[player]
        return _by_rank(again, low)

    def _leaves_a_round(self, pairs: Sequence[Pair]) -> bool:
        """Whether this round and the next can do without a rematch or a second bye."""
        if any(self.have_met(*pair) for pair in pairs):
            return False
        paired = {seat for pair in pairs for seat in pair}
        had_bye = {
            player
            for player in self._ids
            if player not in paired or any(turn.kind is Kind.BYE for turn in self._cards[player])
        }

        def cost(one: int, other: int) -> int | None:
            if other == _PHANTOM:
                return None if one in had_bye else 0
            return None if (one, other) in pairs or self.have_met(one, other) else 0

        field = [*self._ids, *[_PHANTOM] * (len(self._ids) % 2)]
        return 2 * len(best_pairs(field, cost, lambda _: 1)) == len(field)


def _by_rank(*criteria: int) -> int:
    """One cost in which each criterion outweighs all those after it."""
    return sum(value << 20 * (_CRITERIA - rank) for rank, value in enumerate(criteria, 1))
