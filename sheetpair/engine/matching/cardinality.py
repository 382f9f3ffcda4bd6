"""Largest matchings, by Edmonds' search for alternating paths."""

from sheetpair.engine.matching.bitset import Graph, Mates, first, mask_of, members


class Tree:
    """The alternating paths that start at one unmatched vertex.

    An outer vertex is one that could be the unmatched one in the root's place.
    """

    def __init__(self, graph: Graph, mates: Mates, root: int, within: int) -> None:
        self._graph, self._mates, self._root = graph, mates, root
        self._reached_from: dict[int, int] = {}
        self._merged_into: dict[int, int] = {}
        self.blossoms = {root: 1 << root}
        """The outer vertices, in odd sets keyed by their base."""
        self.outer = 1 << root
        self.unseen = within & ~self.outer

    def grow(self, goal: int = 0) -> int | None:
        """Search until an outer vertex lies in `goal`, and return it."""
        if self.outer & goal:
            return self._root
        graph, mates = self._graph, self._mates
        queue = [self._root]
        for vertex in queue:
            neighbours = graph[vertex]
            while fresh := neighbours & self.unseen:
                inner = first(fresh)
                outer = mates[inner]
                bit = 1 << outer
                self._reached_from[inner] = vertex
                self.unseen ^= bit | 1 << inner
                self.outer |= bit
                self.blossoms[outer] = bit
                if bit & goal:
                    return outer
                queue.append(outer)
            while others := neighbours & self.outer & ~self.blossoms[self._base(vertex)]:
                queue += self._shrink(vertex, first(others))
                if self.outer & goal:
                    return first(self.outer & goal)
        return None

    def swaps_to_free(self, outer: int) -> list[tuple[int, int]]:
        """The new pairs that match the root and leave this outer vertex unmatched."""
        pairs = []
        while outer != self._root:
            inner = self._mates[outer]
            outer = self._reached_from[inner]
            pairs.append((inner, outer))
        return pairs

    def _base(self, vertex: int) -> int:
        base = vertex
        while base in self._merged_into:
            base = self._merged_into[base]
        if base != vertex:
            self._merged_into[vertex] = base
        return base

    def _common_base(self, one: int, other: int) -> int:
        one, other = self._base(one), self._base(other)
        above_one = {one}
        while one != self._root:
            one = self._base(self._reached_from[self._mates[one]])
            above_one.add(one)
        while other not in above_one:
            other = self._base(self._reached_from[self._mates[other]])
        return other

    def _shrink(self, one: int, other: int) -> list[int]:
        """Merge the odd cycle that this edge closes; return the vertices that turn outer."""
        base = self._common_base(one, other)
        cycle = []
        for vertex, across in ((one, other), (other, one)):
            while self._base(vertex) != base:
                mate = self._mates[vertex]
                cycle += [self._base(vertex), self._base(mate)]
                self._reached_from[vertex] = across
                vertex, across = self._reached_from[mate], mate
        turned = []
        for part in dict.fromkeys(cycle):
            if part == base:
                continue
            if part not in self.blossoms:
                turned.append(part)
            self.blossoms[base] |= self.blossoms.pop(part, 1 << part)
            self._merged_into[part] = base
        self.outer |= self.blossoms[base]
        return turned


class Obstacle:
    """Why a matching cannot grow: more odd sets than vertices that could absorb them."""

    def __init__(self) -> None:
        self.odd_sets: list[int] = []
        self.barrier = 0


def pair_up(mates: Mates, pairs: list[tuple[int, int]]) -> None:
    for one, other in pairs:
        mates[one], mates[other] = other, one


def maximise(graph: Graph, mates: Mates) -> Obstacle | None:
    """Extend `mates` to a largest matching; return None if it is perfect."""
    unmatched = _match_greedily(graph, mates)
    matched = mask_of(mates) if unmatched else 0
    obstacle = Obstacle()
    while unmatched:
        root = first(unmatched)
        unmatched ^= 1 << root
        tree = Tree(graph, mates, root, matched)
        end = tree.grow(goal=_neighbours(graph, unmatched)) if graph[root] else None
        if end is None:
            # No later path can pass through a tree that found none.
            obstacle.odd_sets += tree.blossoms.values()
            obstacle.barrier |= matched & ~tree.unseen & ~tree.outer
            matched = tree.unseen
        else:
            partner = first(graph[end] & unmatched)
            pair_up(mates, [*tree.swaps_to_free(end), (end, partner)])
            unmatched ^= 1 << partner
            matched |= 1 << root | 1 << partner
    return obstacle if obstacle.odd_sets else None


def perfect_matching(graph: Graph, hint: Mates | None = None) -> Mates | None:
    """A matching of every vertex, starting from the pairs of `hint` that are still edges."""
    mates = surviving(graph, hint or {})
    return None if maximise(graph, mates) else mates


def surviving(graph: Graph, mates: Mates) -> Mates:
    return {one: other for one, other in mates.items() if graph.get(one, 0) >> other & 1}


def _match_greedily(graph: Graph, mates: Mates) -> int:
    waiting = [vertex for vertex in graph if vertex not in mates]
    unmatched = mask_of(waiting)
    for vertex in waiting:
        if vertex not in mates and (choice := graph[vertex] & unmatched):
            partner = first(choice)
            mates[vertex], mates[partner] = partner, vertex
            unmatched ^= 1 << vertex | 1 << partner
    return unmatched


def _neighbours(graph: Graph, vertices: int) -> int:
    reach = 0
    for vertex in members(vertices):
        reach |= graph[vertex]
    return reach
