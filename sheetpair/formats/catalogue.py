"""The event files of other programs. A new format is a line here and a module."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.messages import Message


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
    "uschess": Format("", "US Chess rating report", "formats.us_chess:write_report", True),
    "nwsrs": Format(".csv", "NWSRS sheet", "formats.nwsrs:write_sheet"),
    "aga": Format(".txt", "AGA results file", "formats.aga:write_results", True),
    "egf": Format(".h9", "EGF tournament table", "formats.egf:write_table"),
}
