"""Where the add-in's RunPython comes in."""

import atexit
import gc
import sys
import time
from collections.abc import Iterator
from functools import partialmethod
from importlib import import_module
from types import ModuleType
from typing import Any

from sheetpair.buttons.log import log_failure

_NOT_FOR_XLWINGS = ("pandas", "numpy", "matplotlib", "PIL", "plotly", "polars", "jinja2", "pdfrw")
"""xlwings loads each of these that it finds, which would be most of a click's time."""
_TRIES_WHILE_EXCEL_IS_BUSY = 200
_PAUSE_SECONDS = 0.1


def main(action: str, protocol: int) -> None:
    # As on the command line: all that a click makes lives until it ends.
    gc.disable()
    try:
        _click(action, protocol)
    except Exception as error:
        # No dialog could be shown. The add-in shows its own when the process fails.
        log_failure(action, error)
        sys.exit("SheetPair could not reach Excel. The details are in its log.")
    finally:
        gc.enable()


def _click(action: str, protocol: int) -> None:
    from sheetpair.buttons.catalogue import PROTOCOL, WITHOUT_EVENT

    book = load_xlwings().Book.caller()
    if protocol != PROTOCOL:
        book.app.alert(
            "The add-in is from another version of SheetPair. Close Excel, then install SheetPair "
            "again or run: sheetpair setup",
            title="SheetPair",
        )
        return
    from sheetpair.buttons.excel_host import ExcelHost
    from sheetpair.buttons.handlers import HANDLERS
    from sheetpair.buttons.run import ButtonRun

    host = ExcelHost(book)
    ButtonRun(host, HANDLERS[action], needs_event=action not in WITHOUT_EVENT).run()
    if action in WITHOUT_EVENT:
        host.close_blank()


class _PausedTries(int):
    """xlwings retries a call at once, for as long as `attempt < N_COM_ATTEMPTS`. That comparison
    is the only place where a pause can go."""

    def __gt__(self, attempt: int) -> bool:
        if attempt > 1:
            time.sleep(_PAUSE_SECONDS)
        return attempt < int(self)


def _by_index(collection: Any) -> Iterator[object]:  # noqa: ANN401 - a COM object
    """xlwings does not retry going through a collection, but it does retry `Count` and `Item`."""
    return (collection.Item(number) for number in range(1, collection.Count + 1))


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
        vars(windows)["N_COM_ATTEMPTS"] = _PausedTries(_TRIES_WHILE_EXCEL_IS_BUSY)
        windows.COMRetryObjectWrapper.__iter__ = _by_index
    if "xlwings._xlmac" in sys.modules:
        # appscript gives up after a minute unless a call says otherwise, and xlwings' calls do
        # not. A dialog may stay open for longer, and a large sheet may take longer.
        command = sys.modules["appscript.reference"].Command
        command.__call__ = partialmethod(command.__call__, timeout=0)
    return xlwings
