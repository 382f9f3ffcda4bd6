"""Making and changing a closed workbook."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sheetpair import storage
from sheetpair.actions.action import Action, Operation, Outcome
from sheetpair.actions.kinds import EventKind
from sheetpair.actions.next_event import following
from sheetpair.actions.pair import with_paired_rounds
from sheetpair.actions.settings import change_settings
from sheetpair.excel import session
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.computed_sheets import PAGES
from sheetpair.formats.tabular import read_bytes
from sheetpair.model.event import Event
from sheetpair.model.messages import Message, invalid, note
from sheetpair.model.records import PLAYERS, ROUNDS
from sheetpair.model.text import pluralise
from sheetpair.resources import shipped

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


def is_workbook(path: Path) -> bool:
    """Whether this is a kind of file that SheetPair can change."""
    return path.suffix.lower() in WORKBOOK_SUFFIXES


def edit(path: Path, name: str, operation: Operation, force: bool = False) -> Outcome:
    """Perform an operation that has no declared action. The journal records it under `name`."""
    return perform(path, Action(name, lambda inputs: operation(inputs.event)), force=force)


def perform(path: Path, action: Action, *, force: bool = False, dry_run: bool = False) -> Outcome:
    """Change a closed workbook, wholly or not at all."""
    _require_workbook_name(path)
    real = path.resolve()
    with storage.one_at_a_time(str(real)):
        data = read_bytes(path)
        if not (force or dry_run):
            storage.refuse_if_open(real, overridable=True)
        grid = ClosedWorkbook(data, path.name)
        if not grid.is_writable:
            raise invalid(f"{path.name} is not an Excel workbook inside, so save it as one.")
        grid.read_ahead([ROUNDS, PLAYERS, *PAGES])
        outcome = session.perform(grid, action, force=force, dry_run=dry_run)
        if (changed := grid.saved()) is not None:
            storage.keep_backup(str(real), data)
            storage.replace_whole(real, changed, unless_changed_from=data)
    return outcome


def create(
    path: Path, event: Event | Operation, force: bool = False, kind: EventKind | None = None
) -> Outcome:
    """Make a workbook that holds an event, or what an operation makes of a blank one.

    With a `kind` it is laid out for that, and shows only what applies.
    """
    from sheetpair.excel.layout import laid_out, with_buttons_in_place

    _require_workbook_name(path)
    template = shipped("workbooks") / f"template{path.suffix.lower()}"
    real = path.resolve()
    with storage.one_at_a_time(str(real)):
        if real.exists() and not force:
            raise invalid(f"{path} exists already. Choose another name, or add --force.")
        storage.refuse_if_open(real, overridable=False)
        blank = laid_out(template.read_bytes(), path.name, kind) if kind else template.read_bytes()
        grid = ClosedWorkbook(blank, path.name)
        fill = partial(_copy_of, event) if isinstance(event, Event) else event
        action = Action("new", lambda inputs: fill(inputs.event))
        outcome = session.perform(grid, action, force=True)
        if kind:
            with_buttons_in_place(grid)
        if real.is_file():
            storage.keep_backup(str(real), read_bytes(real))
        storage.replace_whole(real, grid.saved() or blank)
    return outcome


def create_copy(
    path: Path, event: Event, *, force: bool, kind: EventKind | None = None
) -> list[Message]:
    """Make a workbook of an event that was read from another file, and say what it holds."""
    messages = create(path, event, force, kind).messages
    games = pluralise(sum(bool(game.black) for game in event.games), "game")
    return [*messages, note(f"Made {path}: {pluralise(len(event.players), 'player')} and {games}.")]


def create_next(
    last: Event,
    kind: EventKind,
    source: Path,
    path: Path,
    assignments: Sequence[str] = (),
    force: bool = False,
) -> Outcome:
    """Make a workbook for the event that follows the one that was read from `source`."""
    if path.exists() and source.exists() and path.samefile(source):
        raise invalid("That is this event's own file. Choose another name for the next one.")
    event, told = following(last)
    if event.settings.event == source.stem:
        event = event.with_settings({"Event": path.stem})
    outcome = create(path, change_settings(event, assignments).event, force, kind)
    return outcome._replace(messages=[*told, *outcome.messages])


def _copy_of(event: Event, blank: Event) -> Outcome:
    from sheetpair.formats.published_places import for_a_workbook

    event = for_a_workbook(event)
    whole = replace(
        event,
        players=tuple(player._replace(row=0) for player in event.players),
        games=tuple(game._replace(row=0) for game in event.games),
        lists=tuple(row._replace(row=0) for row in event.lists),
        typed_settings={**blank.typed_settings, **event.typed_settings},
    )
    return Outcome(with_paired_rounds(whole))


def _require_workbook_name(path: Path) -> None:
    if not is_workbook(path):
        raise invalid(
            f"{path.name} is not an .xlsx or .xlsm workbook. Use such a name; `sheetpair convert` "
            "turns other event files into one."
        )
