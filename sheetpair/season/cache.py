"""What the last run worked out, kept beside its output, so that the next redoes only what changed.

Each result is stored under a fingerprint of all that went into it, SheetPair's own code included.
"""

import json
from collections.abc import Iterable
from datetime import date
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from sheetpair.reports.output import is_intact, write_folder
from sheetpair.reports.site import Leader
from sheetpair.resources import shipped
from sheetpair.season.digest import Digest, Division, Meeting, PlayerEntry, TeamResult
from sheetpair.season.work import FileResult, FileStatus, Published
from sheetpair.version import __version__

_FILE, _OWNER = ".sheetpair-cache.json", "cache"
_RECORDS = (Digest, Division, FileResult, Leader, Meeting, PlayerEntry, Published, TeamResult)
_MAKERS: dict[str, Any] = {
    "date": date.fromisoformat,
    **{kind.__name__: kind for kind in (*_RECORDS, FileStatus)},
}


class Cache:
    """JSON and not pickle, since the folder may be shared, and a pickle can run code."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        is_sound = is_intact(folder, _OWNER)
        self._old: dict[str, str] = json.loads((folder / _FILE).read_bytes()) if is_sound else {}
        self._new: dict[str, str] = {}

    def get(self, key: str) -> Any:  # noqa: ANN401 - whatever was put
        """None if the last run stored nothing under this key."""
        if key not in self._old:
            return None
        self._new[key] = self._old[key]
        return json.loads(self._old[key], object_hook=_restored)

    def put(self, key: str, value: object) -> None:
        self._new[key] = json.dumps(_plain(value), separators=(",", ":"))

    def save(self) -> None:
        """Keep only what this run used."""
        stored = json.dumps(self._new, sort_keys=True).encode()
        write_folder(self._folder, {_FILE: stored}, _OWNER, force=True)


def key_of(*facts: object) -> str:
    return sha256(repr((_program(), facts)).encode(errors="backslashreplace")).hexdigest()


def contents(paths: Iterable[Path]) -> list[str]:
    """A fingerprint of each file. Not its date, which copying and syncing do not keep true."""
    return [_content(path) for path in paths]


def folder_contents(folder: Path, pattern: str = "*") -> list[tuple[str, str]]:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return [(path.relative_to(folder).as_posix(), _content(path)) for path in paths]


def _content(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError as error:
        return str(error.strerror)


@cache
def _program() -> str:
    code = folder_contents(Path(__file__).parent.parent, "*.py")
    templates = folder_contents(shipped("templates") / "reports")
    return sha256(repr((__version__, code, templates)).encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        items = [_plain(item) for item in value]
        return {type(value).__name__: items} if isinstance(value, _RECORDS) else items
    if isinstance(value, date):
        return {"date": [value.isoformat()]}
    return {type(value).__name__: [value.value]} if isinstance(value, FileStatus) else value


def _restored(stored: dict[str, list[object]]) -> object:
    [(kind, fields)] = stored.items()
    return _MAKERS[kind](*[tuple(field) if type(field) is list else field for field in fields])
