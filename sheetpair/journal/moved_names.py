"""Names that a sort, a paste or a shift has parted from their IDs, and putting them back."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from sheetpair.journal.snapshot import BLANKS, CELL, FIELDS, PLAYER, Changes, Snapshot
from sheetpair.model.text import fold_name, nearest

NO_NAME = "?"
"""What reading calls a player whose Name is blank."""
PERSONAL = ("rating", "fide_rating", "fide_id", "national_id", "born")
"""Players do not trade these on purpose."""

Field = str | tuple[str]
"""A Player's field, or the heading of a column of the user's own."""
Row = dict[Field, Any]

_BLANK: Row = dict(zip(FIELDS[PLAYER], BLANKS[PLAYER], strict=True))


def player_rows(state: Snapshot) -> dict[int, Row]:
    """By ID, the cells that are filled."""
    rows: dict[int, Row] = {
        key[1]: {f: v for f, v in zip(FIELDS[PLAYER], record, strict=True) if v != _BLANK[f]}
        for key, record in state.items()
        if key[0] == PLAYER
    }
    for key, record in state.items():
        if key[0] == CELL and key[2] == PLAYER and key[3] in rows:
            rows[key[3]][key[1],] = record[0]
    return rows


class MovedNames:
    """A row is known by its ID. Its owner is who had that ID at the last action."""

    def __init__(self, before: Snapshot, now: Snapshot) -> None:
        self._before, self._now = player_rows(before), player_rows(now)
        self.altered = [
            row for row in self._now if row in self._before and self._was(row) != self._is(row)
        ]
        self._new = [row for row in self._now if row not in self._before]
        displaced = defaultdict(list)
        for owner in (*self.altered, *(row for row in self._before if row not in self._now)):
            displaced[self._was(owner)].append(owner)
        self.moves: dict[int, int] = {}
        """By owner, the row in which that name stands now."""
        for row in (*self.altered, *self._new):
            # A new row under a deleted one's name is the same player, numbered by hand.
            owners = [o for o in displaced[self._is(row)] if o in self._now or row in self._before]
            if owners:
                displaced[self._is(row)].remove(owners[0])
                self.moves[owners[0]] = row
        self._vanished = [self._was(o) for o in self.altered if o not in self.moves]

    def _was(self, row: int) -> str:
        return fold_name(self._before[row].get("name", ""))

    def _is(self, row: int) -> str:
        return fold_name(self._now[row].get("name", ""))

    def is_accident(self, seated: Collection[int]) -> bool:
        """One moved name is enough if its games would pass to someone else."""
        if len(self.moves) >= max(2, len(self.altered) / 2):
            return True
        owners = [owner for owner in self.moves if owner in seated]
        if all(map(self._is_respelt, owners)):
            return bool(owners) and not self.travelled().isdisjoint(PERSONAL)
        return True

    def _is_respelt(self, row: int) -> bool:
        """Whether the row's name was only corrected or added to, which frees it for a namesake."""
        if row not in self._now:
            return False
        was, now = self._was(row), self._is(row)
        return {*was.split()} < {*now.split()} or bool(nearest(now, [was]))

    def travelled(self) -> set[Field]:
        """The columns that moved along with the names: all, if it was the IDs that moved."""
        votes = self._votes()
        along = {field for field, vote in votes.items() if vote == "name"}
        if "sno" in along and "row" not in votes.values():
            return self._fields()
        return along

    def _fields(self) -> set[Field]:
        rows = (*self._before.values(), *self._now.values())
        return {field for row in rows for field in row} - {"id", "name"}

    def _votes(self) -> dict[Field, str]:
        """Whether most of a column's values go with the "row", the "name" or "neither"."""
        votes: dict[Field, str] = {}
        for field in self._fields():
            count: Counter[str] = Counter()
            for owner, row in self.moves.items():
                value, by_name = self._now[row].get(field), self._before[owner].get(field)
                by_row = self._before.get(row, {}).get(field)
                if field == "sno" and row not in self._before and value is None:
                    # Reading clears the SNo of a row whose ID was taken.
                    continue
                if value not in (by_name, by_row):
                    count["neither"] += row in self._before and field in PERSONAL
                elif by_name != by_row:
                    count["name" if value == by_name else "row"] += 1
            if count.total():
                votes[field] = max(("row", "name", "neither"), key=count.__getitem__)
        return votes

    def repaired(self, shuffled: Collection[str], next_id: int) -> tuple[dict[int, Row], list[str]]:
        """Every row with its owner's name again, and the newcomers who were given other rows.

        `shuffled` are the columns whose old values are in other rows, with the names or not.
        """
        along = self.travelled()
        unsure = {field for field, vote in self._votes().items() if vote == "neither"} - along
        rows = {row: dict(cells) for row, cells in self._now.items()}
        for row in rows.keys() & self._before.keys():
            _take(rows[row], self._before[row], (unsure | {*shuffled}) - along)
        for owner in {*self.altered, *self.moves}:
            old = self._before[owner]
            # What was typed beside the name is newer, but a blank there erases nothing.
            beside = self._now[self.moves[owner]] if owner in self.moves else {}
            _take(rows.setdefault(owner, dict(old)), old | beside, along)
            _take(rows[owner], old, ("name", "sno"))
        spare = [row for row in self._new if self._is_spare(row)]
        newcomers = []
        for row in self._with_newcomers():
            cells = self._now[row]
            if not spare and nearest(cells["name"], self._vanished):
                # It may be a corrected spelling, and a second row would double the player.
                continue
            place = spare.pop(0) if spare else max(next_id, max(rows) + 1)
            _take(rows.setdefault(place, {"id": place}), cells, {"name", *along, *unsure})
            if "section" not in rows[place]:
                _take(rows[place], cells, {"section"})
            newcomers.append(cells["name"])
        return {row: cells for row, cells in rows.items() if row not in spare}, newcomers

    def _is_spare(self, row: int) -> bool:
        """Whether a new row holds only what was pushed down into it."""
        if row in self.moves.values() or self._is(row) == NO_NAME:
            return True
        cells = self._now[row]
        return any(
            self._was(owner) == self._is(row)
            and all(old.get(field) == cells[field] for field in PERSONAL if field in cells)
            for owner, old in self._before.items()
        )

    def _with_newcomers(self) -> list[int]:
        known = {NO_NAME, *map(self._was, self._before), *map(self._is, self._new)}
        return list({self._is(r): r for r in self.altered if self._is(r) not in known}.values())

    def changes(self, rows: dict[int, Row]) -> Changes:
        """What turns the players as they are into these."""
        found: Changes = {}
        for row in {**self._now, **rows}:
            old, new = self._now.get(row, {}), rows.get(row, {})
            if old != new:
                found[PLAYER, row] = tuple(new.get(*f) for f in _BLANK.items()) if new else None
                for field in (field for field in old | new if isinstance(field, tuple)):
                    found[CELL, *field, PLAYER, row] = (new[field],) if field in new else None
        return found


def _take(cells: Row, source: Row, fields: Collection[Field]) -> None:
    for field in fields:
        cells.pop(field, None)
        if field in source:
            cells[field] = source[field]
