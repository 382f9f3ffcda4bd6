"""Runs SheetPair from a checkout, with nothing installed but Python 3.11 or newer.

python run.py demo     any sheetpair command
python run.py test     the tests; further arguments go to pytest
python run.py lint     ruff, mypy and the import rule
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def install(*, with_tools: bool) -> None:
    """Once, and again when the dependencies change."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    record = ENVIRONMENT / ("installed-with-tools" if with_tools else "installed")
    if record.is_file() and record.read_bytes() == wanted:
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    if not PROGRAMS.is_dir():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([*pip, ".[dev]" if with_tools else "."], cwd=ROOT):
        sys.exit("The installation failed. Check the connection, delete .venv and try again.")
    record.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments else ""
    install(with_tools=task in ("test", "lint"))
    if task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    if task == "lint":
        runs = ([str(PROGRAMS / program), *options] for program, *options in LINTERS)
        return int(any([subprocess.call(run, cwd=ROOT) for run in runs]))  # noqa: C419 - run all
    return subprocess.call([PYTHON, "-m", "sheetpair", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
