"""A Swiss or US Chess round: the bye, the natural pairing, switches, colours."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sheetpair.engine.cards import Card
from sheetpair.engine.lots import lot
from sheetpair.engine.matching.bitset import mask_of, remove_edges
from sheetpair.engine.model import BLACK, COLOUR_NAMES, OPPOSITE, WHITE
from sheetpair.engine.pairing.acceleration import regrouped_by_adjusted_rating, virtual_points
from sheetpair.engine.pairing.brackets import Pair
from sheetpair.engine.pairing.by_score import ByScore
from sheetpair.engine.pairing.departures import natural_opponents
from sheetpair.engine.pairing.field import (
    Board,
    Decision,
    Entrant,
    entrants,
    in_board_order,
    vertices_of,
)
from sheetpair.engine.pairing.keep_apart import TEAM, Circle, circles
from sheetpair.engine.pairing.swiss.byes import bye_order
from sheetpair.engine.pairing.swiss.colours import Due, by_claims, by_history, due
from sheetpair.engine.pairing.swiss.concessions import Breach, Clique, Leeway
from sheetpair.engine.pairing.swiss.natural import natural_pairs
from sheetpair.engine.pairing.swiss.switches import Limits, Switcher

_THIRD_COLOUR = "Third colour in a row: no switch within the limits avoids it (29E5f)."


class Swiss(ByScore):
    def decide(self, number: int, ids: Iterable[int], cards: dict[int, Card]) -> Decision:
        field = self._field(number, ids, cards)
        dues = [self._due(entrant) for entrant in field]
        cliques, loosely_apart = self._cliques(number, field, dues)
        bye_takers, bye_rule = bye_order(self.section, field) if len(field) % 2 else ([], "")
        leeway = Leeway(field, cliques, bye_takers)
        if bye_takers and leeway.bye != bye_takers[0]:
            bye_rule += "; whoever came before in that order was needed to pair the others (27A)"
        graph = leeway.graph
        pairs = natural_pairs(field, graph, loosely_apart, neighbours=self.settings.neighbours)
        playing = mask_of(graph)
        for _, players in loosely_apart:
            remove_edges(graph, players & playing, players & playing)
        limits = Limits(self.settings.alternation_limit, self.settings.equalisation_limit)
        switcher = Switcher(field, dues, pairs, limits, graph)
        boards = []
        level_boards: Counter[int] = Counter()
        for index, pair in enumerate(in_board_order(field, switcher.improve())):
            higher, lower = field[pair[0]], field[pair[1]]
            colour, rule = self._colour(number, index, higher, lower, level_boards)
            note = leeway.note(pair)
            if not note and not graph[pair[0]] >> pair[1] & 1:
                note = _loose_note(pair, loosely_apart)
            third = colour == dues[pair[0]].run or OPPOSITE[colour] == dues[pair[1]].run
            if third and not self.settings.never_three:
                note = f"{note} {_THIRD_COLOUR}".lstrip()
            white, black = (higher, lower) if colour == WHITE else (lower, higher)
            boards.append(Board(white, black, rule, switcher.reasons.get(pair[0], ""), note))
        return Decision(field, boards, None if leeway.bye is None else field[leeway.bye], bye_rule)

    def first_candidate(self, decision: Decision) -> dict[int, Entrant]:
        field = [entrant for entrant in decision.field if entrant is not decision.bye]
        neighbours = self.settings.neighbours
        return natural_opponents(field, decision.boards, unrated_stay=True, neighbours=neighbours)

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
    ) -> tuple[list[Clique], list[Clique]]:
        """Those who may not meet, and those who meet only if their score group has no choice."""
        apart = circles(self.section, number)
        loose = [circle for circle in apart if circle.loosely != circle.strictly]
        cliques = _as_cliques(field, apart, [circle.strictly for circle in apart])
        for colour in (WHITE, BLACK):
            insisting = (i for i, wish in enumerate(dues) if wish.insists and wish.colour == colour)
            cliques.append(Clique(Breach.THIRD_COLOUR, mask_of(insisting)))
        return cliques, _as_cliques(field, loose, [circle.loosely for circle in loose])

    def _colour(
        self, number: int, board: int, higher: Entrant, lower: Entrant, level_boards: Counter[int]
    ) -> tuple[str, str]:
        """The higher-ranked player's colour and the rule that decides it.

        `level_boards` counts, by score, the boards so far on which the histories did not decide.
        """
        settings, wish = self.settings, self._due(higher)
        if decided := by_claims(wish, self._due(lower)):
            return decided
        if not wish.colour:
            colour = OPPOSITE[self.first_colour()] if board % 2 else self.first_colour()
            return colour, "neither has played, so colours alternate down the boards (29E2)"
        since = -2 if settings.same_colour_due == "Last two rounds" else 0
        if decided := by_history(higher.colours[since:], lower.colours[since:]):
            return decided
        level_boards[higher.score] += 1
        if settings.same_colour_due == "Alternate" and not level_boards[higher.score] % 2:
            return OPPOSITE[wish.colour], "it is the lower rank's turn for the due colour (29E4b)"
        if settings.same_colour_due == "Last round lot" and number == settings.rounds:
            toss = lot(settings.seed, "last round colours") % 2
            return (wish.colour, OPPOSITE[wish.colour])[toss], "the last round's lot (29E4c)"
        minus_score = higher.score < (number - 1) * settings.draw
        if settings.same_colour_due == "Lower rank below 50%" and minus_score:
            return OPPOSITE[wish.colour], "below 50% the lower rank gets the due colour (29E4a)"
        return wish.colour, "the higher rank gets the due colour (29E4)"


def _as_cliques(
    field: Sequence[Entrant], apart: Sequence[Circle], ids: Sequence[frozenset[int]]
) -> list[Clique]:
    return [
        Clique(Breach.TEAM if circle.kind == TEAM else Breach.FAMILY, players)
        for circle, players in zip(apart, vertices_of(field, ids), strict=True)
    ]


def _loose_note(pair: Pair, loosely_apart: Sequence[Clique]) -> str:
    both = mask_of(pair)
    gravest = max(breach for breach, players in loosely_apart if players & both == both)
    who = "Kept-apart players" if gravest == Breach.FAMILY else "Team-mates"
    return f"{who} meet: on this score nobody leaves the group to avoid it (28N1c)."
