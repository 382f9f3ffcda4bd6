"""A folder that can be refreshed again and again without harming anybody's own files.

A small list in the folder records what was written there. Only a file that is still as it was
written is replaced or cleared away.
"""

import json
import os
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from sheetpair.model.messages import invalid, refused
from sheetpair.model.text import join_words
from sheetpair.storage import write_files

RECORD = ".sheetpair.json"


def write_folder(folder: Path, files: Mapping[str, bytes], owner: str, *, force: bool) -> None:
    """Write these files, and clear away those that `owner` wrote before and no longer has."""
    if not force:
        require_free(folder, files)
    record = _record(folder)
    stale = _unchanged(folder, record.get(owner, {}).keys() - files.keys())
    fingerprints = {name: sha256(data).hexdigest() for name, data in files.items()}
    changed = [name for name in files if _fingerprint(folder / name) != fingerprints[name]]
    if not changed and record.get(owner) == fingerprints and f"{owner} (under way)" not in record:
        return
    # Both versions are on record while files change, so an interrupted run can be repeated.
    _write_record(folder, record | {f"{owner} (under way)": fingerprints})
    write_files({folder / name: files[name] for name in changed})
    _remove(folder, stale)
    record.pop(f"{owner} (under way)", None)
    _write_record(folder, record | {owner: fingerprints})


def require_free(folder: Path, names: Iterable[str]) -> None:
    present = [name for name in names if os.path.lexists(folder / name)]
    if foreign := sorted(set(present) - _unchanged(folder, present)):
        raise refused(
            f"{folder} already holds {join_words(foreign)}, which SheetPair did not write or which "
            "somebody has changed since. Going ahead overwrites that. To keep it, move it first "
            "(in a command: choose another folder, or overwrite with --force).",
            overridable=True,
        )


def is_intact(folder: Path, owner: str) -> bool:
    """Whether `owner` has written here, and all those files are still as they were written."""
    written = _record(folder).get(owner, {})
    return bool(written) and all(_fingerprint(folder / n) == mark for n, mark in written.items())


def written_in(folder: Path) -> set[str]:
    """The names of the files that were written into this folder."""
    return {name for files in _record(folder).values() for name in files}


def clear_folder(folder: Path) -> None:
    """Remove what was written here, and the folder too if that empties it."""
    if names := written_in(folder):
        _remove(folder, [*_unchanged(folder, names), RECORD])
        if not any(folder.iterdir()):
            folder.rmdir()


def _remove(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        try:
            (folder / name).unlink()
        except OSError as error:
            problem = f"{folder / name} is out of date but cannot be removed: {error.strerror}."
            raise invalid(f"{problem} Close or delete it, then try again.") from None


def _unchanged(folder: Path, names: Iterable[str]) -> set[str]:
    known = {entry for files in _record(folder).values() for entry in files.items()}
    return {name for name in names if (name, _fingerprint(folder / name)) in known}


def _fingerprint(path: Path) -> str | None:
    try:
        return sha256(path.read_bytes()).hexdigest()
    except (OSError, ValueError):
        return None


def _record(folder: Path) -> dict[str, dict[str, str]]:
    """Fingerprints by file name, by owner. A damaged record claims nothing."""
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        return {
            owner: {name: str(mark) for name, mark in files.items() if Path(name).name == name}
            for owner, files in stored.items()
        }
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}


def _write_record(folder: Path, record: Mapping[str, Mapping[str, str]]) -> None:
    write_files({folder / RECORD: json.dumps(record, indent=1, sort_keys=True).encode()})
