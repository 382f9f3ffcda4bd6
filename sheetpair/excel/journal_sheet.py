"""The hidden Journal sheet. docs/internals/storage.md gives its format."""

import binascii
import json
import zlib
from collections import UserDict
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from itertools import groupby
from typing import Any

from sheetpair.excel.backend import WorkbookBackend, ensure_sheet, find_sheet
from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.snapshot import Changes, Key, Record, stored_changes, to_store
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.limits import MAX_UNPACKED_BYTES
from sheetpair.model.messages import Code, Message, warning
from sheetpair.xlsx.edits import Edits, address

JOURNAL = "Journal"
_SPARE_NAME = "SheetPair journal"
"""For a workbook in which Journal is a sheet of the user's."""
_HEADINGS = ["Action ID", "Parent", "When", "Action", "Changes"]
_CELL_LENGTH = 8000


class Journal:
    def __init__(self, backend: WorkbookBackend) -> None:
        self.problems: list[Message] = []
        self._name, self._lines = _find(backend)
        self.history = self._read()

    def append(self, backend: WorkbookBackend, entries: Sequence[JournalEntry]) -> None:
        """Add those of the event's entries that the sheet does not have yet."""
        stored = {entry.id for entry in self.history.entries}
        rows = [row for entry in entries if entry.id not in stored for row in _rows(entry)]
        if not rows:
            return
        rows = rows if self._lines else [_HEADINGS, *rows]
        edits = Edits()
        for row, values in enumerate(rows, self._lines[-1].number + 1 if self._lines else 1):
            edits.values[row] = dict(enumerate(values))
        backend.write(ensure_sheet(backend, self._name, hidden=True), edits)

    def _read(self) -> History:
        """The present event's. A break in the chain loses the journal, not the event."""
        groups = [list(rows) for _, rows in groupby(self._lines[1:], lambda line: line.cells[0])]
        start = max((i for i, rows in enumerate(groups) if rows[0].cells[1] == ""), default=0)
        history = History()
        for rows in groups[start:]:
            try:
                _add_entry(history, rows)
            except (ValueError, TypeError, LookupError, zlib.error):
                text = (
                    "The journal is damaged here, so it starts afresh. The event is whole, but "
                    "earlier steps cannot be undone, and copies merge only where they agree."
                )
                where = address(self._name, rows[0].number, 0)
                self.problems.append(
                    warning(text, None, Code.JOURNAL_DAMAGED)._replace(address=where)
                )
                return History()
        return history


def _find(backend: WorkbookBackend) -> tuple[str, Sequence[Line]]:
    """The journal's sheet and rows, or else a name that is free for one."""
    free = _SPARE_NAME
    for name in (_SPARE_NAME, JOURNAL):
        found = find_sheet(backend, name)
        lines = backend.read(found).lines if found else []
        if not lines:
            free = found or name
        elif list(lines[0].cells[: len(_HEADINGS)]) == _HEADINGS:
            return found or name, lines
    return free, []


def _rows(entry: JournalEntry) -> list[list[str]]:
    content = [to_store(entry.by_hand), to_store(entry.own), entry.log, entry.kept]
    packed = zlib.compress(json.dumps(content, separators=(",", ":")).encode())
    text = binascii.b2a_base64(packed, newline=False).decode()
    # The mark keeps a piece that starts with + or = from looking like a formula.
    return [
        [*entry[:4], "#" + text[start : start + _CELL_LENGTH]]
        for start in range(0, len(text), _CELL_LENGTH)
    ]


def _add_entry(history: History, rows: Sequence[Line]) -> None:
    entry_id, parent, when, action = map(cell_text, rows[0].cells[:4])
    if parent != (history.entries[-1].id if history else ""):
        raise ValueError("an entry is missing")
    entry = JournalEntry(entry_id, parent, when, action, *_content(rows))
    history.add(entry)
    if len(rows) > 1:
        # Most actions need only the last state, and the long steps to it would double its memory.
        again = cache(partial(_content, rows))
        history.entries[-1] = entry._replace(
            by_hand=_ReadOnUse(lambda: again()[0]), own=_ReadOnUse(lambda: again()[1])
        )


def _content(rows: Sequence[Line]) -> tuple[Changes, Changes, list[list[str]], dict[str, Any]]:
    packed = binascii.a2b_base64("".join(str(row.cells[4])[1:] for row in rows))
    text = zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES // 4)
    by_hand, own, log, kept = json.loads(text)
    return stored_changes(by_hand), stored_changes(own), log, kept


class _ReadOnUse(UserDict[Key, Record | None]):
    def __init__(self, read: Callable[[], Changes]) -> None:
        self._read = read

    @cached_property
    def data(self) -> Changes:  # type: ignore[override]
        return self._read()
