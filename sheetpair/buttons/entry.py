"""Where RunPython comes in."""

import atexit
import gc
import sys
from importlib import import_module
from types import ModuleType

from sheetpair.buttons.catalogue import PROTOCOL

_NOT_FOR_XLWINGS = ("pandas", "numpy", "matplotlib", "PIL", "plotly", "polars", "jinja2", "pdfrw")
"""xlwings loads each of these that it finds, which would be most of a click's time."""
_TRIES_WHILE_EXCEL_IS_BUSY = 200


def main(action: str, protocol: int) -> None:

    # As on the command line: all that a click makes lives until it ends.
    gc.disable()
    try:
        _click(action, protocol)
    finally:
        gc.enable()


def _click(action: str, protocol: int) -> None:
    book = load_xlwings().Book.caller()
    if protocol != PROTOCOL:
        book.app.alert(
            "The add-in is from another version of SheetPair. Close Excel and run: sheetpair setup",
            title="SheetPair",
        )
        return
    from sheetpair.buttons.click import Click

    Click(book).run(action)


def load_xlwings() -> ModuleType:
    hidden = [name for name in _NOT_FOR_XLWINGS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        xlwings = import_module("xlwings")
    finally:
        for name in hidden:
            del sys.modules[name]
    if windows := sys.modules.get("xlwings._xlwindows"):
        # Its exit hook kills any Excel that shows no workbook, and it would wait for ever on
        # a cell that is being edited.
        atexit.unregister(windows.cleanup)
        vars(windows)["N_COM_ATTEMPTS"] = _TRIES_WHILE_EXCEL_IS_BUSY
    return xlwings
