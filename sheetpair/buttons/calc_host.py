"""LibreOffice Calc as the host of a click."""

from contextlib import AbstractContextManager
from pathlib import Path

import uno

from sheetpair import storage
from sheetpair.buttons.calc_dialogs import CalcDialogs
from sheetpair.buttons.host import TITLE, Selection
from sheetpair.excel.calc.office import UnoObject, dispatch, service, turn_to
from sheetpair.excel.calc.workbook import CalcWorkbook
from sheetpair.model.cells import split_address


class CalcHost(CalcDialogs):
    def __init__(self, frame: UnoObject, label: str) -> None:
        """`label` names the click in Calc's own undo list."""
        super().__init__(frame.ContainerWindow)
        self._frame, self._label = frame, label
        self._view = frame.Controller
        self._document: UnoObject = self._view.Model if self._view else None
        self._status: UnoObject = None

    @property
    def has_workbook(self) -> bool:
        return bool(
            self._document
            and self._document.supportsService("com.sun.star.sheet.SpreadsheetDocument")
            and self._view.supportsService("com.sun.star.sheet.SpreadsheetView")
        )

    def finish_typing(self) -> None:
        """Otherwise the click would miss the cell, and it would land on the sheet shown next."""
        dispatch(self._document, "AcceptFormula")

    @property
    def workbook_name(self) -> str:
        file = self.local_file()
        return file.name if file else str(self._document.Title)

    @property
    def location(self) -> str:
        return str(self.local_file() or self._document.URL or self._document.Title)

    def local_file(self) -> Path | None:
        url = self._document.URL
        return Path(uno.fileUrlToSystemPath(url)) if url.startswith("file:") else None

    def open_workbook(self) -> CalcWorkbook:
        self._backend = CalcWorkbook(self._document)
        return self._backend

    def writing(self) -> AbstractContextManager[None]:
        return self._backend.one_step(f"{TITLE}: {self._label}")

    def back_up(self) -> None:
        """The last save, since saving a copy would take longer than the click. Ctrl+Z has the
        rest."""
        if file := self.local_file():
            storage.keep_backup(str(file), file.read_bytes())

    def open_file(self, workbook: Path) -> None:
        url = uno.systemPathToFileUrl(str(workbook.resolve()))
        service("frame.Desktop").loadComponentFromURL(url, "_default", 0, ())

    def selection(self) -> Selection:
        chosen, sheet = self._view.Selection, self._view.ActiveSheet.Name
        if not hasattr(chosen, "RangeAddress"):
            return Selection(sheet, None)
        return Selection(sheet, (chosen.RangeAddress.StartRow + 1, chosen.RangeAddress.StartColumn))

    def show(self, sheet: str, cell: str = "") -> None:
        cursor = split_address(cell) if cell else None
        turn_to(self._document, self._document.Sheets.getByName(sheet), cursor)

    def set_status(self, text: str | None) -> None:
        if self._status:
            self._status.end()
        self._status = text and self._frame.createStatusIndicator()
        if self._status:
            self._status.start(text, 0)
