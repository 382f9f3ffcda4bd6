"""One round of FIDE's team Swiss: the bye, then each bracket's upfloaters and pairs (article 3)."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import Graph, first, mask_of, members, subgraph
from sheetpair.engine.matching.cardinality import can_be_matched
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import Kind, cheapest_by_kind
from sheetpair.engine.systems.swiss.dutch.history import (
    Preference,
    PreferenceStrength,
    c2_may_take_bye,
)
from sheetpair.engine.systems.swiss.field import MET
from sheetpair.engine.systems.swiss.score_brackets import Pair, score_groups
from sheetpair.model.records import Colour


class _Member(NamedTuple):
    """All that C8 to C10 ask of a team in its bracket."""

    colour: Colour
    is_strong: bool
    is_upfloater: bool
    has_floated: bool


class TeamRound:
    """`field` is in the order of the teams' numbers; sets of teams are sets of its indexes.

    `graph` says who may meet (C1). `floaters` are those of the last round, where C7 and C10 apply.
    """

    def __init__(
        self, field: Sequence[Entrant], graph: Graph, wishes: Sequence[Preference], floaters: int
    ) -> None:
        self.field, self.graph, self.wishes, self.floaters = field, graph, wishes, floaters

    def pairs(self) -> list[Pair] | None:
        """None when no pairing is complete (3.3.3)."""
        unpaired = self.playing()
        if unpaired is None:
            return None
        order = score_groups(self.graph, [team.score for team in self.field])
        pairs: list[Pair] = []
        for index, group in enumerate(order, 1):
            if residents := group & unpaired:
                lower = [others & unpaired for others in order[index:]]
                upfloaters = self._upfloaters(residents, lower)
                pairs += self._pair_bracket(residents, upfloaters)
                unpaired ^= residents | upfloaters
        return pairs

    def playing(self) -> int | None:
        """Everyone but the team with the bye (3.4), provided that they can all be paired (C3)."""
        field, everyone = self.field, mask_of(self.graph)
        options = [everyone]
        if len(field) % 2:
            takers = sorted(
                (vertex for vertex, team in enumerate(field) if c2_may_take_bye(team.card)),
                key=lambda v: (field[v].score, -sum(r.kind in MET for r in field[v].card), -v),
            )
            options = [everyone ^ 1 << taker for taker in takers]
        return next((teams for teams in options if can_be_matched(self.graph, teams)), None)

    def _upfloaters(self, residents: int, lower: Sequence[int]) -> int:
        """Article 3.5. `lower` has what is left of each lower score group, from the top.

        In a smallest set no two meet each other, so it is the residents' opponents from below in
        one matching of all who are unpaired.
        """
        below = sum(lower)
        if can_be_matched(self.graph, residents) and can_be_matched(self.graph, below):
            return 0
        optima = self._best_sets(residents, lower, c6_applies=True)
        following, further = lower[0], below ^ lower[0]
        if sum(further >> optima.mates[vertex] & 1 for vertex in members(following)) > 1:
            # C6 is met or not: where every set fails it, none is preferred.
            optima = self._best_sets(residents, lower, c6_applies=False)
        chosen = 0
        for group in lower:
            wanted = sum(residents >> optima.mates[vertex] & 1 for vertex in members(group))
            for vertex in members(group):
                if wanted and optima.partners(vertex) & residents:
                    is_taken = optima.avoid(1 << vertex, below)
                    chosen, wanted = chosen | is_taken << vertex, wanted - is_taken
        return chosen

    def _best_sets(self, residents: int, lower: Sequence[int], *, c6_applies: bool) -> Optima:
        """By C4 to C7. A team's kind is its score group, the residents' being 0, and its float."""
        base = len(self.field) + 1
        c7_floater, c6_further_upfloater = 1, base * c6_applies
        c5_from_group: list[int] = [base ** (level + 1) for level in range(len(lower) + 1)]
        c4_upfloater = base * c5_from_group[-1]

        def cost(one: tuple[int, int], other: tuple[int, int]) -> int:
            (upper, _), (level, has_floated) = sorted((one, other))
            if upper == level or upper > 1:
                return 0
            if upper:
                return c6_further_upfloater
            return c4_upfloater + c5_from_group[level] + has_floated * c7_floater

        kinds = {
            vertex: (level, self.floaters >> vertex & 1)
            for level, group in enumerate((residents, *lower))
            for vertex in members(group)
        }
        return self._cheapest(kinds, cost)

    def _pair_bracket(self, residents: int, upfloaters: int) -> list[Pair]:
        """The best by C8 to C10, and of those the one with the first identifier (3.6)."""
        bracket = residents | upfloaters
        base = bracket.bit_count() + 1

        def cost(one: _Member, other: _Member) -> int:
            c8_denied = bool(one.colour) and one.colour == other.colour
            c9_strong_denied = c8_denied and one.is_strong and other.is_strong
            c10_floats_again = (one.is_upfloater and other.has_floated) + (
                other.is_upfloater and one.has_floated
            )
            return (c8_denied * base + c9_strong_denied) * base + c10_floats_again

        kinds = {
            vertex: _Member(
                self.wishes[vertex].colour,
                self.wishes[vertex].strength is PreferenceStrength.STRONG,
                bool(upfloaters >> vertex & 1),
                bool(upfloaters and self.floaters >> vertex & 1),
            )
            for vertex in members(bracket)
        }
        optima = self._cheapest(kinds, cost)
        return [(vertex, optima.settle_first(vertex)) for vertex in _top_members(optima, bracket)]

    def _cheapest(self, kinds: Mapping[int, Kind], cost: Callable[[Kind, Kind], int]) -> Optima:
        return Optima(cheapest_by_kind(subgraph(self.graph, mask_of(kinds)), kinds, cost))


def _top_members(optima: Optima, bracket: int) -> list[int]:
    """The smallest numbers that can each be the smaller one of their pair."""
    half = bracket.bit_count() // 2
    top = mask_of(members(bracket)[:half])
    if not optima.avoid(top, top):
        top, waiting = 0, bracket
        while top.bit_count() < half:
            bit = 1 << first(waiting)
            top |= bit * optima.avoid(bit, bit - 1)
            waiting ^= bit
    # None of the others meet. Saying so shortens every search.
    optima.avoid(bracket ^ top, bracket ^ top)
    return members(top)
