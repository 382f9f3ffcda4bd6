"""The side of Excel that answers Apple events, from pyOpenVBA's model.

Anything that is not listed here raises, so no call into xlwings passes unseen.
"""

import atexit
import subprocess
import sys
from collections import Counter, defaultdict
from datetime import datetime
from decimal import Decimal
from functools import cache, reduce
from unittest.mock import patch

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import _values as vba
from pyopenvba.interpreter._objects import VBAObject

from sheetpair.buttons import entry
from sheetpair.buttons.catalogue import PROTOCOL
from tests.support.excel_model import Workbook, as_array
from tests.support.mac import appscript, charts
from tests.support.mac.appscript import CommandError, Reference, Selector, k

_MEMBERS = {
    "Application": {
        "workbooks": "Workbooks",
        "screen_updating": "ScreenUpdating",
        "display_alerts": "DisplayAlerts",
        "status_bar": "StatusBar",
        "version": "Version",
    },
    "Workbook": {"name": "Name", "worksheets": "Worksheets", "sheets": "Sheets"},
    "Worksheet": {"name": "Name", "entry_index": "Index", "used_range": "UsedRange"},
    "Range": {
        "value": "Value",
        "formula": "Formula",
        "number_format": "NumberFormat",
        "column_width": "ColumnWidth",
        "first_row_index": "Row",
        "first_column_index": "Column",
        "height": "Height",
    },
}
"""Names in Excel's dictionary, and the members of its object model that they stand for."""
_COUNTED = {k.workbook: "Workbooks", k.worksheet: "Worksheets", k.row: "Rows", k.column: "Columns"}
_PROCESS_LIST = {"visibleprocesslist": b"ASN:0x0-0x1-Microsoft_Excel: ", "info": b'"pid"=%d'}


@cache
def _load_back_end():
    sys.modules.update(appscript.modules())
    xlwings = entry.load_xlwings()
    from xlwings import _xlmac

    # Other libraries look for the real psutil.
    del sys.modules["psutil"]
    atexit.unregister(_xlmac.cleanup)
    xlwings.engines.add(xlwings.Engine(impl=_xlmac.engine))
    xlwings.engines.active = xlwings.engines["excel"]


