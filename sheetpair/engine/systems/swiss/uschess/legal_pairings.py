"""Who may meet whom. If no pairing keeps every rule, the fewest and lightest are broken."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import mask_of, members, remove_edges
from sheetpair.engine.matching.cardinality import perfect_matching
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import (
    EdgeCosts,
    Solution,
    cheapest_matching,
    with_surcharges,
)
from sheetpair.engine.systems.swiss.field import MET, not_yet_met
from sheetpair.engine.systems.swiss.score_brackets import Pair, with_bye


class Breach(IntEnum):
    """Lightest first. One outweighs any number of those before it."""

    THIRD_COLOUR = 0
    TEAM = 1
    FAMILY = 2
    REMATCH = 3


_NOTES = {
    Breach.THIRD_COLOUR: "Third colour in a row: no pairing avoids it.",
    Breach.TEAM: "Team-mates meet: no pairing keeps every team apart.",
    Breach.FAMILY: "Kept-apart players meet: no pairing separates them all.",
    Breach.REMATCH: "Rematch: no pairing without one exists.",
}


class Clique(NamedTuple):
    """Players, as a set of vertices, of whom any two meeting is a breach."""

    breach: Breach
    players: int


class LegalPairings:
    """The bye, and a graph of the others in which every pairing has the least breaches possible."""

    def __init__(
        self, field: Sequence[Entrant], cliques: Sequence[Clique], bye_order: Sequence[int]
    ) -> None:
        self._field = field
        self._barred: list[dict[int, int]] = []
        optima = Optima(
            self._keeping_every_rule(cliques, bye_order) or self._conceding(cliques, bye_order)
        )
        self.bye = _give_bye(optima, len(field), bye_order) if bye_order else None
        scores = dict(enumerate(entrant.score for entrant in field))
        widest = max(scores.values(), default=0) - min(scores.values(), default=0)
        self.graph = optima.as_graph(scores, lambda a, b: (a - b) ** 2, len(field) * widest**2 + 1)

    def note(self, pair: Pair) -> str:
        """The rules that this pair breaches, the gravest first."""
        return " ".join(_NOTES[breach] for breach in self._breaches(pair))

    def is_rematch(self, pair: Pair) -> bool:
        return Breach.REMATCH in self._breaches(pair)

    def _breaches(self, pair: Pair) -> list[Breach]:
        barred = self._barred[pair[0]] if self._barred else {}
        weights = sorted((w for w, others in barred.items() if others >> pair[1] & 1), reverse=True)
        return [Breach(min(weight, Breach.REMATCH)) for weight in weights]

    def _keeping_every_rule(
        self, cliques: Sequence[Clique], bye_order: Sequence[int]
    ) -> Solution | None:
        graph = not_yet_met(self._field)
        for clique in cliques:
            remove_edges(graph, clique.players, clique.players)
        graph = with_bye(graph, mask_of(bye_order)) if bye_order else graph
        mates = perfect_matching(graph)
        return None if mates is None else Solution(mates, graph, [])

    def _conceding(self, cliques: Sequence[Clique], bye_order: Sequence[int]) -> Solution:
        size = len(self._field)
        self._barred = barred_by_weight(size, cliques)
        vertex_of = {entrant.id: vertex for vertex, entrant in enumerate(self._field)}
        for barred, entrant in zip(self._barred, self._field, strict=True):
            met = Counter(result.opponent for result in entrant.card if result.kind in MET)
            for opponent in met.keys() & vertex_of.keys():
                # Every second meeting comes before any third (27A1).
                barred[Breach.REMATCH + met[opponent] - 1] |= 1 << vertex_of[opponent]
        everyone = (1 << size) - 1
        graph = {vertex: everyone ^ 1 << vertex for vertex in range(size)}
        graph = with_bye(graph, mask_of(bye_order)) if bye_order else graph
        free: EdgeCosts = [(0, mask_of(graph))]
        surcharges = {
            vertex: [(size**weight, others) for weight, others in barred.items()]
            for vertex, barred in enumerate(self._barred)
        }
        solution = cheapest_matching(graph, with_surcharges(dict.fromkeys(graph, free), surcharges))
        assert solution is not None
        return solution


def barred_by_weight(size: int, cliques: Sequence[Clique]) -> list[dict[int, int]]:
    """For each vertex, those who share a clique with it, by the breach."""
    barred: list[dict[int, int]] = [defaultdict(int) for _ in range(size)]
    for breach, players in cliques:
        for vertex in members(players):
            barred[vertex][breach] |= players
    return barred


def _give_bye(optima: Optima, bye: int, order: Sequence[int]) -> int:
    """To the first in order whose absence costs the others nothing (27A1 outranks 28L2)."""
    for vertex in order:
        if optima.partners(bye) >> vertex & 1 and optima.avoid(1 << bye, ~(1 << vertex)):
            break
    return optima.settle_first(bye)
