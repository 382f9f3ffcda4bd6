"""A round by the US Chess rules: the bye, the natural pairing, switches, colours."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import Graph, mask_of, members, remove_edges
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import EdgeCosts
from sheetpair.engine.systems.attendance import requested_bye
from sheetpair.engine.systems.swiss.acceleration import regrouped_by_adjusted_rating
from sheetpair.engine.systems.swiss.candidates import pair_halves, pair_moved_down
from sheetpair.engine.systems.swiss.explanation import natural_opponents
from sheetpair.engine.systems.swiss.field import (
    FREE_POINTS,
    Pairing,
    RoundPairing,
    in_board_order,
    round_worth,
    vertices_of,
)
from sheetpair.engine.systems.swiss.keep_apart import (
    RE_ENTRY,
    TEAM,
    KeepApartGroup,
    keep_apart_groups,
)
from sheetpair.engine.systems.swiss.score_brackets import (
    BracketCosts,
    Pair,
    ScoreBracket,
    Search,
    pair_brackets,
)
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.engine.systems.swiss.uschess.colours import Due, by_claims, by_history, due
from sheetpair.engine.systems.swiss.uschess.legal_pairings import (
    Breach,
    Clique,
    LegalPairings,
    barred_by_weight,
)
from sheetpair.engine.systems.swiss.uschess.switches import Limits, Switcher
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour, Reason
from sheetpair.model.results import Result
from sheetpair.model.scorecard import ResultKind, Scorecard
from sheetpair.model.settings.systems import System

_BREACHES = {TEAM: Breach.TEAM, RE_ENTRY: Breach.REMATCH}
_THIRD_COLOUR = "Third colour in a row: no switch within the limits avoids it (29E5f)."


class UsChessSwiss(SwissSystem):
    def decide(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> RoundPairing:
        field = self._field(number, ids, cards)
        dues = [self._claim(entrant) for entrant in field]
        cliques, loosely_apart = self._cliques(number, field, dues)
        bye_takers, bye_rule = bye_order(self.section, field) if len(field) % 2 else ([], "")
        legal = LegalPairings(field, cliques, bye_takers)
        if bye_takers and legal.bye != bye_takers[0]:
            bye_rule += "; whoever came before in that order was needed to pair the others (27A)"
        graph = legal.graph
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
            note = legal.note(pair)
            if not note and not graph[pair[0]] >> pair[1] & 1:
                note = _loose_note(pair, loosely_apart)
            third = colour == dues[pair[0]].run or OPPOSITE[colour] == dues[pair[1]].run
            if third and not self.settings.never_three:
                note = f"{note} {_THIRD_COLOUR}".lstrip()
            white, black = (higher, lower) if colour == Colour.WHITE else (lower, higher)
            reason = Reason.OTHER_BREACH if note else Reason.NONE
            if legal.is_rematch(pair):
                reason = Reason.REMATCH | Reason.UNAVOIDABLE
            switch = switcher.reasons.get(pair[0], "")
            boards.append(Pairing(white, black, rule, switch, note, reason))
        return RoundPairing(
            field, boards, None if legal.bye is None else field[legal.bye], bye_rule
        )

    def first_candidate(self, decision: RoundPairing) -> dict[int, Entrant]:
        field = [entrant for entrant in decision.field if entrant is not decision.bye]
        neighbours = self.settings.neighbours
        return natural_opponents(field, decision.boards, unrated_stay=True, neighbours=neighbours)

    def due_colour(self, entrant: Entrant) -> str:
        wish = self._due(entrant)
        why = "to even out" if wish.imbalance > 0 else "to alternate"
        return f"{COLOUR_NAMES[wish.colour]} ({why})" if wish.colour else ""

    def colours_bar(self, number: int, one: Entrant, other: Entrant) -> bool:
        first, second = self._claim(one), self._claim(other)
        return first.insists and second.insists and first.colour == second.colour

    def _due(self, entrant: Entrant) -> Due:
        return due(entrant.colours, self.settings.never_three)

    def _claim(self, entrant: Entrant) -> Due:
        """With a game of each colour a round, the due colour only decides who starts."""
        return self._due(entrant) if self.features.games_per_round == 1 else due("", False)

    def _field(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> list[Entrant]:
        """In rank order: score, then rating (29A), so a late entry ranks by rating (28B)."""
        field = self.field(number, ids, cards)
        field.sort(key=lambda e: (-e.score, e.rating is None, -(e.rating or 0), e.sno))
        if number == 2 and self.settings.acceleration == "Adjusted rating":
            return regrouped_by_adjusted_rating(self.section, field)
        return field

    def _cliques(
        self, number: int, field: Sequence[Entrant], dues: Sequence[Due]
    ) -> tuple[list[Clique], list[Clique]]:
        """Those who may not meet, and those who meet only if their score group has no choice."""
        apart = keep_apart_groups(self.section, number)
        loose = [group for group in apart if group.loosely != group.strictly]
        cliques = _as_cliques(field, apart, [group.strictly for group in apart])
        for colour in (Colour.WHITE, Colour.BLACK):
            insisting = (i for i, wish in enumerate(dues) if wish.insists and wish.colour == colour)
            cliques.append(Clique(Breach.THIRD_COLOUR, mask_of(insisting)))
        return cliques, _as_cliques(field, loose, [group.loosely for group in loose])

    def _colour(
        self, number: int, board: int, higher: Entrant, lower: Entrant, level_boards: Counter[int]
    ) -> tuple[Colour, str]:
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
        minus_score = higher.score < (number - 1) * round_worth(self.section)[1]
        if settings.same_colour_due == "Lower rank below 50%" and minus_score:
            return OPPOSITE[wish.colour], "below 50% the lower rank gets the due colour (29E4a)"
        return wish.colour, "the higher rank gets the due colour (29E4)"


def _as_cliques(
    field: Sequence[Entrant], apart: Sequence[KeepApartGroup], ids: Sequence[frozenset[int]]
) -> list[Clique]:
    return [
        Clique(_BREACHES.get(group.kind, Breach.FAMILY), players)
        for group, players in zip(apart, vertices_of(field, ids), strict=True)
    ]


def _loose_note(pair: Pair, loosely_apart: Sequence[Clique]) -> str:
    both = mask_of(pair)
    gravest = max(breach for breach, players in loosely_apart if players & both == both)
    who = "Kept-apart players" if gravest == Breach.FAMILY else "Team-mates"
    return f"{who} meet: on this score nobody leaves the group to avoid it (28N1c)."


def bye_order(section: Section, field: Sequence[Entrant]) -> tuple[list[int], str]:
    """Indexes into the field, and the rule in words. Nobody has two before all have one (28L3)."""
    by_rulebook = section.settings.system is System.US_CHESS
    barring = FREE_POINTS if by_rulebook else (ResultKind.BYE,)
    had = [sum(turn.kind in barring for turn in entrant.card) for entrant in field]
    fewest = min(had)
    eligible = [index for index, count in enumerate(had) if count == fewest]
    if not by_rulebook:
        rule = "it goes to the lowest score, then the last starting rank, that has not had one"
        return sorted(eligible, key=lambda index: (field[index].score, -field[index].sno)), rule

    def turn(index: int) -> tuple[int, bool, bool, int]:
        entrant = field[index]
        booked = any(
            number > len(entrant.card)
            and requested_bye(section.settings, number) != Result.ZERO_BYE
            for number in entrant.members[0].rounds_off
        )
        half_bye = booked or any(turn.kind is ResultKind.HALF_BYE for turn in entrant.card)
        return entrant.score, half_bye, entrant.rating is None, -index

    rule = (
        "it goes to the lowest-rated player on the lowest score, passing over the unrated and "
        "anyone with another bye or a forfeit win (28L)"
    )
    return sorted(eligible, key=turn), rule


_INDIFFERENT = BracketCosts(lambda _: None, lambda _a, _b: 0, lambda _: 0, lambda _: 0, 1)


def natural_pairs(
    field: Sequence[Entrant], graph: Graph, loosely_apart: Sequence[Clique], *, neighbours: bool
) -> list[Pair]:
    """Those `loosely_apart` meet only if their score group leaves no choice (28N1a)."""
    size = len(field) + 1
    barred = barred_by_weight(size, loosely_apart) if loosely_apart else []

    def costs(players: int) -> BracketCosts:
        def surcharges(vertex: int) -> EdgeCosts:
            return [(size**weight, others & players) for weight, others in barred[vertex].items()]

        return _INDIFFERENT._replace(above_any_total=size**Breach.REMATCH, surcharges=surcharges)

    def choose(bracket: ScoreBracket, search: Search) -> list[Pair]:
        optima = search(costs(bracket.players) if loosely_apart else _INDIFFERENT)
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
