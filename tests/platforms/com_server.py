"""The part of the stand-in for Excel that runs under Wine. It needs only pywin32.

It has Excel's windows, starts a command line as the add-in does, and passes each COM call to
`com_model.py` in the tests' process. Both ways, a message is a pickle on a standard stream, and
an object is a dict of its number and its type.
"""

import ctypes
import pickle
import subprocess
import sys
import time
from datetime import UTC, datetime

import pythoncom
import win32con
import win32event
import win32gui
import winerror
from win32com.server import policy, util
from win32com.server.exception import COMException

_WM_GETOBJECT, _OBJID_NATIVEOM = 0x3D, -16
_DIALOG_CLASS, _DIALOG_TEXT = "#32770", 0xFFFF
_EXCEL_ERROR = -2146827284
_PATIENCE_SECONDS = 240

_names = [""]
"""By DISPID. The first is an object's default member."""


def ask(*message):
    pickle.dump(message, sys.stdout.buffer, protocol=4)
    sys.stdout.buffer.flush()
    return pickle.load(sys.stdin.buffer)


def _dispid(name):
    if name not in _names:
        _names.append(name)
    return _names.index(name)


class Relay(policy.BasicWrapPolicy):
    """IDispatch for one object of the model. It takes no named arguments."""

    def _wrap_(self, handle):
        super()._wrap_(handle)
        self._obj_ = handle

    def _getdispid_(self, name, _flags):
        if status := ask("find", self._obj_, name):
            raise COMException(hresult=status)
        return _dispid(name)

    def _invoke_(self, dispid, _locale, flags, arguments):
        name = "_NewEnum" if dispid == pythoncom.DISPID_NEWENUM else _names[dispid]
        status, result = ask("invoke", self._obj_, name, flags, [*map(_from_com, arguments)])
        if status == winerror.DISP_E_EXCEPTION:
            raise COMException(desc=result, scode=_EXCEL_ERROR, source="Microsoft Excel")
        if name == "_NewEnum" and not status:
            return status, -1, util.NewEnum(_to_com(result))
        return status, -1, _to_com(result)


def _to_com(value):
    if isinstance(value, dict):
        return util.wrap(value, usePolicy=Relay)
    if isinstance(value, list):
        return [*map(_to_com, value)]
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


def _from_com(value):
    if isinstance(value, pythoncom.TypeIIDs[pythoncom.IID_IDispatch]):
        return util.unwrap(value)
    if isinstance(value, tuple):
        return [*map(_from_com, value)]
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.time())
    return value


def _address(interface):
    """pywin32 shows an interface's pointer only in its text."""
    return int(repr(interface).split()[-1].rstrip(">"), 16)


def _open_windows(native_object):
    """XLMAIN holds XLDESK, which holds EXCEL7, which hands out the object model."""
    dispatch = ctypes.create_string_buffer(bytes(pythoncom.IID_IDispatch), 16)
    hand_out = ctypes.windll.oleacc.LresultFromObject
    hand_out.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p
    hand_out.restype = ctypes.c_ssize_t

    def answer(window, message, first, second):
        if message == _WM_GETOBJECT and ctypes.c_int32(second).value == _OBJID_NATIVEOM:
            return hand_out(dispatch, 0, _address(native_object))
        return win32gui.DefWindowProc(window, message, first, second)

    windows = [0]
    for name in ("XLMAIN", "XLDESK", "EXCEL7"):
        kind = win32gui.WNDCLASS()
        kind.lpszClassName, kind.lpfnWndProc = name, answer
        win32gui.RegisterClass(kind)
        style = win32con.WS_CHILD if windows[-1] else win32con.WS_OVERLAPPEDWINDOW
        windows.append(
            win32gui.CreateWindow(name, name, style, 0, 0, 400, 300, windows[-1], 0, 0, None)
        )
    return windows[1]


def _answer_message_box(answered):
    """The click's own process shows it. The tests read it, and choose between Yes and No."""
    box = win32gui.FindWindow(_DIALOG_CLASS, None)
    if box and box not in answered and win32gui.IsWindowVisible(box):
        answered.add(box)
        user32, text = ctypes.windll.user32, ctypes.create_unicode_buffer(10_000)
        user32.GetWindowTextW(user32.GetDlgItem(box, _DIALOG_TEXT), text, len(text))
        asks = bool(user32.IsWindowVisible(user32.GetDlgItem(box, win32con.IDYES)))
        buttons = {"ok": win32con.IDOK, "yes": win32con.IDYES, "no": win32con.IDNO}
        pressed = ask("message box", text.value, asks)
        win32gui.PostMessage(box, win32con.WM_COMMAND, buttons[pressed], 0)


def _serve(line):
    """As the add-in does: a hidden console of its own, and Excel waits."""
    process = subprocess.Popen(line, creationflags=subprocess.CREATE_NO_WINDOW)
    deadline, answered = time.monotonic() + _PATIENCE_SECONDS, set()
    while process.poll() is None and time.monotonic() < deadline:
        if win32event.MsgWaitForMultipleObjects([], False, 50, win32event.QS_ALLINPUT):
            _answer_message_box(answered)
        pythoncom.PumpWaitingMessages()
    return process.returncode


def main():
    window = _open_windows(_to_com(ask("started")))
    line = ask("ready", window)
    while line:
        line = ask("ended", _serve(line))


if __name__ == "__main__":
    main()
