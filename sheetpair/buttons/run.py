"""One press of a button: doing it once, and showing what came of it."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sheetpair import opening, storage
from sheetpair.actions.action import Action
from sheetpair.actions.problems import as_warning
from sheetpair.buttons.host import Host, Selection
from sheetpair.buttons.log import log_failure, log_path
from sheetpair.excel import session
from sheetpair.excel.backend import WorkbookBackend, find_sheet
from sheetpair.excel.header import SHEET_HEADINGS
from sheetpair.excel.journal_sheet import JOURNAL
from sheetpair.excel.sight import bring_into_sight
from sheetpair.excel.told import EVERYONE
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Level, Message, SheetPairError, invalid, note, warning
from sheetpair.model.records import Player
from sheetpair.model.text import fold_name

_MOST_LINES = 18
_MARKS = {Level.NOTE: "", Level.WARNING: "Note: "}
_FOR_COMMANDS = re.compile(r" \(in a command: [^)]*\)")
"""The aside in which a message names a flag."""


class Answer(NamedTuple):
    messages: Sequence[Message] = ()
    sheet: str | None = None
    """The sheet to show."""
    file: Path | None = None
    """A workbook to open."""


T = TypeVar("T")
Handler = Callable[["ButtonRun"], Answer]


class ButtonRun:
    def __init__(self, host: Host, handler: Handler, *, needs_event: bool = True) -> None:
        self.host, self._handler, self._needs_event = host, handler, needs_event
        self.force = False
        """Set once the director has answered Yes to going ahead all the same."""
        self._agreed: set[Message] = set()
        """What that question showed, which is not told again."""
        self._asked: list[Any] = []
        self._questions = 0
        self._selection = host.selection() if needs_event else Selection("", None)
        self._has_written = False
        self._remarks: list[Message] = []

    def run(self) -> None:
        with ExitStack() as running:
            try:
                # On macOS Excel does not wait for a click to finish, so a double click is two.
                place = self.host.location if self._needs_event else "without an event"
                running.enter_context(storage.one_at_a_time(f"click {place}", 0))
            except storage.BusyError:
                return
            except SheetPairError as error:
                self.host.tell(wording(error.messages), is_problem=True)
                return
            while self._attempt():
                self.force = True

    def once(self, ask: Callable[[], T]) -> T:
        """Ask the director. When a Yes to going ahead reruns the handler, reuse the answer."""
        self._questions += 1
        if self._questions > len(self._asked):
            self._asked.append(ask())
        answer: T = self._asked[self._questions - 1]
        return answer

    def perform(self, action: Action) -> Answer:
        with self.host.writing():
            outcome = session.perform(
                self.grid, action, force=self.force, before_writing=self._back_up, listener=EVERYONE
            )
        self._has_written = True
        # The other sections were paired, so the director is led to those.
        told = [m._replace(level=Level.NOTE) if m.is_waiting else m for m in outcome.messages]
        return Answer([*told, *self.grid.messages, *self._remarks], outcome.show)

    def preview(self, action: Action) -> Sequence[Message]:
        """What performing it would say. Nothing is written."""
        return session.perform(self.grid, action, force=self.force, dry_run=True).messages

    def event(self) -> Event:
        """The event as it stands, problems and all, for asking about its players or sections."""
        return session.read(self.grid)[1].event

    def read(self, section: SectionChoice = None) -> opening.OpenedEvent:
        """The event, for a button that changes no cell. Raises on any problem."""
        opened = opening.open_workbook(self.grid, force=self.force)
        return opened.fit_to_show(section, can_force=True).whole()

    def beside(self, ending: str) -> Path:
        """A path named after the workbook: next to it, or in Documents if it has no file here."""
        if file := self.host.local_file():
            folder = file.parent
        else:
            from platformdirs import user_documents_path

            folder = user_documents_path() / "SheetPair"
            folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{Path(self.host.workbook_name).stem}{ending}"

    def selected_player(self, event: Event) -> Player | None:
        """The one named in the selected cell, or else first in its row."""
        sheet, cell = self._selection
        if cell is None:
            return None
        row = dict(self.grid.read(sheet).lines).get(cell[0], ())
        known = {fold_name(name): event.by_id[number] for number, name in event.names.items()}
        names = (fold_name(c) for c in (*row[cell[1] : cell[1] + 1], *row) if isinstance(c, str))
        return next((known[name] for name in names if name in known), None)

    def _attempt(self) -> bool:
        """Run the handler and show its answer. Returns whether to run it again with force."""
        self._questions, file = 0, None
        try:
            if self._needs_event:
                self.grid = self.host.open_workbook()
                _require_event(self.grid)
            messages, sheet, file = self._handler(self)
        except SheetPairError as error:
            messages, sheet = error.messages, None
            if error.__cause__:
                messages = [*messages, self._logged(error)]
        except Exception as error:
            messages, sheet = [self._failure(), self._logged(error)], None
        problems = [message for message in messages if message.is_problem]
        # The message names the cell, even if the program will not turn to it.
        with suppress(Exception):
            if self._needs_event:
                self._turn_to(problems, sheet)
        # The message names the file, too.
        with suppress(Exception):
            if file:
                self.host.open_file(file)
        if problems and not self.force and all(problem.overridable for problem in problems):
            self._agreed = set(map(as_warning, messages)) if len(messages) <= _MOST_LINES else set()
            return self.host.confirm(f"{wording(messages)}\n\nGo ahead all the same?")
        messages = [m for m in messages if m.level != Level.WARNING or m not in self._agreed]
        if messages:
            self.host.tell(wording(messages), is_problem=bool(problems))
        return False

    def _failure(self) -> Message:
        if self._has_written:
            return warning(
                "The work is done, as Log shows, but something then failed. There is no need to "
                "click again."
            )
        return Message(
            Level.REFUSED,
            "The click failed. Every cell is as it was. Finish typing, close any dialog, and click "
            "again.",
        )

    def _logged(self, error: Exception) -> Message:
        log_failure(self._handler.__name__, error)
        return note(f"The details are in {log_path()}.")

    def _turn_to(self, problems: Sequence[Message], sheet: str | None) -> None:
        bring_into_sight(self.grid, problems)
        places = (problem.address.rpartition("!") for problem in problems)
        cells = [(name, cell) for name, _, cell in places if name in self.grid.sheet_names()]
        fallback = find_sheet(self.grid, sheet or self._selection.sheet), ""
        name, cell = cells[0] if cells else fallback
        if name:
            self.host.show(name, cell)

    def _back_up(self) -> None:
        """Make a backup. A failure is only a warning, so that the round can still be paired."""
        try:
            self.host.back_up()
        except Exception as error:
            self._remarks = [
                warning("No backup could be made this time. Save the workbook now."),
                self._logged(error),
            ]


def _require_event(grid: WorkbookBackend) -> None:
    """Before any question is asked. A tab that was renamed or deleted is the reader's business."""
    if not any(find_sheet(grid, name) for name in (*SHEET_HEADINGS, JOURNAL)):
        raise invalid(
            "This workbook has no Players sheet, so it is not a SheetPair event. Open your "
            "event's workbook, or click New event."
        )


def wording(messages: Sequence[Message]) -> str:
    """The text of a dialog: problems first, and no more lines than fit."""
    told = sorted(messages, key=lambda message: (not message.is_problem, not message.level))
    lines = [f"{'' if m.is_waiting else _MARKS.get(m.level, 'Problem: ')}{m}" for m in told]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 : -1] = [f"... and {len(lines) - _MOST_LINES} more."]
    return _FOR_COMMANDS.sub("", "\n".join(lines))
