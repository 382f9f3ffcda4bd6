"""The interface of a pairing system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, entrants_of
from sheetpair.engine.matches import Matches, matches_of
from sheetpair.engine.team_list import check_teams
from sheetpair.engine.tiebreaks.catalogue import check_tie_breaks
from sheetpair.model.event import Features, Section
from sheetpair.model.lots import lot
from sheetpair.model.messages import Code, Message, SheetPairError, note, refused
from sheetpair.model.records import Colour, Game, Player
from sheetpair.model.strength import strength_of
from sheetpair.model.text import join_words, pluralise

Reasoning = tuple[str, str]
"""A step of an explanation, and its sentences."""


class PairingChange(NamedTuple):
    """The rows that pairing adds to a section and takes from it."""

    games: Sequence[Game] = ()
    """To add, in board order within each round. Pairing numbers the boards that are still 0."""
    removed: Sequence[Game] = ()
    players: Sequence[Player] = ()
    """To replace. Pairing also stores every player's `sno` from `numbered`."""
    rounds: int = 0
    """For the Rounds setting, where the system fixes it."""
    messages: Sequence[Message] = ()
    settings: Mapping[str, str] = {}
    """Blank settings that the first pairing fills in, by name."""


class Placing(NamedTuple):
    """A place that the system decides ahead of points and tie-breaks."""

    order: int
    """Lower is better; equal orders fall to points and tie-breaks unless `shared`."""
    words: str = ""
    shared: bool = False


class RoundAsPaired(NamedTuple):
    section: Section
    """As it stood just after the round was paired, whatever has been corrected since."""
    patched: Sequence[Game] = ()
    """The rows that Patch round has written since, in order."""


class PairingSystem(ABC):
    """Pairs a section's entrants, players or teams, into matches."""

    features: Features

    def __init__(self, section: Section, features: Features | None = None) -> None:
        self.section, self.settings = section, section.settings
        self.features = features or self.features

    @cached_property
    def entrants(self) -> list[Entrant]:
        return entrants_of(self.section)

    @cached_property
    def matches(self) -> Matches:
        return matches_of(self.section, self.entrants)

    @abstractmethod
    def pair(self) -> PairingChange:
        """What Pair round adds. Raises SheetPairError when the section cannot be paired now."""

    def patch(self) -> PairingChange:
        """What Patch round changes in the round that is being played."""
        return PairingChange()

    def starting_scores(self) -> Mapping[int, int]:
        """By entrant, where a score does not start at zero."""
        return {}

    def handicap_strengths(self, number: int) -> Mapping[int, int]:
        """In Go, by player, the figures whose gap gives the stones in a round."""
        players = self.section.event.players
        ranks = ((player.id, strength_of(player.rating, go=True).rank) for player in players)
        return {who: rank for who, rank in ranks if rank is not None}

    def is_complete(self) -> bool:
        """Whether no round is left to pair."""
        return 0 < self.settings.rounds <= self.section.last_round

    def undecided_matches(self) -> list[str]:
        """The matches that need a winner before the event can go on, in words."""
        return []

    def numbered(self) -> list[Player]:
        """The players in starting order. A late entry takes the next free number (28B)."""
        section = self.section
        stored = sorted((p for p in section.entries if p.sno), key=lambda player: player.sno)
        waiting = sorted((p for p in section.entries if not p.sno), key=section.seeding)
        if waiting and not section.last_round:
            stored, waiting = [], sorted(section.entries, key=section.seeding)
        return stored + renumbered(waiting, after=stored[-1].sno if stored else 0)

    def divisions(self) -> list[Section]:
        """The groups with standings of their own."""
        return [self.section]

    def struck_out(self) -> Mapping[int, str]:
        """By ID, the players whom the rules leave out of the standings, and a sentence on why."""
        return {}

    def for_standings(self) -> Section:
        """This division without the players who are struck out, and without their games."""
        section, out = self.section, self.struck_out().keys()
        if not out:
            return section
        return replace(
            section,
            entries=[player for player in section.players if player.id not in out],
            rows=[row for row in section.rows if out.isdisjoint(row.seats)],
        )

    def placings(self) -> Mapping[int, Placing] | None:
        """By player ID, where places do not simply follow points."""
        return None

    def check(self) -> list[Message]:
        """What is wrong or doubtful in the inputs, for this system. Runs before every action."""
        return list(self._team_checks) if self.features.pairs_teams else []

    @cached_property
    def _team_checks(self) -> list[Message]:
        found = check_teams(self.section, self.entrants) + check_tie_breaks(self.section)
        return found + self.matches.problems

    def audit(self, as_paired: Callable[[], Mapping[int, RoundAsPaired]]) -> Iterable[Message]:
        """Where the rounds that were played differ from what the system's rules give.

        `as_paired` gives, by number, the rounds whose pairing the journal saw.
        """
        return ()

    def follow(self, before: Section) -> PairingChange:
        """What follows from the changes to the inputs since the last action.

        Runs only when there are some. A change that the system cannot allow is a problem among the
        messages.
        """
        return PairingChange()

    def explain(self, game: Game, player: int, names: Mapping[int, str]) -> list[Reasoning]:
        """Why a row of this player's is as it is."""
        return [
            ("System", f"{self.settings.system}: {self.features.summary}."),
            *self.reasons(game),
        ]

    def reasons(self, game: Game) -> list[Reasoning]:
        return []

    def earliest_barred(self, number: int) -> int:
        """The first round whose games may not be repeated in this one."""
        return 1

    def round_name(self, number: int) -> str:
        """Such as `Semifinals`, where a round has more than a number."""
        return ""

    def rounds_to_unpair(self) -> range:
        last = self.section.last_round
        return range(1 if self.features.writes_whole_schedule else last, last + 1)

    def first_colour(self) -> Colour:
        """The top player's colour in round 1. One toss serves every section (29E2)."""
        if self.settings.first_colour == "Lot":
            return (Colour.WHITE, Colour.BLACK)[lot(self.settings.seed, "first colour") % 2]
        return Colour(self.settings.first_colour[0])

    def require_sound_inputs(self) -> None:
        if problems := [message for message in self.check() if message.is_problem]:
            raise SheetPairError(*problems)

    def require_results(self) -> None:
        if pending := self.section.pending:
            number = pending[0].round
            boards = sorted({game.board for game in pending if game.round == number} - {0})
            where = f" ({'boards' if len(boards) > 1 else 'board'} {join_words(boards)})"
            raise refused(
                f"Round {number} is missing "
                f"{pluralise(sum(game.round == number for game in pending), 'result')}"
                f"{where if boards else ''}. Enter the results, then pair again.",
                pending[0].place(),
            )


def renumbered(players: Iterable[Player], after: int = 0) -> list[Player]:
    return [player._replace(sno=number) for number, player in enumerate(players, after + 1)]


def rounds_in_words(numbers: Sequence[int]) -> str:
    return f"{'Rounds' if len(numbers) > 1 else 'Round'} {join_words(numbers, most=30)}"


def not_checked(why: str) -> Message:
    """For an audit that cannot say whether the rounds were paired by the rules."""
    return note(f"Pairings not checked: {why}.", None, Code.NOT_CHECKED)


def system_of(section: Section) -> PairingSystem:
    assert isinstance(section.rules, PairingSystem)
    return section.rules


WHOLE_SCHEDULE = Features("every round written at the start", writes_whole_schedule=True)
