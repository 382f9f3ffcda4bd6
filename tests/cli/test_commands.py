"""The commands, as a director and a script use them."""

import json
import os
import subprocess
import sys

import openpyxl
import pytest

from sheetpair.cli.main import COMMANDS
from tests.support.cli import ok, run, show
from tests.support.doors import roster_of
from tests.support.outside import ROOT, program, shared
from tests.support.typist import values_of
from tests.support.workbooks import through_libreoffice


@pytest.fixture
def event(tmp_path):
    path = tmp_path / "event.xlsx"
    settings = ("--set=Rounds=3", "--set=First colour=Black", "--set=Seed=test")
    ok("new", path, "--players", "-", *settings, text=roster_of(8))
    return path


def play(path, decide=lambda row: "1-0"):
    games = [row for row in show(path, "pairings") if row["Black"]]
    lines = (f"{row['Section']},{row['Round']},{row['Board']},{decide(row)}" for row in games)
    ok("result", path, "--from", "-", text="\n".join(["Section,Round,Board,Result", *lines]))


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, cwd=ROOT, env=os.environ | environment, check=True
    )


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm"])
def test_a_real_roster_gives_final_standings_that_libreoffice_renders(tmp_path, suffix):
    path = tmp_path / f"e{suffix}"
    ok(
        "new",
        path,
        "--players",
        shared("real/tables/chessresults-frome-2026.csv"),
        "--set",
        "Rounds=5",
    )
    for _ in range(5):
        ok("pair", path)
        play(path, lambda row: "1-0" if int(row["White ID"]) < int(row["Black ID"]) else "0-1")
    standings = show(path, "standings")
    assert len(standings) == 38
    assert (standings[0]["Name"], standings[0]["Points"]) == ("Zurike Nofe", "5")
    assert sum(float(row["Points"]) for row in standings) == 5 * 19
    (pdf,) = through_libreoffice([path], tmp_path / "printed", "pdf")
    text = subprocess.check_output([program("pdftotext"), pdf, "-"], text=True)
    assert "Final standings" in text
    assert "Results have been typed" not in text


def test_a_computed_sheet_notices_typed_results_without_macros(event):
    def edited(name, edit):
        book = openpyxl.load_workbook(event)
        edit(book["Rounds"])
        book.save(path := event.with_stem(name))
        return path

    def reverse_rows(sheet):
        rows = [[cell.value for cell in row] for row in sheet["A6:I9"]]
        for cells, values in zip(sheet["A6:I9"], reversed(rows), strict=True):
            for cell, value in zip(cells, values, strict=True):
                cell.value = value

    ok("pair", event)
    ok("result", event, 1, "1-0")
    ok("result", event, 2, "draw")
    paths = [
        edited("sorted", reverse_rows),
        edited("changed", lambda sheet: sheet.cell(6, 6, "0-1")),
        edited("typed", lambda sheet: sheet.cell(9, 6, "0")),
    ]
    saved = through_libreoffice(paths, event.parent / "saved")
    after_sorting, after_changing, after_typing = (values_of(p, "Standings")[1][0] for p in saved)
    assert not after_sorting
    assert "Results have been typed" in after_changing
    assert "Results have been typed" in after_typing


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("players", "Section,SNo,ID,Name,Rating"),
        ("pairings", "Section,Round,Board,White ID,White,Result,Black,Black ID"),
        ("standings", "Section,Rank,SNo,ID,Name,Rating,Points,BH/C1,BH,SB,DE,Performance,Change"),
        ("ratings", "Section,ID,Name,Start,Games,Running,Performance,Fitted"),
    ],
)
def test_scripts_can_rely_on_the_columns(event, table, columns):
    for _ in range(2):
        assert ok("show", event, table, "--format", "csv").out.startswith(columns)
        run("pair", event)
    play(event)
    record = json.loads(ok("show", event, table, "--format", "json").out)[0]
    assert ",".join(record).startswith(columns)


