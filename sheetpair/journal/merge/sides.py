"""The two workbooks, and all that the journals tell of who knew what."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from sheetpair.journal.merge.newcomers import Renumbering
from sheetpair.journal.merge.parting import Memory, Newcomer, Parting
from sheetpair.journal.snapshot import Changes, Key, Record, Snapshot, apply, changes

Side = Literal["ours", "theirs"]
Past = dict[Key, list[Record | None]]
"""The records that a key has had."""


class Sides(NamedTuple):
    """All under our IDs."""

    ours: Snapshot
    theirs: Snapshot
    base: Snapshot | None
    """What both started from. None where no journal gives it."""
    last: Snapshot
    """The copy as it was when last merged; the base, if it never was or cannot be recognised."""
    we_saw: Past
    """What other copies brought us, or we may have typed before this one was made."""
    they_saw: Past
    """Likewise, what the copy may have had from the start."""
    they_merged: Past
    """What merges have brought the copy since we last merged it."""
    they_had: Past
    """All that the copy's own journal shows."""

    def of(self, side: Side | None) -> Snapshot:
        return self.theirs if side == "theirs" else self.ours


def sides_of(
    ours: Snapshot, theirs: Snapshot, parting: Parting, arrivals: Sequence[Newcomer]
) -> Sides:
    ids = Renumbering(arrivals)
    theirs = ids.of_state(theirs)
    if not parting.is_known:
        return Sides(ours, theirs, None, {}, {}, {}, {}, {})
    journalled = (step for entry in parting.theirs.entries for step in (entry.by_hand, entry.own))
    they_had = _past(map(ids.of_changes, journalled))
    differing = changes(parting.base, theirs)
    earlier = _merges_of_this_copy(parting, arrivals, differing, they_had)
    last, news = dict(parting.base), parting.theirs
    if earlier:
        apply(last, earlier[-1].seen)
        news = news.after(earlier[-1].their_last_entry)
    others = (merge.seen for merge in parting.ours.merges if merge not in earlier)
    return Sides(
        ours,
        theirs,
        parting.base,
        last,
        _past([*others, parting.ours.first_typed]),
        _past([ids.of_changes(parting.theirs.first_typed)]),
        _past(ids.of_changes(merge.seen) for merge in news.merges),
        they_had,
    )


def last_entry(parting: Parting) -> str:
    return parting.theirs.ids[-1] if parting.theirs.ids else ""


def _merges_of_this_copy(
    parting: Parting, arrivals: Sequence[Newcomer], differing: Changes, they_had: Past
) -> list[Memory]:
    """A copy has no name. It is known by its journal or by the players whom it added, and then
    only if it still has most of what was seen in it: it might be a copy of that copy."""
    brought = {newcomer.our_id for newcomer in arrivals}

    def continues(merge: Memory) -> bool:
        if merge.their_last_entry:
            marked = merge.their_last_entry in parting.theirs.ids
        else:
            marked = bool(merge.newcomers) and {n.our_id for n in merge.newcomers} <= brought
        standing = sum(key in differing or key in they_had for key in merge.seen)
        return marked and (2 * standing > len(merge.seen) or not merge.seen)

    merges = parting.ours.merges
    same = [m for m in merges if (m.their_last_entry, m.seen) == (last_entry(parting), differing)]
    return [*filter(continues, merges), *same]


def _past(steps: Iterable[Changes]) -> Past:
    past = defaultdict(list)
    for changed in steps:
        for key, record in changed.items():
            past[key].append(record)
    return dict(past)
