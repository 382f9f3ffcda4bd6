"""Deciding, field by field, whose value holds."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from sheetpair.journal.merge.sides import Past, Side, Sides
from sheetpair.journal.snapshot import (
    BLANKS,
    FIELDS,
    POSTING,
    UNSEEN_FIELDS,
    Key,
    Record,
    Snapshot,
    apply,
)


class Conflict(NamedTuple):
    key: Key
    field: str
    """Blank when one side has the record and the other has not."""
    ours: Any
    theirs: Any


def merged(
    sides: Sides, keys: Iterable[Key], prefer: Side | None
) -> tuple[Snapshot, list[Conflict]]:
    """A conflict is settled for the preferred side, or else left as we have it."""
    state, conflicts = dict(sides.ours), []

    def settled(key: Key, field: str, value_in: Callable[[Record | None], Any]) -> Any:  # noqa: ANN401
        ours, theirs = value_in(sides.ours.get(key)), value_in(sides.theirs.get(key))
        side = "ours" if ours == theirs else _holder(sides, key, value_in)
        if side is None and key[0] != POSTING and field not in UNSEEN_FIELDS:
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


def _holder(sides: Sides, key: Key, value_in: Callable[[Record | None], Any]) -> Side | None:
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
