"""Which sections' rows on a computed sheet are still right, so that an action need not redo them.

They are kept only in a closed file that no other program has saved, and only while nothing but
games of other sections has changed. In any doubt everything is filled afresh.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sheetpair.actions.action import CheckedInputs
from sheetpair.excel.checksums import Checksums
from sheetpair.journal.history import JournalEntry
from sheetpair.journal.snapshot import GAME, PAIRED_ROUND, SECTION_FIELD, Snapshot, section_of
from sheetpair.model.event import Event
from sheetpair.version import __version__
from sheetpair.xlsx.page import Page, Stretch
from sheetpair.xlsx.widths import Need

_BY_SECTION = ("Pairings", "Standings", "Crosstable", "Grid", "Ratings")
"""The sheets on which a section's tables depend on no other section's games."""


class Unchanged:
    def __init__(
        self, checksums: Checksums, inputs: CheckedInputs, event: Event, entry: JournalEntry | None
    ) -> None:
        """`entry` is the action's own, and `event` its outcome."""
        self._checksums = checksums
        history = inputs.history
        is_clean = not (inputs.damage or inputs.problems.errors or event.blocked_sections)
        self._applies = is_clean and _has_separate_sections(event)
        self._before = history.entries[-1].id if history else ""
        self._after = entry.id if entry else self._before
        self._changed = _changed_sections(entry, history.state) if self._applies else None

    def on(self, sheet: str) -> tuple[Sequence[int], Mapping[str, Stretch]]:
        """The sheet's present widths, and by section the rows that may stay."""
        if self._changed is not None:
            with suppress(ValueError, TypeError):
                made_by, widths, stored = json.loads(self._checksums.note_on(sheet))
                if made_by == [__version__, self._before]:
                    return widths, {
                        name: Stretch(name, top, height, [Need(*need) for need in needs])
                        for name, top, height, needs in stored
                        if name not in self._changed
                    }
        return (), {}

    def note(self, sheet: str, page: Page, with_alerts: set[str]) -> str:
        """What the next action must know. Alerts are told afresh, so their rows never stay."""
        if not (self._applies and sheet in _BY_SECTION):
            return ""
        stretches = [stretch for stretch in page.stretches if stretch.section not in with_alerts]
        return json.dumps([[__version__, self._after], page.widths, stretches])


def _has_separate_sections(event: Event) -> bool:
    """Whether there are several, and no player or game joins two of them."""
    if len(event.sections) < 2 or event.earlier_entries:
        return False
    return not event.movers and all(game.counts for game in event.games)


def _changed_sections(entry: JournalEntry | None, before: Snapshot) -> set[str | None] | None:
    """None if anything but games has changed."""
    sections = set()
    for key, record in (*entry.by_hand.items(), *entry.own.items()) if entry else ():
        if key[0] not in (GAME, PAIRED_ROUND):
            return None
        sections.add(section_of(key, before))
        if key[0] == GAME and record:
            sections.add(record[SECTION_FIELD[GAME]])
    return sections
