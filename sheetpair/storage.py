"""Replacing a file so that a kill, a full disk or a second command leaves it old or new, whole."""

import errno
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import blake2b
from pathlib import Path

from sheetpair.model.messages import SheetPairError, invalid, refused

_BACKUPS_KEPT = 10
_LOCK_WAIT_SECONDS = 120
_REPLACE_TRIES = 10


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


def refuse_if_open(path: Path) -> None:
    """Excel and LibreOffice each mark an open file with one beside it."""
    for mark in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(mark).exists():
            raise refused(
                f"{path.name} is open in Excel or LibreOffice, which would overwrite the change. "
                f"Close it, or use the buttons. If it is closed, {mark} was left by a crash.",
                overridable=True,
            )


@contextmanager
def one_at_a_time(name: str, wait_seconds: float = _LOCK_WAIT_SECONDS) -> Iterator[None]:
    """A lock that the system holds, so a killed command leaves none behind."""
    lock = Path(tempfile.gettempdir(), f"sheetpair-{_fingerprint(name)}.lock")
    try:
        handle = os.open(lock, os.O_RDONLY if lock.exists() else os.O_RDONLY | os.O_CREAT, 0o666)
    except OSError as error:
        raise cannot_write(lock, error) from None
    try:
        deadline = time.monotonic() + wait_seconds
        while not _try_lock(handle):
            if time.monotonic() > deadline:
                raise refused("SheetPair is still working on this workbook. Wait, then try again.")
            time.sleep(0.02)
        yield
    finally:
        os.close(handle)


def _try_lock(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def replace_whole(path: Path, data: bytes, *, unless_changed_from: bytes | None = None) -> None:
    """Write beside the file, flush to the disk, then rename over it."""
    family = f".{_fingerprint(path.name.casefold())}-{{}}.sheetpair-draft"
    draft = path.with_name(family.format(os.urandom(4).hex()))
    overtaken = refused(f"Another program has just saved {path.name}. Try again.")
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        _write_through(draft, data)
        # This clears up after a killed command. It also stops a command on another computer, which
        # the lock cannot: of two that overlap, one loses its draft or finds the file changed.
        for rival in set(path.parent.glob(family.format("*"))) - {draft}:
            with suppress(OSError):
                rival.unlink()
        if unless_changed_from is not None and path.read_bytes() != unless_changed_from:
            raise overtaken
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        _rename(draft, path)
    except OSError as error:
        is_overtaken = isinstance(error, FileNotFoundError) and path.exists()
        raise (overtaken if is_overtaken else cannot_write(path, error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_through(path: Path, data: bytes) -> None:
    with path.open("xb") as out:
        out.write(data)
        out.flush()
        os.fsync(out.fileno())


def _rename(draft: Path, path: Path) -> None:
    # On Windows a virus scanner or a sync client may hold either file for a moment.
    for _ in range(_REPLACE_TRIES):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.1)
    draft.replace(path)


def cannot_write(path: Path, error: OSError) -> SheetPairError:
    return refused(
        f"{path} could not be written: {error.strerror}. Nothing was changed. Close the file, "
        "free some space or choose another folder, then try again."
    )


def backup_path(name: str) -> Path:
    """A new dated name among this workbook's backups, after the oldest have made room."""
    path = Path(name.replace("\\", "/"))
    folder = backups_folder() / f"{path.stem[:40]}-{_fingerprint(name)}"
    folder.mkdir(parents=True, exist_ok=True)
    for old in sorted(folder.glob("2*"))[: 1 - _BACKUPS_KEPT]:
        old.unlink()
    return folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{path.suffix}"


def keep_backup(name: str, data: bytes) -> None:
    """A backup that cannot be made must not stop a round from being paired."""
    with suppress(OSError):
        path = backup_path(name)
        # Named only once it is whole.
        draft = path.with_name("draft")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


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
