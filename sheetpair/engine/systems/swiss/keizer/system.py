"""Pairing a Keizer night: first meets second, third meets fourth, and so on down the ranking."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import members
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import Solution, cheapest_matching, with_surcharges
from sheetpair.engine.systems.base import Placing, Reasoning, RoundAsPaired, renumbered
from sheetpair.engine.systems.swiss.field import MET, Pairing, RoundPairing, vertices_of
from sheetpair.engine.systems.swiss.keep_apart import FAMILY, TEAM, keep_apart_groups
from sheetpair.engine.systems.swiss.keizer.ranking import Ranking, ranking, with_newcomers
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.messages import Code, Message, finding, warning
from sheetpair.model.records import Colour, Game, Player, Reason
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words


class Keizer(SwissSystem):
    features = SwissSystem.features._replace(
        summary="those who are here are paired down the ranking, first against second",
        is_season=True,
    )

    @cached_property
    def ranking(self) -> Ranking:
        return ranking(self.section, self.section.cards)

    @cached_property
    def order(self) -> list[int]:
        """The ranking, and under it those who have not joined yet."""
        ranked = self.ranking.scores
        return [*self.ranking.order, *(p.id for p in self.section.players if p.id not in ranked)]

    def placings(self) -> Mapping[int, Placing]:
        return {who: Placing(place) for place, who in enumerate(self.order)}

    def numbered(self) -> list[Player]:
        """The first ranking: by rating, by lot, or as every SNo is typed."""
        section = self.section
        is_drawn = section.last_round or all(player.sno for player in section.entries)
        if is_drawn or self.settings.numbering != "Lot":
            return super().numbered()
        drawn = sorted(section.entries, key=lambda p: lot(self.settings.seed, "number", p.id))
        return renumbered(drawn)

    def decide(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> RoundPairing:
        here = set(ids)
        before = ranking(self.section, cards, to_pair=True)
        order = with_newcomers(self.section, before.order, list(here - before.scores.keys()))
        field = self.field(number, [who for who in order if who in here], cards)
        bye = self._odd_player(field) if len(field) % 2 else None
        playing = [entrant for entrant in field if entrant is not bye]
        optima = self._allowed(number, playing)
        boards = [
            self._board(number, playing[higher], playing[optima.settle_first(higher)])
            for higher in range(len(playing))
            if optima.open >> higher & 1
        ]
        who = " of those who have missed the fewest games" * self.settings.bye_in_turn
        return RoundPairing(field, boards, bye, f"the lowest{who} sits out")

    def _odd_player(self, field: Sequence[Entrant]) -> Entrant:
        """Rounds before a newcomer's first count as missed, so a newcomer gets a game."""
        if not self.settings.bye_in_turn:
            return field[-1]
        return max(reversed(field), key=lambda e: sum(bool(result.opponent) for result in e.card))

    def earliest_barred(self, number: int) -> int:
        period = self.settings.period_length
        into_period = (number - 1) % period if period else 0
        return max(number - max(self.settings.rematch_gap, into_period), 1)

    def _allowed(self, number: int, playing: Sequence[Entrant]) -> Optima:
        """The pairings in which the fewest kept-apart players meet, team-mates before a family.

        The bar on rematches shrinks a round at a time until it allows one of them.
        """
        size, everyone = len(playing), (1 << len(playing)) - 1
        bits = {entrant.id: 1 << index for index, entrant in enumerate(playing)}
        apart = keep_apart_groups(self.section, number)
        charges: dict[int, list[tuple[int, int]]] = {vertex: [] for vertex in range(size)}
        for group in apart:
            (vertices,) = vertices_of(playing, [group.strictly])
            for vertex in members(vertices):
                charges[vertex].append((size ** {TEAM: 0, FAMILY: 1}.get(group.kind, 2), vertices))
        costs = with_surcharges(dict.fromkeys(charges, ((0, everyone),)), charges)

        def barring_from(start: int) -> Solution | None:
            graph = {
                index: everyone
                & ~(1 << index)
                & ~sum({bits.get(who, 0) for who in _met(entrant.card, start)})
                for index, entrant in enumerate(playing)
            }
            return cheapest_matching(graph, costs)

        def total(solution: Solution) -> int:
            mates = solution.mates
            return sum(cost for v in mates for cost, others in charges[v] if others >> mates[v] & 1)

        starts = range(self.earliest_barred(number), number + 1)
        solutions = []
        for solution in filter(None, map(barring_from, starts)):
            solutions.append(solution)
            if not total(solution):
                break
        return Optima(min(solutions, key=total))

    def _board(self, number: int, higher: Entrant, lower: Entrant) -> Pairing:
        board = _with_colours(higher, lower)
        if met := _met(higher.card, self.earliest_barred(number)).get(lower.id):
            text = f"Rematch of round {met}: those who are here cannot be paired without one."
            return board._replace(note=text, reason=Reason.REMATCH | Reason.UNAVOIDABLE)
        if why := self._kept_apart(number, higher.id, lower.id):
            text = f"Kept-apart players meet, {why}: no pairing separates them all."
            return board._replace(note=text, reason=Reason.OTHER_BREACH | Reason.UNAVOIDABLE)
        return board

    def _kept_apart(self, number: int, one: int, other: int) -> str:
        groups = keep_apart_groups(self.section, number)
        return next((group.reason for group in groups if {one, other} <= group.strictly), "")

    def check(self) -> list[Message]:
        top, size = self.settings.top_value, len(self.section.entries)
        if not 0 < top < size:
            return super().check()
        text = f"Top value is {top}, so with {size} players the lowest places are all worth 1."
        place = Settings.top_value.place_in(self.settings)
        return [*super().check(), warning(f"{text} Raise it, or clear it.", place, Code.BAD_CELL)]

    def audit(self, as_paired: Callable[[], Mapping[int, RoundAsPaired]]) -> Iterator[Message]:
        """Rematches that came too soon, by the bar that held when the round was paired."""
        section, past = self.section, as_paired()
        cards, name = section.cards_for(section.last_round), section.event.name_and_id
        for game in section.games:
            then = past[game.round].section if game.round in past else section
            start = Keizer(then).earliest_barred(game.round)
            earlier = _met(cards[game.white][: game.round - 1], start)
            if met := earlier.get(game.black):
                text = f"Rematch: {name(game.white)} and {name(game.black)} meet in rounds {met} "
                forced = Reason.UNAVOIDABLE in game.reason
                text += f"and {game.round}.{' No pairing did without one.' * forced}"
                tell = warning if forced else finding
                yield tell(text, game.place("White"), Code.REMATCH, game.round, *game.seats)

    def redecide(self, number: int) -> RoundPairing:
        return self._decide_again(number)

    def _reasoning(
        self, decision: RoundPairing, game: Game, entrant: Entrant, names: Mapping[int, str]
    ) -> Iterator[Reasoning]:
        field, board = decision.field, decision.board_of(entrant)
        yield "Ranking", f"Number {field.index(entrant) + 1} of the {len(field)} to be paired."
        if board is None:
            yield "Bye", f"The field is odd, and {decision.bye_rule}."
            return
        higher, lower = sorted(board[:2], key=field.index)
        text = f"{names[higher.id]} meets the next player down who can be had, {names[lower.id]}."
        yield "Opponent", text
        if passed := list(self._passed_over(decision, game.round, higher, lower, names)):
            yield "Passed over", f"{join_words(passed)}."
        yield "Colour", f"{names[board.white.id]} has White: {board.colour_rule}."

    def _passed_over(
        self,
        decision: RoundPairing,
        number: int,
        higher: Entrant,
        lower: Entrant,
        names: Mapping[int, str],
    ) -> Iterator[str]:
        field, met = decision.field, _met(higher.card, self.earliest_barred(number))
        above = {entrant.id for entrant in field[: field.index(higher)]}
        pairs = [(board.white.id, board.black.id) for board in decision.boards]
        taken = {who for pair in pairs if not above.isdisjoint(pair) for who in pair}
        for other in field[field.index(higher) + 1 : field.index(lower)]:
            if other is decision.bye:
                why = "has the bye"
            elif other.id in taken:
                why = "plays someone higher"
            elif other.id in met:
                why = f"met in round {met[other.id]}"
            else:
                why = self._kept_apart(number, higher.id, other.id)
            yield f"{names[other.id]} ({why or 'the rest could not then be paired'})"


def keizer_of(section: Section) -> Keizer | None:
    return section.rules if isinstance(section.rules, Keizer) else None


def _met(card: Scorecard, start: int) -> dict[int, int]:
    """By opponent, the round of the last meeting from round `start` on."""
    recent = enumerate(card[start - 1 :], start)
    return {result.opponent: number for number, result in recent if result.kind in MET}


def _white_lead(entrant: Entrant) -> int:
    return entrant.colours.count(Colour.WHITE) - entrant.colours.count(Colour.BLACK)


def _with_colours(higher: Entrant, lower: Entrant) -> Pairing:
    """Whites are set against Blacks, or a newcomer would have White for weeks."""
    if _white_lead(higher) != _white_lead(lower):
        white, black = sorted((higher, lower), key=_white_lead)
        return Pairing(white, black, "fewer Whites so far, for the number of Blacks")
    met = _met(higher.card, 1).get(lower.id)
    if met and (colour := higher.card[met - 1].colour):
        white, black = (lower, higher) if colour == Colour.WHITE else (higher, lower)
        return Pairing(white, black, f"the colours of their game in round {met} are reversed")
    return Pairing(lower, higher, "their colours are level, so it goes to the lower-placed")
