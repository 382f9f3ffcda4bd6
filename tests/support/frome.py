"""A real open of 38 players and five rounds, played through any door."""

import csv

from tests.support.doors import Commands
from tests.support.outside import shared

SETTINGS = ("Rounds=5", "System=FIDE Dutch", "Date=2026-05-15", "Event ID=frome", "Event=Frome")
_SHEETS = ("Players", "Rounds", "Settings", "Pairings", "Standings", "Crosstable", "Ratings")


def roster():
    return shared("real/tables/chessresults-frome-2026.csv").read_text("utf-8")


def play(door):
    """With the half-point byes that were really asked for, and results that follow the IDs."""
    for row in csv.DictReader(roster().splitlines(), delimiter=";"):
        if byes := [str(n) for n in range(1, 6) if "-½" in str(row[f"{n}.Rd"])]:
            door.change(row["Name"], Byes=" ".join(byes))
    for _ in range(5):
        door.do("pair")
        door.play(lambda game: ["1-0", "½-½", "0-1"][int(game["White ID"] * game["Black ID"]) % 3])
    assert "the standings are final" in door.do("update")


def filled_cells(door):
    return {
        (sheet, r, c): value
        for sheet in _SHEETS
        for r, row in enumerate(door.cells(sheet))
        for c, value in enumerate(row)
        if value is not None
    }


def assert_played_as_by_commands(door, folder):
    """`door` holds the event as made from `roster()` and `SETTINGS`."""
    commands = Commands(folder / "frome by commands.xlsx", roster(), *SETTINGS)
    play(commands)
    play(door)
    assert len(door.table("Standings", "Rank")) == 38
    assert filled_cells(door) == filled_cells(commands)
