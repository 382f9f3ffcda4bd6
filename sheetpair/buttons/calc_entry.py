"""Where a click in LibreOffice comes in, from the extension's `job.py`."""

import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from sheetpair.buttons.calc_host import CalcHost
from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.buttons.handlers import HANDLERS
from sheetpair.buttons.run import ButtonRun
from sheetpair.excel.calc.files import CalcValues
from sheetpair.excel.calc.office import service
from sheetpair.resources import FULL_INSTALLATION
from sheetpair.xlsx.values import values_reader


def main(action: str) -> None:
    button = next(button for button in BUTTONS if button.action == action)
    host = CalcHost(service("frame.Desktop").CurrentFrame, button.label)
    if host.has_workbook:
        host.finish_typing()
    elif button.needs_event:
        host.tell("Open the event's workbook, or close its print preview.", is_problem=True)
        return
    with ExitStack() as click, _only_what_is_inside():
        click.callback(values_reader.reset, values_reader.set(partial(CalcValues, click)))
        # All that a click makes lives until it ends.
        gc.disable()
        click.callback(gc.enable)
        ButtonRun(host, HANDLERS[action], needs_event=button.needs_event).run()


@contextmanager
def _only_what_is_inside() -> Iterator[None]:
    """On Linux, LibreOffice's Python is the system's, and may have any version of NumPy."""
    loaded = {name: sys.modules[name] for name in FULL_INSTALLATION if name in sys.modules}
    sys.modules.update(dict.fromkeys(FULL_INSTALLATION))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in FULL_INSTALLATION:
            del sys.modules[name]
        sys.modules.update(loaded)
