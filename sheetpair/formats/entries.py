"""The players of another program's event file, as entries for a new event."""

from pathlib import Path

from sheetpair.formats.folders import read_folder
from sheetpair.formats.imported import Imported
from sheetpair.formats.readers import CROSSTABLE, reader_of
from sheetpair.formats.roster import Roster
from sheetpair.formats.source import Source
from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, read_bytes
from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.model.names import leading_surname, with_surname
from sheetpair.model.records import PLACEHOLDER, Status

_PLAIN_LISTS = (*(suffix for suffix in SPREADSHEET_SUFFIXES if suffix != ".xls"), ".csv", ".tsv")
"""A crosstable in one of these is also a list of players, and is read with its own columns."""


def entries_in(path: Path, encoding: str | None = None) -> Roster | None:
    """None for a file that is to be read as a plain list."""
    imported = read_folder(path, encoding) if path.is_dir() else _event_in(path, encoding)
    if imported is None:
        return None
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


def _event_in(path: Path, encoding: str | None) -> Imported | None:
    if path.suffix.lower() in _PLAIN_LISTS:
        return None
    # Given a date, the reader has no reason to speak of one.
    source = Source(path, encoding, {"Date": ""}, for_players=True)
    reader = reader_of(source)
    try:
        return reader.read(source)
    except SheetPairError:
        if reader is CROSSTABLE:
            return None
        raise
