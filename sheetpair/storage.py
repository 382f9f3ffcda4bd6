"""Replacing a file so that a kill, a full disk or a second command leaves it old or new, whole."""

import errno
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from hashlib import blake2b
from pathlib import Path, PureWindowsPath

from filelock import lock_descriptor

from sheetpair.model.messages import Level, Message, SheetPairError, invalid, refused
from sheetpair.model.text import fold_name

_BACKUPS_KEPT = 10
_LOCK_WAIT_SECONDS = 120
_REPLACE_TRIES = 10
_BUSY = "SheetPair is still working on this workbook. Wait, then try again."
_DRAFT_SUFFIX = ".sheetpair-draft"
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class BusyError(SheetPairError):
    """Another command or click holds the lock."""


def data_folder() -> Path:
    """SHEETPAIR_DATA, or the user's usual folder for a program's data."""
    if chosen := os.environ.get("SHEETPAIR_DATA"):
        return Path(chosen)
    if "windowsapps" in sys.base_prefix.casefold():
        # What the Microsoft Store's Python writes under AppData is hidden from Excel and from the
        # user, and is deleted with that Python.
        return Path.home() / ".sheetpair"
    from platformdirs import user_data_path

    return user_data_path("SheetPair", appauthor=False)


def backups_folder() -> Path:
    return data_folder() / "backups"


def _fingerprint(name: str) -> str:
    return blake2b(os.fsencode(os.path.normcase(name)), digest_size=5).hexdigest()


def refuse_if_open(path: Path, *, overridable: bool) -> None:
    """Excel and LibreOffice each mark an open file with one beside it."""
    for mark in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(mark).exists():
            raise refused(
                f"{path.name} is open in Excel or LibreOffice, which would overwrite the change. "
                f"Close it, or use the buttons. If it is closed, {mark} was left by a crash.",
                overridable=overridable,
            )


@contextmanager
def one_at_a_time(name: str, wait_seconds: float = _LOCK_WAIT_SECONDS) -> Iterator[None]:
    """Hold the lock of this name. The system holds it, so a killed command leaves none behind."""
    path = Path(tempfile.gettempdir(), f"sheetpair-{_fingerprint(name)}.lock")
    deadline = time.monotonic() + wait_seconds
    with ExitStack() as held:
        try:
            # Opened here, as FileLock refuses a file that another user of the folder has made.
            handle = os.open(path, os.O_RDONLY | (0 if path.exists() else os.O_CREAT), 0o666)
            held.callback(os.close, handle)
            while not lock_descriptor(handle, blocking=False):
                if time.monotonic() >= deadline:
                    raise BusyError(Message(Level.REFUSED, _BUSY))
                time.sleep(0.02)
        except OSError as error:
            raise _cannot_write(path, error) from None
        yield


def _write_atomically(files: Mapping[Path, bytes], check: Callable[[], None] | None = None) -> None:
    """Write a draft beside each file and flush it to the disk, call `check`, then rename them all.

    An OSError has as its `filename` the file that could not be written.
    """
    drafts = {path: path.with_name(_draft_name(path, os.urandom(4).hex())) for path in files}
    try:
        for path, draft in drafts.items():
            with draft.open("xb") as out:
                out.write(files[path])
                out.flush()
                os.fsync(out.fileno())
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)
        _remove_rivals(drafts)
        if check:
            check()
        for path, draft in drafts.items():
            _rename(draft, path)
    except OSError as error:
        error.filename = path
        raise
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _remove_rivals(drafts: Mapping[Path, Path]) -> None:
    """Remove other drafts of these files, looking through each folder once.

    This clears up after a killed command. It also stops a command on another computer, which the
    lock cannot: of two that overlap, one loses its draft or fails its check.
    """
    own = set(drafts.values())
    stems = {(draft.parent, draft.name.partition("-")[0]) for draft in own}
    for folder in {draft.parent for draft in own}:
        for rival in set(folder.glob(f".*{_DRAFT_SUFFIX}")) - own:
            if (folder, rival.name.partition("-")[0]) in stems:
                with suppress(OSError):
                    rival.unlink()


def _draft_name(path: Path, mark: str) -> str:
    return f".{_fingerprint(path.name.casefold())}-{mark}{_DRAFT_SUFFIX}"


def _rename(draft: Path, path: Path) -> None:
    # On Windows a virus scanner or a sync client may hold either file for a moment.
    for _ in range(_REPLACE_TRIES):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.1)
    draft.replace(path)


def replace_whole(path: Path, data: bytes, *, unless_changed_from: bytes | None = None) -> None:
    """Save a workbook, unless another program has saved it since it was read."""
    overtaken = refused(f"Another program has just saved {path.name}. Try again.")

    def require_unchanged() -> None:
        if unless_changed_from is not None and path.read_bytes() != unless_changed_from:
            raise overtaken

    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        _write_atomically({path: data}, require_unchanged)
    except OSError as error:
        is_overtaken = isinstance(error, FileNotFoundError) and path.exists()
        raise (overtaken if is_overtaken else _cannot_write(path, error)) from None


def _cannot_write(path: Path, error: OSError) -> SheetPairError:
    return refused(
        f"{path} could not be written: {error.strerror}. Nothing was changed. Close the file, "
        "free some space or choose another folder, then try again."
    )


def backup_path(name: str) -> Path:
    """A new dated name among this workbook's backups, after the oldest have made room."""
    folder = _backups_of(name)
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob("2*"))[: 1 - _BACKUPS_KEPT]:
        old.unlink()
    return folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{PureWindowsPath(name).suffix}"


def _backups_of(name: str) -> Path:
    """`name` is a path of any system, or a URL."""
    return backups_folder() / f"{PureWindowsPath(name).stem[:40]}-{_fingerprint(name)}"


def keep_backup(name: str, data: bytes) -> None:
    """Keep a copy if possible: a failed backup must not stop a round from being paired."""
    with suppress(OSError):
        # Clicks with no save between them must not push every earlier backup out.
        latest = max(_backups_of(name).glob("2*"), default=None)
        if latest and latest.stat().st_size == len(data) and latest.read_bytes() == data:
            return
        path = backup_path(name)
        for left_by_a_kill in path.parent.glob(f".*{_DRAFT_SUFFIX}"):
            left_by_a_kill.unlink()
        _write_atomically({path: data})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write exports or pages. Each appears whole, and none before all are on the disk."""
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        _write_atomically(files)
    except OSError as error:
        raise invalid(
            f"{error.filename} cannot be written: {error.strerror}. Close it if it is open, or "
            "choose another folder."
        ) from None


def distinct_file_names(texts: Iterable[str]) -> list[str]:
    """A safe name for each text, numbered where an earlier one has it, in any case."""
    names, taken = [], set()
    for text in texts:
        name = stem = safe_file_name(text)
        number = 1
        while fold_name(name) in taken:
            number += 1
            name = f"{stem} {number}"
        taken.add(fold_name(name))
        names.append(name)
    return names


def safe_file_name(text: str) -> str:
    """One part of a path that is valid on Windows and macOS and safe in a link."""
    name = re.sub(r"[^\w.]+", "-", text).strip("-.")[:60].strip("-.") or "unnamed"
    return f"_{name}" if _DEVICES.fullmatch(name) else name
