"""Runs SheetPair from a checkout, with nothing installed but Python 3.11 or newer.

python run.py demo        any sheetpair command
python run.py setup       the buttons, for Excel and LibreOffice; --remove undoes it
python run.py test        the tests; further arguments go to pytest
python run.py platforms   the tests that run in Wine, LibreOffice and Chromium
python run.py lint        ruff, mypy and the import rule
python run.py package     the wheel, the Windows installer and the Calc extension, into dist/
"""

import os
import shutil
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
PROGRAMS = ENVIRONMENT / SCRIPTS
PYTHON = str(PROGRAMS / "python")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
OLDEST_PYTHON = (3, 11)


def install(*, with_tools: bool) -> None:
    """Once, and again when the dependencies change."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    record = ENVIRONMENT / ("installed-with-tools" if with_tools else "installed")
    if record.is_file() and record.read_bytes() == wanted:
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    if not PROGRAMS.is_dir():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, *PIP_INSTALL, "--editable"]
    if subprocess.call([*pip, ".[dev]" if with_tools else "."], cwd=ROOT):
        sys.exit("The installation failed. Check the connection, delete .venv and try again.")
    record.write_bytes(wanted)


def lasting_copy() -> Path:
    """Where the buttons run from, so that this folder can be moved or deleted. macOS guards
    Downloads and Documents, and the Microsoft Store's Python hides what it writes in AppData."""
    return Path.home() / ".sheetpair" / "environment"


def runs(folder: Path, module: str) -> bool:
    """An environment stops working when the Python that made it is removed."""
    try:
        command = [str(folder / SCRIPTS / "python"), "-P", "-c", f"import {module}"]
        return not subprocess.call(command, stderr=subprocess.DEVNULL)
    except OSError:
        return False


def sheetpair_in(folder: Path, *arguments: str) -> int:
    # Without -P, the package in the current folder would run instead.
    return subprocess.call([str(folder / SCRIPTS / "python"), "-P", "-m", "sheetpair", *arguments])


def install_lasting_copy(folder: Path) -> None:
    print(f"Installing into {folder}; this takes a minute or two.", file=sys.stderr)
    if not runs(folder, "pip"):
        venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
    if subprocess.call([str(folder / SCRIPTS / "python"), *PIP_INSTALL, str(ROOT)]):
        sys.exit("The installation failed. Check the connection, close Excel and try again.")


def set_up(folder: Path) -> int:
    install_lasting_copy(folder)
    status = sheetpair_in(folder, "setup")
    if not status:
        command = folder / SCRIPTS / "sheetpair"
        print(f"The buttons do not need {ROOT}. The command is {command}", file=sys.stderr)
    return status


def remove(folder: Path) -> int:
    has_copy = runs(folder, "sheetpair.cli.setup")
    if not has_copy:
        install(with_tools=False)
    status = sheetpair_in(folder if has_copy else ENVIRONMENT, "setup", "--remove")
    if not status and folder.is_dir():
        try:
            shutil.rmtree(folder)
        except OSError as error:
            sys.exit(f"{folder} could not be removed: {error.strerror}. Delete it yourself.")
        print(f"Removed {folder}", file=sys.stderr)
        with suppress(OSError):
            folder.parent.rmdir()
    return status


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("SheetPair needs Python 3.11 or newer. Install it from python.org and try again.")
    has_excel = sys.platform in ("win32", "darwin")
    if has_excel and arguments == ["setup"]:
        return set_up(lasting_copy())
    if has_excel and arguments == ["setup", "--remove"]:
        return remove(lasting_copy())
    task = arguments[0] if arguments else ""
    install(with_tools=task in ("test", "platforms", "lint"))
    pytest = [PYTHON, "-m", "pytest"]
    if task == "test":
        options = ["-n", "auto", "--dist=worksteal", "--ignore=tests/platforms"]
        return subprocess.call([*pytest, *options, *arguments[1:]], cwd=ROOT)
    if task == "platforms":
        # The folder is the default, so naming one of its files runs only that.
        options = ["--override-ini=testpaths=tests/platforms", "--dist=loadgroup"]
        return subprocess.call([*pytest, *options, *arguments[1:]], cwd=ROOT)
    if task == "package":
        return subprocess.call([PYTHON, "-m", "tools.package", *arguments[1:]], cwd=ROOT)
    if task == "lint":
        checks = ([str(PROGRAMS / program), *options] for program, *options in LINTERS)
        return int(any([subprocess.call(run, cwd=ROOT) for run in checks]))  # noqa: C419 - run all
    return subprocess.call([PYTHON, "-m", "sheetpair", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
