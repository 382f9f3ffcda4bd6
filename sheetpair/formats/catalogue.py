"""The event files of other programs. A new format is a line here and a module."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetpair.engine.messages import Message, invalid
from sheetpair.engine.text import key, listed


class Export(NamedTuple):
    files: Mapping[str, bytes]
    """By file name. The name "" stands for the path that the user gave."""
    messages: Sequence[Message] = ()


class Format(NamedTuple):
    suffix: str
    """Blank for a format that is a folder of files."""
    description: str
    writer: str
    """A function from (Event, Section) to Export; for `whole_event`, (Event, Sections)."""
    whole_event: bool = False
    """Whether one export holds several sections."""


FORMATS = {
    "trf": Format(".trf", "FIDE's TRF-2026", "formats.trf.write:write_trf26"),
    "trf16": Format(".trf", "FIDE's TRF-16", "formats.trf.write:write_trf16"),
    "crosstable": Format(".csv", "Crosstable", "formats.crosstable.write:write_crosstable", True),
    "uschess": Format("", "US Chess rating report", "formats.us_chess:write_report", True),
    "nwsrs": Format(".csv", "NWSRS sheet", "formats.nwsrs:write_sheet"),
    "aga": Format(".txt", "AGA results file", "formats.aga:write_results", True),
    "egf": Format(".h9", "EGF tournament table", "formats.egf:write_table"),
}
_OTHER_NAMES = {
    "trf26": "trf",
    "trf2026": "trf",
    "fide": "trf",
    "fidetrf": "trf",
    "trf2016": "trf16",
    "trfx": "trf16",
    "csv": "crosstable",
    "uscf": "uschess",
    "dbf": "uschess",
    "uschessdbf": "uschess",
}
_BY_SUFFIX = {
    ".trf": "trf",
    ".trfx": "trf16",
    ".trf16": "trf16",
    ".csv": "crosstable",
    ".h9": "egf",
}


def find_format(name: str) -> Format:
    wanted = _OTHER_NAMES.get(key(name), key(name))
    if wanted not in FORMATS:
        raise invalid(f"There is no format '{name}'. Choose {listed(list(FORMATS), 'or')}.")
    return FORMATS[wanted]


def format_by_suffix(path: Path) -> str:
    if name := _BY_SUFFIX.get(path.suffix.lower()):
        return name
    raise invalid(
        f"The name '{path.name}' does not say which format to write. End it in "
        f"{listed(['.xlsx', '.xlsm', *_BY_SUFFIX], 'or')}, or give --to with "
        f"{listed(list(FORMATS), 'or')}."
    )
