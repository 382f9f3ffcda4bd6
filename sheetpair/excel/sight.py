"""Keeping in sight what an event calls for, in a workbook that was made so or was asked to be.

Only a change in what is called for is applied, so what the director hides or unhides by hand stays.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sheetpair.actions.kinds import GENERAL, KINDS, EventKind
from sheetpair.actions.sight import (
    OPTIONAL_SHEETS,
    More,
    hidden_columns,
    hidden_settings,
    hidden_sheets,
)
from sheetpair.excel.backend import WorkbookBackend, ensure_sheet, find_sheet
from sheetpair.excel.book import Book
from sheetpair.excel.in_force import show_in_force
from sheetpair.model.cells import cell_text, split_address
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.event import Event
from sheetpair.model.messages import Message
from sheetpair.model.records import PLAYERS, SETTINGS
from sheetpair.model.settings import ALL_SETTINGS, TOPICS
from sheetpair.xlsx.edits import Edits
from sheetpair.xlsx.view import SheetView

SIGHT = "SheetPair view"


class StoredSight(NamedTuple):
    """What the hidden sheet holds, as JSON in its one cell."""

    kind: str = ""
    more: Collection[str] = ()
    settings: Collection[str] = ()
    """Hidden by SheetPair, with the topics that have none left in sight. So are the next two."""
    columns: Collection[str] = ()
    sheets: Collection[str] = ()
    in_force: Mapping[str, str] = {}

    @classmethod
    def read(cls, grid: WorkbookBackend) -> "StoredSight | None":
        """None if the sheet is missing or spoilt. Everything then stays where it is."""
        if sheet := find_sheet(grid, SIGHT):
            with suppress(ValueError, TypeError, LookupError):
                stored = json.loads(str(grid.read(sheet).lines[0].cells[0]))
                return cls(*(stored[field] for field in cls._fields))
        return None

    def save(self, grid: WorkbookBackend) -> None:
        edits = Edits()
        edits.put(1, 0, json.dumps(self._asdict()))
        grid.write(ensure_sheet(grid, SIGHT, hidden=True), edits)

    @property
    def event_kind(self) -> EventKind:
        return next((kind for kind in KINDS if kind.name == self.kind), GENERAL)


class Sight:
    def __init__(self, grid: WorkbookBackend, book: Book, more: More | None) -> None:
        self._grid, self._book, self._more = grid, book, more
        self._old = self._new = StoredSight.read(grid)

    def stage(self, event: Event, filled: Collection[str], shown: str | None) -> list[Message]:
        """Work out what to hide, given the computed sheets and the one to turn to. Returns the
        problems of what was typed under In force."""
        if not (old := self._old or (self._more and StoredSight())):
            return []
        # A workbook that has never hidden anything shows more without hiding the rest.
        before = {more for more in More if more in old.more} if self._old else {More.ALL}
        more = set() if self._more is More.LESS else before | {m for m in [self._more] if m}
        kind, settings = old.event_kind, self._book.settings
        in_force, typed = show_in_force(settings, event, old.in_force)
        idle = hidden_settings(event, kind, more) - settings.filled_rows()
        idle |= {topic for topic, its in TOPICS.items() if idle >= {s.name for s in its}}
        self._new = StoredSight(
            old.kind,
            sorted(more),
            sorted(idle),
            sorted(filter(self._is_empty, hidden_columns(event, kind, more))),
            sorted(hidden_sheets(event, kind, more) & {*filled, *self._book.tabs} - {shown}),
            in_force,
        )
        return typed

    def save(self) -> None:
        """After every other write, so that all the rows, columns and sheets are there."""
        if not self._new or (self._new == self._old and not self._more):
            return
        old, new, book = self._old or StoredSight(), self._new, self._book
        new.save(self._grid)
        rows = {cell_text(c): row for row, c in book.settings.sheet.as_written("Setting").items()}
        rows |= {setting.name: book.settings.row_of(setting.name) for setting in ALL_SETTINGS}
        names = [*TOPICS, *(setting.name for setting in ALL_SETTINGS)]
        changed = self._changes(old.settings, new.settings, names)
        self._set(SETTINGS, SheetView(rows={rows[n]: changed[n] for n in changed if n in rows}))
        changed = self._changes(old.columns, new.columns, [c.heading for c in PLAYER_COLUMNS])
        at = book.players.sheet.column
        columns = {c: hide for name, hide in changed.items() if (c := at(name)) is not None}
        self._set(PLAYERS, SheetView(columns=columns))
        if self._more is More.LESS or set(new.sheets) - set(old.sheets):
            # The sheet in front may be among those to hide.
            self._set(PLAYERS, SheetView(in_front=True, may_leave=book.own_sheets))
        for name, hide in self._changes(old.sheets, new.sheets, OPTIONAL_SHEETS).items():
            self._set(name, SheetView(hide))

    def _changes(
        self, old: Collection[str], new: Collection[str], known: Iterable[str]
    ) -> dict[str, bool]:
        """Whether to hide each that differs. More also overrules what was done by hand."""
        if self._more:
            hide = new if self._more is More.LESS else ()
            return {name: False for name in known if name not in new} | dict.fromkeys(hide, True)
        return {name: name in new for name in sorted({*old} ^ {*new})}

    def _set(self, role: str, view: SheetView) -> None:
        tab = self._book.tabs.get(role) or find_sheet(self._grid, role)
        if tab and view != SheetView():
            self._grid.set_view(tab, view)

    def _is_empty(self, heading: str) -> bool:
        sheet = self._book.players.sheet
        if sheet.column(heading) is None:
            return True
        return all(cell == "" for cell in sheet.as_written(heading).values())


def bring_into_sight(grid: WorkbookBackend, messages: Iterable[Message]) -> None:
    """Unhide the cells that these messages name, in a workbook where SheetPair hides any."""
    if not find_sheet(grid, SIGHT):
        return
    cells = defaultdict(list)
    for message in messages:
        sheet, _, cell = message.address.rpartition("!")
        if sheet in grid.sheet_names() and message.place:
            cells[sheet, isinstance(message.place.row, str)].append(split_address(cell))
    for (sheet, is_setting), places in cells.items():
        rows = {row: False for row, _ in places if is_setting}
        grid.set_view(sheet, SheetView(False, rows, {column: False for _, column in places}))
