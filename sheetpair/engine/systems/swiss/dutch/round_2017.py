"""One round by the edition of 2017 (A.9), whose letters and numbers are cited here.

Where the residents share one score, its criteria order the candidates as C6 to C21 of 2026 do
without C9. What differs is how the round is completed, and the collapsed last bracket.
"""

from sheetpair.engine.matching.bitset import Graph, mask_of, members, remove_edges, subgraph
from sheetpair.engine.matching.cardinality import can_be_matched
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import cheapest_by_kind
from sheetpair.engine.systems.swiss.candidates import first_candidate
from sheetpair.engine.systems.swiss.dutch.criteria import Criteria, Profile
from sheetpair.engine.systems.swiss.dutch.history import Float
from sheetpair.engine.systems.swiss.dutch.round import DutchRound
from sheetpair.engine.systems.swiss.score_brackets import (
    Pair,
    ScoreBracket,
    left_over,
    pair_bracket,
    pair_bracket_alone,
    score_groups,
    with_bye,
)
from sheetpair.model.points import POINT
from sheetpair.model.scorecard import ResultKind

BARS_THE_BYE = (ResultKind.BYE, ResultKind.FORFEIT_WIN)
"""C.2. A full-point bye does not."""

_Kind = tuple[int, Profile] | None
"""A player's score and profile, or None for the bye."""


class DutchRound2017(DutchRound):
    def pairs(self) -> list[Pair] | None:
        graph = self.complete_graph()
        if graph is None:
            return None
        groups = score_groups(graph, self.scores)
        below, barred = sum(groups), self._barred_from_the_bye()
        bye = mask_of(graph) ^ below
        pairs: list[Pair] = []
        moved_down = 0
        for residents, following in zip(groups, [*groups[1:], 0], strict=False):
            below ^= residents
            if following:
                bracket = ScoreBracket(moved_down, residents, following, 0, 0)
                costly = barred if following == below else 0
                chosen = pair_bracket_alone(graph, self.scores, bracket, self._choose, costly)
                if can_be_matched(graph, left_over(bracket, chosen) | below | bye):
                    pairs, moved_down = pairs + chosen, left_over(bracket, chosen)
                    continue
            # The penultimate bracket: it must let the round be completed (C.4), and C.7 is off.
            bracket = ScoreBracket(moved_down, residents, 0, below, bye)
            chosen = pair_bracket(graph, self.scores, bracket, self._choose)
            last = ScoreBracket(left_over(bracket, chosen), below, 0, 0, bye)
            return pairs + chosen + (self._pair_collapsed(graph, last) if below else [])
        return pairs

    def complete_graph(self) -> Graph | None:
        """The bye is open to any score."""
        graph = self.graph
        if len(self.field) % 2:
            graph = with_bye(graph, mask_of(graph) & ~self._barred_from_the_bye())
        return graph if self._c4_can_be_completed(graph) else None

    def _barred_from_the_bye(self) -> int:
        return mask_of(
            index
            for index, entrant in enumerate(self.field)
            if any(result.kind in BARS_THE_BYE for result in entrant.card)
        )

    def _pair_collapsed(self, graph: Graph, bracket: ScoreBracket) -> list[Pair]:
        """Everyone who is left is one bracket, in which each keeps their own score."""
        graph = subgraph(graph, bracket.players | bracket.bye)
        remove_edges(graph, bracket.moved_down, bracket.moved_down)
        kinds: dict[int, _Kind] = dict.fromkeys(graph)
        kinds |= {v: (self.scores[v], self._profile(v, 0)) for v in members(bracket.players)}
        costs = _CollapsedCosts({self.scores[v] for v in members(bracket.players)}, len(graph))
        return first_candidate(Optima(cheapest_by_kind(graph, kinds, costs.cost)), bracket)


class _CollapsedCosts:
    """C.6 and C.8 to C.19, where any two players may differ in score."""

    def __init__(self, scores: set[int], size: int) -> None:
        self.bye_score = min(scores) - POINT
        """A.8: a downfloater is measured against a point less than the lowest score."""
        gaps = {high - low for high in scores for low in (*scores, self.bye_score) if high > low}
        self.levels = {gap: level for level, gap in enumerate(sorted(gaps))}
        self.criteria = Criteria(size, len(gaps), 0)
        self.c6_score_differences = self.criteria.units(len(gaps))

    def cost(self, one: _Kind, other: _Kind) -> int:
        sides = sorted((kind for kind in (one, other) if kind), key=lambda kind: -kind[0])
        if len(sides) == 2:
            (high, higher), (low, lower) = sides
            return self.criteria.colours(higher, lower) + self._floats(high - low, higher, lower)
        return self._floats(sides[0][0] - self.bye_score, sides[0][1], None) if sides else 0

    def _floats(self, gap: int, higher: Profile, lower: Profile | None) -> int:
        if not gap:
            return 0
        criteria, level = self.criteria, self.levels[gap]
        cost = self.c6_score_differences[level]
        if higher.last_float == Float.DOWN:
            cost += criteria.c14_last_downfloat_repeated
            cost += criteria.c18_last_downfloat_differences[level]
        if higher.earlier_float == Float.DOWN:
            cost += criteria.c16_earlier_downfloat_repeated
            cost += criteria.c20_earlier_downfloat_differences[level]
        return cost + (criteria.floating_up(lower, level) if lower else 0)
