"""Other programs' files give the totals of their index, and failing inputs their right values."""

import csv
import re

import pytest

from sheetpair.opening import open_event
from tests.support.cli import ok, show
from tests.support.outside import shared

# The rounds paired and the points of all players, which the index states in words.
CHESS = {
    "chessresults-crosstable-frome-2026.html": (5, 72),
    "chessresults-crosstable-jeddah-2026.html": (2, 16),
    "chessresults-startlist-jeddah-2026.html": (0, 0),
    "chessresults-startlist-warsaw-2026.html": (0, 0),
    "chessresults-teams-olympiad-2018.csv": (11, 4036),
    "vega-crosstable-western-swiss-2025.html": (5, 38.5),
    "vega-roundrobin-hobsons-2024.html": (7, 28),
    "vega-sydney-blitz-2024.txt": (9, 377.5),
    "vega-western-swiss-2025.pgn": (5, 30),
    "lichess-uzchess-cup-2025.pgn": (9, 45),
    "swisssys-trial-2026.sjson": (1, 1),
    "chessregister-entries.sjson": (0, 0),
    "uschess-trial-2026/THEXPORT.DBF": (1, 1),
    "uschess-trial-2026/TSEXPORT.DBF": (1, 1),
    "uschess-trial-2026/TDEXPORT.DBF": (1, 1),
}
GO_SUFFIXES = (".h9", ".tour", "aga-cherry-blossom-2026.txt")


def index():
    with shared("others/index.tsv").open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}


def test_no_chess_file_of_the_index_is_missed():
    assert {name for name in index() if not name.endswith(GO_SUFFIXES)} == CHESS.keys()


@pytest.mark.parametrize("name", CHESS)
def test_each_opens_with_the_totals_of_the_index(name):
    opened = open_event(shared(f"others/{name}"))
    event, entrants = opened.event, index()[name]["players"]
    count = len({p.team for p in event.players}) if "teams" in entrants else len(event.players)
    assert count == int(re.match("[0-9]+", entrants)[0])
    points = sum(sum(section.scores.values()) for section in event.sections) / 100
    assert (max(section.last_round for section in event.sections), points) == CHESS[name]
    assert not opened.findings


@pytest.mark.parametrize(
    ("name", "settings", "column", "right"),
    [
        ("vega-forfeit.txt", [], "Points", {"Ash": 2}),
        ("chessresults-last-update.csv", [], "BH", {"Ash": 4, "Ced": 4.5, "Dat": 5.5, "Elm": 3.5}),
        (
            "chessresults-last-update.csv",
            ["Date=2021-11-14", "Tie-breaks=ARO/C1"],
            "ARO/C1",
            {"Ced": 1750},
        ),
        ("chessresults-sb-forfeit.csv", ["Date=2018-01-27"], "SB", {"Ash": 4.5, "Fir": 1}),
        ("trf-own-ranks.trf", [], "Rank", {"Bir": 1, "Ash": 2}),
        ("trf-162-forfeit-score.trf", [], "Points", {"Ced": 0.5}),
    ],
)
def test_standings_of_the_faults(name, settings, column, right):
    options = [word for setting in settings for word in ("--set", setting)]
    found = {row["Name"][:3]: row for row in show(shared(f"faults/{name}"), "standings", *options)}
    assert {who: float(found[who][column]) for who in right} == right


def test_the_other_faults():
    ok("check", shared("faults/vega-forfeit.txt"))
    ok("check", shared("faults/trf-162-forfeit-score.trf"))
    done = ok("check", shared("faults/trf-one-column-early.trf"))
    assert "columns are out of line" in done.out + done.err
    assert ok("pair", shared("faults/trf-preassigned-bye.trf")).out.split("\n")[:4] == [
        *("3", "2 5", "4 1", "3 0")
    ]
    teams = show(shared("faults/trf-team-bye-320.trf"), "team-standings")
    assert [(row["MP"], row["GP"]) for row in teams if row["Team"] == "West"] == [("2", "1.5")]
