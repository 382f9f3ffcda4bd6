"""The files of a folder and its subfolders that may hold events."""

import os
from collections.abc import Iterator
from pathlib import Path

from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES
from sheetpair.reports.output import written_in
from sheetpair.season.work import FileResult, FileStatus

_EVENT_SUFFIXES = (*SPREADSHEET_SUFFIXES, ".csv", ".tsv", ".txt", ".tab", ".fid")
_LOCK_PREFIXES = ("~$", ".~lock.")


def walk(root: Path, aliases: Path | None) -> Iterator[str | FileResult]:
    """The name of each file to read, and what became of each that needs no reading.

    Hidden files, the alias file and SheetPair's own output are passed over in silence.
    """
    errors: list[OSError] = []
    for folder, subfolders, names in os.walk(root, onerror=errors.append):
        subfolders[:] = sorted(
            name for name in subfolders if not name.startswith((".", "__MACOSX"))
        )
        for name in sorted(set(names) - written_in(Path(folder))):
            path = Path(folder, name)
            file = path.relative_to(root).as_posix()
            if name.startswith(_LOCK_PREFIXES):
                yield FileResult(
                    file, FileStatus.SKIPPED, "This is the lock file of an open workbook."
                )
            elif name.startswith(".") or (aliases and path.resolve() == aliases.resolve()):
                continue
            elif _may_be_event(path):
                yield file
            else:
                yield FileResult(
                    file, FileStatus.SKIPPED, "This is no workbook, TRF or crosstable."
                )
    for error in errors:
        file = Path(error.filename).relative_to(root).as_posix()
        yield FileResult(file, FileStatus.FAILED, f"This folder cannot be read: {error.strerror}.")


def _may_be_event(path: Path) -> bool:
    suffix = path.suffix.lower()
    # A broken link is read, so that it is reported; a pipe would never end.
    readable = path.is_file() or not path.exists()
    return readable and (suffix in _EVENT_SUFFIXES or suffix.startswith(".trf"))
