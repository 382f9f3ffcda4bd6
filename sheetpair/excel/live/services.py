"""Calling the add-in's macros, which are in `templates/vba/services.bas`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xlwings import Book

ADDIN = "sheetpair.xlam"


class MacroError(Exception):
    """A macro failed, and this is Excel's description of why."""


class Services:
    def __init__(self, book: "Book") -> None:
        self._macro = book.app.macro(f"'{ADDIN}'!SheetPairService")
        self._book_name = book.name

    def __call__(self, service: str, sheet: str = "", *arguments: object) -> str:
        texts = [*map(str, arguments), "", "", ""][:3]
        answer = str(self._macro(service, self._book_name, sheet, *texts))
        if not answer.startswith("+"):
            raise MacroError(f"{answer.removeprefix('-')} in {service} {sheet}".strip())
        return answer[1:]
