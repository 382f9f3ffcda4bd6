"""The part of the stand-in for Excel that answers COM calls, from pyOpenVBA's model."""

import time
from datetime import datetime
from decimal import Decimal

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import _values as vba
from pyopenvba.interpreter._inventory import member_exists
from pyopenvba.interpreter._objects import VBAObject

from tests.platforms.com_charts import ChartObjects, has_chart_member
from tests.support.excel_model import as_array

_OK = 0
_RPC_E_CALL_REJECTED = -2147418111
_DISP_E_MEMBERNOTFOUND, _DISP_E_UNKNOWNNAME = -2147352573, -2147352570
_DISP_E_EXCEPTION = -2147352567
_METHOD, _PUT, _PUT_REFERENCE = 1, 4, 8
_ERROR_CELLS = -2146828288


class ComModel:
    def __init__(self, workbook):
        self.workbook = workbook
        self.window = None
        self.charts = {}
        self.calls = []
        """Of the last click: `Range.Value`, `Range.Value=`, a service's name and so on."""
        self.cells_read = self.cells_written = 0
        """Of the last click, in blocks."""
        self.before_call = lambda call: None
        """A test may raise an error of VBA's here, or make Excel busy."""
        self.rejections = 0
        self._busy_until = 0
        self._objects = []

    def be_busy(self, seconds):
        self._busy_until = time.monotonic() + seconds

    def native_object(self):
        return self._outward(self.workbook.model.application.vba_get("ActiveWindow"))

    def find(self, handle, name):
        """The status of GetIDsOfNames."""
        if self._rejects():
            return _RPC_E_CALL_REJECTED
        target = self._inward(handle)
        is_known = target.vba_member(name) or member_exists(target.vba_type_name, name, "excel")
        is_known = is_known or has_chart_member(target.vba_type_name, name)
        return _OK if is_known else _DISP_E_UNKNOWNNAME

    def invoke(self, handle, name, flags, arguments):
        """The status and the result of Invoke. Whatever the model cannot do fails the test."""
        target, is_put = self._inward(handle), flags & (_PUT | _PUT_REFERENCE)
        if not flags & _METHOD and not is_put and _needs_arguments(target, name):
            return _DISP_E_MEMBERNOTFOUND, None
        call = f"{target.vba_type_name}.{name}{'=' if is_put else ''}"
        call = arguments[1] if call == "Application.Run" else call
        try:
            self.before_call(call)
            if self._rejects():
                return _RPC_E_CALL_REJECTED, None
            self.calls.append(call)
            if is_put:
                *indices, value = map(self._inward, arguments)
                target.vba_set(name, value, indices)
                self.cells_written += _cells_in(arguments[-1])
                return _OK, None
            result = self._outward(self._get(target, name, arguments))
            self.cells_read += _cells_in(result)
            return _OK, result
        except VBARuntimeError as error:
            return _DISP_E_EXCEPTION, str(error)

    def _rejects(self):
        is_busy = time.monotonic() < self._busy_until
        self.rejections += is_busy
        return is_busy

    def _get(self, target, name, arguments):
        match target.vba_type_name, name:
            case "Application", "Run":
                return self.workbook.run_macro(arguments[0], arguments[1:])
            case "Application", "Hwnd":
                return self.window
            case "Workbook", "FullName":
                return self.workbook.full_name
            case "Worksheet", "ChartObjects":
                return self.charts.setdefault(target.vba_get("Name"), ChartObjects())
            case _, "_NewEnum":
                return list(target.vba_iterate())
            case "Range", "":
                name = "Item"
            case _, "":
                name = target.vba_default_member().name
        return target.vba_get(name, [*map(self._inward, arguments)])

    def _outward(self, value):
        match value:
            case VBAObject():
                self._objects.append(value)
                return {"number": len(self._objects) - 1, "type": value.vba_type_name}
            case vba.VBAArray(dimensions=2):
                height = value.bounds[0][1] - value.bounds[0][0] + 1
                return self._outward([value.items[row::height] for row in range(height)])
            case vba.VBAArray():
                return self._outward(value.items)
            case list() | tuple():
                return [*map(self._outward, value)]
        return _plain(value)

    def _inward(self, value):
        match value:
            case dict():
                return self._objects[value["number"]]
            case list():
                return as_array(value, self._inward)
            case datetime():
                return vba.VBADate.from_datetime(value)
            case Decimal():
                return vba.VBACurrency(value)
            case int() if not isinstance(value, bool):
                return vba.VBAInt(value)
        return vba.EMPTY if value is None else value


def _cells_in(value):
    rows = value if isinstance(value, list) else ()
    return sum(len(row) for row in rows if isinstance(row, list))


def _plain(value):
    """As pywin32 gives it: an error cell is a number, and currency is a Decimal."""
    match value:
        case vba.VBAErrorValue():
            return _ERROR_CELLS + value.number
        case vba.VBADate():
            return value.to_datetime()
        case vba.EMPTY | vba.NULL | vba.NOTHING | None:
            return None
    kinds = (bool, int, float, Decimal, str)
    return next(kind(value) for kind in kinds if isinstance(value, kind))


def _needs_arguments(target, name):
    """pywin32 first reads each member as a property, and calls it if that is refused."""
    spec = target.vba_member(name)
    return name in ("Range", "Item", "ChartObjects") or (spec and spec.kind != "property")
