"""Performing one action on a workbook, open in Excel or closed: read, run, write."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sheetpair.actions.action import Action, CheckedInputs, Outcome
from sheetpair.actions.checks import check_event
from sheetpair.actions.inputs import check_inputs
from sheetpair.actions.problems import Problems, unless_forced
from sheetpair.actions.transaction import run_transaction
from sheetpair.excel.backend import WorkbookBackend, ensure_sheet
from sheetpair.excel.book import Book
from sheetpair.excel.checksums import Checksums
from sheetpair.excel.computed_sheets import ALWAYS_THERE, freshness_formula, page_tables
from sheetpair.excel.list_areas import refuse_tables
from sheetpair.journal.history import JournalEntry
from sheetpair.model.event import Event
from sheetpair.model.messages import SheetPairError, note
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View
from sheetpair.xlsx.page import Page, lay_out

LOG = "Log"
_REFILLED_BY = {"Analysis": "Analyse", "Explanation": "Explain"}
_LOG_ROWS = 1000


def read(grid: WorkbookBackend, *, force: bool = False) -> tuple[Book, CheckedInputs]:
    """The event as an action would find it. Nothing is written."""
    book = Book(grid)
    try:
        return book, check_inputs(book.event, book.history, book.problems, book.damage, force)
    except SheetPairError as error:
        raise SheetPairError(*book.located(error.messages)) from None


def perform(
    grid: WorkbookBackend,
    action: Action,
    *,
    force: bool = False,
    dry_run: bool = False,
    before_writing: Callable[[], None] = lambda: None,
) -> Outcome:
    """Validate everything, then write once. Raises SheetPairError with nothing written."""
    book, inputs = read(grid, force=force)
    try:
        outcome, entry, repairs_damage = run_transaction(action, inputs)
        book.stage(outcome.event, mending=repairs_damage)
        messages = [*book.located(outcome.messages), *outcome.advice]
        entries = [*inputs.history.entries, *([entry] if entry else [])]
        checksums = Checksums(grid)
        pages = _pages(book, checksums, outcome._replace(messages=messages), entries)
        for name in pages:
            refuse_tables(grid, name)
        typed = [m for name, page in pages.items() for m in checksums.typing_on(name, page)]
        if typed := unless_forced(typed, force):
            raise SheetPairError(*typed)
    except SheetPairError as error:
        raise SheetPairError(*book.located(error.messages)) from None
    if dry_run:
        return outcome._replace(
            messages=[*messages, note("This was a dry run: nothing was written.")]
        )
    before_writing()
    book.save()
    for name, page in pages.items():
        grid.fill(ensure_sheet(grid, name), page)
    checksums.save(pages)
    if entry:
        book.journal.append(grid, entry)
    return outcome._replace(messages=messages)


def _pages(
    book: Book, checksums: Checksums, outcome: Outcome, entries: Sequence[JournalEntry]
) -> dict[str, Page]:
    event = outcome.event
    alerts = [
        f"Not up to date. {m}"
        for m in outcome.messages
        if m.is_problem and m.section in event.blocked_sections
    ]
    if event.blocked_sections:
        # A section that fails its checks has no standings to show. Other blocked ones have.
        checks = check_event(replace(event, blocked_sections=frozenset()))
        event = Problems(checks=checks).drop_blocked(event)
    tables = {**page_tables(event, View()), **outcome.sheets}
    freshness = freshness_formula(book.rounds.sheet)
    pages = {
        name: lay_out(
            _title(event, name),
            shown,
            freshness.replace("{button}", _REFILLED_BY.get(name, "Update standings")),
            alerts[:5],
        )
        for name, shown in tables.items()
        if shown or name in ALWAYS_THERE or checksums.is_ours(name)
    }
    # A sheet of the user's called Log is left alone.
    log = "SheetPair log" if checksums.is_the_users(LOG) else LOG
    return pages | {log: lay_out(_title(event, LOG), [_log(entries)], '""')}


def _title(event: Event, sheet: str) -> str:
    return f"{event.settings.event}: {sheet}" if event.settings.event else sheet


def _log(entries: Sequence[JournalEntry]) -> Table:
    rows = [(entry.when[:16], *line) for entry in reversed(entries) for line in entry.log]
    columns = [Column("When"), Column("Who"), Column("What", Look.WRAPPED)]
    return Table("The latest action first", columns, rows[:_LOG_ROWS])
