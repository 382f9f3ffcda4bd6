"""All the cheapest perfect matchings of a graph, narrowed down choice by choice."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from sheetpair.engine.matching.bitset import Graph, first, mask_of, members, remove_edges, subgraph
from sheetpair.engine.matching.cardinality import Tree, pair_up, perfect_matching
from sheetpair.engine.matching.weighted import Kind, Solution, cheapest_by_kind


class Optima:
    """The matchings still in the running. `mates` is always one of them."""

    _tight: Graph
    _odd_sets: list[int]
    _inside: dict[int, int]
    """For each vertex, the indexes of the odd sets that hold it."""

    def __init__(self, solution: Solution) -> None:
        self.mates = solution.mates
        self.open = mask_of(solution.mates)
        """The vertices whose partner is not settled."""
        self._adopt(solution)

    def partners(self, vertex: int) -> int:
        """Every vertex that can still be this one's partner, and perhaps some that cannot."""
        return self._tight[vertex] & self.open

    def avoid(self, one_side: int, other_side: int) -> bool:
        """Keep only the matchings with no edge between two sets, if there are any."""
        one_side, other_side = one_side & self.open, other_side & self.open
        if not any(other_side >> self.mates[vertex] & 1 for vertex in members(one_side)):
            remove_edges(self._tight, one_side, other_side)
            return True
        if one_side.bit_count() == 1:
            verdict = self._reroute(first(one_side), ~other_side)
            if verdict is not None:
                return verdict and self.avoid(one_side, other_side)
        narrowed = subgraph(self._tight, self.open)
        remove_edges(narrowed, one_side, other_side)
        mates = perfect_matching(narrowed, self.mates)
        if mates is None:
            return False
        if self._stays_cheapest(list(mates.items())):
            self.mates.update(mates)
            self._tight = narrowed
            return True
        solution = self._solve(narrowed, dict.fromkeys(narrowed, 0), lambda _a, _b: 0, 1)
        if not self._stays_cheapest(list(solution.mates.items())):
            return False
        self._adopt(solution)
        return True

    def best_by(
        self, kinds: Mapping[int, Kind], cost: Callable[[Kind, Kind], int], above_any_total: int
    ) -> dict[int, int]:
        """The matching that a further cost prefers among these. Nothing is narrowed."""
        return self._solve(subgraph(self._tight, self.open), kinds, cost, above_any_total).mates

    def as_graph(
        self, kinds: Mapping[int, Kind], cost: Callable[[Kind, Kind], int], above_any_total: int
    ) -> Graph:
        """A graph whose perfect matchings are all among these.

        It has every one of them, except that a further cost chooses who leaves each odd set.
        """
        graph = subgraph(self._tight, self.open)
        mates = self.best_by(kinds, cost, above_any_total) if self._odd_sets else {}
        for odd_set in self._odd_sets:
            staying = mask_of(v for v in members(odd_set & self.open) if odd_set >> mates[v] & 1)
            remove_edges(graph, staying, self.open & ~odd_set)
        return graph

    def narrow_to(self, witness: dict[int, int], one_side: int, other_side: int) -> None:
        """As `avoid`, given one of the matchings that has no edge between the two sets."""
        self.mates.update(witness)
        remove_edges(self._tight, one_side & self.open, other_side & self.open)

    def settle_first(self, vertex: int) -> int:
        """Give a vertex the lowest partner it can have, for good."""
        while better := self.partners(vertex) & (1 << self.mates[vertex]) - 1:
            if self._take(vertex, first(better)):
                break
            verdict = self._reroute(vertex, better & -better)
            if verdict is False:
                # Seen from the other end, the same obstacle rules out later vertices too.
                self._reroute(first(better), 1 << vertex)
            elif verdict is None and not self.avoid(1 << vertex, ~better):
                break
        partner = self.mates[vertex]
        self.open ^= 1 << vertex | 1 << partner
        if left := self._inside[vertex] ^ self._inside[partner]:
            for index in members(left):
                odd_set = self._odd_sets[index]
                remove_edges(self._tight, self.open & odd_set, self.open & ~odd_set)
        return partner

    def _adopt(self, solution: Solution) -> None:
        self.mates.update(solution.mates)
        self._tight, self._odd_sets = solution.tight, solution.odd_sets
        self._inside = dict.fromkeys(solution.mates, 0)
        for index, odd_set in enumerate(solution.odd_sets):
            for vertex in members(odd_set):
                self._inside[vertex] |= 1 << index

    def _solve(
        self, graph: Graph, kinds: Mapping[int, Kind], cost: Callable[[Kind, Kind], int], unit: int
    ) -> Solution:
        """Leave the odd sets as seldom as possible, and within that keep `cost` low."""
        return cheapest_by_kind(
            graph,
            {vertex: (self._inside[vertex], kinds[vertex]) for vertex in graph},
            lambda one, other: (one[0] ^ other[0]).bit_count() * unit + cost(one[1], other[1]),
        )

    def _stays_cheapest(self, new_mates: list[tuple[int, int]]) -> bool:
        """Whether these (vertex, new mate) changes leave the odd sets no more often."""
        inside, mates = self._inside, self.mates
        return not self._odd_sets or not sum(
            (inside[vertex] ^ inside[mate]).bit_count()
            - (inside[vertex] ^ inside[mates[vertex]]).bit_count()
            for vertex, mate in new_mates
        )

    def _take(self, vertex: int, wanted: int) -> bool:
        """Pair these two, if a path joins the partners that they desert at no cost."""
        deserted, rival, tight = self.mates[vertex], self.mates[wanted], self._tight
        others = self.open ^ (1 << vertex | 1 << wanted | 1 << rival)
        tree, bit = Tree(tight, self.mates, deserted, others), 1 << rival
        end = tree.grow(lambda outer: tight[outer] & bit)
        return end is not None and self._try(
            [*tree.swaps_to_free(end), (end, rival), (vertex, wanted)]
        )

    def _reroute(self, vertex: int, wanted: int) -> bool | None:
        """Give a vertex a partner in a set, or rule the set out. None if paths cannot tell."""
        wanted &= self.partners(vertex)
        others = self.open ^ 1 << vertex
        for crossing in (True, False):
            graph = self._tight if crossing else self._without_crossings()
            tree = Tree(graph, self.mates, self.mates[vertex], others)
            end = tree.grow(lambda outer: wanted >> outer & 1)
            if end is not None and self._try([*tree.swaps_to_free(end), (vertex, end)]):
                return True
            if end is None and crossing:
                # The tree's outer vertices need every one of their neighbours (Tutte's condition).
                barrier = self.open & ~tree.unseen & ~tree.outer
                remove_edges(self._tight, barrier, self.open & ~tree.outer)
                return False
        return None

    def _try(self, pairs: list[tuple[int, int]]) -> bool:
        if not self._stays_cheapest(pairs + [(other, one) for one, other in pairs]):
            return False
        pair_up(self.mates, pairs)
        return True

    def _without_crossings(self) -> Graph:
        vertices = members(self.open)
        alike: dict[int, int] = defaultdict(int)
        for vertex in vertices:
            alike[self._inside[vertex]] |= 1 << vertex
        return {vertex: self._tight[vertex] & alike[self._inside[vertex]] for vertex in vertices}
