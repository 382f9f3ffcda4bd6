"""The natural pairing of each score group, before any switch for colour (29B to 29D)."""

from collections.abc import Sequence

from sheetpair.engine.matching.bitset import Graph, members
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import Tariff
from sheetpair.engine.pairing.brackets import Bracket, Pair, Search, Tastes, pair_brackets
from sheetpair.engine.pairing.field import Entrant
from sheetpair.engine.pairing.sequence import pair_halves, pair_moved_down
from sheetpair.engine.pairing.swiss.concessions import Breach, Clique, barred_by_weight

_INDIFFERENT = Tastes(lambda _: None, lambda _a, _b: 0, lambda _: 0, lambda _: 0, 1)


def natural_pairs(
    field: Sequence[Entrant], graph: Graph, loosely_apart: Sequence[Clique], *, neighbours: bool
) -> list[Pair]:
    """Those `loosely_apart` meet only if their score group leaves no choice (28N1a)."""
    size = len(field) + 1
    barred = barred_by_weight(size, loosely_apart) if loosely_apart else []

    def tastes(players: int) -> Tastes:
        def surcharges(vertex: int) -> Tariff:
            return [(size**weight, others & players) for weight, others in barred[vertex].items()]

        return _INDIFFERENT._replace(above_any_total=size**Breach.REMATCH, surcharges=surcharges)

    def choose(bracket: Bracket, search: Search) -> list[Pair]:
        optima = search(tastes(bracket.players) if loosely_apart else _INDIFFERENT)
        # 29D1a: the board of the odd player from above is made first.
        pairs = pair_moved_down(optima, bracket)
        staying = _drop_odd_players(field, optima, bracket.residents & optima.open)
        if neighbours:
            return pairs + [
                (vertex, optima.settle_first(vertex))
                for vertex in members(staying)
                if optima.open >> vertex & 1
            ]
        return pairs + pair_halves(optima, staying)

    return pair_brackets(graph, [entrant.score for entrant in field], choose)


def _drop_odd_players(field: Sequence[Entrant], optima: Optima, group: int) -> int:
    """29D1: the lowest-rated go down, and the unrated only when no rated player can."""
    players = members(group)
    odd = sum(not group >> optima.mates[vertex] & 1 for vertex in players)
    staying = group
    for vertex in sorted(players, key=lambda vertex: (field[vertex].rating is None, -vertex)):
        if not odd:
            break
        if optima.partners(vertex) & ~group and optima.avoid(1 << vertex, group):
            staying ^= 1 << vertex
            odd -= 1
    return staying
