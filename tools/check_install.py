"""Installs SheetPair as a user would, away from the checkout, and tries it.

python -m tools.check_install          from a wheel, and by `run.py setup` as if on macOS
python -m tools.check_install --all    also from the git URL, and for Windows and macOS
"""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
_PLATFORMS = {
    "win_amd64": ["pywin32"],
    "macosx_14_0_arm64": ["psutil", "appscript"],
    "macosx_14_0_x86_64": ["psutil", "appscript"],
}
"""What xlwings adds on each; pip reads such conditions for the machine that it runs on."""
_AS_MACOS = """\
import sys
if sys.orig_argv[1:2] == ["run.py"] or sys.orig_argv[1:4] == ["-P", "-m", "sheetpair"]:
    import subprocess, sysconfig, venv
    sysconfig.get_config_vars()
    sys.platform = "darwin"
"""
"""Only our own code is told so: the modules that ask are loaded first, and pip is left alone."""


def run(folder: Path, *command: object, **variables: str) -> None:
    # ASCII is the narrowest that a console can be.
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "SHEETPAIR_DATA": str(folder / "data")}
    environment |= variables
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr.decode(errors='replace')}")


def try_installed(folder: Path, source: str | None) -> None:
    """With no source, from a wheel that is built here."""
    venv.create(folder / "environment", with_pip=True)
    programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
    if source is None:
        run(folder, programs / "pip", "wheel", "--no-deps", ROOT)
    run(folder, programs / "pip", "install", "--no-compile", source or next(folder.glob("*.whl")))
    run(folder, programs / "sheetpair", "demo", "demo")
    for name in ("event.xlsx", "event.xlsm"):
        run(folder, programs / "sheetpair", "new", name)
    run(folder, programs / "sheetpair", "report", "demo/spring-open.xlsx", "-o", "site")
    for made in ("event.xlsx", "event.xlsm", "site/index.html"):
        if not (folder / made).is_file():
            sys.exit(f"{made} was not made.")
    print(f"Installed from {'the git URL' if source else 'a wheel'}: demo, new and report work.")


def try_lasting_copy(folder: Path) -> None:
    """The Python that the add-in is given must outlive the folder that was downloaded."""
    home, download = folder / "home", folder / "Downloads"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "dist", "tests")
    shutil.copytree(ROOT, download, ignore=ignored)
    (folder / "sitecustomize.py").write_text(_AS_MACOS)
    macos = {"PYTHONPATH": str(folder), "HOME": str(home), "USERPROFILE": str(home)}
    # LibreOffice, if this computer has it, is no Mac's.
    macos["PATH"] = ""
    # pip keeps the real home, where its settings are.
    macos["XDG_CONFIG_HOME"] = os.environ.get("XDG_CONFIG_HOME", str(Path.home() / ".config"))
    macos["XDG_CACHE_HOME"] = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    run(download, sys.executable, "run.py", "setup", **macos)
    moved = download.rename(folder / "Moved")
    python = next(home.rglob("sheetpair.conf")).read_text("utf-8").split('"')[3]
    run(folder, python, "-m", "sheetpair", "new", "event.xlsx")
    run(moved, sys.executable, "run.py", "setup", "--remove", **macos)
    if left := list(home.rglob("*sheetpair*")):
        sys.exit(f"setup --remove left {left[0]}.")
    print("run.py setup makes a copy that outlives its folder, and --remove leaves nothing.")


def resolve_elsewhere(folder: Path) -> None:
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for platform, extra in _PLATFORMS.items():
        download = ["download", "--only-binary=:all:", "--python-version=3.11", "--dest=wheels"]
        run(
            folder, sys.executable, "-m", "pip", *download, f"--platform={platform}", *needs, *extra
        )
        print(f"Every dependency has a wheel for {platform}.")


if __name__ == "__main__":
    everything = "--all" in sys.argv
    for source in (None, f"git+{ROOT.as_uri()}")[: 1 + everything]:
        with TemporaryDirectory() as scratch:
            try_installed(Path(scratch), source)
    with TemporaryDirectory() as scratch:
        try_lasting_copy(Path(scratch))
    if everything:
        with TemporaryDirectory() as scratch:
            resolve_elsewhere(Path(scratch))
