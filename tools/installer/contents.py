"""The files that the Windows installer puts in its folder."""

import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tools import windows_python
from tools.installer import notices

_LIBRARIES = (
    *("ffi-*.dll", "libbz2.dll", "libexpat.dll", "liblzma.dll"),
    *("libcrypto-*.dll", "libssl-*.dll", "sqlite3.dll"),
)
"""What the standard library's modules link to. Beside them, no activation is needed."""
_UNUSED = {
    # Windows 10 has a C library of its own, and ignores any other.
    ".": (
        "Library Scripts Tools bin conda-meta etc include libs share *.pdb "
        "api-ms-*.dll ucrtbase.dll vcamp*.dll vccorlib*.dll vcomp*.dll concrt*.dll"
    ),
    "DLLs": "_test* _ctypes_test.pyd _tkinter.pyd xxlimited*",
    "Lib": "ensurepip idlelib lib2to3 pydoc_data test tkinter turtledemo venv **/__pycache__",
    "Lib/site-packages": (
        "bin pywin32.pth pywin32_system32 "
        "PyWin32.chm adodbapi isapi pythonwin win32/Demos win32/test win32com/demos "
        "win32com/test win32comext/*/[Dd]emos win32comext/*/test xlwings*.dll "
        "numpy/**/tests pandas/tests **/*.pyi **/*.lib "
        # These are under xlwings' commercial licence, and it runs without them.
        "xlwings/pro xlwings/xlwingslib*"
    ),
}
_CONDA_PACKAGES_LEFT_OUT = frozenset(
    (
        "ca-certificates",
        "packaging",
        "pip",
        "setuptools",
        "tk",
        "tzdata",
        "ucrt",
        "vc",
        "vcomp14",
        "wheel",
    )
)
_SEARCH_PATH = r"""DLLs
Lib
Lib\site-packages
Lib\site-packages\win32
Lib\site-packages\win32\lib
"""
"""With this file, Python ignores the variables, registry keys and user's packages of any other
Python. It reads no .pth file either, so pywin32's folders are named here."""


def lay_out(folder: Path, wheel: Path) -> None:
    python = folder / "python"
    folder.mkdir()
    windows_python.build(python)
    windows_python.add_packages(python, str(wheel), dependencies=False)
    with TemporaryDirectory() as scratch:
        windows_python.add_packages(Path(scratch), "distlib")
        distlib = windows_python.site_packages(Path(scratch))
        (folder / "bin").mkdir()
        (folder / "bin" / "sheetpair.exe").write_bytes(_command(distlib / "distlib" / "t64.exe"))
        found = [
            *notices.of_conda_packages(python, _CONDA_PACKAGES_LEFT_OUT),
            *notices.of_wheels(windows_python.site_packages(python)),
            *notices.of_wheels(distlib),
        ]
    # The mark tells Notepad that this is UTF-8.
    (folder / "Licences.txt").write_text(notices.page(found), "utf-8-sig", newline="\r\n")
    _trim(python)
    (python / f"python{windows_python.VERSION.replace('.', '')}._pth").write_text(_SEARCH_PATH)
    shutil.copy(Path(__file__).with_name("user_path.py"), python)


def _command(launcher: Path) -> bytes:
    """A program like those that pip makes. A batch file would let cmd.exe alter the arguments."""
    script = io.BytesIO()
    with ZipFile(script, "w") as archive:
        archive.writestr(
            "__main__.py",
            "from sheetpair.cli.main import run\nif __name__ == '__main__':\n    run()\n",
        )
    return launcher.read_bytes() + b"#!<launcher_dir>\\..\\python\\python.exe\n" + script.getvalue()


def _trim(python: Path) -> None:
    for pattern in _LIBRARIES:
        [library] = (python / "Library" / "bin").glob(pattern)
        library.rename(python / "DLLs" / library.name)
    # pywin32.pth would have said where these are. Beside python.exe, Windows finds them itself.
    for library in list(windows_python.site_packages(python).glob("pywin32_system32/*.dll")):
        library.rename(python / library.name)
    for folder, patterns in _UNUSED.items():
        for pattern in patterns.split():
            for path in sorted((python / folder).glob(pattern), reverse=True):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
    # pip notes where on the building machine the wheel lay.
    for record in windows_python.site_packages(python).glob("*.dist-info/direct_url.json"):
        record.unlink()
