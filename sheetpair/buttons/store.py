"""The Microsoft Store's Python, whose new files under AppData no other program sees.

Windows puts them in AppData/Local/Packages/<package>/LocalCache, and shows them to that Python
alone under the name that it asked for. Only resolving the name tells.
"""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

_PRIVATE = "localcache"


def really_at(path: Path) -> Path:
    """The name by which other programs reach what this Python finds at `path`."""
    real = Path(os.path.realpath(path))
    return real if _is_private(real) and not _is_private(path) else path


def is_hidden(path: Path) -> bool:
    return really_at(path) != path


def _is_private(path: Path) -> bool:
    return _PRIVATE in (part.casefold() for part in path.parts)


def bring_into_sight(path: Path) -> None:
    """Move a hidden file to its own name. cmd.exe is outside the package, so it can."""
    hidden = really_at(path)
    # As variables, the names need no escaping.
    names = {"FROM": str(hidden), "FOLDER": str(path.parent), "TO": str(path)}
    subprocess.run(
        'mkdir "%FOLDER%" & copy /b /y "%FROM%" "%TO%"',
        shell=True,
        env=os.environ | names,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=False,
    )
    # While the private copy exists, it is the one that this Python finds.
    with suppress(OSError):
        hidden.unlink()
