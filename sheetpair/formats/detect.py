"""Which kind of event file this is, by its content."""

import re
from pathlib import Path

from sheetpair.formats.imported import Imported
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, decode, read_bytes

_PLAYER_RECORD = re.compile(r"(?:^|[\r\n\ufeff]) *001 [ \d]{3}\d[ \xa0]")


def read_event_file(path: Path) -> Imported:
    """A TRF or a crosstable. Raises NotAnEventError for a file that is readable but neither."""
    suffix = path.suffix.lower()
    if suffix not in SPREADSHEET_SUFFIXES:
        data = read_bytes(path)
        if suffix.startswith(".trf") or _PLAYER_RECORD.search(decode(data)):
            from sheetpair.formats.trf.read import read_trf

            return read_trf(data)
    from sheetpair.formats.crosstable.read import read_crosstable

    return read_crosstable(path)
