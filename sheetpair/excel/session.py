"""Performing one action on a workbook, open in Excel or closed: read, run, write."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome
from sheetpair.actions.checks import check_event
from sheetpair.actions.inputs import check_inputs
from sheetpair.actions.problems import Problems, unless_forced
from sheetpair.actions.transaction import run_transaction
from sheetpair.excel.backend import WorkbookBackend, ensure_sheet, find_sheet
from sheetpair.excel.book import Book
from sheetpair.excel.computed_sheets import ALWAYS_THERE, PAGES, freshness_formula, page_tables
from sheetpair.excel.list_areas import refuse_tables
from sheetpair.excel.typed_results import PAIRINGS
from sheetpair.journal.history import JournalEntry
from sheetpair.model.event import Event
from sheetpair.model.messages import Code, Level, Message, SheetPairError, invalid, note, warning
from sheetpair.model.text import pluralise
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View
from sheetpair.xlsx.page import Page, lay_out

LOG = "Log"
_REFILLED_BY = {"Analysis": "Analyse", "Explanation": "Explain"}
_LOG_ROWS = 1000
_MOST_NAMED = 20
_UNCOUNTED = (Code.SECOND_COLUMN, Code.STALE_FORMULA, Code.LOST_COLUMN, Code.LOST_SHEET)


def read(grid: WorkbookBackend, *, force: bool = False) -> tuple[Book, CheckedInputs]:
    """The event as an action would find it. Nothing is written."""
    book = Book(grid, force=force)
    return book, _checked(book, force)


def _checked(book: Book, force: bool) -> CheckedInputs:
    try:
        return check_inputs(book.event, book.history, book.problems, book.damage, force)
    except SheetPairError as error:
        raise SheetPairError(*book.located(error.messages)) from None


def not_taken_in(book: Book) -> list[Message]:
    """Warnings of what was typed in a copy and does not count, as on its computed sheets."""
    checksums, taken = book.checksums, {PAIRINGS: book.typed_results.accounted_for()}
    told = {message.address for message in book.typed_results.messages}
    found = [
        m
        for m in book.problems
        if m.level is Level.WARNING and (m.address in told or m.code in _UNCOUNTED)
    ]
    for name in checksums.sheets:
        if not any(checksums.typed_cells(name, (), taken.get(name, {}))):
            continue
        # The sheet as it was filled tells which cell of a row was changed.
        tables = page_tables(_fit_to_fill(book.remembered.event), View()).get(name, ())
        cells = checksums.typed_cells(name, lay_out("", tables).rows, taken.get(name, {}))
        for where, what in islice(cells, _MOST_NAMED):
            text = (
                f"{what} was typed or changed on a computed sheet, and is not taken in. If it "
                "should count, type it on Players, Rounds or Settings."
            )
            found += [warning(text)._replace(address=where)] * (where not in told)
        if more := sum(1 for _ in cells):
            found.append(warning(f"{name} has typing in {pluralise(more, 'more row')}."))
    return found


def perform(
    grid: WorkbookBackend,
    action: Action,
    *,
    force: bool = False,
    dry_run: bool = False,
    before_writing: Callable[[], None] = lambda: None,
) -> Outcome:
    """Validate everything, then write once. Raises SheetPairError with nothing written."""
    # What Undo can put back is never given up for it.
    book = Book(grid, force=force and action.corrects is not Corrects.DAMAGE)
    inputs = _checked(book, force)
    try:
        outcome, entry, repairs_damage = run_transaction(action, inputs)
        book.stage(outcome.event, mending=repairs_damage)
        messages = [*book.located(outcome.messages), *outcome.advice]
        entries = [*inputs.history.entries, *([entry] if entry else [])]
        pages = _pages(book, outcome._replace(messages=messages), entries)
        for name in pages:
            refuse_tables(grid, name)
        _refuse_input_tabs(grid, book)
        taken = {
            PAIRINGS: book.typed_results.accounted_for(outcome.event if repairs_damage else None)
        }
        typed = [
            message
            for name, page in pages.items()
            for message in book.checksums.typing_on(name, page, taken.get(name, {}))
        ]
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
    messages = [m for m in messages if m.code is not Code.STALE_FORMULA]
    messages[:0] = book.stale_formulas(outcome.event)
    for name, page in pages.items():
        grid.fill(ensure_sheet(grid, name), page)
    book.checksums.save(pages)
    book.journal.append(grid, entries)
    return outcome._replace(messages=messages, show=book.tabs.get(outcome.show or "", outcome.show))


def _refuse_input_tabs(grid: WorkbookBackend, book: Book) -> None:
    """Refuse an input sheet that was given the name of a computed one."""
    computed = {find_sheet(grid, name) for name in (*PAGES, *_REFILLED_BY)}
    for role, tab in book.tabs.items():
        if tab in computed:
            raise invalid(
                f"This sheet holds the {role}, but SheetPair fills a sheet called {tab}. Give it "
                f"another name, such as {role}.",
                address=f"{tab}!A1",
            )


def _fit_to_fill(event: Event) -> Event:
    """A section that fails its checks has no standings to show. Other blocked ones have."""
    checks = check_event(replace(event, blocked_sections=frozenset()))
    return Problems(checks=checks).drop_blocked(event)


def _pages(book: Book, outcome: Outcome, entries: Sequence[JournalEntry]) -> dict[str, Page]:
    event, checksums = outcome.event, book.checksums
    alerts = [
        f"Not up to date. {m}"
        for m in outcome.messages
        if m.is_problem and m.section in event.blocked_sections
    ]
    if event.blocked_sections:
        event = _fit_to_fill(event)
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
