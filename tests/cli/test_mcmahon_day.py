"""A McMahon through the commands, and the example."""

import shutil

from tests.support.cli import ok, show
from tests.support.outside import ROOT

EXAMPLE = ROOT / "workbooks" / "examples" / "mcmahon_open.xlsx"


def scores(path):
    return [
        (row["Rating"], row["MMS"], row["SOS"], row["SOSOS"]) for row in show(path, "standings")
    ]


def test_patch_undo_merge_explain_and_print(tmp_path):
    path, copy = tmp_path / "open.xlsx", tmp_path / "copy.xlsx"
    roster = "Name,Rank\nAna,2d\nBen,1d\nCy,3k\nDi,6k\nEve,9k\n"
    ok("new", path, "--kind=go", "--set=Bar=1d", "--set=Handicaps=Yes", "--players=-", text=roster)
    ok("pair", path)
    ok("add", path, "-", text="Name,Rank\nFlo,13k\n")
    posted = show(path, "pairings")
    ok("patch", path)
    late = show(path, "pairings")[-1]
    assert (late["White"], late["Black"], late["Handicap"]) == ("Eve", "Flo", "3")
    ok("undo", path)
    assert show(path, "pairings") == posted
    shutil.copy(path, copy)
    ok("result", copy, 2, "B+R")
    ok("merge", path, copy)
    assert {row["Name"]: row["MMS"] for row in show(path, "standings")}["Di"] == "25"
    assert "Drawn up to Cy" in ok("explain", path, "Di").out
    ok("report", path, "-o", tmp_path / "pages")
    assert "27 : 24" in (tmp_path / "pages" / "pairings.html").read_text("utf-8")


def test_the_example_is_sound_and_its_egf_table_gives_the_same_standings(tmp_path):
    assert "no McMahon pairing has a greater weight" in ok("check", EXAMPLE).err
    ok("convert", EXAMPLE, tmp_path / "open.h9")
    assert scores(tmp_path / "open.h9") == scores(EXAMPLE)
    assert len(scores(EXAMPLE)) == 22
