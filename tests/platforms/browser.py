"""A default browser for Wine that opens nothing, and only notes what Windows gave it."""

import time

_NOTE = "import sys; open(sys.argv[1], 'w', encoding='utf-8').write(sys.argv[2])"
_REGISTER = r"""
import sys, winreg
command = '"%s" -c "%s" "%s" "%%1"' % (sys.executable, *sys.argv[1:])
winreg.SetValue(winreg.HKEY_CLASSES_ROOT, ".html", winreg.REG_SZ, "htmlfile")
winreg.SetValue(winreg.HKEY_CLASSES_ROOT, r"htmlfile\shell\open\command", winreg.REG_SZ, command)
"""
_PATIENCE_SECONDS = 30


class Browser:
    def __init__(self, wine, python, notes):
        self._notes = notes
        done = wine.run(python, "-c", _REGISTER, _NOTE, notes)
        assert done.status == 0, done.text

    def opened(self):
        """A click does not wait for the browser to start, so this does."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (self._notes.exists() and self._notes.stat().st_size):
            assert time.monotonic() < deadline, "no browser was started"
            time.sleep(0.1)
        return self._notes.read_text("utf-8")
