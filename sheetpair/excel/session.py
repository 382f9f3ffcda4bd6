"""Performing one action on a workbook, open in Excel or closed: read, run, write."""

from collections.abc import Callable
from itertools import islice

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome
from sheetpair.actions.inputs import check_inputs
from sheetpair.actions.problems import unless_forced
from sheetpair.actions.transaction import run_transaction
from sheetpair.excel.backend import WorkbookBackend, find_sheet
from sheetpair.excel.book import Book
from sheetpair.excel.computed_sheets import (
    PAGES,
    TYPES,
    freshness_formula,
    posted,
    sheet_tables,
)
from sheetpair.excel.cursor import first_open_result, turn_to_pairings, wait_on_rounds
from sheetpair.excel.list_areas import refuse_tables
from sheetpair.excel.pages import REFILLED_BY, Pages, fit_to_fill
from sheetpair.excel.sight import Sight, bring_into_sight
from sheetpair.excel.told import tell_once
from sheetpair.excel.typed_results import PAIRINGS
from sheetpair.excel.unchanged import Unchanged
from sheetpair.model.messages import Code, Level, Message, SheetPairError, invalid, note, warning
from sheetpair.model.text import fold_heading, pluralise
from sheetpair.tables.view import View
from sheetpair.xlsx.page import ORDINARY, lay_out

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
        event = fit_to_fill(book.remembered.event)
        tables = sheet_tables(name, event, View()) if name in PAGES else ()
        filled = lay_out("", posted(name, tables), type_=TYPES.get(name, ORDINARY))
        cells = checksums.typed_cells(name, filled.rows, taken.get(name, {}))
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
    listener: str | None = None,
) -> Outcome:
    """Validate everything, then write once. Raises SheetPairError with nothing written.

    The `listener`, by default this action's command, is told each warning once.
    """
    # What Undo can put back is never given up for it.
    book = Book(grid, force=force and action.corrects is not Corrects.DAMAGE)
    inputs = _checked(book, force)
    try:
        outcome, entry, repairs_damage = run_transaction(action, inputs)
        book.stage(outcome.event, mending=repairs_damage)
        messages = [*book.located(outcome.messages), *outcome.advice]
        entries = [*inputs.history.entries, *([entry] if entry else [])]
        unchanged = Unchanged(book.checksums, inputs, outcome.event, entry)
        taken = {
            PAIRINGS: book.typed_results.accounted_for(outcome.event if repairs_damage else None)
        }
        freshness = freshness_formula(book.rounds.sheet)
        cursor = first_open_result(book.rounds.sheet) if outcome.show == PAIRINGS else None
        # The event as it was takes as much memory as the tables to come.
        del inputs
        book.forget_past()
        located = outcome._replace(messages=messages)
        computed = Pages(book.checksums, located, freshness, entries, unchanged)
        pages = computed.by_sheet
        for name in pages:
            refuse_tables(grid, name)
        _refuse_input_tabs(grid, book)
        typed = [
            message
            for name, page in pages.items()
            for message in book.checksums.typing_on(name, page, taken.get(name, {}))
        ]
        sight = Sight(grid, book, action.more)
        typed += sight.stage(outcome.event, pages, outcome.show)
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
    if cursor:
        wait_on_rounds(grid, book.rounds.sheet, cursor)
    messages = [m for m in messages if m.code is not Code.STALE_FORMULA]
    listener = fold_heading(action.name) if listener is None else listener
    blocked = outcome.event.blocked_sections
    messages, told = tell_once(messages, computed.alerts, book.checksums.told, listener, blocked)
    messages[:0] = book.stale_formulas(outcome.event)
    computed.fill()
    book.checksums.save(told)
    book.journal.append(grid, entries)
    sight.save()
    bring_into_sight(grid, messages)
    if outcome.show == PAIRINGS:
        turn_to_pairings(grid, book, pages[PAIRINGS])
    return outcome._replace(messages=messages, show=book.tabs.get(outcome.show or "", outcome.show))


def _refuse_input_tabs(grid: WorkbookBackend, book: Book) -> None:
    """Refuse an input sheet that was given the name of a computed one."""
    computed = {find_sheet(grid, name) for name in (*PAGES, *REFILLED_BY)}
    for role, tab in book.tabs.items():
        if tab in computed:
            raise invalid(
                f"This sheet holds the {role}, but SheetPair fills a sheet called {tab}. Give it "
                f"another name, such as {role}.",
                address=f"{tab}!A1",
            )
