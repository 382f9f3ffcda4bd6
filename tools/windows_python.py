"""A Windows Python with SheetPair's dependencies, laid out from any system. Needs micromamba."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = "3.12"
_ONLY_ON_WINDOWS = ("pywin32", "colorama", "tzdata")
"""pip reads such conditions for the machine that it runs on."""


def build(folder: Path) -> Path:
    """Fill a new or empty folder, and return its python.exe. SheetPair itself is left out."""
    if folder.is_dir():
        # micromamba refuses a folder that it did not make.
        folder.rmdir()
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(folder.absolute())]
    source = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
    # Copies, because a link would let a later edit reach micromamba's cache.
    subprocess.run([*create, *source, "--always-copy", f"python={VERSION}"], check=True)
    # pip and setuptools land in the host's layout, and Windows cannot tell `lib` from `Lib`.
    if "lib" in {path.name for path in folder.iterdir()}:
        shutil.rmtree(folder / "lib")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    add_packages(folder, *project["dependencies"], *_ONLY_ON_WINDOWS)
    return folder / "python.exe"


def add_packages(folder: Path, *requirements: str, dependencies: bool = True) -> None:
    """Install Windows wheels, each given as a requirement or a path. No bytecode is made."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wheels = ["--platform=win_amd64", f"--python-version={VERSION}", "--only-binary=:all:"]
    target = ["--target", str(site_packages(folder)), "--upgrade", "--no-compile"]
    quiet = ["--no-warn-conflicts", "--root-user-action=ignore"]
    alone = [] if dependencies else ["--no-deps"]
    subprocess.run([*pip, *wheels, *target, *quiet, *alone, *requirements], check=True)


def site_packages(folder: Path) -> Path:
    return folder / "Lib" / "site-packages"