def test_sections_with_other_tie_breaks_share_one_header(tmp_path):
    ok("new", path := tmp_path / "e.xlsx", "--players", "-", text=roster_of(8, "AB"))
    ok("set", path, "Tie-breaks=SOLK", "--section", "b")
    assert list(show(path, "standings")[0])[7:13] == [
        "BH/C1",
        "BH",
        "SB",
        "DE",
        "SOLK",
        "Performance",
    ]


def test_earlier_rounds_can_be_shown(event):
    for _ in range(2):
        ok("pair", event)
        play(event)
    assert {row["Round"] for row in show(event, "pairings", "--round", "all")} == {"1", "2"}
    assert {row["Points"] for row in show(event, "standings", "--round", "1")} == {"0", "1"}
    assert run("show", event, "pairings", "--round", "3").status == 2


def test_a_setting_given_to_show_holds_for_one_run(event):
    ok("pair", event)
    play(event)
    before = event.read_bytes()
    assert show(event, "standings", "--set", "win points=3")[0]["Points"] == "3"
    assert run("show", event, "standings", "--set", "Tie-breaks=Bucholtz?!x").status == 2
    assert event.read_bytes() == before


def test_a_locked_setting_says_how_to_override(event):
    ok("pair", event)
    done = run("set", event, "Win points=3")
    assert (done.status, "--force" in done.err) == (1, True)
    ok("set", event, "Rounds=4", "Requested byes=0")
    ok("set", event, "Win points=3", "--force")
    play(event)
    assert show(event, "standings")[0]["Points"] == "3"


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["pair"], 1, "missing 4 results"),
        (["new"], 2, "exists already"),
        (["set", "Ronds=5"], 2, "Did you mean Rounds?"),
        (["set", "System=Danish"], 2, "Choose Swiss"),
        (["result", "9", "1-0"], 2, "boards are 1 to 4"),
        (["result", "1", "2-0"], 2, "is not a result"),
        (["show", "ladder"], 2, "no table 'ladder'"),
        (["update", "--section", "B"], 2, "no section 'B'"),
        (["explain", "Nobody"], 2, "no player 'Nobody'"),
        (["edit", "1", "ID=9"], 2, "no column that can change"),
        (["edit", "1", "Byes=soon"], 2, "not a list of rounds"),
        (["game", "1", "2", "--round", "1"], 2, "is also on board"),
        (["patch"], 1, "nothing to patch"),
    ],
)
def test_what_is_not_done_says_why_and_changes_nothing(event, arguments, status, said):
    ok("pair", event)
    before = event.read_bytes()
    done = run(arguments[0], event, *arguments[1:])
    assert (done.status, done.out) == (status, "")
    assert said in done.err
    assert event.read_bytes() == before


def test_the_desk_works_from_the_command_line_alone(event):
    def seats(*options):
        return [
            (r["White"][-1:], r["Result"], r["Black"][-1:])
            for r in show(event, "pairings", *options)
        ]

    ok("set", event, "Check-in=Yes")
    for player in range(1, 8):
        ok("edit", event, player, "checked in=x")
    ok("game", event, 1, 2)
    assert "Not checked in, so not paired: Player 007" in ok("pair", event, "--bye", 3).err
    assert {("0", "", "1"), ("2", "bye", "")} < set(seats())
    assert "board 4" in ok("game", event, 3, 8, "--kind", "extra game").err
    play(event, lambda row: "adj" if row["Board"] == "1" else "1-0")
    ok("edit", event, "Player 000", "Name==Ann", "Status=Withdrawn")
    assert "is unfinished" in ok("pair", event).err
    assert {("n", "zero bye", "")} < set(seats())
    assert {row["Name"]: row["Points"] for row in show(event, "standings")}["Player 002"] == "1"


def test_a_slip_is_repeated_until_round_1_is_paired(event):
    for command in (["edit", event, 1, "Rating=12OO"], ["update", event], ["pair", event]):
        assert ok(*command).err.count("Is it a typo?") == 1
    assert "typo" not in ok("update", event).err


@pytest.mark.parametrize("rating", ["about 1250", "1250 est.", "USCF 1250", "~1250", "12o5"])
def test_a_label_that_holds_a_rating_is_pointed_out(event, rating):
    assert f"'{rating}' is read as a label" in ok("edit", event, 1, f"Rating={rating}").err


