"""The first of a bracket's best pairings, in the order of C.04.3 article 4.

That order is also the natural one of US Chess rule 29C: top half against bottom half, then the
smallest transposition, then the smallest exchange between the halves.
"""

from sheetpair.engine.matching.bitset import mask_of, members
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.systems.swiss.score_brackets import Pair, ScoreBracket

_OUTSIDE, _TOP, _BOTTOM = range(3)
_FIRST_REACH = 16
_Seat = tuple[int, int]
"""A half of the remainder, and the distance from the line between the halves."""


def first_candidate(optima: Optima, bracket: ScoreBracket) -> list[Pair]:
    pairs = pair_moved_down(optima, bracket)
    return pairs + pair_halves(optima, bracket.residents & optima.open)


def pair_moved_down(optima: Optima, bracket: ScoreBracket) -> list[Pair]:
    """The highest moved-down players that can stay (4.4) meet the highest residents (4.2)."""
    moved_down = members(bracket.moved_down)
    outside = ~bracket.residents
    if not optima.avoid(bracket.moved_down, outside):
        moved_down = [
            vertex
            for vertex in moved_down
            if optima.partners(vertex) & bracket.residents and optima.avoid(1 << vertex, outside)
        ]
    return [(vertex, optima.settle_first(vertex)) for vertex in moved_down]


def pair_halves(optima: Optima, remainder: int) -> list[Pair]:
    """S1 against S2: the first exchange that will do (4.3), then the first transposition (4.2)."""
    players = members(remainder)
    pair_count = sum(remainder >> optima.mates[vertex] & 1 for vertex in players) // 2
    top = mask_of(players[:pair_count])
    if not optima.avoid(top, top | ~remainder):
        witness = _first_exchange(optima, players, pair_count)
        top = mask_of(v for v in players if v < witness[v] and remainder >> witness[v] & 1)
        optima.narrow_to(witness, top, top | ~remainder)
    # The number of pairs is fixed, so none lies within S2. Saying so shortens every search.
    optima.avoid(remainder ^ top, remainder ^ top)
    return [(vertex, optima.settle_first(vertex)) for vertex in members(top)]


def _first_exchange(optima: Optima, players: list[int], half: int) -> dict[int, int]:
    """Players far from the line count as equally far, until one of them is exchanged."""
    seats: dict[int, _Seat] = dict.fromkeys(members(optima.open), (_OUTSIDE, 0))
    for index, vertex in enumerate(players):
        seats[vertex] = (_TOP, half - 1 - index) if index < half else (_BOTTOM, index - half)
    reach = dict.fromkeys((_OUTSIDE, _TOP, _BOTTOM), _FIRST_REACH)
    while True:
        near = {vertex: (side, min(far, reach[side])) for vertex, (side, far) in seats.items()}
        order = _ExchangeOrder(max(reach.values()), len(players))
        mates = optima.best_by(near, order.cost, order.above_any_total)
        crossings = (_crossing(seats[vertex], seats[mates[vertex]]) for vertex in players)
        too_short = {side for side, distance in crossings if distance >= reach[side]}
        if not too_short:
            return mates
        for side in too_short:
            reach[side] *= 4


def _crossing(one: _Seat, other: _Seat) -> _Seat:
    """The seat of the player who changes halves to make this pair; outside if nobody does."""
    if other < one:
        one, other = other, one
    if one[0] == other[0]:
        return one
    return other if (one[0], other[0]) == (_OUTSIDE, _TOP) else (_OUTSIDE, 0)


class _ExchangeOrder:
    """Article 4.3.2 as a cost: the fewest players, the smallest difference of sums, the lowest
    players out of S1, the highest players out of S2."""

    def __init__(self, reach: int, size: int) -> None:
        self.reach = reach
        self.base = size << reach + 1
        self.above_any_total = self.base**4

    def cost(self, one: _Seat, other: _Seat) -> int:
        side, distance = _crossing(one, other)
        if side == _OUTSIDE:
            return 0
        nearest_first = (1 << self.reach) - (1 << self.reach >> distance)
        if side == _TOP:
            return distance * self.base**2 + nearest_first * self.base
        return self.base**3 + distance * self.base**2 + nearest_first
