"""FIDE Dutch for a section: numbering, the round, its colours."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import mask_of
from sheetpair.engine.systems.base import PairingChange, Reasoning, RoundAsPaired, renumbered
from sheetpair.engine.systems.swiss.dutch import history
from sheetpair.engine.systems.swiss.dutch.audit import audit_pairings
from sheetpair.engine.systems.swiss.dutch.editions import edition_remarks
from sheetpair.engine.systems.swiss.dutch.no_pairing import no_pairing
from sheetpair.engine.systems.swiss.dutch.round import DutchRound
from sheetpair.engine.systems.swiss.dutch.round_2017 import DutchRound2017
from sheetpair.engine.systems.swiss.field import Pairing, RoundPairing, in_board_order, vertices_of
from sheetpair.engine.systems.swiss.keep_apart import KeepApartGroup, keep_apart_groups
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, note, warning
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour, Game, Player
from sheetpair.model.scorecard import ResultKind, RoundResult, Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.settings.reporting import DUTCH_2026

_NUMBERS_FINAL_FROM_ROUND = 4
_BYE_RULE = (
    "it goes to the lowest score that can take it (C2, C5), then to the fewest unplayed rounds "
    "(C9), then to whoever the last bracket leaves over"
)
_BYE_RULE_2017 = (
    "it goes to whoever the last bracket leaves over, of those who have had no bye or forfeit win "
    "(A.5, C.2)"
)
_CRITERIA, _CRITERIA_2017 = ("C12", "C15", "C17"), ("C.10", "C.13", "C.15")
"""For a colour denied, and for an upfloat repeated after one round and after two."""


class Dutch(SwissSystem):
    def decide(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> RoundPairing:
        section = self.section
        field = self.field(number, ids, cards)
        field.sort(key=lambda entrant: (-entrant.score, entrant.sno))
        apart = keep_apart_groups(section, number)
        pairs = self._round(number, field, cards, apart).pairs()
        if pairs is None:
            raise no_pairing(
                self.settings,
                number,
                apart,
                lambda rest: self._round(number, field, cards, rest).complete_graph() is not None,
            )
        initial = self._initial_colours(field, cards)
        boards, chapter = [], "E" if self._is_of_2017 else "5.2"
        for top, bottom in in_board_order(field, pairs):
            higher, lower = field[top], field[bottom]
            wishes = history.preference(higher.colours), history.preference(lower.colours)
            colour, step = history.allocate(*wishes, initial[higher.id])
            rule = f"{history.COLOUR_STEPS[step]} ({chapter}.{step})"
            boards.append(
                Pairing(*((higher, lower) if colour == Colour.WHITE else (lower, higher)), rule)
            )
        unpaired = set(range(len(field))).difference(*pairs)
        return RoundPairing(
            field,
            boards,
            field[unpaired.pop()] if unpaired else None,
            _BYE_RULE_2017 if self._is_of_2017 else _BYE_RULE,
        )

    def pair(self) -> PairingChange:
        change = super().pair()
        return change._replace(messages=[*change.messages, *edition_remarks(self.section)])

    def due_colour(self, entrant: Entrant) -> str:
        wish = history.preference(entrant.colours)
        return f"{COLOUR_NAMES[wish.colour]} ({wish.strength.name.lower()})" if wish.colour else ""

    def colours_bar(self, number: int, one: Entrant, other: Entrant) -> bool:
        first, second = history.preference(one.colours), history.preference(other.colours)
        clash = (
            first.colour == second.colour
            and first.strength == second.strength == history.PreferenceStrength.ABSOLUTE
        )
        return clash and not (self._is_topscorer(number, one) or self._is_topscorer(number, other))

    def objection(self, number: int, one: Entrant, other: Entrant) -> str:
        colour, last, earlier = _CRITERIA_2017 if self._is_of_2017 else _CRITERIA
        first, second = history.preference(one.colours), history.preference(other.colours)
        if first.colour and first.colour == second.colour:
            return f"both prefer {COLOUR_NAMES[first.colour]} ({colour})"
        if one.score > other.score:
            cards = self.section.cards_for(number - 1)
            for back, when in (
                (1, f"in the last round ({last})"),
                (2, f"two rounds before ({earlier})"),
            ):
                if self._floats(number - back, cards)[other.id] == history.Float.UP:
                    return f"{self.section.event.names[other.id]} floated up {when}"
        return ""

    def explain(self, game: Game, player: int, names: Mapping[int, str]) -> list[Reasoning]:
        lines = super().explain(game, player, names)
        edition = [("Rules", "FIDE Dutch, as in force from July 2017 to January 2026.")]
        return edition + lines if lines and self._is_of_2017 else lines

    def numbered(self) -> list[Player]:
        """A late entry is slotted in by rating, and those below move down (C.04.2, 2.4-2.5)."""
        players = super().numbered()
        late = [player for player in self.section.entries if not player.sno]
        if not late or not self.section.last_round:
            return players
        return self._slotted(players[: -len(late)], late)

    def follow(self, before: Section) -> PairingChange:
        """A corrected rating or title renumbers the field until round 4 is paired (2.3)."""
        section = self.section
        corrected = [
            player
            for player in section.players
            if (old := before.by_id.get(player.id))
            and old.sno == player.sno
            and (before.rating(old), old.title) != (section.rating(player), player.title)
        ]
        if not corrected or not 0 < section.last_round < _NUMBERS_FINAL_FROM_ROUND:
            return PairingChange()
        players = self._slotted([p for p in section.players if p not in corrected], corrected)
        moved = [player for player in players if player != section.event.by_id[player.id]]
        told = [note("The starting ranks follow the corrected ratings.")] if moved else []
        return PairingChange(players=moved, messages=told)

    def check(self) -> list[Message]:
        if self.settings.rounds:
            return super().check()
        text = "Fill in Rounds: in FIDE Dutch the last round has colour rules of its own."
        return [
            *super().check(),
            warning(text, Settings.rounds.place_in(self.settings), Code.BLANK_CELL),
        ]

    def audit(self, as_paired: Callable[[], Mapping[int, RoundAsPaired]]) -> Iterable[Message]:
        return audit_pairings(self, as_paired())

    def _round(
        self,
        number: int,
        field: Sequence[Entrant],
        cards: Mapping[int, Scorecard],
        apart: Sequence[KeepApartGroup],
    ) -> DutchRound:
        last, earlier = (self._floats(number - back, cards) for back in (1, 2))
        return (DutchRound2017 if self._is_of_2017 else DutchRound)(
            field,
            [(last[entrant.id], earlier[entrant.id]) for entrant in field],
            mask_of(i for i, entrant in enumerate(field) if self._is_topscorer(number, entrant)),
            vertices_of(field, [group.strictly for group in apart]),
        )

    def _floats(self, number: int, cards: Mapping[int, Scorecard]) -> dict[int, history.Float]:
        """Until 2026 every unplayed round was a downfloat (A.4); now one that scores is (1.4.3)."""
        always, loss = self._is_of_2017, self.settings.loss

        def is_downfloat(result: RoundResult) -> bool:
            return always or result.kind is ResultKind.BYE or result.points > loss

        return history.floats_in(self.section, number, cards, is_downfloat)

    @property
    def _is_of_2017(self) -> bool:
        return self.settings.dutch_rules != DUTCH_2026

    def _slotted(self, standing: Sequence[Player], newcomers: Iterable[Player]) -> list[Player]:
        seeding = self.section.seeding
        waiting = sorted(newcomers, key=seeding, reverse=True)
        order = []
        for player in standing:
            while waiting and seeding(waiting[-1]) < seeding(player):
                order.append(waiting.pop())
            order.append(player)
        order += reversed(waiting)
        return renumbered(order)

    def _is_topscorer(self, number: int, entrant: Entrant) -> bool:
        """Article 1.8: over half of the possible score, when the final round is paired."""
        return (
            number == self.settings.rounds and 2 * entrant.score > (number - 1) * self.settings.win
        )

    def _initial_colours(
        self, field: Sequence[Entrant], cards: Mapping[int, Scorecard]
    ) -> dict[int, Colour]:
        """Article 5.2.5, numbering only those who have ever been paired or are now."""
        playing = {entrant.id for entrant in field}
        arrived = [
            player.id
            for player in self.section.players
            if player.id in playing
            or any(result.opponent or result.kind is ResultKind.BYE for result in cards[player.id])
        ]
        colours = self.first_colour(), OPPOSITE[self.first_colour()]
        return {player: colours[index % 2] for index, player in enumerate(arrived)}
