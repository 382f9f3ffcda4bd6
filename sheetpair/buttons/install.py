"""Installing the Excel add-in for one user, and removing it."""

import compileall
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from sheetpair.buttons import store
from sheetpair.buttons.libreoffice import find_unopkg
from sheetpair.excel.live.services import ADDIN
from sheetpair.model.messages import Message, SheetPairError, note, refused, warning
from sheetpair.resources import shipped

APPLESCRIPT = "sheetpair.applescript"
_APPLESCRIPT_PATCHES = {
    # Quoting allows spaces in the path. The rest matches the add-in's command on Windows.
    'to PythonInterpreter & " -B -u': 'to quoted form of PythonInterpreter & " -P -u',
    "import xlwings.utils;xlwings.utils.prepare_sys_path('\" & PYTHONPATH & \"');": "",
}
STORE_ADVICE = (
    "Python from the Microsoft Store keeps its files from other programs. Use the SheetPair "
    "installer, or Python from python.org."
)


class Machine(NamedTuple):
    platform: str
    home: Path
    roaming: Path
    """Windows' APPDATA."""
    python: str
    """Not resolved: in a virtual environment the link's target cannot import the package."""
    unopkg: str | None = None
    """LibreOffice's installer of extensions, where there is one."""

    @property
    def may_have_excel(self) -> bool:
        return self.platform in ("win32", "darwin")

    @staticmethod
    def here() -> "Machine":
        roaming = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
        python = store.really_at(Path(sys.executable))
        # pythonw.exe has no standard error, which is where the add-in looks for a failure.
        console = python.with_name(python.name.casefold().replace("pythonw", "python"))
        if python.name.casefold().startswith("pythonw") and console.is_file():
            python = console
        return Machine(sys.platform, Path.home(), Path(roaming), str(python), find_unopkg())


class AddinPaths(NamedTuple):
    """Where Excel looks."""

    addin: Path
    config: Path
    launcher: Path | None = None


def places(machine: Machine) -> AddinPaths:
    if machine.platform == "win32":
        return AddinPaths(
            machine.roaming / "Microsoft" / "Excel" / "XLSTART" / ADDIN,
            machine.home / ".sheetpair" / "sheetpair.conf",
        )
    library = machine.home / "Library"
    office = library / "Group Containers" / "UBF8T346G9.Office" / "User Content.localized"
    return AddinPaths(
        office / "Startup.localized" / "Excel" / ADDIN,
        library / "Containers" / "com.microsoft.Excel" / "Data" / "sheetpair.conf",
        library / "Application Scripts" / "com.microsoft.Excel" / APPLESCRIPT,
    )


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
    addin, config, launcher = places(machine)
    files = {addin: (shipped("workbooks") / ADDIN).read_bytes(), config: _config(machine)}
    if launcher:
        xlwings = distribution("xlwings")
        script = Path(str(xlwings.locate_file(f"xlwings/xlwings-{xlwings.version}.applescript")))
        source = patched(script.read_text("mac_roman"), _APPLESCRIPT_PATCHES)
        files[launcher] = source.encode("mac_roman")
    return files


def _config(machine: Machine) -> bytes:
    if machine.platform == "win32":
        # No code page holds every user's name.
        return f'\ufeff"INTERPRETER_WIN","{machine.python}"\r\n'.encode("utf-16-le")
    return f'"INTERPRETER_MAC","{machine.python}"\n'.encode()


def configured_python(machine: Machine, config: bytes) -> str | None:
    """The Python that a click runs, or None if the file is not as `setup` writes it."""
    text = config.decode("utf-16-le" if machine.platform == "win32" else "utf-8", "replace")
    python = text.partition('","')[2].rpartition('"')[0]
    return python if python and _config(machine._replace(python=python)) == config else None


def set_up(machine: Machine) -> list[Message]:
    messages = []
    for path, content in files_for(machine).items():
        try:
            _put(path, content)
        except OSError as error:
            raise _cannot("written", path, error, machine) from None
        messages.append(note(f"Installed {path}"))
    # Some installers compile nothing, and the first click would then take seconds.
    for package in (
        Path(__file__).parents[1],
        Path(str(distribution("xlwings").locate_file("xlwings"))),
    ):
        compileall.compile_dir(package, quiet=2)
    return [
        *messages,
        *python_warnings(machine),
        note("Restart Excel, and look for the SheetPair tab."),
    ]


def _put(path: Path, content: bytes) -> None:
    # An open Excel holds the add-in, so one that is already right is left alone.
    if not _holds(path, content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    if store.is_hidden(path):
        store.bring_into_sight(path)
        if store.is_hidden(path) or not _holds(path, content):
            raise refused(f"Excel would not see {path}. {STORE_ADVICE}")


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def python_warnings(machine: Machine) -> Iterator[Message]:
    """Warn if Excel may fail to start this Python, now or after its folder is moved."""
    is_mac, python = machine.platform == "darwin", Path(machine.python)
    advice = "In SheetPair's folder, run `python run.py setup`: it makes a copy that lasts."
    for name in ("Downloads", "Documents", "Desktop") if is_mac else ("Downloads",):
        if python.is_relative_to(machine.home / name):
            guarded = ", and macOS may keep Excel out of that folder" * is_mac
            yield warning(
                f"The buttons run {python}. They stop if it is moved out of {name} or "
                f"deleted{guarded}. {advice}"
            )
    if is_mac and not machine.python.isascii():
        yield warning(
            f"Excel's macros may misread the path {python}. If a click fails, install SheetPair "
            "in a folder with a plain English name."
        )


def remove(machine: Machine) -> list[Message]:
    """Undo `set_up`. Events, backups and the log stay."""
    messages = []
    for path in filter(None, places(machine)):
        try:
            if store.is_hidden(path):
                store.really_at(path).unlink(missing_ok=True)
            if path.is_file():
                path.unlink()
                messages.append(note(f"Removed {path}"))
        except OSError as error:
            raise _cannot("removed", path, error, machine) from None
    messages += _remove_own_python(machine)
    with suppress(OSError):
        (machine.home / ".sheetpair").rmdir()
    return [*messages, note("The SheetPair tab is gone from Excel. Events and backups are kept.")]


def _remove_own_python(machine: Machine) -> list[Message]:
    """The copy that `python run.py setup` made, if this is it."""
    folder = machine.home / ".sheetpair" / "environment"
    if not Path(machine.python).is_relative_to(folder):
        return []
    # Windows cannot delete a program that is running.
    if machine.platform != "win32":
        shutil.rmtree(folder, ignore_errors=True)
    return [note(f"Only {folder} is left to delete." if folder.exists() else f"Removed {folder}")]


def _cannot(done: str, path: Path, error: OSError, machine: Machine) -> SheetPairError:
    allow = " If macOS asks about data from other apps, choose Allow."
    return refused(
        f"{path} could not be {done}: {error.strerror}. Close Excel and try again."
        + allow * (machine.platform == "darwin")
    )
