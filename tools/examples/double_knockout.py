"""A double knock-out of 13 players, with a play-off and a Grand Final that needs its reset."""

from dataclasses import replace
from pathlib import Path

from sheetpair import files
from sheetpair.actions.action import Outcome
from sheetpair.model.event import Event
from sheetpair.model.records import SCHEDULE, Game, ListRow
from tools.examples.club_desk import run, section_of

ROSTER = """\
Name,Rating,Club
Ines Okafor,2210,Harbour
Tomas Reyling,2165,Old Town
Mira Halvorsen,2120,Northgate
Daniel Achterberg,2075,Harbour
Yuki Brandao,2010,Riverside
Petra Lindqvale,1985,Old Town
Omar Castellane,1940,Northgate
Greta Novakova,1890,Riverside
Felix Adeyemo,1835,Harbour
Sana Whitlow,1780,Old Town
Luca Ferrandi,1720,Northgate
Noor Eskildsen,1655,Riverside
Basil Quartey,1590,Harbour
"""
SETTINGS = (
    "Event=Harbour Cup",
    "Date=2026-05-30",
    "Seed=harbour",
    "System=Double knock-out",
    "Grand final reset=Yes",
    "First colour=White",
)
STARTS = [("2026-05-30", f"{hour}:00") for hour in (10, 11, 13, 14, 15)] + [
    ("2026-05-31", f"{hour}:00") for hour in (10, 11, 13, 14)
]
UPSETS = {"M1", "M9", "M14", "M20", "M24"}
"""The lower-rated player goes on."""
PLAY_OFFS = {"M4", "M20"}


def build(path: Path) -> None:
    run("new", path, "--force", *(f"--set={s}" for s in SETTINGS), "--players", table=ROSTER)
    files.edit(path, "update", _with_schedule)
    while not section_of(path).is_over:
        run("pair", path)
        lines = map(_reported, section_of(path).pending)
        run("result", path, "--from", table="\n".join(("Board,Result,Winner", *lines)))


def _with_schedule(event: Event) -> Outcome:
    """No command fills this sheet: a director types it."""
    rows = (
        ListRow(SCHEDULE, {"Round": str(number), "Date": day, "Time": hour})
        for number, (day, hour) in enumerate(STARTS, 1)
    )
    return Outcome(replace(event, lists=tuple(rows)))


def _reported(game: Game) -> str:
    """IDs follow the roster, so the lower ID has the higher rating."""
    white_goes_on = (game.white < game.black) != (game.match in UPSETS)
    if game.match in PLAY_OFFS:
        return f"{game.board},draw,{'White' if white_goes_on else 'Black'}"
    return f"{game.board},{'1-0' if white_goes_on else '0-1'},"