class MacExcel(Workbook):
    pid = 4242

    def __init__(self, path):
        super().__init__(path)
        self.charts = defaultdict(list)
        self.events = Counter()
        """By command and last name, such as `get value`."""
        self.before_event = lambda event: None
        """A test may raise CommandError here."""
        self.dialog_seconds = 0
        """How long the director takes over each dialog."""
        self.seconds_taken = 0

    def click(self, action, protocol=PROTOCOL):
        """Run the add-in's Python command in this process, as on macOS."""
        _load_back_end()
        arguments = ["-c", f"--wb={self.path.name}", "--from_xl=1", "--app=/Applications/Excel"]
        with (
            patch.dict(appscript.running, {self.pid: self}),
            patch.object(appscript.Command, "__call__", vars(appscript.Command)["__call__"]),
            patch.object(subprocess, "check_output", self._output_of),
            patch.multiple(sys, argv=arguments, platform="darwin"),
        ):
            entry.main(action, protocol)

    def _output_of(self, command, env=None):
        if command == ["pbpaste"]:
            is_utf8 = env["LC_ALL"].endswith("UTF-8")
            return self.clipboard.encode("utf-8" if is_utf8 else "mac_roman", "replace")
        assert command[0] == "lsappinfo"
        return _PROCESS_LIST[command[1]].replace(b"%d", b"%d" % self.pid)

    def handle(self, steps, command, *direct, **parameters):
        names = [step for step in steps if isinstance(step, str)]
        event = " ".join([command, *names[-1:]])
        self.events[event] += 1
        self.seconds_taken = 0
        self.before_event(event)
        try:
            return getattr(self, f"_{command}")(steps, *direct, **parameters)
        except VBARuntimeError as error:
            raise CommandError(appscript.FAILED, str(error)) from None

    def _find(self, steps):
        return reduce(self._step, steps, self.model.application)

    def _step(self, target, step):
        match target, step:
            case list(), Selector(int(number)) if 0 < number <= len(target):
                return target[number - 1]
            case list(), Selector(name):
                named = (part for part in target if part.values["name"] == name)
                return next(named, None) or self._missing(name)
            case charts.Part(), str():
                return target.step(step)
            case (VBAObject() as sheet, "cells"), Selector(str(address)):
                return sheet.vba_get("Range", [address])
            case (VBAObject() as cells, "rows" | "columns" as kind), Selector(int(number)):
                return cells.vba_get(kind, [number])
            case VBAObject(), Selector(key):
                return target.vba_get("Item", [key])
            case VBAObject(vba_type_name="Worksheet"), "chart_objects":
                return self.charts[target.vba_get("Name")]
            case VBAObject(), "cells" | "rows" | "columns":
                return target, step
        return target.vba_get(self._member(target, step))

    def _member(self, target, name):
        return _MEMBERS[target.vba_type_name].get(name) or self._missing(name)

    def _missing(self, name):
        raise CommandError(appscript.NO_SUCH_OBJECT, f"Can't get {name}")

    def _get(self, steps):
        target, name = self._find(steps[:-1]), steps[-1]
        if name == "series_collection":
            series = Reference(self, steps)
            return [series[n] for n, _ in enumerate(target.step(name), 1)]
        if name == "properties":
            return {k.top: float(target.vba_get("Top"))}
        if isinstance(target, charts.Part):
            return target.values[name]
        return _outward(target.vba_get(self._member(target, name)))

    def _set(self, steps, value):
        target, name = self._find(steps[:-1]), steps[-1]
        if isinstance(target, charts.Part):
            target.put(name, value)
        else:
            target.vba_set(self._member(target, name), _inward(value))

    def _count(self, steps, each):
        target = self._find(steps)
        if each in _COUNTED:
            return int(target.vba_get(_COUNTED[each]).vba_get("Count"))
        elements = {k.chart_object: "chart_objects", k.series: "series_collection"}
        return len(self._step(target, elements[each]))

    def _exists(self, steps):
        try:
            self._find(steps)
        except (CommandError, VBARuntimeError):
            return False
        return True

    def _delete(self, steps):
        target = self._find(steps)
        if isinstance(target, charts.Part):
            self._find(steps[:-1]).remove(target)
        else:
            target.vba_get("Delete")

    def _get_address(self, steps):
        return self._find(steps).vba_get("Address")

    def _clear_range(self, steps):
        self._find(steps).vba_get("Clear")

    def _clear_contents(self, steps):
        self._find(steps).vba_get("ClearContents")

    def _run_VB_macro(self, _, macro, **arguments):
        self.seconds_taken = self.dialog_seconds * arguments["arg1"].startswith("Ask")
        return self.run_macro(macro, list(arguments.values()))

    def _activate(self, _):
        pass

    def _display_alert(self, _, title, message, buttons, as_):
        self.dialogs.append(message)
        self.seconds_taken = self.dialog_seconds
        if buttons == "OK":
            return {k.button_returned: "OK"}
        answer = (self.answers.pop(0) if self.answers else "no").capitalize()
        assert answer in buttons
        return {k.button_returned: answer}

    def _make(self, steps, at, new, with_properties):
        assert new == k.chart_object
        on_sheet = self._find((*at.steps, "chart_objects"))
        name = f"Chart {self.events.total()}"
        on_sheet.append(charts.chart_object(name, with_properties))
        return Reference(self, steps).chart_objects[name]

    def _set_source_data(self, steps, source, plot_by):
        charts.set_source(self._find(steps), self._find(source.steps), plot_by)

    def _solid(self, steps):
        self._find(steps)

    def _get_has_axis(self, steps, axis_type, axis_group):
        return bool(self._find(steps)) and axis_group == k.primary_axis

    def _set_has_axis(self, steps, axis_exists, axis_type, axis_group):
        assert axis_exists == self._get_has_axis(steps, axis_type, axis_group)

    def _get_axis(self, steps, axis_type, which_axis):
        return Reference(self, steps).axes.ID(charts.axis_id(axis_type))


def _outward(value):
    """As appscript gives it. Excel leaves a cell with an error out (xlwings issue 1924)."""
    match value:
        case vba.VBAArray():
            height = value.bounds[0][1] - value.bounds[0][0] + 1
            rows = (value.items[row::height] for row in range(height))
            return [[_outward(c) for c in r if not isinstance(c, vba.VBAErrorValue)] for r in rows]
        case vba.VBADate():
            return value.to_datetime()
        case vba.VBAErrorValue():
            return k.missing_value
        case vba.EMPTY:
            return ""
        case vba.VBAInt():
            return int(value)
        case Decimal():
            return float(value)
    return value


def _inward(value):
    match value:
        case list():
            return as_array(value, _inward)
        case datetime():
            return vba.VBADate.from_datetime(value)
    return vba.EMPTY if value == "" else value
