"""Conflicts in words: each with its cell here and both values."""

from collections.abc import Mapping, Sequence

from sheetpair.journal.describe import heading_of, shown, subject
from sheetpair.journal.merge.clashes import Round
from sheetpair.journal.merge.sides import Sides
from sheetpair.journal.merge.three_way import Conflict
from sheetpair.journal.snapshot import (
    CELL,
    GAME,
    PLAYER,
    SETTING,
    Key,
    Record,
    Snapshot,
    keyed_rows,
    player_keys,
    row_key,
)
from sheetpair.model.event import Event
from sheetpair.model.messages import Level, Message, Place, SheetPairError
from sheetpair.model.records import SETTINGS, Game
from sheetpair.model.text import join_words, pluralise

_MOST_LISTED = 90
_NO_JOURNAL = (
    "The two workbooks have no journal in common, so nothing tells which of them changed what."
)
_SETTLING = (
    "nothing was merged. Type the right value in one of the two workbooks so that they agree, or "
    "settle them all for one side (--prefer ours, --prefer theirs)."
)


class ConflictError(SheetPairError):
    """Only the director can say which side is right."""


class Conflicts:
    def __init__(self, event: Event, sides: Sides) -> None:
        self._sides, self._rows = sides, keyed_rows(event)

    def error(
        self,
        conflicts: Sequence[Conflict],
        paired_twice: Mapping[Round, Sequence[Key]],
        needed: Sequence[Key],
    ) -> ConflictError:
        differing = (c for c in conflicts if not _is_cell_of_a_missing_row(c, self._sides))
        found = [
            *(self._two_pairings(where, keys) for where, keys in paired_twice.items()),
            *map(self._deleted_but_needed, needed),
            *map(self._two_values, differing),
        ]
        closing = [_NO_JOURNAL] * (self._sides.base is None)
        closing.append(f"{pluralise(len(found), 'conflict')}, so {_SETTLING}")
        return ConflictError(*found[:_MOST_LISTED], Message(Level.REFUSED, " ".join(closing)))

    def _two_values(self, conflict: Conflict) -> Message:
        key, field, ours, theirs = conflict
        if field:
            column = heading_of(field)
            values = f"{column} is {shown(ours)} here and {shown(theirs)}"
        else:
            column = key[1] if key[0] == CELL else "White" if key[0] == GAME else "Name"
            values = f"{_whole(key, ours)} here and {_whole(key, theirs)}"
        what = subject(key, self._sides.ours, self._sides.theirs)
        return self._message(f"{what}: {values} in the copy.", key, column)

    def _two_pairings(self, where: Round, keys: Sequence[Key]) -> Message:
        def games(side: Snapshot) -> str:
            names = ([side[p][1] for p in player_keys(key)] for key in keys if key in side)
            return join_words([" - ".join([*pair, "nobody"][:2]) for pair in names], most=6)

        section, number = where
        text = (
            f"{f'{section}: ' * bool(section)}Round {number} is paired in two ways. Here: "
            f"{games(self._sides.ours)}. In the copy: {games(self._sides.theirs)}."
        )
        return self._message(text, next((k for k in keys if k in self._rows), keys[0]), "White")

    def _deleted_but_needed(self, key: Key) -> Message:
        deleted, used = ("in the copy", "here") if key in self._rows else ("here", "in the copy")
        news = "a new game or cell" if key[0] == PLAYER else "a new cell"
        what = subject(key, self._sides.ours, self._sides.theirs)
        return self._message(f"{what} was deleted {deleted} and has {news} {used}.", key, "Name")

    def _message(self, text: str, key: Key, column: str) -> Message:
        if key[0] == SETTING:
            return Message(Level.REFUSED, text, Place(SETTINGS, key[2], key[1] or "Value"))
        row = self._rows.get(row_key(key))
        return Message(Level.REFUSED, text, row.place(column) if row else None)


def _is_cell_of_a_missing_row(conflict: Conflict, sides: Sides) -> bool:
    """With no base the row is listed itself, and speaks for its cells."""
    row = row_key(conflict.key)
    return (
        sides.base is None and row != conflict.key and (row in sides.ours) != (row in sides.theirs)
    )


def _whole(key: Key, record: Record | None) -> str:
    if key[0] in (SETTING, CELL):
        return shown(record and record[0])
    if record is None:
        return "missing"
    return (key[0] == GAME and Game(*record).result) or "present"
