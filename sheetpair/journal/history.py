"""The journal's content: every action, with the changes before it by hand and its own."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sheetpair.journal.snapshot import PLAYER, Key, Record, Snapshot, apply


class JournalEntry(NamedTuple):
    id: str
    parent: str
    """Blank for the first entry of an event."""
    when: str
    action: str
    by_hand: Mapping[Key, Record | None]
    """What people changed since the entry before."""
    own: Mapping[Key, Record | None]
    """What the action changed."""
    log: Sequence[Sequence[str]]
    """(who, what) for the Log sheet."""
    kept: Mapping[str, Any]
    """What the action asked to remember."""

    def first_line(self, section: str | None) -> str:
        """The first line that the action logged, or its first about one section. May be blank."""
        index = self.kept.get("first_lines", {}).get(section) if section else 0
        lines = [what for who, what in self.log if who == self.action.capitalize()]
        return lines[index] if lines and index is not None else ""


class History:
    def __init__(self, entries: Iterable[JournalEntry] = ()) -> None:
        self.entries: list[JournalEntry] = []
        self.state: Snapshot = {}
        """The inputs as the last action left them."""
        self.ids_ever_used: set[int] = set()
        for entry in entries:
            self.add(entry)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def add(self, entry: JournalEntry) -> None:
        self.entries.append(entry)
        for changes in (entry.by_hand, entry.own):
            apply(self.state, changes)
            self.ids_ever_used |= {key[1] for key in changes if key[0] == PLAYER}

    def state_after(self, count: int) -> Snapshot:
        state: Snapshot = {}
        for entry in self.entries[:count]:
            apply(state, entry.by_hand)
            apply(state, entry.own)
        return state

    def state_found_by(self, index: int) -> Snapshot:
        """The inputs on which that entry's action worked."""
        state = self.state_after(index)
        apply(state, self.entries[index].by_hand)
        return state

    @cached_property
    def undone(self) -> dict[str, set[str | None]]:
        """By entry, the sections in which it was undone. None is all of it."""
        sections: dict[str, set[str | None]] = {}
        for entry in self.entries:
            if "undoes" in entry.kept:
                # The first release kept one name, under "section".
                names = entry.kept.get("sections") or [entry.kept.get("section")]
                sections.setdefault(entry.kept["undoes"], set()).update(names)
        return sections
