"""The cheapest perfect matching where every pair has a cost of its own.

The vertices come in groups, and a pair from two groups has a known least cost. Edmonds' method
grows one tree at a time, and asks for a vertex's costs in another group only once the prices are
high enough for one of those edges to be tight. The result is exact, although most costs are never
worked out.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from operator import sub
from typing import NamedTuple

Edge = tuple[int, int]

_FREE, _OUTER, _INNER = 0, 1, -1
"""A node's place in the tree, which is also the rate at which its price moves."""
_GROW, _OPEN, _SCAN, _MEET, _EXPAND = range(5)
_NOBODY = -1
_NEVER = 1 << 200


class Costs(NamedTuple):
    """All are even, which keeps prices whole, and none is negative."""

    groups: Sequence[range]
    """They follow each other from 0, and hold an even number of vertices in all."""
    row: Callable[[int, int], list[int]]
    """A vertex's edges to the members of a group. Its entry for itself is the highest."""
    least: Callable[[int, int], int]
    """What an edge between two groups costs at least, without the fares of its ends."""
    fares: tuple[Sequence[int], Sequence[int]]
    """What each vertex adds at least to an edge into an earlier group, and into a later one."""


def cheapest_by_groups(costs: Costs) -> list[int]:
    """Each vertex's mate."""
    matching = _Matching(costs)
    mates = matching.mates
    # A group's last free vertex needs a partner from outside, and waits so as to keep prices low.
    for spare in (1, 0):
        for group in costs.groups:
            while mates[group.start : group.stop].count(_NOBODY) > spare:
                _Search(matching).augment(mates.index(_NOBODY, group.start))
    return mates


class _Node:
    """A vertex, or a blossom: an odd cycle of nodes that starts with the one holding its base."""

    __slots__ = ("base", "entry", "label", "links", "parent", "parts", "price", "vertices")

    def __init__(self, base: int, vertices: list[int]) -> None:
        self.base, self.vertices = base, vertices
        self.parts: list[_Node] = []
        self.links: list[Edge] = []
        """From each part to the next."""
        self.parent: _Node | None = None
        self.label, self.price = _FREE, 0
        self.entry = (_NOBODY, base)
        """The edge by which the tree reached it."""

    def path_to_base(self, start: int) -> list[tuple["_Node", Edge]]:
        """The parts after this one on the even way round, each with the edge that leads to it."""
        size = len(self.parts)
        if start % 2:
            return [(self.parts[(at + 1) % size], self.links[at]) for at in range(start, size)]
        return [(self.parts[at], self.links[at][::-1]) for at in reversed(range(start))]


