"""`sheetpair batch`, as a club would run it."""

import csv
import shutil

import pytest
from openpyxl import Workbook, load_workbook

from sheetpair import files, opening
from sheetpair.formats.export import export
from sheetpair.season import batch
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


def test_a_fresh_run_gives_the_same_bytes_with_any_number_of_processes(folder):
    out = folder / "season"
    assert run("batch", folder, "-o", out, "--jobs", 1).status == 0
    first = snapshot(out)
    (out / ".sheetpair-cache.json").unlink()
    assert run("batch", folder, "-o", out, "--jobs", 2).status == 0
    assert snapshot(out) == first


@pytest.fixture
def work(monkeypatch):
    """What a run reads, publishes and writes, as it goes."""
    done = []

    def spy(name):
        real = getattr(batch, name)

        def noted(*arguments):
            done.append(name if name == "write_season" else f"{name} {arguments[1][0]}")
            return real(*arguments)

        monkeypatch.setattr(batch, name, noted)

    for name in ("read_file", "publish", "write_season"):
        spy(name)
    return done


def test_a_second_run_redoes_only_what_changed_and_ends_as_a_fresh_one(folder, tmp_path, work):
    def redone(*options, out=tmp_path / "out"):
        work.clear()
        result = run("batch", folder, "-o", out, "--jobs", 1, *options)
        assert result.status == 0, result.err
        return list(work), result.err

    _, said = redone()
    assert redone() == ([], said)
    (tmp_path / "out" / "players" / "cy-ray.html").unlink()
    assert redone()[0] == ["write_season"]
    (tmp_path / "out" / "events" / "final-2" / "audit.html").unlink()
    assert redone()[0] == ["publish final (2).xlsx"]
    assert redone("--k", 16)[0] == ["write_season"]
    (folder / "aliases.csv").write_text("Name,Same as\nBo Wu,Robert Wu\n")
    assert redone("--k", 16)[0] == ["write_season"]
    trf = folder / "old" / "100% #1.trf"
    trf.write_bytes(trf.read_bytes().replace(b"April", b"March"))
    assert redone()[0] == ["read_file old/100% #1.trf", "publish old/100% #1.trf", "write_season"]
    redone(out=tmp_path / "fresh")
    assert snapshot(tmp_path / "out") == snapshot(tmp_path / "fresh")
    assert "read_file final.xlsx" in redone("--set", "Win points=3", "--season-only")[0]


def test_a_player_has_a_page_of_events_ratings_and_opponents(folder, tmp_path):
    run("batch", folder, "-o", tmp_path, "--jobs", 1)
    page = Page(tmp_path / "players" / "wu-bo.html")
    assert page.rows[1][1:4] == ["1 April 2026", "Classical", "2 of 2"]
    assert "Classical rating history" in page.text
    assert ["3", "1", "0", "2"] in [row[1:5] for row in page.rows]
    links = [link for link in page.links if not link.startswith("data:")]
    assert all((tmp_path / "players" / link).is_file() for link in links)


def test_a_copy_that_disagrees_is_a_warning_that_names_the_game(folder, tmp_path):
    other = past_event(NAMES, (*ALL_PLAY_ALL[:2], "2 4 0-1; 3 1 0-1"), "Date=2026-05-01")
    files.create(folder / "sent by post.xlsx", other)
    result = run("batch", folder, "-o", tmp_path / "out", "--season-only")
    assert "Warning: sent by post.xlsx: A copy of final (2).xlsx" in result.err
    assert "1 game: round 3, Bo Wu v Dí Fox (0-1 here, 1-0 there)." in result.err


def test_pairings_that_no_edition_covers_are_never_passed_as_sound(tmp_path):
    (folder := tmp_path / "events").mkdir()
    old = past_event("ABCD", ALL_PLAY_ALL, "System=FIDE Dutch", "Date=2010-05-01")
    files.create(folder / "old.xlsx", old)
    (folder / "table 2024.csv").write_text("No,Name,Rd 1\n1,Ed,2w1\n2,Flo,1b0\n")
    run("batch", folder, "-o", out := tmp_path / "out", "--jobs", 1)
    assert [row["Note"] for row in rows(out / "files.csv")] == ["Pairings not checked."] * 2
    for path in (out / "season.html", *out.glob("events/*/audit.html")):
        text = Page(path).text.lower()
        assert "pairings not checked" in text
        assert "no findings" not in text
        assert "july 2024" not in text, "The file's name gives only a year."


def test_a_bad_file_is_reported_and_the_rest_goes_on(folder, tmp_path):
    (folder / "blank.trf").write_bytes(b"")
    (folder / "cut.xlsx").write_bytes((folder / "final.xlsx").read_bytes()[:900])
    result = run("batch", folder, "-o", tmp_path / "out", "--season-only")
    assert result.status == 1
    assert "Problem: cut.xlsx: It is not a workbook or is damaged" in result.err
    assert "Problem: blank.trf: " in result.err
    assert len(rows(tmp_path / "out" / "events.csv")) == 2
    assert not (tmp_path / "out" / "events").exists()
    incomplete = "The totals are incomplete: blank.trf and cut.xlsx could not be read."
    assert incomplete in result.err
    for page in ("season.html", "grand-prix.html", "players/wu-bo.html"):
        assert incomplete in Page(tmp_path / "out" / page).text
    sheet = load_workbook(tmp_path / "out" / "season.xlsx")["Grand prix"]
    assert incomplete in [cell for row in sheet.values for cell in row]


def test_a_fault_of_our_own_stops_one_report_only(folder, tmp_path, monkeypatch):
    def audit(event, *_):
        return [] if event.settings.event == "April" else [][0]

    monkeypatch.setattr(opening, "audit", audit)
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
        assert [player.rating for player in opening.open_event(june).event.players] == [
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
