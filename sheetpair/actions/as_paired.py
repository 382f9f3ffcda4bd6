"""What was known when SheetPair paired each round, from the journal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetpair.actions.overrides import overridden
from sheetpair.engine.systems.base import RoundAsPaired
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import GAME, PAIRED_ROUND, Snapshot, apply, restored, section_of
from sheetpair.model.event import Event, Section
from sheetpair.model.records import Game

_PAIRING_ACTIONS = ("pair", "merge")
"""A merge is the nearest that this journal comes to a pairing made in a copy."""


class _Seating(NamedTuple):
    """An action that paired or patched a round, and the inputs as it left them."""

    action: str
    """Its ID in the journal."""
    section: str
    round: int
    is_patch: bool
    games: Sequence[Game]
    state: Snapshot


class PastPairings:
    """`assignments` are the settings overridden for this reading, which hold for the past too."""

    def __init__(self, event: Event, history: History, assignments: Sequence[str] = ()) -> None:
        self._event, self._assignments = event, assignments
        self._seatings = list(_seatings(history))
        self._events: dict[str, Event] = {}

    def rounds(self, section: Section) -> dict[int, RoundAsPaired]:
        """By number, the rounds that the journal saw paired."""
        found = {}
        for number in section.paired_rounds:
            if seatings := self._since_paired(section, number):
                patched = [game for patch in seatings[1:] for game in patch.games]
                found[number] = RoundAsPaired(self._section(seatings[0]), patched)
        return found

    def when_seated(self, section: Section, game: Game) -> Section | None:
        """The section as SheetPair left it on writing this row. None if a person seated it."""
        for seating in reversed(self._since_paired(section, game.round)):
            if any(written.seats == game.seats for written in seating.games):
                return self._section(seating)
        return None

    def _since_paired(self, section: Section, number: int) -> list[_Seating]:
        """The round's latest pairing, then its patches. The section may have been renamed."""
        present = {each.name for each in self._event.sections}
        found: list[_Seating] = []
        for seating in (each for each in self._seatings if each.round == number):
            seats = (seat for game in seating.games for seat in game.seats)
            is_renamed = seating.section not in present and not section.by_id.keys().isdisjoint(
                seats
            )
            if seating.section != section.name and not is_renamed:
                continue
            if not seating.is_patch:
                found = [seating]
            elif found:
                found.append(seating)
        return found

    def _section(self, seating: _Seating) -> Section:
        if seating.action not in self._events:
            event = restored(seating.state, self._event)
            self._events[seating.action] = overridden(event, self._assignments)
        return self._events[seating.action].section(seating.section)


def _seatings(history: History) -> Iterator[_Seating]:
    state: Snapshot = {}
    for entry in history.entries:
        apply(state, entry.by_hand)
        added = [key for key, record in entry.own.items() if record and key not in state]
        apply(state, entry.own)
        is_patch = entry.action == "patch"
        if is_patch:
            rounds = {(section_of(key, state) or "", key[1]) for key in added if key[0] == GAME}
        elif entry.action in _PAIRING_ACTIONS:
            rounds = {(key[1], key[2]) for key in added if key[0] == PAIRED_ROUND}
        else:
            continue
        undone = history.undone.get(entry.id, set())
        if not rounds or None in undone:
            continue
        games, left = [Game(*state[key]) for key in added if key[0] == GAME], dict(state)
        for name, number in sorted(rounds):
            if name not in undone:
                own = [game for game in games if game[:2] == (name, number)]
                yield _Seating(entry.id, name, number, is_patch, own, left)
