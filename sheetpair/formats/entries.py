"""The players of another program's event file, as entries for a new event."""

from collections.abc import Mapping
from pathlib import Path

from sheetpair.formats.folders import read_folder
from sheetpair.formats.imported import Imported
from sheetpair.formats.readers import CROSSTABLE, WEB_PAGE, Reader, reader_of
from sheetpair.formats.roster import Roster
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, read_bytes
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.names import leading_surname, with_surname
from sheetpair.model.records import PLACEHOLDER, Status

_PLAIN_LISTS = (*(suffix for suffix in SPREADSHEET_SUFFIXES if suffix != ".xls"), ".csv", ".tsv")
"""A crosstable in one of these is also a list of players, and is read with its own columns."""


def entries_in(
    path: Path, encoding: str | None = None, chosen: Mapping[str, str] = {}
) -> Roster | None:
    """None for a file that is to be read as a plain list."""
    if path.is_dir():
        return _entries(read_folder(path, encoding), path)
    if path.suffix.lower() in _PLAIN_LISTS:
        return None
    # Given a date, the reader has no reason to speak of one.
    source = Source(path, encoding, {"Date": ""})
    reader = reader_of(source)
    if imported := _event_in(source, reader):
        return _entries(imported, path)
    if reader is WEB_PAGE:
        from sheetpair.formats.web.entry_lists import roster_on_page

        return roster_on_page(source, chosen)
    return None


def _entries(imported: Imported, path: Path) -> Roster:
    event = imported.event
    players = [
        player._replace(id=0, sno=0, group="", status=Status.PLAYING)
        for player in event.players
        if player.tag != PLACEHOLDER
    ]
    if not players:
        raise invalid(f"{path.name} names only teams. Give a list of their players.")
    if path.is_file() and b"chess-results" in read_bytes(path).lower():
        # That site writes the surname first, with a comma or without.
        players = [
            p if "," in p.name else with_surname(p, leading_surname(p.name)) for p in players
        ]
    if event.games:
        return Roster([player._replace(byes="") for player in players], [])
    return Roster(players, list(imported.messages))


def _event_in(source: Source, reader: Reader) -> Imported | None:
    """None where a table or a page holds no games."""
    try:
        imported = reader.read(source)
    except SheetPairError:
        if reader in (CROSSTABLE, WEB_PAGE):
            return None
        raise
    return None if reader is WEB_PAGE and not imported.event.games else imported
