"""`sheetpair batch`, as a club would run it."""

import csv
import shutil

import pytest
from openpyxl import Workbook, load_workbook

from sheetpair import files
from sheetpair.formats.export import export
from tests.support.cli import run
from tests.support.outside import shared
from tests.support.pages import Page
from tests.support.seasons import ALL_PLAY_ALL, past_event

NAMES = ("=Ann <b>Lee", "Bo Wu", "Cy Ray", "Dí Fox")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def snapshot(folder):
    found = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    (folder / "old").mkdir()
    may = "Event=../May <i>Cup", "Date=2026-05-01"
    files.create(folder / "final (2).xlsx", past_event(NAMES, ALL_PLAY_ALL, *may))
    files.create(folder / "final.xlsx", past_event(NAMES, ALL_PLAY_ALL[:2], *may))
    april = past_event(
        ["Fox, Di", "Wu, Bo"], ["1 2 1-0", "2 1 0-1"], "Event=April", "Date=2026-04-01"
    )
    export(april, "trf", folder / "old" / "100% #1.trf")
    (folder / "roster.csv").write_text("Name,Rating\nBo Wu,1500\n")
    (folder / "~$other.xlsx").write_bytes(b"lock")
    (folder / "poster.pdf").write_bytes(b"%PDF")
    return folder


@pytest.fixture
def folder(originals, tmp_path):
    return shutil.copytree(originals, tmp_path / "events")


def test_a_folder_becomes_a_season_and_is_left_as_it_was(folder, tmp_path):
    before, out = snapshot(folder), tmp_path / "out"
    result = run("batch", folder, "-o", out)
    assert result.status == 0, result.err
    assert snapshot(folder) == before
    assert [(row["Event"], row["Winner"]) for row in rows(out / "events.csv")] == [
        ("April", "Fox, Di"),
        ("../May <i>Cup", "'=Ann <b>Lee"),
    ]
    assert {row["File"]: row["Status"] for row in rows(out / "files.csv")} == {
        "final (2).xlsx": "Counted",
        "old/100% #1.trf": "Counted",
        "final.xlsx": "Copy",
        "poster.pdf": "Skipped",
        "roster.csv": "Skipped",
        "~$other.xlsx": "Skipped",
    }
    assert (len(rows(out / "players.csv")), len(rows(out / "games.csv"))) == (4, 8)
    page = Page(out / "season.html")
    assert "=Ann <b>Lee" in page.text
    assert "i" not in page.tags
    links = [link for link in page.links if not link.startswith(("#", "data:"))]
    assert {"players/ann-b-lee.html", "events/old-100-1/audit.html", "files.html"} < set(links)
    assert all((out / link).is_file() for link in links)
    book = load_workbook(out / "season.xlsx")
    assert not [c for sheet in book for row in sheet.rows for c in row if c.data_type == "f"]


def test_a_second_run_gives_the_same_bytes_with_any_number_of_processes(folder):
    out = folder / "season"
    assert run("batch", folder, "-o", out, "--jobs", 1).status == 0
    first = snapshot(out)
    assert run("batch", folder, "-o", out, "--jobs", 2).status == 0
    assert snapshot(out) == first


def test_a_bad_file_is_reported_and_the_rest_goes_on(folder, tmp_path):
    (folder / "blank.trf").write_bytes(b"")
    (folder / "cut.xlsx").write_bytes((folder / "final.xlsx").read_bytes()[:900])
    result = run("batch", folder, "-o", tmp_path / "out", "--season-only")
    assert result.status == 1
    assert "Problem: cut.xlsx: It is not a workbook or is damaged" in result.err
    assert "Problem: blank.trf: " in result.err
    assert len(rows(tmp_path / "out" / "events.csv")) == 2
    assert not (tmp_path / "out" / "events").exists()


def test_a_fault_of_our_own_stops_one_report_only(folder, tmp_path, monkeypatch):
    def audit(event, *_):
        return [] if event.settings.event == "April" else [][0]

    monkeypatch.setattr(files, "audit", audit)
    assert run("batch", folder, "-o", tmp_path / "out", "--jobs", 1).status == 1
    assert "IndexError" in rows(tmp_path / "out" / "files.csv")[0]["Note"]
    assert [path.name for path in (tmp_path / "out" / "events").iterdir()] == ["old-100-1"]


def test_the_report_of_a_file_that_is_gone_goes_too(folder, tmp_path):
    run("batch", folder, "-o", tmp_path / "out")
    shutil.rmtree(folder / "old")
    run("batch", folder, "-o", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out" / "events").iterdir()] == ["final-2"]


def test_update_refreshes_workbooks_and_nothing_else(folder, tmp_path):
    book = load_workbook(folder / "final.xlsx")
    del book["Standings"]
    book.save(folder / "final.xlsx")
    crosstable = Workbook()
    for row in (["No", "Name", "Rd 1"], [1, "Ed", "2w1"], [2, "Flo", "1b0"]):
        crosstable.active.append(row)
    crosstable.save(folder / "table.xlsx")
    before = snapshot(folder)
    result = run("batch", folder, "-o", tmp_path / "out", "--update", "--season-only")
    assert result.status == 0, result.err
    assert "Standings" in load_workbook(folder / "final.xlsx").sheetnames
    assert [name for name, data in snapshot(folder).items() if data != before[name]] == [
        "final.xlsx"
    ]


def test_the_alias_file_is_found_and_the_next_event_starts_from_the_ratings(folder, tmp_path):
    (folder / "aliases.csv").write_text("Name,Same as\nBo Wu,Robert Wu\nNobody,Somebody\n")
    out = tmp_path / "out"
    result = run("batch", folder, "-o", out, "--season-only")
    assert "aliases.csv, line 3" in result.err
    ratings = {row["Name"]: row["Club rating"] for row in rows(out / "players.csv")}
    (tmp_path / "june.csv").write_text("Name\nBo Wu\n=Ann <b>Lee\nNew Face\n")
    for number, source in enumerate((out, out / "season.xlsx")):
        june = tmp_path / f"june{number}.xlsx"
        run("new", june, "--players", tmp_path / "june.csv", "--ratings-from", source)
        assert [player.rating for player in files.open_event(june).event.players] == [
            ratings["Robert Wu"],
            ratings["'=Ann <b>Lee"],
            "",
        ]


def test_nothing_is_written_over_a_roster_or_for_an_empty_folder(folder, tmp_path):
    (tmp_path / "empty").mkdir()
    assert run("batch", tmp_path / "empty", "-o", tmp_path / "out").status == 1
    assert run("batch", tmp_path / "missing", "-o", tmp_path / "out").status == 2
    assert run("batch", folder, "-o", tmp_path / "out", "--place-points", "ten").status == 2
    assert not (tmp_path / "out").exists()
    (folder / "roster.csv").rename(folder / "players.csv")
    before = snapshot(folder)
    assert run("batch", folder, "-o", folder).status == 1
    assert snapshot(folder) == before


def test_real_events(tmp_path):
    result = run("batch", shared("real"), "-o", tmp_path, "--season-only", "--jobs", 1)
    assert result.status == 0, result.err
    events = rows(tmp_path / "events.csv")
    assert len(events) == 21
    assert sum(event["Event"].startswith("Bunratty 2011") for event in events) == 3
    dates = [event["Date"] or "undated" for event in events]
    assert dates == sorted(dates)
    (copy,) = [row for row in rows(tmp_path / "files.csv") if row["Status"] == "Copy"]
    assert copy["File"] == "trf/icu-bunratty-masters-2011.trf"
