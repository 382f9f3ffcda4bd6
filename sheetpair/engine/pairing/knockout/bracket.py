"""A bracket with its results so far, worked out from the stored rows."""

from collections import defaultdict
from functools import cached_property

from sheetpair.engine.messages import Level, Message
from sheetpair.engine.model import PLAY_OFF, Game
from sheetpair.engine.pairing.knockout import level
from sheetpair.engine.pairing.knockout.field import drawn, grouped
from sheetpair.engine.pairing.knockout.tie import State, Tie
from sheetpair.engine.pairing.knockout.tree import (
    Layout,
    Part,
    Slot,
    Source,
    Via,
    double_tree,
    lay_out,
    single_tree,
)
from sheetpair.engine.results import BYE, WHITE_BY_FORFEIT
from sheetpair.engine.section import Section
from sheetpair.engine.settings import Settings
from sheetpair.engine.systems import DOUBLE_KNOCK_OUT
from sheetpair.engine.teams.entrants import Entrant, entrants_of
from sheetpair.engine.teams.matches import Match, matches_of


class Bracket:
    def __init__(self, section: Section) -> None:
        self.section, self.settings = section, section.settings
        self.is_double = self.settings.system == DOUBLE_KNOCK_OUT
        self.entrants = entrants_of(section)
        self.field = drawn(section, self.entrants)
        self.by_id = {entrant.id: entrant for entrant in self.field}
        self.groups = grouped(section, self.field)
        self.layout = Layout(0, {})
        if len(self.field) > 1:
            self.layout = lay_out([[e.id for e in group.entrants] for group in self.groups])
        # A round of walkovers has no game, so without a journal only its labels show it paired.
        labelled = (game.round for game in section.rows if game.match and game.counts)
        self.last_round = section.last_round and max(section.last_round, max(labelled, default=0))
        self.matches = matches_of(section, self.entrants)
        self.history: dict[int, dict[int, Match]] = defaultdict(dict)
        """Each entrant's matches by round."""
        for number, matches in self.matches.by_round.items():
            for match in matches:
                self.history[match.first.id][number] = match
                if match.second:
                    self.history[match.second.id][number] = match
        self.ties: list[Tie] = []
        for slot in self._slots():
            self.ties.append(self._tie(slot))

    @property
    def rounds(self) -> int:
        return self.ties[-1].rounds[-1] if self.ties else 0

    @property
    def is_complete(self) -> bool:
        return bool(self.ties) and all(tie.settled for tie in self.ties)

    @property
    def final(self) -> Tie:
        """The match for first place."""
        return next(
            tie
            for tie in reversed(self.ties)
            if tie.slot.part != Part.THIRD_PLACE and tie.state != State.NOT_NEEDED
        )

    def rounds_of(self, stage: int) -> range:
        games = self.settings.games_per_match
        return range((stage - 1) * games + 1, stage * games + 1)

    def tie_at(self, source: Source) -> Tie | None:
        return None if source.via == Via.DRAW else self.ties[source.number - 1]

    @cached_property
    def tie_breaks(self) -> tuple[list[level.TieBreak], list[Message]]:
        """The list in use, and what is wrong with the one typed."""
        text = Settings.tie_breaks.text_in(self.settings)
        try:
            return level.read_tie_breaks(text, teams=bool(self.settings.team_boards)), []
        except ValueError as error:
            place = Settings.tie_breaks.place_in(self.settings)
            return [], [Message(Level.INVALID, str(error), place)]

    def _slots(self) -> list[Slot]:
        if not self.layout.size:
            return []
        if self.is_double:
            return double_tree(self.layout, reset=self.settings.grand_final_reset)
        return single_tree(self.layout, third_place=self.settings.third_place)

    def _arrival(self, source: Source) -> tuple[Entrant | None, bool]:
        """Who comes this way, and whether that is known yet."""
        if source.via == Via.DRAW:
            return self.by_id[source.number], True
        tie = self.ties[source.number - 1]
        return tie.winner if source.via == Via.WIN else tie.loser, tie.settled

    def _tie(self, slot: Slot) -> Tie:
        (top, top_known), (bottom, bottom_known) = map(self._arrival, (slot.top, slot.bottom))
        tie = Tie(slot, self.rounds_of(slot.stage), (top, bottom))
        if not (top_known and bottom_known):
            return tie
        if slot.part == Part.RESET and (not bottom or top is self.ties[-1].sides[0]):
            tie.sides, tie.state = (None, None), State.NOT_NEEDED
        elif not top and not bottom:
            tie.state = State.VOID
        else:
            tie.state = State.READY
            if tie.rounds[0] <= self.last_round:
                self._read(tie)
        return tie

    def _read(self, tie: Tie) -> None:
        """A tie whose rows are not those that the bracket calls for stays READY."""
        own = [self.history[entrant.id].get(tie.rounds[0]) for entrant in tie.entrants]
        first_legs = [match for match in own if match]
        if len(first_legs) < len(own):
            return
        top, bottom = tie.sides
        if top and bottom and first_legs[0] is first_legs[1]:
            tie.legs = [
                match
                for number in tie.rounds
                if (match := self.history[top.id].get(number))
                and match is self.history[bottom.id].get(number)
            ]
            self._judge(tie, top, bottom)
        elif not any(match.second for match in first_legs):
            through = [m for m in first_legs if m.games[0].result in (WHITE_BY_FORFEIT, BYE)]
            if len(through) < 2:
                tie.legs = first_legs
                tie.state = State.WALKOVER if through else State.VOID
                tie.winner = through[0].first if through else None

    def _judge(self, tie: Tie, top: Entrant, bottom: Entrant) -> None:
        tie.score = (
            sum([leg.points(leg.side_of(top)) for leg in tie.legs]),
            sum([leg.points(leg.side_of(bottom)) for leg in tie.legs]),
        )
        play_offs = [
            game
            for number in tie.rounds
            for game in self._play_offs.get((number, frozenset((top.id, bottom.id))), ())
        ]
        tie.marks = [game for game in tie.games + play_offs if game.winner]
        if len(tie.legs) < len(tie.rounds) or not all(leg.decided for leg in tie.legs):
            tie.state = State.PLAYING
            return
        side: int | None = int(tie.score[0] < tie.score[1])
        if tie.score[0] == tie.score[1]:
            if not tie.score[0] and not tie.marks and not any(leg.played for leg in tie.legs):
                tie.state = State.VOID
                return
            tie.comparisons = self._compared(tie, top, bottom)
            side = tie.comparisons[-1].winner
        tie.state = State.LEVEL if side is None else State.WON
        if side is not None:
            tie.winner, tie.loser = tie.sides[side], tie.sides[1 - side]

    def _compared(self, tie: Tie, top: Entrant, bottom: Entrant) -> list[level.Comparison]:
        """Where the list runs out, a play-off is the one way left."""
        first, second = (
            level.Record(
                self.section,
                entrant,
                tie.legs,
                [match for n, match in self.history[entrant.id].items() if n <= tie.rounds[-1]],
            )
            for entrant in (top, bottom)
        )
        found = []
        for tie_break in self.tie_breaks[0]:
            if tie_break is level.MANUAL:
                break
            found.append(level.compare(tie_break, first, second))
            if found[-1].winner is not None:
                return found
        marked = {int(self.owner.get(game.winner) != top.id) for game in tie.marks}
        winner = marked.pop() if len(marked) == 1 else None
        return [*found, level.Comparison(level.MANUAL.name, ("", ""), winner)]

    @cached_property
    def owner(self) -> dict[int, int]:
        """Each player's entrant."""
        return {player.id: entrant.id for entrant in self.entrants for player in entrant.members}

    @cached_property
    def _play_offs(self) -> dict[tuple[int, frozenset[int]], list[Game]]:
        found = defaultdict(list)
        for game in self.section.rows:
            if game.kind == PLAY_OFF:
                sides = frozenset(self.owner.get(seat, 0) for seat in game.seats)
                found[game.round, sides].append(game)
        return found
