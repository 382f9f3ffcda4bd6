"""Pairing score groups from the top, never leaving those below without a pairing.

One bracket is one cheapest perfect matching of everyone still unpaired. An edge inside the bracket
is a pair; an edge that leaves it marks a downfloater, and the rest of the matching proves that the
round can be completed (FIDE's C4). The costs rank, highest first: the number of downfloaters (C6),
their scores (C7), the same two for the next bracket (C8), and then the system's own costs.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from sheetpair.engine.matching.bitset import Graph, mask_of, members, remove_edges, subgraph
from sheetpair.engine.matching.cardinality import can_be_matched
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import (
    EdgeCosts,
    cheapest_matching,
    edge_costs_by_kind,
    with_surcharges,
)

Pair = tuple[int, int]
_FEW = 24
"""Lower players are matched as they are up to this number, and through stand-ins above it."""


class ScoreBracket(NamedTuple):
    """Sets of vertices. A lower vertex is a higher rank."""

    moved_down: int
    residents: int
    following: int
    """The next score group."""
    lower: int
    """Everyone below that."""
    bye: int
    """The vertex whose partner takes the bye, where one is still to be given."""

    @property
    def players(self) -> int:
        return self.moved_down | self.residents


class BracketCosts(NamedTuple):
    """What a system prefers inside a bracket, as costs on kinds of player."""

    kind: Callable[[int], Hashable]
    pair: Callable[[Any, Any], int]
    floating: Callable[[Any], int]
    taking_bye: Callable[[Any], int]
    above_any_total: int
    surcharges: Callable[[int], EdgeCosts] | None = None
    """For a player, what else certain opponents cost, where that would need too many kinds."""


Search = Callable[[BracketCosts], Optima]
Chooser = Callable[[ScoreBracket, Search], list[Pair]]


class _Zone(IntEnum):
    BRACKET = 0
    FOLLOWING = 1
    LOWER = 2
    BYE = 3


_Kind = tuple[_Zone, int, Hashable]


def pair_brackets(graph: Graph, scores: Sequence[int], choose: Chooser) -> list[Pair]:
    """Pair a graph that has a perfect matching. A vertex beyond `scores` stands for the bye."""
    order = score_groups(graph, scores)
    below = sum(order)
    bye = mask_of(graph) ^ below
    pairs: list[Pair] = []
    moved_down = 0
    for residents, following in zip(order, [*order[1:], 0], strict=False):
        below ^= residents
        bracket = ScoreBracket(moved_down, residents, following, below ^ following, bye)
        chosen = pair_bracket(graph, scores, bracket, choose)
        moved_down = left_over(bracket, chosen)
        pairs += chosen
    return pairs


def with_bye(graph: Graph, takers: int) -> Graph:
    """With one more vertex, the bye, whose neighbours are those who may take it."""
    bye = len(graph)
    return graph | {taker: graph[taker] | 1 << bye for taker in members(takers)} | {bye: takers}


def score_groups(graph: Graph, scores: Sequence[int]) -> list[int]:
    """From the top."""
    groups: dict[int, int] = defaultdict(int)
    for vertex in graph:
        if vertex < len(scores):
            groups[scores[vertex]] |= 1 << vertex
    return [groups[score] for score in sorted(groups, reverse=True)]


def left_over(bracket: ScoreBracket, pairs: Sequence[Pair]) -> int:
    return bracket.players ^ mask_of(vertex for pair in pairs for vertex in pair)


def pair_bracket_alone(
    graph: Graph, scores: Sequence[int], bracket: ScoreBracket, choose: Chooser, costly: int
) -> list[Pair]:
    """Look no further than the next group: below it are only stand-ins, as many as may be needed.

    One of the `costly` players whom the next bracket leaves over counts as three.
    """
    size = (bracket.players | bracket.following).bit_count()
    bracket = bracket._replace(lower=(1 << size + 2) - 1 << len(scores) + 1)
    return choose(bracket, _Search(graph, scores, bracket, stand_ins=True, costly=costly))


def pair_bracket(
    graph: Graph, scores: Sequence[int], bracket: ScoreBracket, choose: Chooser
) -> list[Pair]:
    """Try the lower players as stand-ins who can meet anyone; that can only flatter the cost.

    If the real players can then take those who were sent to stand-ins, the result is exact.
    """
    if bracket.lower.bit_count() > _FEW:
        search = _Search(graph, scores, bracket, stand_ins=True)
        pairs = choose(bracket, search)
        if search.is_borne_out():
            return pairs
    return choose(bracket, _Search(graph, scores, bracket, stand_ins=False))


class _Search:
    def __init__(
        self,
        graph: Graph,
        scores: Sequence[int],
        bracket: ScoreBracket,
        *,
        stand_ins: bool,
        costly: int = 0,
    ) -> None:
        self.graph, self.scores, self.bracket = graph, scores, bracket
        self.costly = costly & (bracket.players | bracket.following)
        bye_is_lower = bracket.bye and graph[len(scores)] & bracket.lower
        self.lower = bracket.lower | (bracket.bye if bye_is_lower else 0)
        self.exact = (bracket.players | bracket.following | bracket.bye) & ~self.lower
        self.wanted = 4 + self.lower.bit_count() % 2 if stand_ins else 0
        self.stand_ins = 0

    def __call__(self, costs: BracketCosts) -> Optima:
        while True:
            graph = self._graph()
            edge_costs = self._edge_costs(graph, costs)
            if costs.surcharges:
                extras = {v: costs.surcharges(v) for v in members(self.bracket.players)}
                edge_costs = with_surcharges(edge_costs, extras)
            solution = cheapest_matching(graph, edge_costs)
            # The cost is convex in the number of stand-ins used, so a spare pair means enough.
            spare = solution and any(
                self.stand_ins >> solution.mates[vertex] & 1 for vertex in members(self.stand_ins)
            )
            if solution and (spare or self.stand_ins in (0, self.lower)):
                self.optima = Optima(solution)
                return self.optima
            assert self.stand_ins not in (0, self.lower), "the bracket above left no pairing"
            self.wanted *= 5  # An odd factor keeps the parity of the players that they stand for.

    def is_borne_out(self) -> bool:
        sent = mask_of(self.optima.mates[vertex] for vertex in members(self.stand_ins))
        return can_be_matched(self.graph, sent | self.lower)

    def _graph(self) -> Graph:
        if self.wanted:
            self.stand_ins = mask_of(members(self.lower)[: self.wanted])
            graph = subgraph(self.graph, self.exact)
            players = self.exact & ~self.bracket.bye
            for vertex in members(players):
                graph[vertex] |= self.stand_ins
            for vertex in members(self.stand_ins):
                graph[vertex] = players | self.stand_ins ^ 1 << vertex
        else:
            graph = subgraph(self.graph, self.exact | self.lower)
        remove_edges(graph, self.bracket.moved_down, self.bracket.moved_down)
        return graph

    def _edge_costs(self, graph: Graph, costs: BracketCosts) -> dict[int, EdgeCosts]:
        bracket = self.bracket
        kinds: dict[int, _Kind] = dict.fromkeys(graph, (_Zone.LOWER, 0, None))
        kinds |= dict.fromkeys(members(bracket.following), (_Zone.FOLLOWING, 0, None))
        kinds |= dict.fromkeys(members(bracket.bye & self.exact), (_Zone.BYE, 0, None))
        players = members(bracket.players)
        scores = sorted({self.scores[vertex] for vertex in players})
        for vertex in players:
            level = scores.index(self.scores[vertex]) + 1
            kinds[vertex] = (_Zone.BRACKET, level, costs.kind(vertex))
        base = len(graph) + 2 * self.costly.bit_count() + 1
        digits: list[int] = [costs.above_any_total * base**n for n in range(len(scores) + 2)]
        this_bracket: int = base ** len(digits)

        def cost(one: _Kind, other: _Kind) -> int:
            (zone, level, kind), (other_zone, _, other_kind) = (
                (one, other) if one[0] <= other[0] else (other, one)
            )
            if other_zone == _Zone.BRACKET:
                return costs.pair(kind, other_kind)
            floats = digits[-1] + digits[level]
            floats_again = floats if zone <= _Zone.FOLLOWING < other_zone else 0
            if zone != _Zone.BRACKET:
                return floats_again
            bye = costs.taking_bye(kind) if other_zone == _Zone.BYE else 0
            return floats * this_bracket + floats_again + costs.floating(kind) + bye

        edge_costs = edge_costs_by_kind(kinds, cost)
        if not self.costly:
            return edge_costs
        ends = ((self.costly, self.stand_ins), (self.stand_ins, self.costly))
        extras = {v: [(2 * digits[-1], others)] for side, others in ends for v in members(side)}
        return with_surcharges(edge_costs, extras)
