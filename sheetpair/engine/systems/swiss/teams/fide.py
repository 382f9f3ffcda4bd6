"""FIDE's team Swiss for a section: the round, its colours, and why."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matching.bitset import mask_of, remove_edges
from sheetpair.engine.systems.base import PairingChange, RoundAsPaired
from sheetpair.engine.systems.swiss.dutch.audit import audit_pairings
from sheetpair.engine.systems.swiss.dutch.editions import edition_remarks
from sheetpair.engine.systems.swiss.dutch.history import Float, Preference, floats_in
from sheetpair.engine.systems.swiss.dutch.no_pairing import no_pairing
from sheetpair.engine.systems.swiss.field import (
    Pairing,
    RoundPairing,
    in_board_order,
    not_yet_met,
    vertices_of,
)
from sheetpair.engine.systems.swiss.keep_apart import KeepApartGroup, keep_apart_groups
from sheetpair.engine.systems.swiss.teams.colours import first_teams_colour, team_preference
from sheetpair.engine.systems.swiss.teams.round import TeamRound
from sheetpair.engine.systems.swiss.teams.system import TeamSwiss
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.settings import Settings
from sheetpair.model.settings.knockout import TYPE_B

_BYE_RULE = (
    "it goes to the lowest score, then the most matches played, then the last number, of the teams "
    "that have had no win or bye without playing and leave the others a pairing (3.4)"
)


class FideTeamSwiss(TeamSwiss):
    floats_in_words = (
        "{} was brought up: the score group was odd or could not be paired by itself (3.5).",
        "Brought up to {}, whose score group was odd or could not be paired by itself (3.5).",
    )

    def decide(
        self, number: int, ids: Iterable[int], cards: Mapping[int, Scorecard]
    ) -> RoundPairing:
        by_number = sorted(self.field(number, ids, cards), key=lambda team: team.sno)
        apart = keep_apart_groups(self.section, number)
        pairs = self._round(number, by_number, cards, apart).pairs()
        if pairs is None:
            raise no_pairing(
                self.settings,
                number,
                apart,
                lambda rest: self._round(number, by_number, cards, rest).playing() is not None,
            )
        field = sorted(by_number, key=lambda team: -team.score)
        place = {team.id: index for index, team in enumerate(field)}
        ranked = [(place[by_number[one].id], place[by_number[other].id]) for one, other in pairs]
        strength = self._strengths(number, cards)
        boards = [
            self._coloured(number, *sorted((field[top], field[bottom]), key=strength))
            for top, bottom in in_board_order(field, ranked)
        ]
        unpaired = set(range(len(field))).difference(*ranked)
        return RoundPairing(field, boards, field[unpaired.pop()] if unpaired else None, _BYE_RULE)

    def due_colour(self, entrant: Entrant) -> str:
        wish = self._wish(len(entrant.card) + 1, entrant)
        strength = f" ({wish.strength.name.lower()})" * (self.settings.team_colours == TYPE_B)
        return COLOUR_NAMES[wish.colour] + strength if wish.colour else ""

    def first_candidate(self, decision: RoundPairing) -> dict[int, Entrant]:
        """In each bracket, the top half by number against the bottom half (3.6)."""
        brackets: dict[int, list[Entrant]] = {}
        for board in decision.boards:
            brackets.setdefault(max(board.white.score, board.black.score), []).extend(board[:2])
        natural = {}
        for teams in brackets.values():
            teams.sort(key=lambda team: team.sno)
            for top, bottom in zip(teams, teams[len(teams) // 2 :], strict=False):
                natural[top.id], natural[bottom.id] = bottom, top
        return natural

    def objection(self, number: int, one: Entrant, other: Entrant) -> str:
        colour = self._wish(number, one).colour
        if colour and colour == self._wish(number, other).colour:
            return f"both prefer {COLOUR_NAMES[colour]} (C8)"
        if one.score > other.score and one.id in self._floaters(
            number, self.scorecards(number - 1)
        ):
            return f"{one.name} met a team on another score in the last round too (C10)"
        return ""

    def pair(self) -> PairingChange:
        change = super().pair()
        return change._replace(messages=[*change.messages, *edition_remarks(self.section)])

    def check(self) -> list[Message]:
        messages = super().check()
        if not self.settings.rounds:
            text = "Fill in Rounds: in FIDE's team Swiss the last two have rules of their own."
            messages.append(warning(text, Settings.rounds.place_in(self.settings), Code.BLANK_CELL))
        return messages

    def audit(self, as_paired: Callable[[], Mapping[int, RoundAsPaired]]) -> Iterable[Message]:
        return audit_pairings(self, as_paired())

    def _round(
        self,
        number: int,
        field: Sequence[Entrant],
        cards: Mapping[int, Scorecard],
        apart: Sequence[KeepApartGroup],
    ) -> TeamRound:
        graph = not_yet_met(field)
        for group in vertices_of(field, [group.strictly for group in apart]):
            remove_edges(graph, group, group)
        floaters = self._floaters(number, cards)
        return TeamRound(
            field,
            graph,
            [self._wish(number, team) for team in field],
            mask_of(index for index, team in enumerate(field) if team.id in floaters),
        )

    def _floaters(self, number: int, cards: Mapping[int, Scorecard]) -> set[int]:
        """Those who played a team on another score in the round before, where C7 and C10 apply."""
        if 0 < self.settings.rounds <= number + 1:
            return set()
        floats = floats_in(self.section, number - 1, cards, lambda _: False)
        return {who for who, direction in floats.items() if direction is not Float.NONE}

    def _wish(self, number: int, team: Entrant) -> Preference:
        last_round = number == self.settings.rounds
        return team_preference(team.colours, self.settings.team_colours, last_round=last_round)

    def _strengths(
        self, number: int, cards: Mapping[int, Scorecard]
    ) -> Callable[[Entrant], tuple[int, ...]]:
        """The sort key that puts a match's first team first (4.2). Virtual points do not count."""
        scores = [cards]
        if self.settings.secondary_score:
            scores.append(self.scorecards(number - 1, secondary=True))
        return lambda team: (*(-sum(r.points for r in own[team.id]) for own in scores), team.sno)

    def _coloured(self, number: int, first: Entrant, other: Entrant) -> Pairing:
        initial = self.first_colour() if first.sno % 2 else OPPOSITE[self.first_colour()]
        wishes = self._wish(number, first), self._wish(number, other)
        colour, rule = first_teams_colour(*wishes, initial)
        return Pairing(*((first, other) if colour == Colour.WHITE else (other, first)), rule)
