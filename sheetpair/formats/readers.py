"""The readers of other programs' event files, and how each knows its own.

A new reader is a function from a `Source` to an `Imported`, and a line in `READERS`.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from sheetpair.formats.dating import dated
from sheetpair.formats.imported import Imported, not_an_event
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES

_HEAD = 100_000


class Reader(NamedTuple):
    function: str
    """`module:name` in this package. It is imported only to read such a file."""
    suffixes: tuple[str, ...]
    sign: str = ""
    """A pattern near the top that shows the format, whatever the file is called."""

    def read(self, source: Source) -> Imported:
        read: Callable[[Source], Imported] = resolve_name(f"{__package__}.{self.function}")
        return read(source)


CROSSTABLE = Reader(
    "crosstable.read:read_crosstable", (*SPREADSHEET_SUFFIXES, ".csv", ".tsv", ".txt", ".tab")
)
READERS = (
    Reader(
        "trf.read:read_trf_file",
        (".trf", ".trfx", ".trf16", ".trf26", ".fid"),
        r"(?:^|[\r\n\ufeff]) *001 [ \d]{2,3}\d[ \xa0]",
    ),
    CROSSTABLE,
)
"""The first whose sign a file shows reads it, or else the first that has its suffix."""

_UNREAD = {
    suffix: advice
    for suffixes, advice in {
        ".papi": "Papi's own file. In Papi, export the FIDE report (TRF), and give that.",
        ".swt": "Swiss-Chess's own file. In Swiss-Chess, export the FIDE rating report (TRF), "
        "and give that.",
        ".tun .tunx .tur .turx .tut .tutx .tum .tumx": "Swiss-Manager's own file. In "
        "Swiss-Manager, export the FIDE data (TRF), or save the crosstable from "
        "chess-results.com, and give that.",
        ".veg .vegx": "Vega's own file. In Vega, export the FIDE rating report (TRF) or the "
        "crosstable, and give that.",
    }.items()
    for suffix in suffixes.split()
}
"""Formats that are known and not read."""


def may_be_event(path: Path) -> bool:
    """By its name alone."""
    suffix = path.suffix.lower()
    return suffix in _UNREAD or bool(_by_suffix(suffix))


def _by_suffix(suffix: str) -> Reader | None:
    suffix = ".trf" if suffix.startswith(".trf") else suffix
    return next((reader for reader in READERS if suffix in reader.suffixes), None)


def reader_of(source: Source) -> Reader:
    if source.suffix in _UNREAD:
        raise not_an_event(f"{source.name} is {_UNREAD[source.suffix]}")
    if source.is_spreadsheet:
        return CROSSTABLE
    head = source.text[:_HEAD]
    signed = (reader for reader in READERS if reader.sign and re.search(reader.sign, head))
    return next(signed, None) or _by_suffix(source.suffix) or CROSSTABLE


def read_event_file(
    path: Path, encoding: str | None = None, given: Mapping[str, str] = {}
) -> Imported:
    """Raises NotAnEventError for a file that is readable but holds no event.

    `given` has the settings that the caller will override, which are therefore not inferred.
    """
    source = Source(path, encoding)
    imported = reader_of(source).read(source)
    return imported if "Date" in given else dated(imported, source.name)
