"""The event files of other programs: which writer serves each."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from sheetpair.formats.aga import write_results
from sheetpair.formats.crosstable.write import write_crosstable
from sheetpair.formats.egf import write_table
from sheetpair.formats.federation_section import Export
from sheetpair.formats.nwsrs import write_sheet
from sheetpair.formats.trf.write import write_trf16, write_trf26
from sheetpair.formats.us_chess import write_report
from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.model.text import fold_heading, join_words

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


class Format(NamedTuple):
    suffix: str
    """Blank for a format that is a folder of files."""
    description: str
    writer: Callable[[Event, Any], Export]
    """It takes one Section, or for `whole_event` a list of them."""
    whole_event: bool = False
    """Whether one export holds several sections."""
    holds_two_games: bool = False
    """Whether a round may have two games. Otherwise each is written as a round of its own."""
    is_for_rating: bool = True


FORMATS = {
    "trf": Format(".trf", "FIDE's TRF-2026", write_trf26),
    "trf16": Format(".trf", "FIDE's TRF-16", write_trf16),
    "crosstable": Format(".csv", "Crosstable", write_crosstable, True, True, is_for_rating=False),
    "uschess": Format("", "US Chess rating report", write_report, True, True),
    "nwsrs": Format(".csv", "NWSRS sheet", write_sheet),
    "aga": Format(".txt", "AGA results file", write_results, True),
    "egf": Format(".h9", "EGF tournament table", write_table),
}


def find_format(name: str) -> Format:
    wanted = _OTHER_NAMES.get(fold_heading(name), fold_heading(name))
    if wanted not in FORMATS:
        raise invalid(f"There is no format '{name}'. Choose {join_words(list(FORMATS), 'or')}.")
    return FORMATS[wanted]


def format_by_suffix(path: Path) -> str:
    if name := _BY_SUFFIX.get(path.suffix.lower()):
        return name
    raise invalid(
        f"The name '{path.name}' does not say which format to write. End it in "
        f"{join_words(['.xlsx', '.xlsm', *_BY_SUFFIX], 'or')}, or give --to with "
        f"{join_words(list(FORMATS), 'or')}."
    )
