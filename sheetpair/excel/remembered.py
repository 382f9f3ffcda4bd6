"""What the journal knows that the input sheets held, for when a column or a sheet has gone."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import TypeVar

from sheetpair.engine.systems.registry import new_event
from sheetpair.journal.snapshot import CELL, GAME, PLAYER, SETTING, Snapshot, restored
from sheetpair.model.cells import cell_text
from sheetpair.model.columns import ColumnSpec
from sheetpair.model.event import Event
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS, Game, Player

R = TypeVar("R", Player, Game)
_SHEETS = {PLAYER: PLAYERS, GAME: ROUNDS}


class Remembered:
    def __init__(self, state: Snapshot) -> None:
        self.state = state

    @cached_property
    def event(self) -> Event:
        """The event as the last action left it, with no row numbers."""
        return restored(self.state, new_event())

    def headings(self, sheet: str) -> set[str]:
        """Those with values: the user's own, the sections' on Settings, and all of a list's."""
        return self._headings[sheet]

    @cached_property
    def _headings(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for key in self.state:
            if key[0] == CELL:
                found[_SHEETS.get(key[2]) or key[3]].add(key[1])
            elif key[0] == SETTING and key[1]:
                found[SETTINGS].add(key[1])
        return found


def with_lost_values(
    records: Sequence[R], absent: Sequence[ColumnSpec], former: Callable[[R], Sequence[Hashable]]
) -> tuple[list[R], dict[str, set[str]]]:
    """The records with what they last held in these columns, and those values by heading.

    `former` gives a record's stored fields in the journal, or none.
    """
    fields = records[0]._fields if records else ()
    places = [(fields.index(s.attribute), s) for s in absent if s.attribute in fields]
    lost: dict[str, set[str]] = defaultdict(set)
    mended = []
    for record in records:
        old = former(record)
        if old and old != record[:-2]:
            for at, spec in places:
                if old[at] not in (record[at], None, "") and not record[at]:
                    record = record._replace(**{spec.attribute: old[at]})  # type: ignore[arg-type]
                    lost[spec.heading].add(cell_text(spec.show(old[at])))
        mended.append(record)
    return mended, lost
