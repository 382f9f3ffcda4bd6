"""Cheapest perfect matchings, by Edmonds' primal-dual method.

Each vertex has a price, and an edge is tight when its cost equals its two prices. The method
matches as much as it can on tight edges, then moves prices until more edges are tight. Costs are
Python integers, so any number of ranked criteria fit into one.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from sheetpair.engine.matching.bitset import Graph, Mates, first, members, remove_edges
from sheetpair.engine.matching.cardinality import Obstacle, maximise, surviving

EdgeCosts = Sequence[tuple[int, int]]
"""What one vertex's edges cost: (cost, the vertices at that cost). No cost is negative."""

Kind = TypeVar("Kind", bound=Hashable)


class Solution(NamedTuple):
    """One cheapest matching, and what describes them all.

    A perfect matching is cheapest exactly when it uses only `tight` edges and leaves each of
    the `odd_sets` by one edge.
    """

    mates: Mates
    tight: Graph
    odd_sets: list[int]


def edge_costs_by_kind(
    kinds: Mapping[int, Kind], cost: Callable[[Kind, Kind], int]
) -> dict[int, EdgeCosts]:
    """Each vertex's edge costs, where a symmetric cost depends only on the two ends' kinds."""
    groups: dict[Kind, int] = defaultdict(int)
    for vertex, kind in kinds.items():
        groups[kind] |= 1 << vertex
    listed = list(groups.items())
    rows: dict[Kind, dict[int, int]] = {kind: defaultdict(int) for kind in groups}
    for index, (one, ones) in enumerate(listed):
        for other, others in listed[index:]:
            amount = cost(one, other)
            rows[one][amount] |= others
            rows[other][amount] |= ones
    shared = {kind: list(row.items()) for kind, row in rows.items()}
    return {vertex: shared[kind] for vertex, kind in kinds.items()}


def with_surcharges(
    edge_costs: Mapping[int, EdgeCosts], surcharges: Mapping[int, EdgeCosts]
) -> dict[int, EdgeCosts]:
    """Add to a vertex's costs each (amount, vertices) listed for it. List an edge at both ends."""
    shared: dict[Hashable, EdgeCosts] = {}
    charged = dict(edge_costs)
    for vertex, extras in surcharges.items():
        costs = edge_costs[vertex]
        key = id(costs), *extras
        if key not in shared:
            for amount, others in extras:
                split = [(cost, group & ~others) for cost, group in costs]
                split += [(cost + amount, group & others) for cost, group in costs]
                costs = [(cost, group) for cost, group in split if group]
            shared[key] = costs
        charged[vertex] = shared[key]
    return charged


def cheapest_matching(graph: Graph, edge_costs: Mapping[int, EdgeCosts]) -> Solution | None:
    """Solve for the least total cost; None if no perfect matching exists."""
    return _Solver(graph, edge_costs).solve()


def cheapest_by_kind(
    graph: Graph, kinds: Mapping[int, Kind], cost: Callable[[Kind, Kind], int]
) -> Solution:
    """For a graph that is known to have a perfect matching."""
    solution = cheapest_matching(graph, edge_costs_by_kind(kinds, cost))
    assert solution is not None
    return solution


class _Blossom:
    """An odd set that acts as one vertex, known by its lowest member."""

    def __init__(self, mask: int, parts: list["_Blossom"]) -> None:
        self.mask, self.parts, self.price = mask, parts, 0
        self.name = first(mask)


def _shrunk(graph: Graph, blossoms: list[_Blossom]) -> Graph:
    """The graph with each blossom drawn together into one vertex."""
    shrunk = dict(graph)
    for blossom in blossoms:
        reach = 0
        for vertex in members(blossom.mask):
            reach |= shrunk.pop(vertex)
        outside, name = ~blossom.mask, 1 << blossom.name
        shrunk[blossom.name] = reach = reach & outside
        for vertex in members(reach):
            shrunk[vertex] = shrunk[vertex] & outside | name
    return shrunk


