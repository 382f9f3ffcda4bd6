"""A Go club's day: five start, two arrive during round 1, and one rank is corrected."""

from pathlib import Path

from sheetpair import files
from sheetpair.actions.action import Outcome
from sheetpair.model.event import Event
from sheetpair.model.lots import lot
from sheetpair.model.records import Game
from tools.examples.club_desk import report, run, section_of

ROSTER = """\
Name,Rating,National ID
Hana Voskuil,2d,90001
Martin Ashgrove,1k,90002
Wen Castellow,3k,90003
Dora Pemberley,6k,90004
Isaac Lindenow,9k,90005
"""
LATECOMERS = """\
Name,Rating,National ID
Ruth Okonedo,8k,90006
Theo Marchbank,15k,90007
"""
SETTINGS = (
    "Event=Riverside Go Day",
    "Date=2026-04-18",
    "Seed=riverside",
    "Game=Go",
    "System=Prearranged",
    "Handicaps=Yes",
    "Handicap reduction=1",
    "City=Riverside",
    "Time control=30+3x20",
)
RESULTS = ("B+R", "W+R", "W+6.5", "B+2.5", "W+T", "B+11.5", "W+0.5")


def build(path: Path) -> None:
    run("new", path, "--force", *(f"--set={s}" for s in SETTINGS), "--players", table=ROSTER)
    run("pair", path)
    report(path, section_of(path).pending[:1], _result)
    run("add", path, table=LATECOMERS)
    run("pair", path)
    report(path, (game for game in section_of(path).pending if game.round <= 2), _result)
    files.edit(path, "update", _with_corrected_rank)
    report(path, section_of(path).pending, _result)


def _with_corrected_rank(event: Event) -> Outcome:
    """As a director types over the rank on Players."""
    return Outcome(event.with_players([event.find_player("Theo")._replace(rating="12k")]))


def _result(game: Game) -> str:
    return RESULTS[lot("go day", "result", *game.seats) % len(RESULTS)]
