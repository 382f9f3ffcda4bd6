"""One click: doing it once, and showing what came of it."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sheetpair.actions.intake import Intake
from sheetpair.actions.outcome import Outcome
from sheetpair.actions.step import Step
from sheetpair.engine.lazy import load
from sheetpair.engine.messages import Level, Message, SheetPairError, refused
from sheetpair.excel import session
from sheetpair.excel.file import disk
from sheetpair.excel.grid import find_sheet
from sheetpair.excel.live.grid import LiveGrid, run_macro

if TYPE_CHECKING:
    from xlwings import Book

_TITLE = "SheetPair"
_MOST_LINES = 18
_MARKS = {Level.NOTE: "", Level.WARNING: "Note: "}

Locate = Callable[[Sequence[Message]], list[Message]]


class Click:
    def __init__(self, book: "Book") -> None:
        self.book = book
        self._was_at = book.sheets.active.name
        self.force = False
        """Set once the director has answered Yes to going ahead all the same."""
        self.answer = ""
        """What a button asked for, so that it need not ask again after that Yes."""
        self._has_written = False

    def run(self, action: str) -> None:
        with ExitStack() as running:
            try:
                # On macOS Excel does not wait for a click to finish, so a double click is two.
                running.enter_context(disk.one_at_a_time(f"click {self.book.fullname}", 0))
            except SheetPairError:
                return
            while self._attempt(action):
                self.force = True

    def perform(self, step: Step) -> Outcome:
        with self.book.app.properties(screen_updating=False, display_alerts=False):
            with self.grid.all_or_nothing():
                outcome = session.perform(
                    self.grid, step, force=self.force, before_writing=self._back_up
                )
            self._has_written = True
        return outcome._replace(messages=[*outcome.messages, *self.grid.messages])

    def read(self) -> tuple[Intake, Locate]:
        """For a button that writes no cell."""
        book, intake = session.read(self.grid, force=self.force)
        if any(message.is_problem for message in intake.messages):
            raise SheetPairError(*book.located(intake.messages))
        return intake, book.located

    def ask_text(self, question: str, suggested: str = "") -> str:
        return str(run_macro(self.book, "SheetPairAskText", question, suggested) or "").strip()

    def ask_file(self) -> Path | None:
        chosen = run_macro(self.book, "SheetPairAskFile")
        return Path(str(chosen)) if chosen else None

    def beside(self, ending: str) -> Path:
        """A path named after the workbook and next to it, if it has a folder on this machine."""
        path = Path(self.book.fullname)
        folder = path.parent if path.is_file() else disk.data_folder()
        return folder / f"{Path(self.book.name).stem}{ending}"

    def selected_row(self) -> list[object]:
        """The selected cell, then the others of its row."""
        cell = self.book.app.selection
        if cell is None:
            raise refused("Select a player's name first.")
        row = dict(self.grid.read(cell.sheet.name).lines).get(cell.row, ())
        return [*row[cell.column - 1 : cell.column], *row]

    def _attempt(self, action: str) -> bool:
        """Returns whether the director wants to go ahead despite the problems."""
        try:
            self.grid = LiveGrid(self.book)
            messages, sheet = load(f"buttons.handlers:{action}")(self)
        except SheetPairError as error:
            messages, sheet = error.messages, None
        except Exception as error:
            messages, sheet = [self._failure(error)], None
        problems = [message for message in messages if message.is_problem]
        # The message names the cell, even if Excel will not turn to it.
        with suppress(Exception):
            self._turn_to(problems, sheet)
        if problems and not self.force and all(problem.overridable for problem in problems):
            question = f"{wording(messages)}\n\nGo ahead all the same?"
            return self.book.app.alert(question, _TITLE, "yes_no", "critical") == "yes"
        if messages:
            self.book.app.alert(wording(messages), _TITLE, "ok", "critical" if problems else "info")
        return False

    def _failure(self, error: Exception) -> Message:
        if self._has_written:
            text = f"The work is done, as Log shows, but Excel then failed ({error!r})."
            return Message(Level.WARNING, f"{text} There is no need to click again.")
        text = f"The click failed ({error!r}). Every cell is as it was."
        return Message(Level.REFUSED, f"{text} Try again, or use the command.")

    def _turn_to(self, problems: Sequence[Message], sheet: str | None) -> None:
        places = (problem.address.rpartition("!") for problem in problems)
        cells = [(name, cell) for name, _, cell in places if name in self.grid.sheet_names()]
        name, cell = cells[0] if cells else (find_sheet(self.grid, sheet or self._was_at), "")
        if name:
            run_macro(self.book, "SheetPairShow", self.book.name, name, cell)

    def _back_up(self) -> None:
        """A backup that cannot be made must not stop a round from being paired."""
        with suppress(Exception):
            name = self.book.fullname
            if sys.platform == "darwin":
                # Excel would ask for leave to write outside its sandbox, so take the last save.
                disk.keep_backup(name, Path(name).read_bytes())
            else:
                run_macro(
                    self.book, "SheetPairSaveCopy", self.book.name, str(disk.backup_path(name))
                )


def wording(messages: Sequence[Message]) -> str:
    """Problems first, and no more than a dialog can show."""
    told = sorted(messages, key=lambda message: (not message.is_problem, not message.level))
    lines = [f"{_MARKS.get(message.level, 'Problem: ')}{message}" for message in told]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 : -1] = [f"... and {len(lines) - _MOST_LINES} more."]
    return "\n".join(lines)
