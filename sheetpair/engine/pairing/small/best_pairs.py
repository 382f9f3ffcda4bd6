"""The pairs of a round that no printed table covers."""

from collections.abc import Callable, Sequence
from itertools import combinations

from sheetpair.engine.matching.weighted import cheapest_matching, tariffs_by_kind

Pair = tuple[int, int]


def best_pairs(
    players: Sequence[int], cost: Callable[[int, int], int | None], idle: Callable[[int], int]
) -> list[Pair]:
    """The cheapest round. `cost` is None for two who may not meet; `idle` prices sitting out.

    Pairs keep the order of `players`.
    """
    count = len(players)
    if count < 2:
        return []
    allowed = {
        (one, other): amount
        for one, other in combinations(range(count), 2)
        if (amount := cost(players[one], players[other])) is not None
    }
    # Two who may not meet can still be matched: both sit out. So does a phantom's partner.
    unpaired = [idle(player) for player in players] + [0] * (count % 2)
    everyone = (1 << len(unpaired)) - 1
    graph = {vertex: everyone ^ 1 << vertex for vertex in range(len(unpaired))}
    tariffs = tariffs_by_kind(
        {vertex: vertex for vertex in graph},
        lambda one, other: allowed.get((one, other), unpaired[one] + unpaired[other]),
    )
    solution = cheapest_matching(graph, tariffs)
    assert solution, "a complete graph of even size has a perfect matching"
    matched = sorted(pair for pair in solution.mates.items() if pair in allowed)
    return [(players[one], players[other]) for one, other in matched]
