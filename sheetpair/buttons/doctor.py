"""Finding what is wrong with an installation, by following the way that a click takes."""

import json
import os
import subprocess
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from tempfile import TemporaryFile

from sheetpair.buttons import libreoffice, store
from sheetpair.buttons.install import (
    STORE_ADVICE,
    Machine,
    configured_python,
    files_for,
    places,
    python_warnings,
)
from sheetpair.buttons.log import log_path
from sheetpair.buttons.programs import beside_excel, require_a_program
from sheetpair.model.messages import Level, Message, note, warning
from sheetpair.storage import backups_folder
from sheetpair.version import __version__

_START_SECONDS = 120
_START_A_CLICK = """\
import json, {bridge}
from sheetpair.version import __version__
answer = [__version__]
if __version__ == {version!r}:
    from sheetpair.buttons.entry import load_xlwings
    load_xlwings()
    import sheetpair.buttons.excel_host, sheetpair.buttons.handlers, sheetpair.buttons.run
    from sheetpair.buttons.log import log_path
    from sheetpair.storage import backups_folder
    answer += [str(backups_folder()), str(log_path())]
print(json.dumps(answer))
"""
"""The folders are those of the Python that Excel runs, which need not be this one."""


def diagnose(machine: Machine) -> Iterator[Message]:
    """A line for each thing that a click depends on, then where the backups and the log are."""
    require_a_program(machine)
    backups, log = backups_folder(), log_path()
    if machine.may_have_excel:
        backups, log = (yield from _diagnose_excel(machine)) or (backups, log)
    if machine.unopkg:
        yield from beside_excel(machine, [libreoffice.check(machine.unopkg)])
    yield _try_backups(backups)
    yield note(f"The log of failed clicks is {log}" + " (none so far)" * (not log.is_file()))


def _diagnose_excel(machine: Machine) -> Generator[Message, None, list[Path]]:
    """Returns where a click in Excel keeps its backups and its log, if one can start."""
    config, python = places(machine).config, None
    for path, wanted in files_for(machine).items():
        try:
            found = path.read_bytes()
        except FileNotFoundError:
            yield _problem(f"{path} is missing. {_repair(machine)}")
            continue
        except OSError as error:
            yield _problem(f"{path} could not be read: {error.strerror}. {_repair(machine)}")
            continue
        if path == config:
            python = configured_python(machine, found)
        if store.is_hidden(path):
            yield _problem(f"Excel cannot see {path}. {_repair(machine)}")
        elif python if path == config else found == wanted:
            yield note(f"ok: {path}")
        else:
            yield _problem(f"{path} is damaged or from another version. {_repair(machine)}")
    if not python:
        return []
    verdict, folders = _try_python(machine, python)
    yield verdict
    yield from python_warnings(machine._replace(python=python))
    return folders


def _problem(text: str) -> Message:
    return Message(Level.REFUSED, text)


def _repair(machine: Machine) -> str:
    """How to repair the installation: by the Start menu if the installer made it."""
    if (Path(machine.python).parent.parent / "Uninstall SheetPair.exe").is_file():
        return 'Close Excel, and choose "Repair SheetPair" in the Start menu.'
    return "Run `sheetpair setup`."


def _try_python(machine: Machine, python: str) -> tuple[Message, list[Path]]:
    if not os.path.lexists(python):
        return _problem(f"The buttons run {python}, which is gone. {_repair(machine)}"), []
    if store.is_hidden(Path(python)):
        return _problem(f"Excel cannot see {python}. {STORE_ADVICE}"), []
    try:
        version, *folders = _start_a_click(python)
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        advice = "Install SheetPair again." if python == machine.python else _repair(machine)
        return _problem(f"{python} cannot start a click ({error}). {advice}"), []
    if version != __version__:
        return _problem(
            f"The buttons run SheetPair {version} from {python}, but this is {__version__}. "
            f"{_repair(machine)}"
        ), []
    return note(f"ok: {python} starts SheetPair {version} and xlwings"), [*map(Path, folders)]


def _start_a_click(python: str) -> list[str]:
    bridge = {"win32": "win32com.client", "darwin": "appscript"}.get(sys.platform, "sys")
    code = _START_A_CLICK.format(bridge=bridge, version=__version__)
    # Excel has not been told what this terminal has.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # A pipe would stay open for as long as any program that the child starts.
    with TemporaryFile() as output, TemporaryFile() as errors:
        status = subprocess.call(
            [python, "-P", "-X", "utf8", "-c", code],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            env=environment,
            timeout=_START_SECONDS,
        )
        said = errors if status else output
        said.seek(0)
        last_line = said.read().decode(errors="replace").strip().rpartition("\n")[2]
    if status or not last_line:
        raise ChildProcessError(last_line or f"it ended with status {status} and said nothing")
    return [*json.loads(last_line)]


def _try_backups(folder: Path) -> Message:
    trial = folder / f"trial-{os.getpid()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.touch()
        trial.unlink()
    except OSError as error:
        return warning(
            f"No backups can be kept in {folder}: {error.strerror}. Keep copies of your own."
        )
    return note(f"Backups are in {store.really_at(folder)}")
