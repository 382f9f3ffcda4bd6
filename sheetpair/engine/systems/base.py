"""What a pairing system answers for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.messages import Message, refused
from sheetpair.model.records import BLACK, WHITE, Game, Player
from sheetpair.model.text import join_words, pluralise


class PairingChange(NamedTuple):
    """A change to one section."""

    games: Sequence[Game] = ()
    """To add, in board order within each round. Pairing numbers the boards that are still 0."""
    removed: Sequence[Game] = ()
    players: Sequence[Player] = ()
    """To replace. Pairing also stores every player's `sno` from `numbered`."""
    rounds: int = 0
    """For the Rounds setting, where the system fixes it."""
    messages: Sequence[Message] = ()


class Placing(NamedTuple):
    """A place that the system decides ahead of points and tie-breaks."""

    order: int
    """Lower is better; equal orders fall to points and tie-breaks unless `shared`."""
    words: str = ""
    shared: bool = False


class PairingSystem(ABC):
    def __init__(self, section: Section) -> None:
        self.section, self.settings = section, section.settings

    @abstractmethod
    def draw(self) -> PairingChange:
        """What Pair round adds. Raises SheetPairError when the section cannot be paired now."""

    def is_complete(self) -> bool:
        """Whether no round is left to pair."""
        return 0 < self.settings.rounds <= self.section.last_round

    def numbered(self) -> list[Player]:
        """The players in starting order. A late entry takes the next free number (28B)."""
        section = self.section
        stored = sorted((p for p in section.entries if p.sno), key=lambda player: player.sno)
        waiting = sorted((p for p in section.entries if not p.sno), key=section.seeding)
        if waiting and not section.last_round:
            stored, waiting = [], sorted(section.entries, key=section.seeding)
        start = stored[-1].sno + 1 if stored else 1
        return stored + [p._replace(sno=number) for number, p in enumerate(waiting, start)]

    def divisions(self) -> list[Section]:
        """The groups with standings of their own."""
        return [self.section]

    def group(self, name: str, players: Sequence[Player]) -> Section:
        ids = {player.id for player in players}
        rows = [row for row in self.section.rows if row.white in ids or row.black in ids]
        return replace(self.section, entries=players, rows=rows, group=name)

    def for_standings(self) -> Section:
        """This division without the players and games that its rules strike out."""
        return self.section

    def placings(self) -> Mapping[int, Placing] | None:
        """By player ID, where places do not simply follow points."""
        return None

    def check(self) -> list[Message]:
        """What is wrong or doubtful in the inputs, for this system. Runs before every action."""
        return []

    def follow(self, before: Section) -> PairingChange:
        """What follows from the changes to the inputs since the last action.

        Runs only when there are some. A change that the system cannot allow is a problem in the
        draw's messages.
        """
        return PairingChange()

    def reasons(self, game: Game) -> list[tuple[str, str]]:
        """Why a row is as it is, as (step, sentences), where no score groups decide it."""
        return []

    def round_name(self, number: int) -> str:
        """Such as `Semifinals`, where a round has more than a number."""
        return ""

    def rounds_to_unpair(self) -> range:
        return range(self.section.last_round, self.section.last_round + 1)

    def first_colour(self) -> str:
        """The top player's colour in round 1. One toss serves every section (29E2)."""
        if self.settings.first_colour == "Lot":
            return (WHITE, BLACK)[lot(self.settings.seed, "first colour") % 2]
        return self.settings.first_colour[0]

    def require_results(self) -> None:
        if pending := self.section.pending:
            number = pending[0].round
            boards = sorted(game.board for game in pending if game.round == number and game.board)
            where = f" ({'boards' if len(boards) > 1 else 'board'} {join_words(boards)})"
            raise refused(
                f"Round {number} is missing "
                f"{pluralise(sum(game.round == number for game in pending), 'result')}"
                f"{where if boards else ''}. Enter the results, then pair again.",
                pending[0].place(),
            )
