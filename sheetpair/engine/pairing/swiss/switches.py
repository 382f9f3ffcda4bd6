"""Switching players between boards to improve colours, within rating limits (29E5).

A switch trades two players on the same score, so the score groups and floats stay as they are.
The best one is made first, from the top score group down, until none helps.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from sheetpair.engine.matching.bitset import Graph
from sheetpair.engine.pairing.brackets import Pair
from sheetpair.engine.pairing.field import Entrant
from sheetpair.engine.pairing.swiss.colours import UNEQUAL, Due, faults

_NEIGHBOURS_TRIED = 3
"""In each direction, for each kind of seat; beyond them a switch only costs more."""

_Seat = tuple[int, int, bool]
"""A player's due colour and the opponent's, as indexes, and whether the player ranks higher."""


class Limits(NamedTuple):
    alternation: int
    equalisation: int


class _Switch(NamedTuple):
    """Ordered as 29E5e prefers."""

    score_group: int
    change_in_faults: int
    dear: bool
    """False for a transposition within the alternation limit, which beats any interchange."""
    cost: int
    distance: int
    one: int
    other: int
    opponents: tuple[int, int]
    interchange: bool


class Switcher:
    def __init__(
        self,
        field: Sequence[Entrant],
        dues: Sequence[Due],
        pairs: Sequence[Pair],
        limits: Limits,
        allowed: Graph,
    ) -> None:
        self.field, self.limits, self.allowed = field, limits, allowed
        self.natural = dict(pairs) | {other: one for one, other in pairs}
        self.mates = dict(self.natural)
        self.reasons: dict[int, str] = {}
        kinds = list(dict.fromkeys(dues))
        self.kind = [kinds.index(kind) for kind in dues]
        self.faults = [[faults(one, other) for other in kinds] for one in kinds]
        self.seats: dict[int, dict[_Seat, list[int]]] = defaultdict(lambda: defaultdict(list))
        for player in sorted(self.mates):
            self._alike(player).append(player)

    def improve(self) -> list[Pair]:
        while self._sweep():
            pass
        return [(one, other) for one, other in self.mates.items() if one < other]

    def _sweep(self) -> bool:
        queue: list[_Switch] = []
        for player, opponent in self.mates.items():
            if player < opponent:
                self._propose(queue, player)
        improved = bool(queue)
        while queue:
            switch = heappop(queue)
            if (self.mates[switch.one], self.mates[switch.other]) == switch.opponents:
                self._make(switch)
                self._propose(queue, switch.other)
            elif self.mates[switch.one] != switch.opponents[0]:
                continue
            self._propose(queue, switch.one)
        return improved

    def _propose(self, queue: list[_Switch], player: int) -> None:
        opponent = self.mates[player]
        if self.faults[self.kind[player]][self.kind[opponent]] and (
            options := [*self._options(player), *self._options(opponent)]
        ):
            heappush(queue, min(options))

    def _options(self, player: int) -> Iterator[_Switch]:
        own, across = self.kind[player], self.kind[self.mates[player]]
        table = self.faults
        for (kind, its_opponent, _), players in self.seats[self.field[player].score].items():
            before = table[own][across] + table[kind][its_opponent]
            after = table[kind][across] + table[own][its_opponent]
            if after >= before or not players:
                continue
            equalises = after // UNEQUAL < before // UNEQUAL
            limit = self.limits.equalisation if equalises else self.limits.alternation
            here = bisect_left(players, player)
            above = players[max(here - _NEIGHBOURS_TRIED, 0) : here][::-1]
            for nearest_first in (above, players[here : here + _NEIGHBOURS_TRIED]):
                for other in nearest_first:
                    if switch := self._switch(player, other, after - before, limit):
                        yield switch
                        break

    def _switch(self, one: int, other: int, change: int, limit: int) -> _Switch | None:
        facing_one, facing_other = self.mates[one], self.mates[other]
        if other in (one, facing_one):
            return None
        if not self.allowed[facing_one] >> other & self.allowed[facing_other] >> one & 1:
            return None
        cost = max(self._drift(facing_one, other), self._drift(facing_other, one))
        if cost > limit or self._drops_unrated(one, other) or self._drops_unrated(other, one):
            return None
        scores = {self.field[player].score for player in (one, facing_one, facing_other)}
        interchange = len(scores) == 1 and (one < facing_one) != (other < facing_other)
        dear = interchange or cost > self.limits.alternation
        distance, opponents = abs(one - other), (facing_one, facing_other)
        return _Switch(
            -max(scores), change, dear, cost, distance, one, other, opponents, interchange
        )

    def _drops_unrated(self, player: int, in_place_of: int) -> bool:
        """29D1a: the odd player who goes down is a rated one."""
        field = self.field
        return (
            field[player].rating is None
            and field[in_place_of].rating is not None
            and field[self.mates[in_place_of]].score < field[player].score
        )

    def _drift(self, one: int, other: int) -> int:
        """29E5c: how far a board is from the natural pairing, seen from its nearer side."""
        return min(self._gap(other, self.natural[one]), self._gap(one, self.natural[other]))

    def _gap(self, one: int, other: int) -> int:
        """29E5g: no limit binds a switch to or from an unrated opponent."""
        first, second = self.field[one].rating, self.field[other].rating
        return 0 if first is None or second is None else abs(first - second)

    def _make(self, switch: _Switch) -> None:
        one, other, (facing_one, facing_other) = switch.one, switch.other, switch.opponents
        moved = (one, other, facing_one, facing_other)
        for player in moved:
            self._alike(player).remove(player)
        self.mates |= {one: facing_other, facing_other: one, other: facing_one, facing_one: other}
        kind = "an interchange" if switch.interchange else "a transposition"
        for player in moved:
            insort(self._alike(player), player)
            self.reasons[player] = f"{kind} of {switch.cost} rating points improved colours (29E5)"

    def _alike(self, player: int) -> list[int]:
        opponent = self.mates[player]
        seat = self.kind[player], self.kind[opponent], player < opponent
        return self.seats[self.field[player].score][seat]
