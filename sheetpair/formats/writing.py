"""Writing the files that SheetPair makes whole: exports, pages and season tables."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sheetpair.engine.messages import invalid


def write_files(files: Mapping[Path, bytes]) -> None:
    """Each file appears whole, and none before all are on the disk."""
    drafts = {path: path.parent / f".{os.getpid()}-{n}.tmp" for n, path in enumerate(files)}
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path].write_bytes(data)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise invalid(
            f"{path} cannot be written: {error.strerror}. Close it if it is open, or choose "
            "another folder."
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
