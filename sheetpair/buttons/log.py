"""The log of failed clicks: the details that a dialog leaves out."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sheetpair.storage import data_folder
from sheetpair.version import __version__

_MOST_BYTES = 1_000_000


def log_path() -> Path:
    return data_folder() / "sheetpair.log"


def log_failure(action: str, error: BaseException) -> None:
    """Append the traceback. A log that cannot be written must not hide the message."""
    with suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {action}, SheetPair {__version__}", file=log)
            traceback.print_exception(error, file=log)
