"""Switching players between boards to improve colours, within rating limits (29E5).

A switch trades two players on the same score, so the score groups and floats stay as they are.
The best one is made first, from the top score group down, until none helps.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from operator import itemgetter
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import Graph
from sheetpair.engine.systems.swiss.score_brackets import Pair
from sheetpair.engine.systems.swiss.uschess.colours import UNEQUAL, Due, faults
from sheetpair.model.settings.desk import NO_LIMIT

_NEIGHBOURS_TRIED = 3
"""In each direction, for each kind of seat; beyond them a switch only costs more."""

_Seat = tuple[int, int, bool]
"""A player's due colour and the opponent's, as indexes, and whether the player ranks higher."""
_Prospect = tuple[int, int, list[int]]
"""The change in faults from trading with a kind of seat, the limit, and who sits in one."""


class Limits(NamedTuple):
    alternation: int
    equalisation: int


class _Switch(NamedTuple):
    """Ordered as 29E5e prefers."""

    score_group: int
    """Minus the highest score on its two boards, so that the top group goes first."""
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
    """`dues` and `allowed` are by vertex; `pairs` is the natural pairing."""

    def __init__(
        self,
        field: Sequence[Entrant],
        dues: Sequence[Due],
        pairs: Sequence[Pair],
        limits: Limits,
        allowed: Graph,
    ) -> None:
        self.limits, self.allowed = limits, allowed
        self.scores = [entrant.score for entrant in field]
        self.ratings = [entrant.rating for entrant in field]
        self.natural = dict(pairs) | {other: one for one, other in pairs}
        self.mates = dict(self.natural)
        self.reasons: dict[int, str] = {}
        kinds = {kind: index for index, kind in enumerate(dict.fromkeys(dues))}
        self.kind = [kinds[kind] for kind in dues]
        self.faults = [[faults(one, other) for other in kinds] for one in kinds]
        self.seats: dict[int, dict[_Seat, list[int]]] = defaultdict(dict)
        self._helpful: dict[int, dict[tuple[int, int], list[_Prospect]]] = defaultdict(dict)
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
        """Queue the best switch for this player's board, if it has a fault."""
        opponent = self.mates[player]
        if not self.faults[self.kind[player]][self.kind[opponent]]:
            return
        options = [(*p, side) for side in (player, opponent) for p in self._prospects(side)]
        best = None
        for change, limit, players, side in sorted(options, key=itemgetter(0)):
            if best and best.change_in_faults < change:
                break
            here = bisect_left(players, side)
            above = players[max(here - _NEIGHBOURS_TRIED, 0) : here][::-1]
            for nearest_first in (above, players[here : here + _NEIGHBOURS_TRIED]):
                for other in nearest_first:
                    if switch := self._switch(side, other, change, limit):
                        best = min(best or switch, switch)
                        break
        if best:
            heappush(queue, best)

    def _prospects(self, player: int) -> list[_Prospect]:
        """The kinds of seat on this score that it would help to trade with."""
        score, own, across = self.scores[player], self.kind[player], self.kind[self.mates[player]]
        known, table = self._helpful[score], self.faults
        if (own, across) not in known:
            known[own, across] = []
            for (kind, its_opponent, _), players in self.seats[score].items():
                before = table[own][across] + table[kind][its_opponent]
                after = table[kind][across] + table[own][its_opponent]
                if after < before:
                    equalises = after // UNEQUAL < before // UNEQUAL
                    limit = self.limits.equalisation if equalises else self.limits.alternation
                    known[own, across].append((after - before, limit, players))
        return [prospect for prospect in known[own, across] if prospect[2]]

    def _switch(self, one: int, other: int, change: int, limit: int) -> _Switch | None:
        facing_one, facing_other, scores = self.mates[one], self.mates[other], self.scores
        if other in (one, facing_one) or (cost := self._drift(facing_one, other)) > limit:
            return None
        cost = max(cost, self._drift(facing_other, one))
        if scores[facing_one] != scores[facing_other]:
            cost = max(cost, self._cost_of_drop(one, other), self._cost_of_drop(other, one))
        allowed = self.allowed[facing_one] >> other & self.allowed[facing_other] >> one & 1
        if cost > limit or not allowed:
            return None
        level = scores[one] == scores[facing_one] == scores[facing_other]
        interchange = level and (one < facing_one) != (other < facing_other)
        dear = interchange or cost > self.limits.alternation
        top = max(scores[one], scores[facing_one], scores[facing_other])
        distance, opponents = abs(one - other), (facing_one, facing_other)
        return _Switch(-top, change, dear, cost, distance, one, other, opponents, interchange)

    def _cost_of_drop(self, player: int, in_place_of: int) -> int:
        """29D1: the odd player is a rated one, and comes from low in the group."""
        if self.scores[self.mates[in_place_of]] >= self.scores[player]:
            return 0
        if self.ratings[player] is None and self.ratings[in_place_of] is not None:
            return NO_LIMIT + 1
        # From the top half it is an interchange, which has no second figure to choose (29E5d).
        return self._gap(player, in_place_of) if player < self.mates[player] else 0

    def _drift(self, one: int, other: int) -> int:
        """29E5c: how far a board is from the natural pairing, seen from its nearer side."""
        higher, lower = (one, other) if one < other else (other, one)
        replaced, scores = self.natural[lower], self.scores
        drift = self._gap(lower, self.natural[higher])
        if scores[lower] < scores[higher] > scores[replaced]:
            return drift  # 29D1b: an odd player given a lower opponent takes nobody's place.
        return min(drift, self._gap(higher, replaced))

    def _gap(self, one: int, other: int) -> int:
        """29E5g: no limit binds a switch to or from an unrated opponent."""
        first, second = self.ratings[one], self.ratings[other]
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
        seats = self.seats[self.scores[player]]
        if seat not in seats:
            seats[seat] = []
            self._helpful[self.scores[player]].clear()
        return seats[seat]
