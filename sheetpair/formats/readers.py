"""The readers of other programs' event files, and how each knows its own.

A new reader is a function from a `Source` to an `Imported`, and a line in `READERS`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from sheetpair.formats.dating import dated
from sheetpair.formats.imported import Imported, not_an_event
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES

_HEAD = 100_000
_AGA_SIGN = (
    r"(?is)\A(?=.*[\r\n][ \t\xa0]*GAMES\b)(?:.*[\r\n])?[ \t\xa0]*PLAYERS[ \t\xa0:(\d)]*[\r\n]"
    r"(?:\s|#[^\r\n]*)*+(?:USA)?\d+[ \t\xa0]"
)
_EGF_SIGN = (
    r"(?:^|[\r\n])[ \t]*(?:; *(?:CL|EV|PC|DT|HA|KM|TM)\[[^\r\n]*\][ \t\xa0]*[\r\n]"
    r"|1[ \t][^\r\n]{1,60}[ \t]\d\d?[kdpKDP][ \t][^\r\n]{0,80}(?:[ \t]+\d+[-+=](?:/[wb]\d?)?){2})"
)
"""A tag; or the winner's line, with a rank and two results."""


class Reader(NamedTuple):
    function: str
    """`module:name` in this package. It is imported only to read such a file."""
    suffixes: tuple[str, ...]
    sign: str = ""
    """A pattern near the top that shows the format, whatever the file is called."""
    grouping: str = ""
    """Where an event may have several files, the function that sorts a folder's into events."""
    is_text: bool = True

    def read(self, source: Source) -> Imported:
        read: Callable[[Source], Imported] = resolve_name(f"{__package__}.{self.function}")
        imported = dated(read(source), source)
        return imported._replace(messages=[*imported.messages, *source.doubts])

    def events_among(self, paths: Sequence[Path]) -> list[list[Path]]:
        if not self.grouping:
            return [[path] for path in paths]
        return list(resolve_name(f"{__package__}.{self.grouping}")(paths))


CROSSTABLE = Reader(
    "crosstable.read:read_crosstable", (*SPREADSHEET_SUFFIXES, ".csv", ".tsv", ".txt", ".tab")
)
WEB_PAGE = Reader(
    "web.read:read_web_page",
    (".html", ".htm", ".php", ".aspx", ".xhtml"),
    r"(?is)\A\s*<.*?<(?:table|html)\b",
)
READERS = (
    WEB_PAGE,
    Reader(
        "pgn.read:read_pgn",
        (".pgn",),
        r'(?m)^[ \t]*\[(?:White|Black) +"',
        "pgn.tags:rounds_among",
    ),
    Reader("swisssys:read_sjson", (".sjson",), r'(?s)\A\s*\{.*"Pair number"'),
    Reader("us_chess_read:read_report", (".dbf",), "", "us_chess_read:reports_among", False),
    Reader(
        "trf.read:read_trf_file",
        (".trf", ".trfx", ".trf16", ".trf26", ".fid"),
        r"(?:^|[\r\n\ufeff]) *001 [ \d]{2,3}\d[ \xa0]",
    ),
    Reader("go.opengotha:read_opengotha", (".xml",), r"<Tournament\s[^<>]*(?:gotha|data)Version"),
    Reader("go.pairgoth:read_pairgoth", (".tour",), r'"gobanSize"\s*:'),
    Reader("go.aga_results:read_aga", (), _AGA_SIGN),
    Reader("go.egf_table:read_egf", tuple(f".h{n}" for n in range(10)), _EGF_SIGN),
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
        ".veg .vegx .vegz": "Vega's own file. In Vega, export the FIDE rating report (TRF) or the "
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
    named = _by_suffix(source.suffix)
    if named and not named.is_text:
        return named
    head = source.text[:_HEAD]
    signed = (reader for reader in READERS if reader.sign and re.search(reader.sign, head))
    return next(signed, None) or named or CROSSTABLE


def events_among(paths: Iterable[Path]) -> list[list[Path]]:
    """The files of one folder, with those that only together make an event in one list."""
    by_reader = defaultdict(list)
    for path in paths:
        by_reader[_by_suffix(path.suffix.lower()) or CROSSTABLE].append(path)
    return sorted(files for reader, own in by_reader.items() for files in reader.events_among(own))


def read_event_file(
    path: Path,
    encoding: str | None = None,
    given: Mapping[str, str] = {},
    others: Sequence[Path] = (),
) -> Imported:
    """Raises NotAnEventError for a file that is readable but holds no event."""
    return read_source(Source(path, encoding, given, others))


def read_source(source: Source) -> Imported:
    return reader_of(source).read(source)
