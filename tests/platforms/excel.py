"""A stand-in for Excel on Windows, under the real cmd.exe line, xlwings and pywin32.

Nothing is patched in a click's process. It is not Excel: cells and macros are pyOpenVBA's model.
"""

import pickle
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.platforms.com_model import ComModel
from tests.support.excel_model import Workbook
from tests.support.launcher import command_line

_SERVER = Path(__file__).with_name("com_server.py")


class Clicked(NamedTuple):
    status: int
    errors: str
    """Standard error, which the add-in would show in a box."""
    dialogs: list[str]


class WindowsExcel:
    """One open workbook. `python` is any python.exe with SheetPair and pywin32."""

    def __init__(self, wine, python, path, env=None):
        self.workbook = Workbook(path)
        self.workbook.full_name = wine.path(path)
        self.workbook.host_path = wine.host_path
        self.com = ComModel(self.workbook)
        self._wine, self._python, self._path = wine, python, path
        self._temp = Path(tempfile.mkdtemp(dir=wine.home / "Temp"))
        self._server = wine.start(python, "-P", _SERVER, env=env)
        self.com.window = self._serve_until("ready")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        try:
            self._server.communicate(pickle.dumps(None), timeout=30)
        finally:
            self._server.kill()

    def click(self, action, *answers):
        """Press a button, and give these answers to its questions in turn."""
        if self.workbook.opened:
            # The director turns back from the workbook that the last click opened.
            model = self.workbook.model
            model.activate_workbook(model.workbooks()[0])
        self.workbook.dialogs.clear()
        self.workbook.answers = list(answers)
        self.com.calls.clear()
        self.com.cells_read = self.com.cells_written = 0
        python, temp = self._wine.path(self._python), self._wine.path(self._temp)
        self._send(command_line(action, self._path.name, python, self.com.window, temp))
        status = self._serve_until("ended")
        (log,) = self._temp.glob("xlwings-*.log")
        errors = log.read_text("utf-8", "replace")
        log.unlink()
        return Clicked(status, errors, list(self.workbook.dialogs))

    def _send(self, message):
        pickle.dump(message, self._server.stdin, protocol=4)
        self._server.stdin.flush()

    def _serve_until(self, last):
        answerers = {
            "started": self.com.native_object,
            "find": self.com.find,
            "invoke": self.com.invoke,
            "message box": self._read_message_box,
        }
        while True:
            try:
                kind, *details = pickle.load(self._server.stdout)
            except EOFError:
                raise AssertionError(self._server.stderr.read().decode(errors="replace")) from None
            if kind == last:
                return details[0]
            try:
                self._send(answerers[kind](*details))
            except BaseException:
                self._server.kill()
                raise

    def _read_message_box(self, text, asks):
        self.workbook.dialogs.append(text)
        if not asks:
            return "ok"
        return self.workbook.answers.pop(0) if self.workbook.answers else "no"
