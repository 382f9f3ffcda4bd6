"""One round of the Dutch system: the absolute criteria, then the brackets."""

from collections.abc import Sequence
from functools import lru_cache

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import Graph, mask_of, members, remove_edges
from sheetpair.engine.matching.cardinality import can_be_matched
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.systems.swiss.candidates import first_candidate
from sheetpair.engine.systems.swiss.dutch import history
from sheetpair.engine.systems.swiss.dutch.criteria import Criteria, Profile
from sheetpair.engine.systems.swiss.field import not_yet_met
from sheetpair.engine.systems.swiss.score_brackets import (
    Pair,
    ScoreBracket,
    Search,
    pair_brackets,
    with_bye,
)
from sheetpair.model.records import Colour


class DutchRound:
    """`field` is in rank order (article 1.2); sets of players are sets of its indexes."""

    def __init__(
        self,
        field: Sequence[Entrant],
        floats: Sequence[tuple[history.Float, history.Float]],
        topscorers: int,
        forbidden: Sequence[int],
    ) -> None:
        self.field, self.floats, self.topscorers = field, floats, topscorers
        self.scores = [entrant.score for entrant in field]
        self.preferences = [history.preference(entrant.colours) for entrant in field]
        self.graph = self._c1_no_second_game()
        self._c3_no_clash_of_absolute_preferences()
        for group in forbidden:
            remove_edges(self.graph, group, group)
        self.bye_takers = 0

    def pairs(self) -> list[Pair] | None:
        """None when no pairing is complete (article 1.9.3)."""
        graph = self.complete_graph()
        return None if graph is None else pair_brackets(graph, self.scores, self._choose)

    def complete_graph(self) -> Graph | None:
        """Who may meet whom under C1 to C5, provided that everyone can be paired."""
        if len(self.field) % 2:
            return self._c5_with_lowest_scoring_bye()
        return self.graph if self._c4_can_be_completed(self.graph) else None

    def _c1_no_second_game(self) -> Graph:
        return not_yet_met(self.field)

    def _c3_no_clash_of_absolute_preferences(self) -> None:
        for colour in (Colour.WHITE, Colour.BLACK):
            insisting = mask_of(
                index
                for index, wish in enumerate(self.preferences)
                if wish.strength == history.PreferenceStrength.ABSOLUTE and wish.colour == colour
            )
            remove_edges(self.graph, insisting & ~self.topscorers, insisting & ~self.topscorers)

    def _c4_can_be_completed(self, graph: Graph) -> bool:
        return can_be_matched(graph, mask_of(graph))

    def _c5_with_lowest_scoring_bye(self) -> Graph | None:
        """The graph with a vertex for the bye, open to the lowest score that can take it."""
        for score in sorted(set(self.scores)):
            self.bye_takers = mask_of(
                index
                for index, entrant in enumerate(self.field)
                if entrant.score == score and history.c2_may_take_bye(entrant.card)
            )
            graph = with_bye(self.graph, self.bye_takers)
            if self.bye_takers and self._c4_can_be_completed(graph):
                return graph
        return None

    def _choose(self, bracket: ScoreBracket, search: Search) -> list[Pair]:
        return first_candidate(self._best_candidates(bracket, search), bracket)

    def _profile(self, vertex: int, above: int) -> Profile:
        takes_bye = self.bye_takers >> vertex & 1
        return Profile(
            _abridged(self.preferences[vertex], bool(self.topscorers)),
            bool(self.topscorers >> vertex & 1),
            above,
            *self.floats[vertex],
            history.unplayed_rounds(self.field[vertex].card) if takes_bye else 0,
        )

    def _best_candidates(self, bracket: ScoreBracket, search: Search) -> Optima:
        players = members(bracket.players)
        levels = sorted({self.scores[vertex] for vertex in players})
        criteria = Criteria(len(players), len(levels) - 1, len(self.field[0].card))

        def profile(vertex: int) -> Profile:
            return self._profile(vertex, levels.index(self.scores[vertex]))

        # C9 holds only for a bracket whose one downfloater takes the bye.
        if self.bye_takers & bracket.players:
            optima = search(criteria.costs(profile, c9_applies=True))
            if sum(not bracket.players >> optima.mates[vertex] & 1 for vertex in players) == 1:
                return optima
        return search(criteria.costs(profile, c9_applies=False))


@lru_cache(maxsize=8192)
def _abridged(wish: history.Preference, last_round: bool) -> history.Preference:
    """Only C10 and C11 look at a history, and only at its last two games."""
    return wish._replace(history=wish.history[-2:] if last_round else "")
