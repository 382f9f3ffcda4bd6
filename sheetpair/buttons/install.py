"""Installing the add-in for one user, and finding what is wrong with an installation."""

import compileall
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from sheetpair.engine.messages import Level, Message, note, refused
from sheetpair.excel.live.grid import ADDIN
from sheetpair.resources import shipped

APPLESCRIPT = "sheetpair.applescript"
_APPLESCRIPT_PATCHES = {
    # Quoting allows spaces in the path. The rest matches the add-in's command on Windows.
    'to PythonInterpreter & " -B -u': 'to quoted form of PythonInterpreter & " -P -u',
    "import xlwings.utils;xlwings.utils.prepare_sys_path('\" & PYTHONPATH & \"');": "",
}
_NO_EXCEL = (
    "The buttons need Excel on Windows or macOS. Here, use the commands: they do the same to the "
    "closed workbook."
)


class Machine(NamedTuple):
    platform: str
    home: Path
    roaming: Path
    """Windows' APPDATA."""
    python: str
    """Not resolved: in a virtual environment the link's target cannot import the package."""

    @staticmethod
    def here() -> "Machine":
        roaming = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
        return Machine(sys.platform, Path.home(), Path(roaming), sys.executable)


def patched(source: str, patches: Mapping[str, str]) -> str:
    for old, new in patches.items():
        if source.count(old) != 1:
            raise refused(
                "This is not the xlwings that SheetPair was made for. Install SheetPair again."
            )
        source = source.replace(old, new)
    return source


def files_for(machine: Machine) -> dict[Path, bytes]:
    """What an installation consists of."""
    addin = (shipped("workbooks") / ADDIN).read_bytes()
    if machine.platform == "win32":
        return {
            machine.roaming / "Microsoft" / "Excel" / "XLSTART" / ADDIN: addin,
            machine.home / ".sheetpair" / "sheetpair.conf": _windows_config(machine),
        }
    if machine.platform != "darwin":
        raise refused(_NO_EXCEL)
    library, xlwings = machine.home / "Library", distribution("xlwings")
    office = library / "Group Containers" / "UBF8T346G9.Office" / "User Content.localized"
    script = Path(str(xlwings.locate_file(f"xlwings/xlwings-{xlwings.version}.applescript")))
    return {
        office / "Startup.localized" / "Excel" / ADDIN: addin,
        library / "Containers" / "com.microsoft.Excel" / "Data" / "sheetpair.conf": (
            f'"INTERPRETER_MAC","{machine.python}"\n'.encode()
        ),
        library / "Application Scripts" / "com.microsoft.Excel" / APPLESCRIPT: (
            patched(script.read_text("mac_roman"), _APPLESCRIPT_PATCHES).encode("mac_roman")
        ),
    }


def _windows_config(machine: Machine) -> bytes:
    """VBA reads the file in the system's code page, which may not hold the user's name. The
    add-in expands the variable itself."""
    python, home = machine.python, str(machine.home)
    if not python.isascii() and python.startswith(home):
        python = "%USERPROFILE%" + python.removeprefix(home)
    try:
        return f'"INTERPRETER_WIN","{python}"\r\n'.encode("mbcs" if os.name == "nt" else "cp1252")
    except UnicodeEncodeError:
        raise refused(
            f"Excel's macros cannot read the path {machine.python}. Install SheetPair in a folder "
            "with a plain English name."
        ) from None


def set_up(machine: Machine) -> list[Message]:
    messages = []
    for path, content in files_for(machine).items():
        if not path.is_file() or path.read_bytes() != content:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except OSError as error:
                raise refused(
                    f"{path} could not be written: {error.strerror}. Close Excel and try again."
                ) from None
        messages.append(note(f"Installed {path}"))
    # Some installers compile nothing, and macOS would then compile xlwings on every click.
    for package in (
        Path(__file__).parents[1],
        Path(str(distribution("xlwings").locate_file("xlwings"))),
    ):
        compileall.compile_dir(package, quiet=2)
    return [*messages, note("Restart Excel, and look for the SheetPair tab.")]


def diagnose(machine: Machine) -> Iterator[Message]:
    """A line for each thing that a click depends on."""
    for path, content in files_for(machine).items():
        if not path.is_file():
            yield Message(Level.REFUSED, f"{path} is missing. Run `sheetpair setup`.")
        elif path.read_bytes() != content:
            text = f"{path} is from another version or another Python. Run `sheetpair setup`."
            yield Message(Level.REFUSED, text)
        else:
            yield note(f"ok: {path}")
    yield _click_starts(machine)


def _click_starts(machine: Machine) -> Message:
    bridge = {"win32": "win32com.client", "darwin": "appscript"}.get(sys.platform, "sys")
    code = f"import {bridge}; from sheetpair.buttons.entry import load_xlwings; load_xlwings()"
    try:
        run = subprocess.run(
            [machine.python, "-P", "-c", code], capture_output=True, timeout=120, check=False
        )
        failure = run.stderr.decode(errors="replace").strip().rpartition("\n")[2] * bool(
            run.returncode
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        failure = str(error)
    if failure:
        return Message(
            Level.REFUSED,
            f"{machine.python} cannot start a click ({failure}). Install SheetPair again.",
        )
    return note(f"ok: {machine.python} starts SheetPair and xlwings")
