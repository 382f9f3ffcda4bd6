import random

import networkx
import pytest

from sheetpair.engine.matching.bitset import mask_of, members
from sheetpair.engine.matching.cardinality import can_be_matched, maximise
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import cheapest_matching, edge_costs_by_kind


def random_problem(rng, size):
    density = rng.choice([0.15, 0.3, 0.6, 0.95])
    graph = dict.fromkeys(range(size), 0)
    for one in range(size):
        for other in range(one):
            if rng.random() < density:
                graph[one] |= 1 << other
                graph[other] |= 1 << one
    kind_count = rng.choice([2, 4, size])
    kinds = {vertex: rng.randrange(kind_count) for vertex in graph}
    amounts = rng.choice([[0, 1], range(5), range(100), [0, 1, 10**20, 10**50]])
    table = {(a, b): rng.choice(amounts) for b in range(kind_count) for a in range(b + 1)}

    def kind_cost(one, other):
        return table[min(one, other), max(one, other)]

    return graph, edge_costs_by_kind(kinds, kind_cost), lambda a, b: kind_cost(kinds[a], kinds[b])


def reference_matching(graph, cost):
    reference = networkx.Graph()
    for one in graph:
        for other in members(graph[one]):
            reference.add_edge(one, other, weight=10**60 - cost(one, other))
    return networkx.max_weight_matching(reference)


def every_perfect_matching(graph, left):
    if not left:
        yield []
        return
    one, *rest = left
    for other in rest:
        if graph[one] >> other & 1:
            for pairs in every_perfect_matching(graph, [v for v in rest if v != other]):
                yield [(one, other), *pairs]


@pytest.mark.parametrize("seed", range(4))
def test_size_and_cost_agree_with_networkx(seed):
    rng = random.Random(seed)
    for _ in range(150):
        graph, edge_costs, cost = random_problem(rng, rng.randrange(2, 31))
        expected = reference_matching(graph, cost)
        mates = {}
        maximise(graph, mates)
        assert len(mates) == 2 * len(expected)
        assert can_be_matched(graph, mask_of(graph)) == (len(mates) == len(graph))
        solution = cheapest_matching(graph, edge_costs)
        if 2 * len(expected) < len(graph):
            assert solution is None
            continue
        assert all(graph[v] >> solution.mates[v] & 1 for v in graph)
        assert all(solution.mates[solution.mates[v]] == v for v in graph)
        total = sum(cost(*pair) for pair in solution.mates.items())
        assert total == 2 * sum(cost(*pair) for pair in expected)


@pytest.mark.parametrize("seed", range(4))
def test_narrowing_finds_the_first_of_all_cheapest_matchings(seed):
    rng = random.Random(seed)
    for _ in range(400):
        graph, edge_costs, cost = random_problem(rng, rng.choice([4, 6, 8, 10]))
        candidates = list(every_perfect_matching(graph, list(graph)))
        if not candidates:
            continue
        least = min(sum(cost(*pair) for pair in pairs) for pairs in candidates)
        best = [pairs for pairs in candidates if sum(cost(*pair) for pair in pairs) == least]
        optima = Optima(cheapest_matching(graph, edge_costs))
        apart = set(rng.sample(list(graph), 3))
        kept = [pairs for pairs in best if not any(set(pair) <= apart for pair in pairs)]
        assert optima.avoid(mask_of(apart), mask_of(apart)) == bool(kept)
        chosen = [(v, optima.settle_first(v)) for v in graph if optima.open >> v & 1]
        assert chosen == min(kept or best)
