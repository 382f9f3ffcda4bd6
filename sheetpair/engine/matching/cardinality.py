"""Largest matchings, by Edmonds' search for alternating paths."""

from collections.abc import Callable

from sheetpair.engine.matching.bitset import Graph, Mates, first, mask_of, members, subgraph

_MANY = 8
"""Above this many unmatched vertices, a tree for each is slower than passes for all."""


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

    def grow(self, is_goal: Callable[[int], int]) -> int | None:
        """Search until an outer vertex is a goal, and return it.

        Odd cycles are slow to shrink and seldom needed, so they wait until nothing else is left.
        """
        if is_goal(self._root):
            return self._root
        graph, mates = self._graph, self._mates
        queue, closed = [self._root], 0
        for done, vertex in enumerate(queue, 1):
            while fresh := graph[vertex] & self.unseen:
                inner = fresh.bit_length() - 1
                outer = mates[inner]
                bit = 1 << outer
                self._reached_from[inner] = vertex
                self.unseen ^= bit | 1 << inner
                self.outer |= bit
                self.blossoms[outer] = bit
                if is_goal(outer):
                    return outer
                queue.append(outer)
            while closed < done == len(queue):
                start = queue[closed]
                while others := graph[start] & self.outer & ~self.blossoms[self._base(start)]:
                    for outer in self._shrink(start, others.bit_length() - 1):
                        if is_goal(outer):
                            return outer
                        queue.append(outer)
                closed += 1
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
    while unmatched.bit_count() > _MANY and (
        joined := _follow_plain_paths(graph, mates, matched, unmatched)
    ):
        matched, unmatched = matched | joined, unmatched ^ joined

    def touches_unmatched(vertex: int) -> int:
        return graph[vertex] & unmatched

    obstacle = Obstacle()
    while unmatched:
        root = first(unmatched)
        unmatched ^= 1 << root
        tree = Tree(graph, mates, root, matched)
        end = tree.grow(touches_unmatched)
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


def can_be_matched(graph: Graph, vertices: int) -> bool:
    """Whether these vertices have a perfect matching among themselves."""
    size = vertices.bit_count()
    # Where each can meet half of the others, there is a cycle through all (Dirac's theorem).
    if all(2 * (graph[vertex] & vertices).bit_count() >= size for vertex in members(vertices)):
        return not size % 2
    return perfect_matching(subgraph(graph, vertices)) is not None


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


def _follow_plain_paths(graph: Graph, mates: Mates, unseen: int, unmatched: int) -> int:
    """Match many vertices in one pass over the graph, depth first. Returns those matched.

    A pair is visited once in all, so a path may be missed; the trees then find it.
    """
    waiting = unmatched
    for root in members(unmatched):
        if root in mates:
            continue
        waiting ^= 1 << root
        path = [root]
        while path and not graph[path[-1]] & waiting:
            if fresh := graph[path[-1]] & unseen:
                inner = fresh.bit_length() - 1
                unseen ^= 1 << inner | 1 << mates[inner]
                path += [inner, mates[inner]]
            else:
                del path[-2:]
        if path:
            path.append(first(graph[path[-1]] & waiting))
            pair_up(mates, list(zip(path[::2], path[1::2], strict=True)))
            waiting ^= 1 << path[-1]
        else:
            waiting |= 1 << root
    return unmatched ^ waiting