@pytest.mark.parametrize("label", ["A", "Grade 10", "U1200", "Under 1200", "<800", "1000-1199"])
def test_a_class_or_a_range_of_ratings_is_a_plain_label(event, label):
    assert "typo" not in ok("edit", event, 1, f"Rating={label}").err


def test_a_forfeit_that_looks_like_an_option_is_a_result(event):
    ok("pair", event)
    ok("result", event, 1, "-/+")
    assert show(event, "pairings")[0]["Result"] == "0F-1F"


def test_a_trf_is_paired_as_engines_print_it():
    finished = shared("conformance/large/p0100.trf")
    games = [
        row for row in show(finished, "pairings") if row["Result"] not in ("zero bye", "half bye")
    ]
    count, *pairs = ok("pair", shared("conformance/large/p0100-before-9.trf")).out.splitlines()
    assert int(count) == len(pairs)
    assert set(pairs) == {f"{row['White ID']} {row['Black ID'] or 0}" for row in games}
    assert run("pair", finished).status == 1


@pytest.mark.parametrize("system", ["Swiss", "US Chess", "FIDE Dutch"])
def test_explain_tells_the_decision_as_it_was_made(event, system):
    ok("set", event, f"System={system}")
    ok("pair", event)
    play(event, lambda row: "1-0" if row["Board"] != "4" else "draw")
    ok("pair", event)
    before = ok("explain", event, "Player 001").out.split("\n\n")[0]
    for step in ("Score group", "Opponent", "Due colour", "has White"):
        assert step in before
    ok("result", event, 2, "0-1", "--round", 1)
    assert ok("explain", event, 2).out.split("\n\n")[0] == before
    ok("swap", event, 2)
    assert "not what SheetPair's rules give" in ok("explain", event, 2).out


def test_a_correction_names_whose_prize_moved(event):
    book = openpyxl.load_workbook(event)
    book["Prize list"]["A6"], book["Prize list"]["E6"] = "1st", "100"
    book.save(event)
    ok("pair", event)
    play(event, lambda row: "0-1" if row["Board"] == "1" else "draw")
    said = ok("result", event, 1, "1-0").err
    assert "Player 000: points 1 to 0, place 1 to 8, prize 100 to none" in said


def test_the_demo_makes_a_finished_event_and_overwrites_nothing(tmp_path):
    assert "spring-open.xlsx" in ok("demo", tmp_path).out
    assert all(row["Fitted"] for row in show(tmp_path / "spring-open.xlsx", "standings"))
    assert run("demo", tmp_path).status == 2


@pytest.mark.parametrize("name", [*COMMANDS, "analyze"])
def test_every_command_has_help(name):
    assert "Usage:" in ok(name, "--help").out


def test_help_and_pairing_load_no_heavy_library(event):
    for arguments in (["--help"], ["pair", event]):
        imported = python("-X", "importtime", "-m", "sheetpair", *arguments).stderr.decode()
        packages = {line.split("|")[-1].strip().split(".")[0] for line in imported.splitlines()}
        assert "click" in packages
        assert not packages & {"pandas", "xlwings", "numpy", "openpyxl", "jinja2", "chardet"}


def test_any_console_will_do(event):
    ok("add", event, "-", text="Ольга,1500")
    narrow = {"PYTHONIOENCODING": "cp437"}
    assert b"?????" in python("-m", "sheetpair", "show", event, "players", **narrow).stdout
    data = python("-m", "sheetpair", "show", event, "players", "--format", "csv", **narrow).stdout
    assert "Ольга" in data.decode("utf-8")


def test_a_fault_of_ours_is_no_traceback(event, monkeypatch):
    monkeypatch.delenv("SHEETPAIR_DEBUG")
    monkeypatch.setattr("sheetpair.actions.pair.pair", lambda *_: 1 / 0)
    done = run("pair", event)
    assert (done.status, "SheetPair itself failed" in done.err) == (1, True)