class _Matching:
    """What lasts from one search to the next. A vertex's price includes its blossoms'."""

    def __init__(self, costs: Costs) -> None:
        self.groups, self._row, self.fares = costs.groups, costs.row, costs.fares
        self.group_of = [index for index, group in enumerate(self.groups) for _ in group]
        size, indexes = len(self.group_of), range(len(self.groups))
        self.least = [{h: costs.least(g, h) for h in indexes if h != g} for g in indexes]
        self._rows: dict[tuple[int, int], list[int]] = {}
        self.mates = [_NOBODY] * size
        self.leaves = [_Node(vertex, [vertex]) for vertex in range(size)]
        self.top = list(self.leaves)
        self.prices: list[int] = []
        for index in indexes:
            self._start(index)
        self.highest = [self.highest_in(index) for index in indexes]

    def _start(self, index: int) -> None:
        """Price a group as high as its cheapest edges allow, and match along those."""
        group, mates = self.groups[index], self.mates
        most = min(self.least[index].values(), default=_NEVER) // 2
        rows = [self.row(vertex, index) for vertex in group]
        prices = [min(most, min(row) // 2) for row in rows]
        for at, row in enumerate(rows if len(group) > 1 else ()):
            if mates[group[at]] == _NOBODY:
                room = list(map(sub, row, prices))
                room[at] = _NEVER
                prices[at] = min(most, lowest := min(room))
                other = -1
                for _ in range(room.count(lowest) if lowest <= most else 0):
                    other = room.index(lowest, other + 1)
                    if mates[group[other]] == _NOBODY:
                        mates[group[at]], mates[group[other]] = group[other], group[at]
                        break
        self.prices += prices

    def highest_in(self, index: int) -> list[int]:
        """A group's highest price less the fare, towards earlier groups and towards later."""
        span = slice(self.groups[index].start, self.groups[index].stop)
        return [max(map(sub, self.prices[span], fares[span])) for fares in self.fares]

    def row(self, vertex: int, group: int) -> list[int]:
        if (costs := self._rows.get((vertex, group))) is None:
            costs = self._rows[vertex, group] = self._row(vertex, group)
        return costs

    def part_with(self, blossom: _Node, vertex: int) -> int:
        node = self.leaves[vertex]
        while node.parent is not blossom and node.parent:
            node = node.parent
        return blossom.parts.index(node)

    def join(self, one: int, other: int) -> None:
        """Match two vertices, and rearrange the blossoms around them to suit."""
        self.mates[one], self.mates[other] = other, one
        work = [(self.top[one], one), (self.top[other], other)]
        for blossom, base in work:
            if blossom.base == base:
                continue
            start = self.part_with(blossom, base)
            work.append((blossom.parts[start], base))
            path = blossom.path_to_base(start)
            for (near, _), (far, (a, b)) in zip(path[::2], path[1::2], strict=True):
                self.mates[a], self.mates[b] = b, a
                work += [(near, a), (far, b)]
            blossom.parts = blossom.parts[start:] + blossom.parts[:start]
            blossom.links = blossom.links[start:] + blossom.links[:start]
            blossom.base = base


class _Search:
    """One tree. Prices move with `now`, so a price in the tree is stored as of time 0."""

    def __init__(self, matching: _Matching) -> None:
        self.matching, self.prices, self.top = matching, matching.prices, matching.top
        self.now, self.deadline = 0, _NEVER
        """The deadline is when a free vertex will be reached, as far as is known."""
        self.events: list[tuple[int, int, int, int]] = []
        self.reach = [_NEVER] * len(self.top)
        """For each vertex, the least of an edge's cost less the price of its outer end."""
        self.reached_from: dict[int, int] = {}
        self.labelled: list[_Node] = []
        self.outer: dict[int, list[int]] = defaultdict(list)
        self.opened: dict[int, set[int]] = defaultdict(set)
        self.since: dict[int, int] = {}
        """When each group first had an outer vertex."""
        self.peaks: dict[int, list[int]] = defaultdict(lambda: [-_NEVER, -_NEVER])
        """As the matching's `highest`, of the outer vertices alone."""
        self.meetings: dict[tuple[int, int], list[tuple[int, int]]] = {}
        """An outer vertex's edges to a group's outer vertices, the next to turn tight last."""

    def augment(self, root: int) -> None:
        mates, top = self.matching.mates, self.top
        self._make_outer(top[root], (_NOBODY, root))
        while True:
            time, kind, vertex, group = heappop(self.events)
            node = top[vertex]
            if kind == _GROW:
                if node.label or time != self.reach[vertex] - self.prices[vertex]:
                    continue
                self.now, edge = time, (self.reached_from[vertex], vertex)
                if (mate := mates[node.base]) == _NOBODY:
                    return self._finish(edge)
                self._make_inner(node, edge)
                self._make_outer(top[mate], (node.base, mate))
            elif kind == _OPEN:
                self._open(self.matching.group_of[vertex], group)
            elif kind == _SCAN:
                if not self._holds(node, group):
                    self._scan(vertex, group)
            elif kind == _MEET:
                self._meet(time, vertex, group)
            elif node.label == _INNER and node.parts and node.price == time:
                self.now = time
                self._expand(node)

    def _holds(self, node: _Node, index: int) -> bool:
        """Whether a whole group is inside this node, so that no edge to it matters."""
        group = self.matching.groups[index]
        if self.top[group.start] is not node:
            return False
        return self.top[group.start : group.stop].count(node) == len(group)

    def _label(self, node: _Node, label: int) -> None:
        if shift := (node.label - label) * self.now:
            node.price += shift
            for vertex in node.vertices:
                self.prices[vertex] += shift
        node.label = label
        if label:
            self.labelled.append(node)

    def _make_inner(self, node: _Node, entry: Edge) -> None:
        self._label(node, _INNER)
        node.entry = entry
        if node.parts:
            heappush(self.events, (node.price, _EXPAND, node.base, 0))

    def _make_outer(self, node: _Node, entry: Edge) -> None:
        self._label(node, _OUTER)
        node.entry = entry
        self._admit(node, node.vertices)

    def _admit(self, node: _Node, vertices: list[int]) -> None:
        """Follow the edges of vertices that have turned outer."""
        group_of = self.matching.group_of
        by_home = defaultdict(list)
        for vertex in vertices:
            self.reach[vertex] = -_NEVER
            by_home[group_of[vertex]].append(vertex)
        for home, members in by_home.items():
            for vertex in () if self._holds(node, home) else members:
                self._scan(vertex, home)
            for group in self.opened[home]:
                if not self._holds(node, group):
                    self._plan_scans(members, home, group)
            self.outer[home] += members
            self.peaks[home] = [
                max(peak, *[self.prices[vertex] - fares[vertex] for vertex in members])
                for peak, fares in zip(self.peaks[home], self.matching.fares, strict=True)
            ]
            if home not in self.since:
                self._plan_openings(members[0], home)

    def _plan_openings(self, vertex: int, home: int) -> None:
        """For when an edge from this group to each other one could first be tight."""
        highest, since = self.matching.highest, self.since
        since[home] = self.now
        for group, cost in self.matching.least[home].items():
            time = cost - highest[home][home < group] - highest[group][group < home] + self.now
            if group in since:
                time = (time + since[group]) // 2
            if time < self.deadline:
                heappush(self.events, (time, _OPEN, vertex, group))

    def _open(self, one: int, other: int) -> None:
        if other not in self.opened[one]:
            for home, group in ((one, other), (other, one)):
                self.opened[home].add(group)
                outer = self.outer[home]
                node = self.top[self.matching.groups[group].start]
                if self._holds(node, group):
                    outer = [vertex for vertex in outer if self.top[vertex] is not node]
                self._plan_scans(outer, home, group)

    def _plan_scans(self, vertices: Sequence[int], home: int, group: int) -> None:
        """For when each one's edge to a free or an outer member of the group could be tight."""
        matching = self.matching
        least, fares = matching.least[home][group], matching.fares[home < group]
        free, outer = matching.highest[group][group < home], self.peaks[group][group < home]
        for vertex in vertices:
            cost = least + fares[vertex] - self.prices[vertex]
            if (time := min(cost - free, (cost - outer) // 2)) < self.deadline:
                heappush(self.events, (time, _SCAN, vertex, group))

    def _scan(self, vertex: int, group: int) -> None:
        prices, reach, top, mates = self.prices, self.reach, self.top, self.matching.mates
        row, start = self.matching.row(vertex, group), self.matching.groups[group].start
        price, own, deadline = prices[vertex], top[vertex], self.deadline
        for other, cost in enumerate(row, start):
            if (cost := cost - price) < reach[other]:
                reach[other], self.reached_from[other] = cost, vertex
                if (time := cost - prices[other]) < deadline and not top[other].label:
                    if mates[other] == _NOBODY:
                        deadline = time
                    heappush(self.events, (time, _GROW, other, 0))
        self.deadline, limit = deadline, 2 * deadline + price
        if meetings := [
            (cost, other)
            for other in self.outer[group]
            if top[other] is not own and (cost := row[other - start] - prices[other]) < limit
        ]:
            meetings.sort(reverse=True)
            self.meetings[vertex, group] = meetings
            heappush(self.events, ((meetings[-1][0] - price) // 2, _MEET, vertex, group))

    def _meet(self, time: int, vertex: int, group: int) -> None:
        meetings, top = self.meetings[vertex, group], self.top
        other = meetings.pop()[1]
        if top[other] is not top[vertex]:
            self.now = time
            self._shrink(vertex, other)
        own = top[vertex]
        while meetings and top[meetings[-1][1]] is own:
            meetings.pop()
        if meetings:
            time = (meetings[-1][0] - self.prices[vertex]) // 2
            heappush(self.events, (time, _MEET, vertex, group))

    def _ancestors(self, vertex: int) -> list[_Node]:
        nodes = []
        while vertex != _NOBODY:
            nodes.append(self.top[vertex])
            vertex = nodes[-1].entry[0]
        return nodes

    def _shrink(self, one: int, other: int) -> None:
        """Make a blossom of the odd cycle that this edge closes."""
        down, up = self._ancestors(one), self._ancestors(other)
        while down and up and down[-1] is up[-1]:
            stem = down.pop()
            up.pop()
        down.reverse()
        parts = [stem, *down, *up]
        blossom = _Node(stem.base, [vertex for part in parts for vertex in part.vertices])
        blossom.parts, blossom.entry = parts, stem.entry
        blossom.links = [*(n.entry for n in down), (one, other), *(n.entry[::-1] for n in up)]
        turned = []
        for part in parts:
            if part.label == _INNER:
                self._label(part, _OUTER)
                turned += part.vertices
            part.price, part.label, part.parent = part.price + self.now, _FREE, blossom
        blossom.price, blossom.label = -self.now, _OUTER
        self.labelled.append(blossom)
        for vertex in blossom.vertices:
            self.top[vertex] = blossom
        self._admit(blossom, turned)

    def _expand(self, blossom: _Node) -> None:
        """Dissolve an inner blossom whose price has run out."""
        start = self.matching.part_with(blossom, blossom.entry[1])
        path = [(blossom.parts[start], blossom.entry), *blossom.path_to_base(start)]
        self._label(blossom, _FREE)
        for part in blossom.parts:
            part.parent = None
            for vertex in part.vertices:
                self.top[vertex] = part
        for part, entry in path[::2]:
            self._make_inner(part, entry)
        for part, entry in path[1::2]:
            self._make_outer(part, entry)
        for vertex in blossom.vertices:
            time = self.reach[vertex] - self.prices[vertex]
            if not self.top[vertex].label and time <= self.deadline:
                heappush(self.events, (time, _GROW, vertex, 0))

    def _finish(self, edge: Edge) -> None:
        """Swap the edges on the path from the root, and bring the prices up to date."""
        matching = self.matching
        for one, other in (edge, *(node.entry for node in self._ancestors(edge[0])[1::2])):
            matching.join(one, other)
        for node in self.labelled:
            self._label(node, _FREE)
        for index in self.since:
            matching.highest[index] = matching.highest_in(index)
