"""Installing the extension in LibreOffice for one user, checking it and removing it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

from sheetpair import storage
from sheetpair.buttons.extension import EXTENSION, IDENTIFIER, extension
from sheetpair.model.messages import Level, Message, note, refused
from sheetpair.version import __version__

_MOST_SECONDS = 300
_ON_LINUX = " LibreOffice also needs its Python support, the package python3-uno or the like."


def find_unopkg() -> str | None:
    """LibreOffice's own installer of extensions, if this computer has it."""
    usual = {
        "win32": Path(os.environ.get("PROGRAMFILES", ""), "LibreOffice", "program"),
        "darwin": Path("/Applications/LibreOffice.app/Contents/MacOS"),
    }
    folder = usual.get(sys.platform)
    return shutil.which("unopkg") or (shutil.which("unopkg", path=folder) if folder else None)


def install(unopkg: str) -> list[Message]:
    file = storage.data_folder() / EXTENSION
    storage.write_files({file: extension()})
    status, said = _run(unopkg, "add", "--force", str(file))
    if status:
        raise refused(
            f"LibreOffice did not take the extension ({said}). Close LibreOffice and try again, or "
            f"double-click {file}.{_ON_LINUX * (sys.platform == 'linux')}"
        )
    return [
        note("Installed the extension in LibreOffice."),
        note("Restart LibreOffice, and look for the SheetPair menu in Calc."),
    ]


def remove(unopkg: str) -> list[Message]:
    (storage.data_folder() / EXTENSION).unlink(missing_ok=True)
    if _installed_version(unopkg) is None:
        return []
    status, said = _run(unopkg, "remove", IDENTIFIER)
    if status:
        raise refused(f"LibreOffice kept the extension ({said}). Close LibreOffice and try again.")
    return [note("The SheetPair menu is gone from LibreOffice.")]


def check(unopkg: str) -> Message:
    version = _installed_version(unopkg)
    if version == __version__:
        return note(f"ok: LibreOffice has the extension of SheetPair {version}")
    state = f"has SheetPair {version}, but this is {__version__}" if version else "lacks SheetPair"
    return Message(Level.REFUSED, f"LibreOffice {state}. Close it, and run `sheetpair setup`.")


def _installed_version(unopkg: str) -> str | None:
    status, said = _run(unopkg, "list", IDENTIFIER)
    found = re.search(r"Version: (\S+)", said)
    return found[1] if found and not status else None


def _run(*command: str) -> tuple[int, str]:
    # LibreOffice's Python must not find this one's packages.
    environment = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
    # A pipe would stay open for as long as any program that unopkg starts.
    with TemporaryFile() as output:
        try:
            status = subprocess.call(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=environment,
                timeout=_MOST_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return 1, str(error)
        output.seek(0)
        # On Windows it may write UTF-16.
        return status, " ".join(output.read().replace(b"\0", b"").decode(errors="replace").split())
