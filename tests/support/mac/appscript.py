"""A stand-in for appscript, which only runs on macOS.

A reference is a path of names and selectors, as in appscript. Each name must be in Excel's
dictionary as xlwings ships it, and each command takes only the parameters listed there.
"""

import runpy
import sys
from datetime import datetime
from importlib.metadata import distribution
from types import ModuleType, SimpleNamespace
from typing import NamedTuple

_TERMS = runpy.run_path(str(distribution("xlwings").locate_file("xlwings/mac_dict.py")))
_PARTS = {name for name, _ in (*_TERMS["properties"], *_TERMS["elements"])}
_COMMANDS = {name: {label for label, _ in labels} for name, _, labels in _TERMS["commands"]}
_STANDARD_ADDITIONS = {"activate": set(), "display_alert": {"message", "buttons", "as_"}}
_KEYWORDS = {name for kind in ("classes", "enums", "properties") for name, _ in _TERMS[kind]}
_KEYWORDS |= {"missing_value", "informational", "critical", "button_returned"}
_DEFAULT_TIMEOUT = 60
TIMED_OUT, NO_SUCH_OBJECT, FAILED = -1712, -1728, -50

running = {}
"""Each open Excel, by process ID."""


class CommandError(Exception):
    def __init__(self, number, text=""):
        super().__init__(f"Command failed: {text} ({number})")
        self.errornumber = number


class Keyword(NamedTuple):
    AS_name: str


class _Keywords:
    """As in appscript, any name makes a keyword, and an unknown one fails when it is sent."""

    def __getattr__(self, name):
        return Keyword(name)


k = _Keywords()


class Command:
    def __init__(self, target, name, labels):
        self._target, self._name, self._labels = target, name, labels

    def __call__(self, *direct, timeout=_DEFAULT_TIMEOUT, **parameters):
        if len(direct) > 1:
            raise TypeError("Command received more than one direct parameter.")
        if unknown := set(parameters) - self._labels:
            raise TypeError(f"Unknown keyword argument {unknown}.")
        _check_packable([*direct, *parameters.values()])
        excel = self._target.excel
        answer = excel.handle(self._target.steps, self._name, *direct, **parameters)
        if 0 < timeout < excel.seconds_taken:
            raise CommandError(TIMED_OUT, "Apple event timed out.")
        return answer


def _check_packable(value):
    if isinstance(value, dict):
        _check_packable([*value, *value.values()])
    elif isinstance(value, Keyword):
        if value.AS_name not in _KEYWORDS:
            raise KeyError(f"Unknown Keyword: k.{value.AS_name}")
    elif isinstance(value, list | tuple):
        for item in value:
            _check_packable(item)
    elif not isinstance(value, str | int | float | datetime | Reference | None):
        raise TypeError(f"Can't pack data into an AEDesc (unsupported type): {value!r}")


class Selector(NamedTuple):
    key: object


class Reference:
    _commands = _COMMANDS

    def __init__(self, excel, steps=()):
        self.excel, self.steps = excel, steps

    def __getattr__(self, name):
        if name in self._commands:
            return Command(self, name, self._commands[name])
        if name in _PARTS or name in ("before", "after"):
            return Reference(self.excel, (*self.steps, name))
        raise AttributeError(f"Unknown property, element or command: {name!r}")

    def __getitem__(self, key):
        return Reference(self.excel, (*self.steps, Selector(key)))

    def __call__(self):
        return self.get()

    def __iter__(self):
        raise RuntimeError("Can't iterate an application reference.")

    ID = __getitem__

    @property
    def AS_aemreference(self):
        return SimpleNamespace(_key=self.steps[-1].key)

    @property
    def AS_appdata(self):
        process = SimpleNamespace(data=self.excel.pid.to_bytes(4, sys.byteorder))
        address = SimpleNamespace(coerce=lambda _: process)
        return SimpleNamespace(target=lambda: SimpleNamespace(addressdesc=address))


class _ScriptingAdditions(Reference):
    _commands = _STANDARD_ADDITIONS

    def __init__(self, *, pid):
        super().__init__(running[pid])


def _application(*, pid, terms):
    return Reference(running[pid])


def _module(name, **members):
    vars(module := ModuleType(name)).update(members)
    return module


def modules():
    """What `_xlmac` imports: appscript's three top-level modules, and psutil."""
    reference = _module(
        "appscript.reference", Command=Command, CommandError=CommandError, Reference=Reference
    )
    members = {"app": _application, "k": k, "reference": reference, "its": None, "mactypes": None}
    return {
        "appscript": _module("appscript", **members),
        "appscript.reference": reference,
        "aem": _module("aem", kae=SimpleNamespace(typeKernelProcessID=b"kpid")),
        "osax": _module("osax", OSAX=_ScriptingAdditions),
        "psutil": _module("psutil"),
    }