class _Solver:
    """Prices are doubled, which keeps them whole. A vertex's price includes its blossoms'."""

    def __init__(self, graph: Graph, edge_costs: Mapping[int, EdgeCosts]) -> None:
        self.graph, self.edge_costs = graph, edge_costs
        self.prices = dict.fromkeys(graph, 0)
        self.everyone = sum(1 << vertex for vertex in graph)
        self.at_price = {0: self.everyone}
        self.blossoms: list[_Blossom] = []
        self.tight = self._tight_edges(self.everyone, self.everyone)
        """Kept up to date, except for the edges inside a blossom."""

    def solve(self) -> Solution | None:
        mates: Mates = {}
        while True:
            shrunk = _shrunk(self.tight, self.blossoms)
            mates = surviving(shrunk, mates)
            obstacle = maximise(shrunk, mates)
            if obstacle is None:
                return self._solution(self.tight, mates)
            if not self._move_prices(obstacle, mates):
                return None

    def _tight_edges(self, vertices: int, within: int, rebate: int = 0) -> Graph:
        known: dict[tuple[int, int], int] = {}
        tight = {}
        for vertex in members(vertices):
            costs, price = self.edge_costs[vertex], self.prices[vertex]
            partners = known.get((id(costs), price))
            if partners is None:
                partners = 0
                for cost, others in costs:
                    partners |= others & self.at_price.get(2 * cost + rebate - price, 0)
                known[id(costs), price] = partners = partners & within
            tight[vertex] = self.graph[vertex] & partners
        return tight

    def _move_prices(self, obstacle: Obstacle, mates: Mates) -> bool:
        """Raise the obstacle's odd sets and lower its barrier, as far as the costs allow."""
        rising, outer = self._form_blossoms(obstacle.odd_sets, mates)
        falling = [blossom for blossom in self.blossoms if obstacle.barrier >> blossom.name & 1]
        inner = obstacle.barrier | sum(blossom.mask ^ 1 << blossom.name for blossom in falling)
        limits = [(blossom.price, blossom.mask) for blossom in falling]
        alone = outer & ~sum(blossom.mask for blossom in rising)
        limits += self._room(alone, self.everyone & ~inner, outer)
        for blossom in rising:
            limits += self._room(blossom.mask, self.everyone & ~inner & ~blossom.mask, outer)
        if not limits:
            return False
        step, affected = min(limits)[0], 0
        for limit, vertices in limits:
            if limit == step:
                affected |= vertices
        for blossoms, vertices, change in ((rising, outer, step), (falling, inner, -step)):
            for blossom in blossoms:
                blossom.price += change
            for vertex in members(vertices):
                self.prices[vertex] += change
        self._regroup(outer, inner, step)
        remove_edges(self.tight, inner, self.everyone & ~outer)
        self.tight |= self._tight_edges(affected, self.everyone)
        for blossom in falling:
            if not blossom.price:
                self.blossoms.remove(blossom)
                self.blossoms += blossom.parts
        return True

    def _form_blossoms(self, odd_sets: list[int], mates: Mates) -> tuple[list[_Blossom], int]:
        rising, outer = [], 0
        for names in odd_sets:
            parts = [blossom for blossom in self.blossoms if names >> blossom.name & 1]
            if names & names - 1:
                blossom = _Blossom(names | sum(part.mask for part in parts), parts)
                self.blossoms = [old for old in self.blossoms if old not in parts] + [blossom]
                for name in members(names):
                    mate = mates.pop(name, None)
                    if mate is not None and not names >> mate & 1:
                        del mates[mate]
                parts = [blossom]
            rising += parts
            outer |= parts[0].mask if parts else names
        return rising, outer

    def _room(self, sources: int, targets: int, outer: int) -> list[tuple[int, int]]:
        """How far prices can rise before an edge to a target turns tight, and those edges' ends."""
        reach: dict[tuple[int, int], int] = defaultdict(int)
        peers: dict[tuple[int, int], int] = defaultdict(int)
        for vertex in members(sources):
            key = id(self.edge_costs[vertex]), self.prices[vertex]
            reach[key] |= self.graph[vertex]
            peers[key] |= 1 << vertex
        least, ends = -1, 0
        for key, neighbours in reach.items():
            neighbours &= targets
            for cost, others in self.edge_costs[first(peers[key])] if neighbours else ():
                left = others & neighbours
                while left:
                    their_price = self.prices[left.bit_length() - 1]
                    alike = left & self.at_price[their_price]
                    slack = 2 * cost - key[1] - their_price
                    step = slack // 2 if alike & outer else slack
                    if step == least:
                        ends |= peers[key] | alike
                    elif step < least or not ends:
                        least, ends = step, peers[key] | alike
                    left ^= alike
        return [(least, ends)] if ends else []

    def _regroup(self, outer: int, inner: int, step: int) -> None:
        regrouped: dict[int, int] = defaultdict(int)
        still = ~(outer | inner)
        for price, vertices in self.at_price.items():
            for change, moved in ((step, outer), (-step, inner), (0, still)):
                if vertices & moved:
                    regrouped[price + change] |= vertices & moved
        self.at_price = dict(regrouped)

    def _solution(self, tight: Graph, shrunk_mates: Mates) -> Solution:
        odd_sets = []
        nested = [(blossom, 0) for blossom in self.blossoms]
        for blossom, rebate in nested:
            # An edge inside a blossom does not pay that blossom's price.
            rebate += 2 * blossom.price
            outside = ~blossom.mask
            for vertex, inside in self._tight_edges(blossom.mask, blossom.mask, rebate).items():
                tight[vertex] = tight[vertex] & outside | inside
            nested += [(part, rebate) for part in blossom.parts]
            odd_sets.append(blossom.mask)
        return Solution(_unfold(tight, self.blossoms, shrunk_mates), tight, odd_sets)


def _unfold(tight: Graph, blossoms: list[_Blossom], shrunk_mates: Mates) -> Mates:
    """Turn pairs of blossoms into pairs of vertices, from the outside in."""
    mates: Mates = {}
    layers = [(blossoms, shrunk_mates)]
    for parts, pairs in layers:
        mask_at = {part.name: part.mask for part in parts}
        for name, other_name in pairs.items():
            if name in mask_at or other_name in mask_at:
                if name < other_name:
                    ones = members(mask_at.get(name, 1 << name))
                    others = mask_at.get(other_name, 1 << other_name)
                    one = next(vertex for vertex in ones if tight[vertex] & others)
                    other = first(tight[one] & others)
                    mates[one], mates[other] = other, one
            else:
                mates[name] = other_name
        for part in parts:
            leaving = next(vertex for vertex in members(part.mask) if vertex in mates)
            used = next((p.mask for p in part.parts if p.mask >> leaving & 1), 1 << leaving)
            rest = part.mask & ~used
            inner_pairs: Mates = {}
            inside = {vertex: tight[vertex] & rest for vertex in members(rest)}
            maximise(_shrunk(inside, [p for p in part.parts if p.mask & rest]), inner_pairs)
            layers.append((part.parts, inner_pairs))
    return mates
