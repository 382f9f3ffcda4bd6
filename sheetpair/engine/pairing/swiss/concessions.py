"""When no pairing keeps every rule: the fewest and lightest breaches that complete the round."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from sheetpair.engine.matching.weighted import Tariff, cheapest_matching
from sheetpair.engine.pairing.brackets import Pair
from sheetpair.engine.pairing.field import MET, Entrant


class Breach(IntEnum):
    """Lightest first. One outweighs any number of those before it."""

    THIRD_COLOUR = 0
    TEAM = 1
    FAMILY = 2
    REMATCH = 3


NOTES = {
    Breach.THIRD_COLOUR: "Third colour in a row: no pairing avoids it.",
    Breach.TEAM: "Team-mates meet: no pairing keeps every team apart.",
    Breach.FAMILY: "Kept-apart players meet: no pairing separates them all.",
    Breach.REMATCH: "Rematch: no pairing without one exists.",
}


class Clique(NamedTuple):
    """Players, as a set of vertices, of whom any two meeting is a breach."""

    breach: Breach
    players: int


def concede(
    field: Sequence[Entrant], cliques: Sequence[Clique], bye_order: Sequence[int]
) -> dict[Pair, str]:
    """The pairs that breach a rule, each with its note. The others can then keep every rule."""
    size = len(field)
    breaches = [_breaches(field, cliques, vertex) for vertex in range(size)]
    at_score: dict[int, int] = defaultdict(int)
    for vertex, entrant in enumerate(field):
        at_score[entrant.score] |= 1 << vertex
    # Among equally bad pairings, the bye stays low and opponents stay close in score.
    bye_unit = size * (max(at_score) - min(at_score)) ** 2 + 1
    lightest = bye_unit * (size + 1)
    graph = {vertex: (1 << size) - 1 ^ 1 << vertex for vertex in range(size)}
    tariffs: dict[int, list[tuple[int, int]]] = {}
    for vertex, entrant in enumerate(field):
        tariff: Tariff = [
            ((entrant.score - score) ** 2, group) for score, group in at_score.items()
        ]
        for weight, others in breaches[vertex].items():
            tariff = _surcharged(tariff, others, lightest * (size + 1) ** weight)
        tariffs[vertex] = list(tariff)
    if size % 2:
        graph[size], tariffs[size] = 0, []
        for turn, vertex in enumerate(bye_order):
            for one, other in ((vertex, size), (size, vertex)):
                graph[one] |= 1 << other
                tariffs[one].append((turn * bye_unit, 1 << other))
    solution = cheapest_matching(graph, tariffs)
    assert solution is not None
    conceded = {}
    for one, other in solution.mates.items():
        if one < other < size:
            weights = [weight for weight, others in breaches[one].items() if others >> other & 1]
            notes = [NOTES[Breach(min(weight, Breach.REMATCH))] for weight in sorted(weights)]
            if notes:
                conceded[one, other] = " ".join(reversed(notes))
    return conceded


def _breaches(field: Sequence[Entrant], cliques: Sequence[Clique], vertex: int) -> dict[int, int]:
    """Opponents by weight. Every second meeting comes before any third (27A1)."""
    found: dict[int, int] = defaultdict(int)
    for breach, players in cliques:
        if players >> vertex & 1:
            found[breach] |= players
    meetings = Counter(turn.opponent for turn in field[vertex].card if turn.kind in MET)
    for other, entrant in enumerate(field):
        if entrant.id in meetings:
            found[Breach.REMATCH + meetings[entrant.id] - 1] |= 1 << other
    return found


def _surcharged(tariff: Tariff, others: int, surcharge: int) -> Tariff:
    split = [(cost, group & ~others) for cost, group in tariff]
    split += [(cost + surcharge, group & others) for cost, group in tariff]
    return [(cost, group) for cost, group in split if group]
