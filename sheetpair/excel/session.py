"""Performing one action on a workbook. Both doors come through here, for the same cells."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from sheetpair.actions.checks import check_event
from sheetpair.actions.inputs import CheckedInputs, check_inputs, forced, with_blocked_sections
from sheetpair.actions.outcome import Outcome
from sheetpair.actions.transaction import Step, run_transaction
from sheetpair.excel.backend import WorkbookBackend, ensure_sheet
from sheetpair.excel.book import Book
from sheetpair.excel.checksums import Checksums
from sheetpair.excel.computed_sheets import ALWAYS_THERE, freshness_formula, page_tables
from sheetpair.excel.list_areas import refuse_tables
from sheetpair.journal.history import JournalEntry
from sheetpair.model.event import Event
from sheetpair.model.messages import Level, Message, SheetPairError, note
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View
from sheetpair.xlsx.page import Page, lay_out

LOG = "Log"
_REFILLED_BY = {"Analysis": "Analyse", "Explanation": "Explain"}
_LOG_ROWS = 1000


def read(grid: WorkbookBackend, *, force: bool = False) -> tuple[Book, CheckedInputs]:
    """The event as an action would find it. Nothing is written."""
    book = Book(grid)
    return book, _intake(book, force=force)


def readable(
    event: Event, messages: Sequence[Message], section: str | None
) -> tuple[Event, list[Message]]:
    """For showing: what --force could override is only a warning, and other problems leave their
    sections out."""
    chosen = {None, *(s.name for s in event.chosen_sections(section))}
    told = [
        m._replace(level=Level.WARNING, overridable=False) if m.overridable else m
        for m in dict.fromkeys(messages)
        if m.section in chosen
    ]
    unsound = {message.section for message in told if message.is_problem}
    if None in unsound or (unsound and unsound == chosen - {None}):
        raise SheetPairError(*told)
    return _without(event, unsound), told


def perform(
    grid: WorkbookBackend,
    step: Step,
    *,
    force: bool = False,
    dry_run: bool = False,
    before_writing: Callable[[], None] = lambda: None,
) -> Outcome:
    """Validate everything, then write once. Raises SheetPairError with nothing written."""
    book = Book(grid)
    try:
        intake = _intake(book, force=force)
        outcome, entry = run_transaction(step, intake, book.problems, force=force)
        book.stage(outcome.event, mending=step.repairs and bool(intake.damage))
        messages = [*book.located(outcome.messages), *outcome.advice]
        entries = [*intake.history.entries, *([entry] if entry else [])]
        checksums = Checksums(grid)
        pages = _pages(book, checksums, outcome._replace(messages=messages), entries)
        for name in pages:
            refuse_tables(grid, name)
        typed = [m for name, page in pages.items() for m in checksums.typing_on(name, page)]
        if typed := forced(typed) if force else typed:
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


def _intake(book: Book, *, force: bool) -> CheckedInputs:
    return check_inputs(book.event, book.history, book.problems, book.damage, force=force)


def _pages(
    book: Book, checksums: Checksums, outcome: Outcome, entries: Sequence[JournalEntry]
) -> dict[str, Page]:
    event = outcome.event
    alerts = [
        f"Not up to date. {m}"
        for m in outcome.messages
        if m.is_problem and m.section in event.blocked_sections
    ]
    tables: Mapping[str, Sequence[Table]] = {
        **page_tables(_showable(event), View()),
        **outcome.sheets,
    }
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


def _showable(event: Event) -> Event:
    """Without the sections whose rows contradict each other, and so have no standings."""
    if not event.blocked_sections:
        return event
    return _without(
        event,
        with_blocked_sections(
            event, check_event(replace(event, blocked_sections=frozenset()))
        ).blocked_sections,
    )


def _without(event: Event, unsound: Collection[str | None]) -> Event:
    if not unsound:
        return event
    players = {p.id: p for p in event.players if p.section not in unsound}
    games = (g for g in event.games if all(seat in players for seat in g.seats))
    return replace(event, players=tuple(players.values()), games=tuple(games))


def _title(event: Event, sheet: str) -> str:
    return f"{event.settings.event}: {sheet}" if event.settings.event else sheet


def _log(entries: Sequence[JournalEntry]) -> Table:
    rows = [(entry.when[:16], *line) for entry in reversed(entries) for line in entry.log]
    columns = [Column("When"), Column("Who"), Column("What", Look.WRAPPED)]
    return Table("The latest action first", columns, rows[:_LOG_ROWS])
