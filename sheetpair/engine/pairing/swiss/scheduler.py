"""A Swiss or US Chess round: the bye, the natural pairing, switches, colours."""

from collections.abc import Iterable, Sequence

from sheetpair.engine.cards import Card
from sheetpair.engine.lots import lot
from sheetpair.engine.matching.bitset import Graph, mask_of, members, remove_edges, subgraph
from sheetpair.engine.matching.cardinality import perfect_matching
from sheetpair.engine.model import BLACK, COLOUR_NAMES, OPPOSITE, WHITE
from sheetpair.engine.pairing.acceleration import regrouped_by_adjusted_rating, virtual_points
from sheetpair.engine.pairing.brackets import Pair
from sheetpair.engine.pairing.by_score import ByScore
from sheetpair.engine.pairing.field import (
    Board,
    Decision,
    Entrant,
    entrants,
    in_board_order,
    not_yet_met,
    vertices_of,
)
from sheetpair.engine.pairing.keep_apart import FAMILY, circles
from sheetpair.engine.pairing.swiss.byes import bye_order
from sheetpair.engine.pairing.swiss.colours import Due, by_claims, by_history, due
from sheetpair.engine.pairing.swiss.concessions import Breach, Clique, concede
from sheetpair.engine.pairing.swiss.natural import natural_pairs
from sheetpair.engine.pairing.swiss.switches import Limits, Switcher


class Swiss(ByScore):
    def decide(self, number: int, ids: Iterable[int], cards: dict[int, Card]) -> Decision:
        field = self._field(number, ids, cards)
        dues = [self._due(entrant) for entrant in field]
        cliques, loosely_apart = self._cliques(number, field, dues)
        graph = not_yet_met(field)
        for clique in cliques:
            remove_edges(graph, clique.players, clique.players)
        bye_takers, bye_rule = bye_order(self.section, field) if len(field) % 2 else ([], "")
        conceded: dict[Pair, str] = {}
        if not _can_be_completed(graph, bye_takers):
            conceded = concede(field, cliques, bye_takers)
            graph = _without(graph, [vertex for pair in conceded for vertex in pair])
        takers = (vertex for vertex in bye_takers if vertex in graph)
        bye = next((v for v in takers if _can_be_completed(_without(graph, [v]), [])), None)
        graph = graph if bye is None else _without(graph, [bye])
        pairs = natural_pairs(field, graph, loosely_apart, neighbours=self.settings.neighbours)
        for players in loosely_apart:
            remove_edges(graph, players, players)
        limits = Limits(self.settings.alternation_limit, self.settings.equalisation_limit)
        switcher = Switcher(field, dues, pairs, limits, lambda a, b: bool(graph[a] >> b & 1))
        boards = []
        for index, pair in enumerate(in_board_order(field, [*switcher.improve(), *conceded])):
            higher, lower = field[pair[0]], field[pair[1]]
            colour, rule = self._colour(number, index, higher, lower)
            white, black = (higher, lower) if colour == WHITE else (lower, higher)
            note = conceded.get(pair) or _loose_note(pair, loosely_apart, graph)
            boards.append(Board(white, black, rule, switcher.reasons.get(pair[0], ""), note))
        return Decision(field, boards, None if bye is None else field[bye], bye_rule)

    def due_colour(self, entrant: Entrant) -> str:
        wish = self._due(entrant)
        why = "to even out" if wish.imbalance > 0 else "to alternate"
        return f"{COLOUR_NAMES[wish.colour]} ({why})" if wish.colour else ""

    def colours_bar(self, number: int, one: Entrant, other: Entrant) -> bool:
        first, second = self._due(one), self._due(other)
        return first.insists and second.insists and first.colour == second.colour

    def _due(self, entrant: Entrant) -> Due:
        return due(entrant.colours, self.settings.never_three)

    def _field(self, number: int, ids: Iterable[int], cards: dict[int, Card]) -> list[Entrant]:
        """In rank order: score, then rating (29A), so a late entry ranks by rating (28B)."""
        field = entrants(self.section, ids, cards, virtual_points(self.section, number))
        field.sort(key=lambda e: (-e.score, e.rating is None, -(e.rating or 0), e.sno))
        if number == 2 and self.settings.acceleration == "Adjusted rating":
            return regrouped_by_adjusted_rating(self.section, field)
        return field

    def _cliques(
        self, number: int, field: Sequence[Entrant], dues: Sequence[Due]
    ) -> tuple[list[Clique], list[int]]:
        """Those who may not meet, and those who meet only if their score group has no choice."""
        apart = circles(self.section, number)
        strictly = vertices_of(field, [circle.strictly for circle in apart])
        cliques = [
            Clique(Breach.FAMILY if circle.kind == FAMILY else Breach.TEAM, players)
            for circle, players in zip(apart, strictly, strict=True)
        ]
        for colour in (WHITE, BLACK):
            insisting = (i for i, wish in enumerate(dues) if wish.insists and wish.colour == colour)
            cliques.append(Clique(Breach.THIRD_COLOUR, mask_of(insisting)))
        return cliques, vertices_of(field, [c.loosely for c in apart if c.loosely != c.strictly])

    def _colour(self, number: int, board: int, higher: Entrant, lower: Entrant) -> tuple[str, str]:
        """The higher-ranked player's colour and the rule that decides it."""
        settings, wish = self.settings, self._due(higher)
        if decided := by_claims(wish, self._due(lower)):
            return decided
        if not wish.colour:
            colour = OPPOSITE[self.first_colour()] if board % 2 else self.first_colour()
            return colour, "neither has played, so colours alternate down the boards (29E2)"
        since = -2 if settings.same_colour_due == "Last two rounds" else 0
        if decided := by_history(higher.colours[since:], lower.colours[since:]):
            return decided
        if settings.same_colour_due == "Last round lot" and number == settings.rounds:
            toss = lot(settings.seed, "last round colours") % 2
            return (wish.colour, OPPOSITE[wish.colour])[toss], "the last round's lot (29E4c)"
        minus_score = higher.score < (number - 1) * settings.draw
        if settings.same_colour_due == "Lower rank below 50%" and minus_score:
            return OPPOSITE[wish.colour], "below 50% the lower rank gets the due colour (29E4a)"
        return wish.colour, "the higher rank gets the due colour (29E4)"


def _without(graph: Graph, vertices: Iterable[int]) -> Graph:
    return subgraph(graph, mask_of(graph) & ~mask_of(vertices))


def _can_be_completed(graph: Graph, bye_takers: Sequence[int]) -> bool:
    if bye_takers:
        bye, takers = len(graph), mask_of(bye_takers)
        graph = graph | {v: graph[v] | 1 << bye for v in members(takers)} | {bye: takers}
    return perfect_matching(graph) is not None


def _loose_note(pair: Pair, loosely_apart: Sequence[int], graph: Graph) -> str:
    if not loosely_apart or graph[pair[0]] >> pair[1] & 1:
        return ""
    return "Team-mates or family meet: on this score nobody leaves the group to avoid it."
