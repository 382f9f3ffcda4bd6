"""A real LibreOffice on a screen of its own, run by an ordinary user with a new profile."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.support.outside import ROOT, program

NOBODY = 65534
SCREEN = (1400, 800)
_LIBREOFFICE_PYTHON = "/usr/bin/python3"
# No tip of the day, and no bar that asks for a donation.
_QUIET = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
<prop oor:name="FirstRun"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product">
<prop oor:name="ooSetupLastVersion"><value>999.9</value></prop></item>
<item oor:path="/org.openoffice.Office.Recovery/RecoveryInfo">
<prop oor:name="Enabled"><value>false</value></prop></item>
</oor:items>"""


class CalcError(Exception):
    pass


class User:
    """An ordinary user with a new home, which is gone after the `with` block."""

    def __enter__(self):
        self._home = tempfile.TemporaryDirectory(prefix="calc-")
        self.home = Path(self._home.name)
        self.data, profile = self.home / "data", self.home / ".config/libreoffice/4/user"
        for folder in (self.data, profile, self.home / "bin", self.home / "tmp"):
            folder.mkdir(parents=True)
        (profile / "registrymodifications.xcu").write_text(_QUIET)
        self.prefix = []
        """What makes a command run as this user. unopkg refuses to install for root."""
        if os.geteuid() == 0:
            ids = (f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups")
            self.prefix = [program("setpriv"), *ids]
            for path in (self.home, *self.home.rglob("*")):
                os.chown(path, NOBODY, NOBODY)
        unopkg = self.home / "bin" / "unopkg"
        unopkg.write_text(f'#!/bin/sh\nexec {shlex.join([*self.prefix, program("unopkg")])} "$@"')
        unopkg.chmod(0o755)
        self.environment = {
            "PATH": f"{self.home / 'bin'}:/usr/bin:/bin",
            "HOME": str(self.home),
            "TMPDIR": str(self.home / "tmp"),
            "LANG": "C.UTF-8",
            "SHEETPAIR_DATA": str(self.data),
            "SAL_USE_VCLPLUGIN": "gen",
            # Print would start the real one.
            "BROWSER": "true",
        }
        return self

    def __exit__(self, *_):
        self._home.cleanup()

    def sheetpair(self, *arguments, status=0):
        command = [sys.executable, "-m", "sheetpair", *arguments]
        done = subprocess.run(command, env=self.environment, cwd=ROOT, capture_output=True)
        assert done.returncode == status, done.stderr
        return done.stderr.decode()


class Office:
    """`sheetpair setup` installs the extension. Every process ends with the `with` block."""

    def __enter__(self):
        with ExitStack() as self._stack:
            user = self._stack.enter_context(User())
            user.sheetpair("setup")
            self.home, self.data = user.home, user.data
            self._as_user, self._environment = user.prefix, user.environment
            self._start()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def new_folder(self):
        folder = Path(tempfile.mkdtemp(prefix="Club 李 ", dir=self.home))
        folder.chmod(0o777)
        return folder

    def call(self, name, *arguments):
        """Call a method of `remote.Remote`."""
        print(json.dumps([name, *arguments], default=str), file=self._remote.stdin, flush=True)
        has_worked, answer = json.loads(self._remote.stdout.readline() or '[false, "no answer"]')
        if not has_worked:
            raise CalcError(answer)
        return answer

    def xdotool(self, *arguments):
        command = [program("xdotool"), *map(str, arguments)]
        return subprocess.check_output(command, env=self._environment, text=True, timeout=60)

    def _start(self):
        size = "x".join(map(str, (*SCREEN, 24)))
        self.screen_file = self.home / "Xvfb_screen0"
        options = ["-screen", "0", size, "-nolisten", "tcp", "-noreset", "-fbdir", self.home]
        screen = self._spawn(program("Xvfb"), "-displayfd", "1", *options, stdout=subprocess.PIPE)
        self._environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        accept = f"--accept=pipe,name={self.home.name};urp;"
        self._spawn(
            *self._as_user,
            program("soffice"),
            "--norestore",
            "--nologo",
            accept,
            stderr=subprocess.DEVNULL,
        )
        script = shutil.copy(Path(__file__).with_name("remote.py"), self.home)
        self._remote = self._spawn(
            *(*self._as_user, _LIBREOFFICE_PYTHON, script, self.home.name),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def _spawn(self, *command, **streams):
        process = subprocess.Popen(
            command,
            env=self._environment,
            cwd=self.home,
            text=True,
            start_new_session=True,
            **streams,
        )
        self._stack.enter_context(process)
        self._stack.callback(_end, process, command[0].endswith("Xvfb"))
        return process


def _end(process, tidies_up):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM if tidies_up else signal.SIGKILL)
