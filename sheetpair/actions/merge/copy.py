"""A mailed copy, and what the two journals say of its relation to our workbook."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from sheetpair.actions.history import Entry, History
from sheetpair.actions.snapshot import Changes, Key, Record, Snapshot, stored_changes
from sheetpair.engine.event import Event

Past = dict[Key, list[Record | None]]
"""The records that a key has had."""


class Copy(NamedTuple):
    event: Event
    history: History
    is_identified: bool
    """False for a hand-made workbook that was mailed before SheetPair first wrote to it."""


class Newcomer(NamedTuple):
    their_id: int
    name: str
    our_id: int


class EarlierMerge(NamedTuple):
    """What a merge leaves in the journal. Its changes are under our IDs."""

    their_last_entry: str
    newcomers: Sequence[Newcomer]
    seen: Changes
    """Everything in which that copy differed from the common state, taken or declined."""

    def remembered(self) -> dict[str, object]:
        return {"merged": [self.their_last_entry, self.newcomers, list(self.seen.items())]}

    @staticmethod
    def of(entry: Entry) -> "EarlierMerge":
        last, newcomers, seen = entry.kept["merged"]
        return EarlierMerge(last, [Newcomer(*row) for row in newcomers], stored_changes(seen))


class Parting:
    """Where two journals part, and what each side did after that."""

    def __init__(self, ours: History, theirs: History) -> None:
        pairs = zip(ours.entries, theirs.entries, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0].id == pair[1].id, pairs))
        self.is_known = shared > 0
        self.base: Snapshot = ours.state_after(shared)
        self.ours, self.theirs = ours.entries[shared:], theirs.entries[shared:]
        self._undone = ours.undone | theirs.undone
        self.merges = [
            EarlierMerge.of(entry)
            for entry in self.ours
            if "merged" in entry.kept and entry.id not in self._undone
        ]

    def already_seen(self) -> Past:
        """What came in by an earlier merge, or may have been typed before the copy was made."""
        return _past([*(merge.seen for merge in self.merges), *(e.by_hand for e in self.ours[:1])])

    def past(self, entries: Sequence[Entry]) -> Past:
        done = [
            entry.own
            for entry in entries
            if entry.id not in self._undone and entry.action != "undo"
        ]
        return _past([*(entry.by_hand for entry in entries), *done])


def _past(steps: Iterable[Changes]) -> Past:
    past = defaultdict(list)
    for changes in steps:
        for key, record in changes.items():
            past[key].append(record)
    return dict(past)
