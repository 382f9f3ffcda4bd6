"""Calc as the reader of other spreadsheet files, such as a copy to merge or a list of players."""

from collections.abc import Sequence
from contextlib import ExitStack

import uno

from sheetpair.excel.calc.office import arguments, constant, service
from sheetpair.excel.calc.values import read_rows
from sheetpair.model.cells import Cell
from sheetpair.xlsx.values import OLE_SIGNATURE


class CalcValues:
    """The file stays open, out of sight, until `opened` closes."""

    def __init__(self, opened: ExitStack, data: bytes) -> None:
        # Calc would read anything else as text, and so misread a damaged workbook.
        if not data.startswith((b"PK", OLE_SIGNATURE)):
            raise ValueError("not a spreadsheet")
        options = arguments(
            InputStream=service("io.SequenceInputStream", uno.ByteSequence(data)),
            Hidden=True,
            ReadOnly=True,
            # A mailed file runs no macro and fetches no link.
            MacroExecutionMode=constant("document.MacroExecMode.NEVER_EXECUTE"),
            UpdateDocMode=constant("document.UpdateDocMode.NO_UPDATE"),
        )
        try:
            document = service("frame.Desktop").loadComponentFromURL(
                "private:stream", "_blank", 0, options
            )
        except uno.getClass("com.sun.star.uno.Exception") as error:
            raise ValueError(error.Message) from None
        if document:
            opened.callback(document.close, True)
        if not (document and document.supportsService("com.sun.star.sheet.SpreadsheetDocument")):
            raise ValueError("not a spreadsheet")
        self._document = document
        self.sheet_names = list(document.Sheets.ElementNames)

    def rows(self, sheet: str) -> Sequence[Sequence[Cell]]:
        return read_rows(self._document, self._document.Sheets.getByName(sheet))

    def read_ahead(self, sheet: str) -> None:
        """Calc has read every sheet already."""
