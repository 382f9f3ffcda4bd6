"""The built add-in's own macros, run in pyOpenVBA's interpreter as far as the Windows shell.

The stand-ins are for what Windows supplies: WScript.Shell and Scripting.FileSystemObject.
"""

import re
import tempfile
from functools import cache
from pathlib import Path

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter._objects import VBAObject, method
from pyopenvba.interpreter._values import VBAInt, error

from sheetpair.resources import shipped

HOME = r"C:\Users\José 李"
CONFIG = rf"{HOME}\.sheetpair\sheetpair.conf"


@cache
def modules_of(name):
    with ExcelFile(shipped("workbooks") / name) as book:
        return {
            module: source.replace("\r\n", "\n") for module, source in book.vba_modules().items()
        }


class _Shell(VBAObject):
    def __init__(self, temp):
        self._variables = {"USERPROFILE": HOME, "TEMP": temp}
        self.lines, self.status = [], 0
        """A status of None makes Windows refuse to start the program."""

    @method
    def ExpandEnvironmentStrings(self, Text):
        return re.sub(r"%(\w+)%", lambda name: self._variables.get(name[1], name[0]), str(Text))

    @method
    def Run(self, Command, WindowStyle, WaitOnReturn):
        if self.status is None:
            raise error(70, "Permission denied")
        self.lines.append(Command)
        return VBAInt(self.status)


class _TextFile(VBAObject):
    def __init__(self, text):
        self._text = text

    @method
    def ReadAll(self):
        return self._text

    @method
    def Close(self):
        pass


class _FileSystem(VBAObject):
    def __init__(self, files):
        self._files = files

    @method
    def FileExists(self, Path):
        return Path in self._files

    @method
    def OpenTextFile(self, Path, Mode, Create, Format):
        assert (Mode, Format) == (1, -1), "for reading, as UTF-16"
        return _TextFile(self._files[Path].decode("utf-16", "replace"))

    @method
    def DeleteFile(self, Path):
        self._files.pop(Path, None)


class Launcher:
    """The add-in, with an empty event of this name active."""

    def __init__(self, workbook_name, python, window=7, temp=rf"{HOME}\Temp"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, workbook_name)
            path.write_bytes((shipped("workbooks") / "template.xlsx").read_bytes())
            self.model = ExcelApplication.open(path, with_vba=False)
        self.files = {CONFIG: f'"INTERPRETER_WIN","{python}"\r\n'.encode("utf-16"), python: b""}
        self.shell = _Shell(temp)
        objects = {
            "WScript.Shell": self.shell,
            "Scripting.FileSystemObject": _FileSystem(self.files),
        }
        self.model.interpreter.create_com = objects.__getitem__
        modules = modules_of("sheetpair.xlam")
        self.model.add_module(_runnable(modules["xlwings"], window), name="xlwings")
        self.model.add_module(modules["SheetPair"], name="SheetPair")
        self.model.add_module(modules["SheetPairServices"], name="SheetPairServices")

    def press(self, action):
        self.model.run("SheetPairRun", action)

    @property
    def said(self):
        return " ".join(text for _, text, _, _ in self.model.dialogs)


def _runnable(source, window):
    """Without what the interpreter cannot parse or the model lacks."""
    source = re.sub(r"(?m)^(\s*#.*?)'.*$", r"\1", source)
    for real, stand_in in {
        "Application.Hwnd": str(window),
        "Application.Path": r'"C:\Program Files\Microsoft Office\root\Office16"',
        'GetConfig("SHOW CONSOLE", False) = True': "False",
    }.items():
        assert real in source
        source = source.replace(real, stand_in)
    return source


def command_line(action, workbook_name, python, hwnd, temp):
    """What the add-in gives to the shell for a button."""
    launcher = Launcher(workbook_name, python, hwnd, temp)
    launcher.press(action)
    assert launcher.said == ""
    (line,) = launcher.shell.lines
    return line
