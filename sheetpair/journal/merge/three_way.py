"""The three-way merge: what each side knew, and from that whose value holds in each field."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sheetpair.journal.merge.fork import Fork, MergeRecord, Newcomer
from sheetpair.journal.merge.newcomers import Renumbering
from sheetpair.journal.snapshot import (
    BLANKS,
    FIELDS,
    PAIRED_ROUND,
    UNSEEN_FIELDS,
    Changes,
    Key,
    Record,
    Snapshot,
    apply,
    changes,
)

Side = Literal["ours", "theirs"]
Past = dict[Key, list[Record | None]]
"""The records that a key has had."""


class Sides(NamedTuple):
    """The two workbooks and what their journals tell of them, all under our IDs."""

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


def sides_of(ours: Snapshot, theirs: Snapshot, fork: Fork, arrivals: Sequence[Newcomer]) -> Sides:
    ids = Renumbering(arrivals)
    theirs = ids.of_state(theirs)
    if not fork.is_known:
        return Sides(ours, theirs, None, {}, {}, {}, {}, {})
    journalled = (part for entry in fork.theirs.entries for part in (entry.by_hand, entry.own))
    they_had = _past(map(ids.of_changes, journalled))
    differing = changes(fork.base, theirs)
    earlier = _merges_of_this_copy(fork, arrivals, differing, they_had)
    last, news = dict(fork.base), fork.theirs
    if earlier:
        apply(last, earlier[-1].seen)
        news = news.after(earlier[-1].their_last_entry)
    others = (merge.seen for merge in fork.ours.merges if merge not in earlier)
    return Sides(
        ours,
        theirs,
        fork.base,
        last,
        _past([*others, fork.ours.first_typed]),
        _past([ids.of_changes(fork.theirs.first_typed)]),
        _past(ids.of_changes(merge.seen) for merge in news.merges),
        they_had,
    )


def last_entry(fork: Fork) -> str:
    return fork.theirs.ids[-1] if fork.theirs.ids else ""


def _merges_of_this_copy(
    fork: Fork, arrivals: Sequence[Newcomer], differing: Changes, they_had: Past
) -> list[MergeRecord]:
    """Our earlier merges of this copy, recognised by its journal or by the players whom it added.

    It must still have most of what was seen in it, or it might be a copy of that copy.
    """
    brought = {newcomer.our_id for newcomer in arrivals}

    def continues(merge: MergeRecord) -> bool:
        if merge.their_last_entry:
            marked = merge.their_last_entry in fork.theirs.ids
        else:
            marked = bool(merge.newcomers) and {n.our_id for n in merge.newcomers} <= brought
        standing = sum(key in differing or key in they_had for key in merge.seen)
        return marked and (2 * standing > len(merge.seen) or not merge.seen)

    merges = fork.ours.merges
    same = [m for m in merges if (m.their_last_entry, m.seen) == (last_entry(fork), differing)]
    return [*filter(continues, merges), *same]


def _past(history: Iterable[Changes]) -> Past:
    past = defaultdict(list)
    for changed in history:
        for key, record in changed.items():
            past[key].append(record)
    return dict(past)


class Conflict(NamedTuple):
    key: Key
    field: str
    """Blank when one side has the record and the other has not."""
    ours: Any
    theirs: Any


def merged(
    sides: Sides, keys: Iterable[Key], prefer: Side | None
) -> tuple[Snapshot, list[Conflict]]:
    """The merged state and its conflicts, each settled for the preferred side or else for ours."""
    state, conflicts = dict(sides.ours), []

    def settled(key: Key, field: str, value_in: Callable[[Record | None], Any]) -> Any:  # noqa: ANN401
        ours, theirs = value_in(sides.ours.get(key)), value_in(sides.theirs.get(key))
        side = "ours" if ours == theirs else _winning_side(sides, key, value_in)
        if side is None and key[0] != PAIRED_ROUND and field not in UNSEEN_FIELDS:
            conflicts.append(Conflict(key, field, ours, theirs))
        return theirs if (side or prefer) == "theirs" else ours

    for key in keys:
        if sides.ours.get(key) == sides.theirs.get(key):
            continue
        if key[0] in FIELDS and key in sides.ours and key in sides.theirs:
            fields = enumerate(FIELDS[key[0]])
            state[key] = tuple(settled(key, name, _field(key, at)) for at, name in fields)
        else:
            apply(state, {key: settled(key, "", lambda record: record)})
    return state, conflicts


def _field(key: Key, position: int) -> Callable[[Record | None], Any]:
    return lambda record: (record or BLANKS[key[0]])[position]


def _winning_side(sides: Sides, key: Key, value_in: Callable[[Record | None], Any]) -> Side | None:
    """Whoever changed the value. If both did, the one who knew the other's and moved on from it."""
    if sides.base is None:
        return None
    states = (sides.ours, sides.theirs, sides.base, sides.last)
    ours, theirs, base, last = (value_in(state.get(key)) for state in states)

    def among(value: object, past: Past) -> bool:
        return value != base and value in map(value_in, past.get(key, ()))

    if theirs == last:
        return "theirs" if among(ours, sides.they_merged) else "ours"
    if ours == last != base:
        # Unless its journal shows that it took a change back, this may be another copy.
        return "theirs" if theirs != base or among(ours, sides.they_had) else None
    if theirs == base:
        return "ours"
    we_moved_on = among(theirs, sides.we_saw)
    if ours == last:
        return "ours" if we_moved_on else "theirs"
    they_moved_on = among(ours, sides.they_saw) or among(ours, sides.they_merged)
    if we_moved_on == they_moved_on:
        return None
    return "ours" if we_moved_on else "theirs"
