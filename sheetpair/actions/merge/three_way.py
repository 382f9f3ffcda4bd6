"""Deciding, field by field, whose value holds."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sheetpair.actions.merge.copy import Past
from sheetpair.actions.snapshot import BLANKS, FIELDS, POSTING, Key, Record, Snapshot

Side = Literal["ours", "theirs"]


class Conflict(NamedTuple):
    key: Key
    field: str
    """Blank when one side has the record and the other has not."""
    ours: Any
    theirs: Any


class Sides(NamedTuple):
    ours: Snapshot
    theirs: Snapshot
    base: Snapshot | None
    """None where no journal gives it: every difference is then a conflict."""
    seen: Past
    our_past: Past
    their_past: Past


def merged(
    sides: Sides, keys: Sequence[Key], prefer: Side | None
) -> tuple[Snapshot, list[Conflict]]:
    state, conflicts = dict(sides.ours), []
    for key in keys:
        ours, theirs = sides.ours.get(key), sides.theirs.get(key)
        if ours == theirs or (key[0] == POSTING and ours and theirs):
            continue
        record: Record | None
        if ours is not None and theirs is not None:
            fields = list(_fields(sides, key, ours, theirs))
            conflicts += [conflict for side, conflict in fields if not side]
            record = tuple(
                c.theirs if (side or prefer) == "theirs" else c.ours for side, c in fields
            )
        else:
            pasts = (past.get(key, ()) for past in (sides.seen, sides.our_past, sides.their_past))
            side = (
                None if sides.base is None else _holder(ours, theirs, sides.base.get(key), *pasts)
            )
            if not side and key[0] != POSTING:
                conflicts.append(Conflict(key, "", ours, theirs))
            record = theirs if (side or prefer) == "theirs" else ours
        if record is None:
            state.pop(key, None)
        else:
            state[key] = record
    return state, conflicts


def _fields(
    sides: Sides, key: Key, ours: Record, theirs: Record
) -> Iterator[tuple[Side | None, Conflict]]:
    base = (sides.base or {}).get(key) or BLANKS.get(key[0], (None,))
    for index, field in enumerate(FIELDS.get(key[0], ("value",))):
        pasts = (
            [record[index] for record in past.get(key, ()) if record]
            for past in (sides.seen, sides.our_past, sides.their_past)
        )
        side: Side | None = "ours"
        if ours[index] != theirs[index]:
            side = (
                None
                if sides.base is None
                else _holder(ours[index], theirs[index], base[index], *pasts)
            )
        yield side, Conflict(key, field, ours[index], theirs[index])


def _holder(
    ours: object,
    theirs: object,
    base: object,
    seen: Sequence[object],
    our_past: Sequence[object],
    their_past: Sequence[object],
) -> Side | None:
    """Whoever changed it; if both did, the one who had the other's value and moved on from it."""
    if theirs == base:
        return "ours"
    we_moved_on, they_moved_on = theirs in seen, ours in their_past
    if ours == base:
        return "ours" if we_moved_on else "theirs"
    we_moved_on = we_moved_on or theirs in our_past
    return None if we_moved_on == they_moved_on else "ours" if we_moved_on else "theirs"
