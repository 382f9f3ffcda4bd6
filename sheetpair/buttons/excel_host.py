"""Excel as the host of a click, through xlwings and the add-in's macros."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from sheetpair import storage
from sheetpair.buttons.host import TITLE, Selection
from sheetpair.excel.live.services import Services
from sheetpair.excel.live.workbook import ExcelWorkbook
from sheetpair.model.messages import refused
from sheetpair.model.text import fold_heading

if TYPE_CHECKING:
    from xlwings import Book

_FOLDER_IS_ONLINE = "That folder is only online. Choose one on this computer."


class ExcelHost:
    def __init__(self, book: "Book") -> None:
        self._book, self._app = book, book.app
        self._service = Services(book)

    @cached_property
    def workbook_name(self) -> str:
        return str(self._book.name)

    @cached_property
    def location(self) -> str:
        # xlwings' own `fullname` raises for a URL that it cannot map to a file.
        return self._service("FullName")

    def local_file(self) -> Path | None:
        if "://" in self.location:
            return _synced_file(self.location)
        path = Path(self.location)
        return path if path.is_absolute() and path.is_file() else None

    def open_workbook(self) -> ExcelWorkbook:
        self._backend = ExcelWorkbook(self._book, self._service)
        return self._backend

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._app.screen_updating = False
        try:
            with self._backend.all_or_nothing():
                yield
        finally:
            # The add-in turns it back on when the click ends, so a failure here is harmless.
            with suppress(Exception):
                self._app.screen_updating = True

    def back_up(self) -> None:
        if sys.platform != "darwin":
            self._service("SaveCopy", "", storage.backup_path(self.location))
        elif file := self.local_file():
            # Excel would ask for leave to write outside its sandbox, so take the last save.
            storage.keep_backup(str(file), file.read_bytes())

    def tell(self, text: str, *, is_problem: bool) -> None:
        self._app.alert(text, TITLE, "ok", "critical" if is_problem else "info")

    def confirm(self, question: str) -> bool:
        return bool(self._app.alert(question, TITLE, "yes_no", "critical") == "yes")

    def ask_text(self, question: str, suggested: str = "") -> str:
        return self._service("AskText", "", question, suggested).strip()

    def choose(self, question: str, options: Sequence[str]) -> int | None:
        """Excel has no dialog with a list, so the options are numbered."""
        listed = "\n".join(f"{number}  {option}" for number, option in enumerate(options, 1))
        prompt, again = f"{question} Type its number.\n\n{listed}", ""
        while typed := self.ask_text(again + prompt, "1"):
            if len(meant := _options_meant(typed, options)) == 1:
                return meant[0]
            again = f"'{typed[:30]}' is not one of these. "
        return None

    def ask_file(self, title: str) -> Path | None:
        chosen = self._service("AskFile", "", title)
        return _local(chosen, "That file is only online. Download it, then choose the download.")

    def ask_folder(self, title: str) -> Path | None:
        return _local(self._service("AskFolder", "", title), _FOLDER_IS_ONLINE)

    def ask_where_to_save(self, title: str, suggested: Path) -> Path | None:
        chosen = self._service("AskWhereToSave", "", title, suggested)
        return _local(chosen, _FOLDER_IS_ONLINE)

    def clipboard_text(self) -> str:
        return _mac_clipboard() if sys.platform == "darwin" else _windows_clipboard()

    def open_file(self, workbook: Path) -> None:
        self._service("Open", "", workbook)

    def close_blank(self) -> None:
        """Close the empty workbook that the add-in opens for a click that has no other."""
        self._service("CloseBlank")

    def selection(self) -> Selection:
        row, column, sheet = self._service("Selection").split(" ", 2)
        return Selection(sheet, (int(row), int(column) - 1) if int(row) else None)

    def show(self, sheet: str, cell: str = "") -> None:
        self._service("Show", sheet, cell)

    def set_status(self, text: str | None) -> None:
        self._app.status_bar = text or False


def _options_meant(typed: str, options: Sequence[str]) -> list[int]:
    """By its number, its name or the start of its name."""
    wanted, names = fold_heading(typed), [fold_heading(option) for option in options]
    indices = range(len(options))
    return (
        [index for index in indices if typed.rstrip(".") == str(index + 1)]
        or [index for index in indices if names[index] == wanted]
        or [index for index in indices if names[index].startswith(wanted)]
    )


def _mac_clipboard() -> str:
    import subprocess

    # Excel starts a program with no locale, and pbpaste would then write Mac Roman.
    pasted = subprocess.check_output(["pbpaste"], env=os.environ | {"LC_ALL": "en_US.UTF-8"})
    return pasted.decode(errors="replace")


def _windows_clipboard() -> str:
    import win32clipboard as clipboard

    clipboard.OpenClipboard()
    try:
        has_text = clipboard.IsClipboardFormatAvailable(clipboard.CF_UNICODETEXT)
        return str(clipboard.GetClipboardData(clipboard.CF_UNICODETEXT)) if has_text else ""
    finally:
        clipboard.CloseClipboard()


def _local(chosen: str, if_online: str) -> Path | None:
    """What a file dialog gave: nothing, a path, or the URL of something on OneDrive."""
    if "://" not in chosen:
        return Path(chosen) if chosen else None
    if synced := _synced_file(chosen):
        return synced
    raise refused(if_online)


def _synced_file(url: str) -> Path | None:
    """The file that OneDrive keeps for a URL of OneDrive or SharePoint, if it is synced here."""
    from xlwings.utils import fullname_url_to_local_path

    # On macOS xlwings finds a business account's folder only if it is told where that is.
    accounts = sorted((Path.home() / "Library" / "CloudStorage").glob("OneDrive-*"))
    for root in (None, *map(str, accounts)):
        # It raises XlwingsError, UnboundLocalError or OSError for a file that it cannot find.
        with suppress(Exception):
            return Path(fullname_url_to_local_path(unquote(url), None, root, root))
    return None
