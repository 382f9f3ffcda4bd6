"""The computed sheets of an event after an action, laid out and ready to be written."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sheetpair.actions.action import Outcome
from sheetpair.actions.checks import check_event
from sheetpair.actions.problems import Problems
from sheetpair.excel.checksums import Checksums
from sheetpair.excel.computed_sheets import (
    ALWAYS_THERE,
    PAGES,
    TYPES,
    alerts_of,
    posted,
    sheet_tables,
)
from sheetpair.excel.unchanged import Unchanged
from sheetpair.journal.history import JournalEntry
from sheetpair.model.event import Event
from sheetpair.model.messages import Level, Message
from sheetpair.model.text import join_words
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View
from sheetpair.xlsx.page import ORDINARY, Page, Stretch, lay_out

LOG = "Log"
REFILLED_BY = {"Analysis": "Analyse", "Explanation": "Explain"}
"""The sheets that only their own button fills."""
_LOG_ROWS = 1000


def fit_to_fill(event: Event) -> Event:
    """A section that fails its checks has no standings to show. Other blocked ones have."""
    checks = check_event(replace(event, blocked_sections=frozenset()))
    return Problems(checks=checks).drop_blocked(event)


class Pages:
    def __init__(
        self,
        checksums: Checksums,
        outcome: Outcome,
        freshness: str,
        entries: Sequence[JournalEntry],
        unchanged: Unchanged,
    ) -> None:
        self._checksums, self._unchanged, self._shown = checksums, unchanged, outcome.show
        self._event, self._stale = outcome.event, []
        if blocked := [name or "the event" for name in sorted(self._event.blocked_sections)]:
            self._stale = [f"Not up to date for {join_words(blocked)}."]
            self._event = fit_to_fill(self._event)
        self._freshness = freshness
        self.by_sheet: dict[str, Page] = {}
        self._notes: dict[str, str] = {}
        built = {sheet: self._add_standing_sheet(sheet) for sheet in PAGES}
        self.alerts = alerts_of(built)
        """What the posting leaves out, and only Log shows."""
        for sheet, tables in outcome.sheets.items():
            self._add(sheet, tables)
        self._add_log(entries, [*outcome.messages, *self.alerts])

    def fill(self) -> None:
        for sheet, page in self.by_sheet.items():
            self._checksums.fill(sheet, page, self._notes.get(sheet, ""))

    def _add_standing_sheet(self, sheet: str) -> Sequence[Table]:
        """Returns those of the tables that it had to build which have alerts."""
        build = partial(sheet_tables, sheet, self._event)
        # The cursor is placed by the rows of the sheet that is turned to.
        widths, kept = ((), {}) if sheet == self._shown else self._unchanged.on(sheet)
        order = [section.name for section in self._event.sections]
        tables = build(View([name for name in order if name not in kept] if kept else None))
        parts: list[Table | Stretch] = [*posted(sheet, tables), *kept.values()]
        self._add(sheet, sorted(parts, key=lambda p: order.index(p.section)) if kept else parts)
        if kept and self.by_sheet[sheet].widths != widths:
            tables = build(View())
            self._add(sheet, posted(sheet, tables))
        with_alerts = [table for table in tables if table.alerts]
        if page := self.by_sheet.get(sheet):
            self._notes[sheet] = self._unchanged.note(sheet, page, {t.section for t in with_alerts})
        return with_alerts

    def _add(self, sheet: str, parts: Sequence[Table | Stretch]) -> None:
        if parts or sheet in ALWAYS_THERE or self._checksums.is_ours(sheet):
            button = REFILLED_BY.get(sheet, "Update standings")
            freshness = self._freshness.replace("{button}", button)
            type_ = TYPES.get(sheet, ORDINARY)
            self.by_sheet[sheet] = lay_out(self._title(sheet), parts, freshness, self._stale, type_)

    def _add_log(self, entries: Sequence[JournalEntry], messages: Sequence[Message]) -> None:
        rows = [(entry.when[:16], *line) for entry in reversed(entries) for line in entry.log]
        columns = [Column("When"), Column("Who"), Column("What", Look.WRAPPED)]
        standing = [str(message) for message in messages if message.level >= Level.WARNING]
        log = Table(
            "The latest action first", columns, rows[:_LOG_ROWS], alerts=standing[:_LOG_ROWS]
        )
        # A sheet of the user's called Log is left alone.
        sheet = "SheetPair log" if self._checksums.is_the_users(LOG) else LOG
        self.by_sheet[sheet] = lay_out(self._title(LOG), [log], '""')

    def _title(self, sheet: str) -> str:
        name = self._event.settings.event
        return f"{name}: {sheet}" if name else sheet
