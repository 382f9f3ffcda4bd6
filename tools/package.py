"""Builds the extension for LibreOffice, the wheel and the Windows installer.

The installer needs micromamba and NSIS.

python -m tools.package [FOLDER]     into dist/, or FOLDER
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetpair.buttons.extension import EXTENSION, extension
from sheetpair.version import __version__
from tools.installer.contents import lay_out

ROOT = Path(__file__).resolve().parents[1]
MOST_BYTES = 45_000_000
_SCRIPT = ROOT / "tools" / "installer" / "sheetpair.nsi"


def build(folder: Path) -> tuple[Path, Path]:
    """The wheel and the installer. Neither is delivered unless both are good."""
    for program in ("micromamba", "makensis"):
        if not shutil.which(program):
            sys.exit(f"Building the installer needs {program}. See docs/internals/packaging.md.")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        wheel = _wheel(scratch)
        lay_out(scratch / "contents", wheel)
        installer = scratch / f"SheetPair-{__version__}-setup.exe"
        _pack(scratch / "contents", installer)
        refuse_if_too_large(installer)
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheel, folder)), Path(shutil.copy(installer, folder))


def build_extension(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / EXTENSION).write_bytes(extension())
    return folder / EXTENSION


def _wheel(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--no-deps", "--wheel-dir", str(folder), str(ROOT)], check=True)
    return next(folder.glob("*.whl"))


def _pack(contents: Path, installer: Path) -> None:
    size = sum(path.stat().st_size for path in contents.rglob("*") if path.is_file())
    names = {"VERSION": __version__, "CONTENTS": contents, "OUTPUT": installer, "KB": size // 1024}
    defines = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run(["makensis", "-V2", "-WX", *defines, str(_SCRIPT)], check=True)


def refuse_if_too_large(installer: Path) -> None:
    if (size := installer.stat().st_size) > MOST_BYTES:
        sys.exit(f"The installer is {size:,} bytes; the limit is {MOST_BYTES:,}.")


def _announce(*made: Path) -> None:
    for path in made:
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"
    _announce(build_extension(target))
    _announce(*build(target))
