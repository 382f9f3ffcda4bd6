"""A Windows computer made of Wine, with one user whose name is outside every code page.

Wine 8 lacks four things that Python and its packages need. They are supplied here, and only here.
"""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from tests.support.outside import program

USER = "José 李"

# Wine would offer to install .NET and a browser engine, wait in its debugger after a crash, add
# to the host's menus and open the host's browser.
_UNWANTED = ("mscoree", "mshtml", "winedbg.exe", "winemenubuilder.exe", "winebrowser.exe")
# Importing pandas would reach a call that Wine's WMI lacks. Python does without the module.
_WMI = "_wmi.pyd"
# NumPy needs complex functions that Wine's C library lacks, and Python brings Microsoft's. Unless
# told that there is no window manager, Wine waits two seconds for one as each dialog closes.
_REGISTRY = r"""REGEDIT4

[HKEY_CURRENT_USER\Software\Wine]
"Version"="win10"

[HKEY_CURRENT_USER\Software\Wine\X11 Driver]
"Managed"="N"

[HKEY_CURRENT_USER\Software\Wine\AppDefaults\python.exe\DllOverrides]
"ucrtbase"="native,builtin"
"""
# Rust's standard library, and so calamine, takes its random numbers from this library.
_FORWARDER = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine's CopyFile2 is a stub, and shutil uses it wherever it exists.
_NO_COPYFILE2 = "import _winapi; vars(_winapi).pop('CopyFile2', None)\n"


class Finished(NamedTuple):
    status: int
    out: bytes
    err: bytes

    @property
    def text(self):
        """Both streams, for a failed assertion to show."""
        return (self.out + self.err).decode(errors="replace")


class Wine:
    """Everything lies in `folder`. Every process ends with the `with` block."""

    def __init__(self, folder):
        self._wine, self._server = program("wine"), program("wineserver")
        self._xvfb, self._linker = program("Xvfb"), program("x86_64-w64-mingw32-ld")
        self._folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / USER
        # Nothing else of the host's is passed on: PYTHONUTF8, say, would hide a fault.
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(f"{name}=" for name in (*_UNWANTED, _WMI)),
        }

    def __enter__(self):
        self.drive.parent.mkdir(parents=True)
        self._cores = os.sched_getaffinity(0)
        _keep_to_one_core()
        self._start_display()
        try:
            self._boot()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._tell_server("-k")
        self._tell_server("-w")
        self._display.terminate()
        self._display.wait()
        os.sched_setaffinity(0, self._cores)
        # 700 MB, and pytest keeps its last three scratch folders.
        shutil.rmtree(self.drive / "windows", ignore_errors=True)

    def path(self, path):
        """A path of the host, as Windows programs name it."""
        path = Path(path).absolute()
        drive, root = ("C:", self.drive) if path.is_relative_to(self.drive) else ("Z:", "/")
        return "\\".join([drive, *path.relative_to(root).parts])

    def host_path(self, name):
        """The reverse of `path`."""
        drive, *parts = name.split("\\")
        return Path({"C:": self.drive, "Z:": "/"}[drive], *parts)

    def start(self, *arguments, cwd=None, env=None):
        """Start a Windows program with pipes for its streams. A `Path` is translated for it."""
        words = [self.path(word) if isinstance(word, Path) else str(word) for word in arguments]
        return subprocess.Popen(
            [self._wine, *words],
            cwd=cwd or self.home,
            env=self._environment | (env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def run(self, *arguments, given=b"", cwd=None, env=None, timeout=300):
        """Run a Windows program to its end, with `given` as its standard input."""
        process = self.start(*arguments, cwd=cwd, env=env)
        try:
            out, err = process.communicate(given, timeout)
        finally:
            process.kill()
        return Finished(process.returncode, out, err)

    def adapt(self, python_folder):
        """Make a Windows Python fit for Wine. Returns the one file that this adds to it."""
        added = python_folder / "Lib" / "site-packages" / "wine.pth"
        added.write_text(_NO_COPYFILE2)
        return added

    def _start_display(self):
        self._display = subprocess.Popen(
            [self._xvfb, "-displayfd", "1", "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        with self._display.stdout as told:
            self._environment["DISPLAY"] = f":{int(told.readline())}"

    def _boot(self):
        self._tell_server("-p")
        (self._folder / "rig.reg").write_text(_REGISTRY)
        self._quietly(self._wine, "wineboot", "-i")
        self._quietly(self._wine, "regedit", "/S", self.path(self._folder / "rig.reg"))
        self._link_forwarder()
        # Wine's desktop starts with the first window and holds that program's pipes open.
        self._quietly(self._wine, "start", "/min", "notepad")

    def _link_forwarder(self):
        (self._folder / "forwarder.def").write_text(_FORWARDER)
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        self._quietly(program("x86_64-w64-mingw32-as"), "-o", "empty.o")
        self._quietly(
            self._linker, "--shared", "-e", "0", "-o", library, "empty.o", "forwarder.def"
        )

    def _tell_server(self, option):
        self._quietly(self._server, option, check=False)

    def _quietly(self, *command, check=True):
        """Without pipes, which the services that it starts would inherit and never close."""
        subprocess.run(
            command,
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=300,
            check=check,
        )


def _keep_to_one_core():
    """Wine's processes wake one another for each call, three times as fast on a single core."""
    cores = sorted(os.sched_getaffinity(0))
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "").removeprefix("gw") or os.getpid())
    os.sched_setaffinity(0, {cores[worker % len(cores)]})
