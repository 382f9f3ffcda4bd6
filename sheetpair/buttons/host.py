"""What a click asks of the spreadsheet program that it runs in."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from sheetpair.excel.backend import WorkbookBackend
from sheetpair.model.messages import Message
from sheetpair.xlsx.edits import Position

TITLE = "SheetPair"


class Selection(NamedTuple):
    sheet: str
    cell: Position | None
    """None on a sheet that has no cells."""


class OpenWorkbook(WorkbookBackend, Protocol):
    messages: list[Message]
    """What the program had to change in order to write, such as a filter."""


class Host(Protocol):
    """A button that needs no event uses the dialogs, `open_file` and `set_status` alone."""

    @property
    def workbook_name(self) -> str: ...

    @property
    def location(self) -> str:
        """A path or a URL. It tells this workbook from every other, and need not be a file."""
        ...

    def local_file(self) -> Path | None:
        """The workbook's file, if it has one on this computer."""
        ...

    def open_workbook(self) -> OpenWorkbook:
        """A fresh view of the cells."""
        ...

    def writing(self) -> AbstractContextManager[None]:
        """Within this, changes to the workbook last opened happen wholly or not at all."""
        ...

    def back_up(self) -> None: ...

    def tell(self, text: str, *, is_problem: bool) -> None: ...

    def confirm(self, question: str) -> bool: ...

    def ask_text(self, question: str, suggested: str = "") -> str:
        """Empty if cancelled."""
        ...

    def choose(self, question: str, options: Sequence[str]) -> int | None:
        """The index of the option chosen, or None if cancelled. The first is suggested."""
        ...

    def ask_file(self, title: str) -> Path | None: ...

    def ask_folder(self, title: str) -> Path | None: ...

    def ask_where_to_save(self, title: str, suggested: Path) -> Path | None:
        """The name may lack its suffix, and may be that of a file that exists."""
        ...

    def clipboard_text(self) -> str:
        """Empty if the clipboard holds no text."""
        ...

    def open_file(self, workbook: Path) -> None:
        """Open a workbook in a window of its own. The click stays with the one it began in."""
        ...

    def selection(self) -> Selection: ...

    def show(self, sheet: str, cell: str = "") -> None:
        """Turn to a sheet, and select a cell such as `F7`."""
        ...

    def set_status(self, text: str | None) -> None:
        """None gives the status bar back to the program."""
        ...
