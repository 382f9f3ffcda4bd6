import pytest

from sheetpair.engine.tiebreaks.catalogue import TIE_BREAKS, ListUse, read_entry, read_list
from sheetpair.model.text import fold_heading
from tests.support.outside import ROOT

FOR_PLAYERS = [tie_break for tie_break in TIE_BREAKS if tie_break.for_players]


def codes(text, fixed=False):
    entries, problems = read_list(text, fixed=fixed)
    assert not problems
    return ", ".join(entry.code for entry in entries)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Buchholz cut 1; BH-C1, bh/c1, Buchholz (Cut-1), BHC1", ", ".join(["BH/C1"] * 5)),
        ("WP, Solkoff, Head-to-head, TPR", "BH, SOLK, DE, TPR"),
        ("Median, Modified median, Median Buchholz, Buchholz median 2", "MED, MMED, BH/M1, BH/M2"),
        ("BH/C1 BH SB DE", "BH/C1, BH, SB, DE"),
        (
            "PTS,BH/M1/P,AOB/F,TPN/R,KS/L+1,KS/L-2,KS/L1",
            "BH/M1/P, AOB/F, TPN/R, KS/L+1, KS/L-2, KS/L+1",
        ),
        ("playoff then Sonneborn–Berger", "Play-off, SB"),
        ("sco", "SOLK, CUM, OCUM"),
        ("USCF, coin flip", "MMED, SOLK, CUM, OCUM, LOT"),
        ("FIDE", "BH/C1, BH, SB, DE"),
        ("Go", "SOS, SODOS"),
        ("None", ""),
    ],
)
def test_names_that_people_know(typed, expected):
    assert codes(typed) == expected


def test_presets_suit_a_round_robin():
    assert codes("US Chess", fixed=True) == "USSB, RBT"
    assert codes("FIDE", fixed=True) == "DE, SB, WIN"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Bucholz cut 1", "Did you mean Buchholz"),
        ("Sollkof", "Solkoff"),
        ("WIN/C1", "Type WIN."),
        ("SB/M1", "SB/C1"),
        ("qqqq", "SCO"),
    ],
)
def test_an_unknown_name_gets_advice_and_spoils_no_other(typed, advice):
    entries, (problem,) = read_list(f"SB, {typed}, DE")
    assert [entry.code for entry in entries] == ["SB", "DE"]
    assert typed in problem
    assert advice in problem


def test_each_name_means_one_tie_break():
    for tie_break in FOR_PLAYERS:
        for name in (tie_break.code, tie_break.name, *tie_break.aliases):
            assert read_list(name).entries[0].tie_break is tie_break, fold_heading(name)


@pytest.mark.parametrize("code", ["BH/C2/P", "FB/M1", "AOB/F", "RTNG/R", "KS/L-1"])
def test_a_shown_name_reads_back(code):
    assert read_entry(read_entry(code).name).code == code


def test_the_manual_lists_every_tie_break():
    manual = (ROOT / "docs/reference/tie-breaks-and-prizes.md").read_text(encoding="utf-8")
    assert [t.code for t in FOR_PLAYERS if f"| `{t.code}` | {t.name} |" not in manual] == []


@pytest.mark.parametrize("code", ["BH:GP/C1", "DE:MP/P", "EMGSB/C1/P", "SSSC/K3/F", "MPvGP", "BC"])
def test_teams_have_their_own_codes_and_players_do_not(code):
    assert read_entry(code, ListUse.TEAMS).code == code
    assert not read_list(code).entries


def test_each_code_is_declared_once():
    for tie_break in TIE_BREAKS:
        assert read_entry(tie_break.code, ListUse.TEAMS).tie_break is tie_break
