"""One match of a bracket, and how it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from sheetpair.engine.model import Game
from sheetpair.engine.pairing.knockout import level
from sheetpair.engine.pairing.knockout.tree import Slot
from sheetpair.engine.teams.entrants import Entrant
from sheetpair.engine.teams.matches import Match
from sheetpair.engine.teams.seating import match_label


class State(Enum):
    WAITING = "an earlier match is open"
    READY = "to be paired"
    PLAYING = "results are missing"
    LEVEL = "level, and no winner is marked"
    WON = "won"
    WALKOVER = "walkover"
    VOID = "nobody goes on"
    NOT_NEEDED = "not needed"


_SETTLED = (State.WON, State.WALKOVER, State.VOID, State.NOT_NEEDED)


@dataclass(slots=True, eq=False)
class Tie:
    """A match of the bracket, over one round or two. Pairs are in the order top, bottom."""

    slot: Slot
    rounds: range
    sides: tuple[Entrant | None, Entrant | None]
    """None where nobody comes, or nobody is known yet."""
    state: State = State.WAITING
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
