"""Quads for 18 players: three quads and a Swiss of six, each with its own prizes."""

from dataclasses import replace
from pathlib import Path

from sheetpair import files
from sheetpair.actions.action import Outcome
from sheetpair.model.event import Event
from sheetpair.model.lots import lot
from sheetpair.model.records import PRIZE_LIST, Game, ListRow
from tools.examples.club_desk import report, run, section_of

ROSTER = """\
Name,Rating
Marta Ellingsby,1985
Rohan Tavistock,1920
Celia Drummet,1874
Jonah Pellerano,1811
Aiko Wrenfield,1702
Victor Salcombe,1668
Leila Marchetto,1590
Owen Brackwater,1533
Priya Holloran,1410
Caleb Nystrand,1362
Zofia Kettleby,1305
Hugo Amaranto,1248
Nadia Thornquist,1090
Eli Vantongen,985
Maya Oyelaran,870
Sam Ridgewick,745
Tess Calloway,610
Ivan Merrow,
"""
SETTINGS = ("Event=Saturday Quads", "Date=2026-03-14", "Seed=saturday", "System=Quads")
PRIZES = ({"Prize": "1st", "Amount": "$40"}, {"Prize": "2nd", "Award": "Book"})


def build(path: Path) -> None:
    run("new", path, "--force", *(f"--set={s}" for s in SETTINGS), "--players", table=ROSTER)
    files.edit(path, "update", _with_prizes)
    for number in (1, 2, 3):
        run("pair", path)
        report(path, (game for game in section_of(path).pending if game.round == number), _result)


def _with_prizes(event: Event) -> Outcome:
    """No command fills this sheet: a director types it."""
    return Outcome(replace(event, lists=tuple(ListRow(PRIZE_LIST, cells) for cells in PRIZES)))


def _result(game: Game) -> str:
    """IDs follow the roster, so the lower ID is the favourite."""
    expected, upset = ("1-0", "0-1") if game.white < game.black else ("0-1", "1-0")
    return (expected, expected, expected, upset, "draw")[lot("quads", "result", *game.seats) % 5]
