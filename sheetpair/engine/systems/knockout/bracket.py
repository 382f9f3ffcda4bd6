"""A bracket with its results so far, worked out from the stored rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from sheetpair.engine.entrants import Entrant, entrants_of
from sheetpair.engine.matches import Match, match_label, matches_of
from sheetpair.engine.systems.knockout import draw, level
from sheetpair.engine.tiebreaks.match_side import MatchSide
from sheetpair.engine.tiebreaks.rule import ListedTieBreak
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, fault
from sheetpair.model.records import Game, GameKind
from sheetpair.model.results import Result
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System


class TieState(Enum):
    WAITING = "an earlier match is open"
    READY = "to be paired"
    PLAYING = "results are missing"
    LEVEL = "level, and no winner is marked"
    WON = "won"
    WALKOVER = "walkover"
    VOID = "nobody goes on"
    NOT_NEEDED = "not needed"


_SETTLED = (TieState.WON, TieState.WALKOVER, TieState.VOID, TieState.NOT_NEEDED)


@dataclass(slots=True, eq=False)
class Tie:
    """A match of the bracket, over one round or two. Pairs are in the order top, bottom."""

    slot: draw.Slot
    rounds: range
    sides: tuple[Entrant | None, Entrant | None]
    """None where nobody comes, or nobody is known yet."""
    state: TieState = TieState.WAITING
    legs: Sequence[Match] = ()
    score: tuple[int, int] = (0, 0)
    winner: Entrant | None = None
    loser: Entrant | None = None
    """Not someone who has left: they do not drop to another bracket."""
    comparisons: Sequence[level.Comparison] = ()
    """Of a level match, as far as the one that decided."""
    marks: Sequence[Game] = ()
    """Its rows with a Winner."""

    @property
    def settled(self) -> bool:
        return self.state in _SETTLED

    @property
    def entrants(self) -> list[Entrant]:
        return [side for side in self.sides if side]

    @property
    def games(self) -> list[Game]:
        return [board.game for leg in self.legs for board in leg.boards]

    @property
    def own_row(self) -> Game:
        """The row that stands for it: the top board of its last round."""
        return next(game for game in self.legs[-1].games if game.black)

    @property
    def label(self) -> str:
        return match_label(self.slot.number)

    def __str__(self) -> str:
        who = " against ".join(entrant.name for entrant in self.entrants)
        return f"{self.label} ({self.slot.name}{who and ', '}{who})"


class Bracket:
    def __init__(self, section: Section) -> None:
        self.section, self.settings, self.features = section, section.settings, section.features
        self.is_double = self.settings.system == System.DOUBLE_KNOCK_OUT
        self.entrants = entrants_of(section)
        self.field = draw.drawn(section, self.entrants)
        self.by_id = {entrant.id: entrant for entrant in self.field}
        self.groups = draw.grouped(section, self.field)
        self.layout = draw.Layout(0, {})
        if len(self.field) > 1:
            self.layout = draw.lay_out([[e.id for e in group.entrants] for group in self.groups])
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
    def undecided(self) -> list[Tie]:
        """The matches that are paired and have no outcome yet."""
        return [tie for tie in self.ties if tie.legs and not tie.settled]

    @property
    def final(self) -> Tie:
        """The match for first place."""
        return next(
            tie
            for tie in reversed(self.ties)
            if tie.slot.part != draw.BracketPart.THIRD_PLACE and tie.state != TieState.NOT_NEEDED
        )

    def rounds_of(self, stage: int) -> range:
        games = self.settings.games_per_match
        return range((stage - 1) * games + 1, stage * games + 1)

    def tie_at(self, source: draw.Origin) -> Tie | None:
        return None if source.via == draw.Via.DRAW else self.ties[source.number - 1]

    @cached_property
    def tie_breaks(self) -> tuple[list[ListedTieBreak], list[Message]]:
        """The list in use, and what is wrong with the one typed."""
        text = Settings.tie_breaks.text_in(self.settings)
        try:
            return level.read_tie_breaks(text, teams=self.features.pairs_teams), []
        except ValueError as error:
            place = Settings.tie_breaks.place_in(self.settings)
            return [], [fault(str(error), place, Code.BAD_TIE_BREAK, text)]

    def _slots(self) -> list[draw.Slot]:
        if not self.layout.size:
            return []
        if self.is_double:
            return draw.double_tree(self.layout, reset=self.settings.grand_final_reset)
        return draw.single_tree(self.layout, third_place=self.settings.third_place)

    def _arrival(self, source: draw.Origin) -> tuple[Entrant | None, bool]:
        """Who comes this way, and whether that is known yet."""
        if source.via == draw.Via.DRAW:
            return self.by_id[source.number], True
        tie = self.ties[source.number - 1]
        return tie.winner if source.via == draw.Via.WIN else tie.loser, tie.settled

    def _tie(self, slot: draw.Slot) -> Tie:
        (top, top_known), (bottom, bottom_known) = map(self._arrival, (slot.top, slot.bottom))
        tie = Tie(slot, self.rounds_of(slot.stage), (top, bottom))
        if not (top_known and bottom_known):
            return tie
        if slot.part == draw.BracketPart.RESET and (not bottom or top is self.ties[-1].sides[0]):
            tie.sides, tie.state = (None, None), TieState.NOT_NEEDED
        elif not top and not bottom:
            tie.state = TieState.VOID
        else:
            tie.state = TieState.READY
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
            through = [
                m for m in first_legs if m.games[0].result in (Result.WHITE_BY_FORFEIT, Result.BYE)
            ]
            if len(through) < 2:
                tie.legs = first_legs
                tie.state = TieState.WALKOVER if through else TieState.VOID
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
            tie.state = TieState.PLAYING
            return
        side: int | None = int(tie.score[0] < tie.score[1])
        if tie.score[0] == tie.score[1]:
            if not tie.score[0] and not tie.marks and not any(leg.played for leg in tie.legs):
                tie.state = TieState.VOID
                return
            tie.comparisons = self._compared(tie, top, bottom)
            side = tie.comparisons[-1].winner
        tie.state = TieState.LEVEL if side is None else TieState.WON
        if side is not None:
            tie.winner, tie.loser = tie.sides[side], tie.sides[1 - side]

    def _compared(self, tie: Tie, top: Entrant, bottom: Entrant) -> list[level.Comparison]:
        """Where the list runs out, a play-off is the one way left."""
        first, second = (
            MatchSide(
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
            if game.kind == GameKind.PLAY_OFF:
                sides = frozenset(self.owner.get(seat, 0) for seat in game.seats)
                found[game.round, sides].append(game)
        return found
