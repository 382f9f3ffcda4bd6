"""FIDE Dutch for a section: numbering, the round, its colours."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import mask_of
from sheetpair.engine.systems.base import PairingChange, RoundAsPaired
from sheetpair.engine.systems.swiss.dutch import history
from sheetpair.engine.systems.swiss.dutch.audit import dutch_differences
from sheetpair.engine.systems.swiss.dutch.round import DutchRound
from sheetpair.engine.systems.swiss.field import Pairing, RoundPairing, in_board_order, vertices_of
from sheetpair.engine.systems.swiss.keep_apart import (
    FAMILY,
    FORBIDDEN,
    TEAM,
    KeepApartGroup,
    keep_apart_groups,
)
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, SheetPairError, note, refused, warning
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour, Player
from sheetpair.model.scorecard import ResultKind, Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words

_NUMBERS_FINAL_FROM_ROUND = 4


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
            raise self._no_pairing(number, field, cards, apart)
        initial = self._initial_colours(field, cards)
        boards = []
        for top, bottom in in_board_order(field, pairs):
            higher, lower = field[top], field[bottom]
            wishes = history.preference(higher.colours), history.preference(lower.colours)
            colour, rule = history.allocate(*wishes, initial[higher.id])
            boards.append(
                Pairing(*((higher, lower) if colour == Colour.WHITE else (lower, higher)), rule)
            )
        unpaired = set(range(len(field))).difference(*pairs)
        return RoundPairing(
            field,
            boards,
            field[unpaired.pop()] if unpaired else None,
            "it goes to the lowest score that can take it (C2, C5), then to the fewest unplayed "
            "rounds (C9), then to whoever the last bracket leaves over",
        )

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
        first, second = history.preference(one.colours), history.preference(other.colours)
        if first.colour and first.colour == second.colour:
            return f"both prefer {COLOUR_NAMES[first.colour]} (C12)"
        if one.score > other.score:
            cards = self.section.cards_for(number - 1)
            for back, when in ((1, "in the last round (C15)"), (2, "two rounds before (C17)")):
                if (
                    history.floats_in(self.section, number - back, cards)[other.id]
                    == history.Float.UP
                ):
                    return f"{self.section.event.names[other.id]} floated up {when}"
        return ""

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
        def replay(section: Section, number: int) -> list[tuple[int, int]]:
            return Dutch(section, self.features).replay(number)

        return dutch_differences(self.section, replay, as_paired())

    def _round(
        self,
        number: int,
        field: Sequence[Entrant],
        cards: Mapping[int, Scorecard],
        apart: Sequence[KeepApartGroup],
    ) -> DutchRound:
        last, earlier = (history.floats_in(self.section, number - back, cards) for back in (1, 2))
        return DutchRound(
            field,
            [(last[entrant.id], earlier[entrant.id]) for entrant in field],
            mask_of(i for i, entrant in enumerate(field) if self._is_topscorer(number, entrant)),
            vertices_of(field, [group.strictly for group in apart]),
        )

    def _no_pairing(
        self,
        number: int,
        field: Sequence[Entrant],
        cards: Mapping[int, Scorecard],
        apart: Sequence[KeepApartGroup],
    ) -> SheetPairError:
        """Article 1.9.3 leaves it to the arbiter. Name the lightest setting that is in the way."""
        text = (
            f"No legal pairing of round {number} exists under the FIDE Dutch rules, and none was "
            "relaxed. The arbiter decides: type some of the round's games into Rounds and pair the "
            "rest, or"
        )
        lifted: list[str] = []
        for kind, setting in (
            (TEAM, Settings.team_apart),
            (FAMILY, Settings.family_apart),
            (FORBIDDEN, Settings.forbidden_pairs),
        ):
            rest = [group for group in apart if group.kind != kind]
            if len(rest) < len(apart):
                apart, lifted = rest, [*lifted, setting.name]
                if self._round(number, field, cards, apart).complete_graph() is not None:
                    return refused(
                        f"{text} lift {join_words(lifted)}.", setting.place_in(self.settings)
                    )
        return refused(f"{text} end the event.")

    def _slotted(self, standing: Sequence[Player], newcomers: Iterable[Player]) -> list[Player]:
        seeding = self.section.seeding
        waiting = sorted(newcomers, key=seeding, reverse=True)
        order = []
        for player in standing:
            while waiting and seeding(waiting[-1]) < seeding(player):
                order.append(waiting.pop())
            order.append(player)
        order += reversed(waiting)
        return [player._replace(sno=number) for number, player in enumerate(order, 1)]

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
