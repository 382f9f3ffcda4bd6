"""A weekend McMahon: 21 start, one misses a round, one comes late and one leaves early."""

from pathlib import Path

from sheetpair.model.lots import lot
from sheetpair.model.records import Game
from tools.examples.club_desk import report, run, section_of

ROSTER = """\
Name,Rank,Club,Country,Byes
Maelle Courtivaud,5d,Lyon,FR,
Jonas Weidenreuth,4d,Bonn,DE,
Sanne Oosterbroek,3d,Delft,NL,
Tiago Valdemouro,2d,Lyon,FR,
Irina Belcescaru,2d,Lille,FR,
Kasimir Dornfelder,1d,Bonn,DE,
Odile Brancourt,1d,Lille,FR,
Pim Haverlag,1k,Delft,NL,
Lucie Fontarabel,2k,Lyon,FR,3
Anselm Rothenkamp,2k,Bonn,DE,
Yann Kerbrizan,3k,Brest,FR,
Noor Veldmuis,4k,Delft,NL,
Basile Montcerf,5k,Lille,FR,
Greta Ulmenried,5k,Bonn,DE,
Erwan Plouzennec,6k,Brest,FR,
Colette Savignard,8k,Lyon,FR,
Wouter Zandhoef,9k,Delft,NL,
Amaury Lestrevin,10k,Lille,FR,
Soizic Tregomeur,12k,Brest,FR,
Emil Tannenhof,15k,Bonn,DE,
Zelie Marbouty,18k,Lyon,FR,
"""
LATECOMER = """\
Name,Rank,Club,Country
Hugo Perrochel,7k,Brest,FR
"""
SETTINGS = (
    "Event=Confluence Go Open",
    "Date=2026-05-16",
    "End date=2026-05-17",
    "Seed=confluence",
    "Rounds=5",
    "Floor=12k",
    "Handicaps=Yes",
    "City=Lyon",
    "Federation=FRA",
    "Time control=45+15",
)
RESULTS = ("B+R", "W+R", "W+7.5", "B+3.5", "W+T", "B+12.5")


def build(path: Path) -> None:
    settings = (f"--set={setting}" for setting in SETTINGS)
    run("new", path, "--force", "--kind=go", *settings, "--players", table=ROSTER)
    for number in range(1, 6):
        if number == 5:
            run("edit", path, "Wouter", "Status=Withdrawn")
        run("pair", path)
        if number == 1:
            run("add", path, table=LATECOMER)
            run("patch", path)
        report(path, section_of(path).pending, _result)


def _result(game: Game) -> str:
    return RESULTS[lot("mcmahon open", "result", *game.seats) % len(RESULTS)]
