"""Where two journals part, and what each side has done since."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.snapshot import Changes, Snapshot, stored_changes


class Newcomer(NamedTuple):
    their_id: int
    name: str
    our_id: int


class MergeRecord(NamedTuple):
    """What a merge leaves in the journal."""

    their_last_entry: str
    """Blank if no action was taken in that copy."""
    newcomers: Sequence[Newcomer]
    seen: Changes
    """Everything in which the copy differed from the common state, taken or not, by our IDs."""

    def stored(self) -> dict[str, Any]:
        return {"merged": [self.their_last_entry, self.newcomers, list(self.seen.items())]}

    @staticmethod
    def of(entry: JournalEntry) -> "MergeRecord":
        last, newcomers, seen = entry.kept["merged"]
        return MergeRecord(last, [Newcomer(*row) for row in newcomers], stored_changes(seen))


class Branch:
    """One side's entries, from the first that the other has not."""

    def __init__(self, history: History, start: int) -> None:
        self.history, self._start = history, start
        self.entries = history.entries[start:]
        self.ids = [entry.id for entry in self.entries]
        self.merges = [
            MergeRecord.of(entry)
            for entry in self.entries
            if "merged" in entry.kept and entry.id not in history.undone
        ]

    @property
    def first_typed(self) -> Changes:
        """The first changes by hand. Some may be older than the copy, and so be in both."""
        return dict(self.entries[0].by_hand) if self.entries else {}

    def after(self, entry_id: str) -> "Branch":
        skipped = self.ids.index(entry_id) + 1 if entry_id in self.ids else 0
        return Branch(self.history, self._start + skipped)


class Fork:
    """The last state that two journals share, and the entries of each after it."""

    def __init__(self, ours: History, theirs: History) -> None:
        pairs = zip(ours.entries, theirs.entries, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0].id == pair[1].id, pairs))
        self.is_known = shared > 0
        self.base: Snapshot = ours.state_after(shared)
        self.ours, self.theirs = Branch(ours, shared), Branch(theirs, shared)
