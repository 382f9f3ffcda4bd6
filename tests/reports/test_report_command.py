from openpyxl import load_workbook

from sheetpair import files
from tests.support.cli import run
from tests.support.crosstables import GRID
from tests.support.pages import Page, two_sections


def report(*arguments):
    return run("report", *arguments)


def test_a_workbook_is_published_and_never_written_over(tmp_path):
    book, site, copy = (
        tmp_path / "spring.xlsx",
        tmp_path / "spring report",
        tmp_path / "public.xlsx",
    )
    files.create(book, two_sections())
    before = book.read_bytes()

    assert report(book, "--public-copy", copy).status == 0
    assert not {"Players", "Rounds", "Settings"} & set(load_workbook(copy).sheetnames)
    assert not site.exists()
    assert report(book, "--public-copy", copy).status == 2
    assert report(book, "--public-copy", copy, "--force").status == 0
    assert report(book, "--public-copy", book, "--force").status == 2
    assert report(book, "--round", 4).status == 2

    assert report(book, "--round", 1, "--set", "Event=Renamed", "--public-copy").status == 0
    index = Page(site / "index.html")
    assert "Renamed" in index.text
    assert "tournament.xlsx" in index.links
    assert "round 1 by name" in Page(site / "pairings-by-name.html").text
    assert book.read_bytes() == before


def test_the_copy_in_the_folder_is_never_the_event_itself(tmp_path):
    book = tmp_path / "tournament.xlsx"
    files.create(book, two_sections())
    assert report(book, "-o", tmp_path, "--force", "--public-copy").status == 2
    assert "Players" in load_workbook(book).sheetnames


def test_the_option_may_come_first_and_an_untitled_event_takes_its_files_name(tmp_path):
    (table := tmp_path / "May blitz.csv").write_text(GRID, "utf-8")
    assert report("--public-copy", table, "-o", tmp_path / "site").status == 0
    index = Page(tmp_path / "site" / "index.html")
    assert "May blitz" in index.text
    assert "tournament.xlsx" in index.links
    assert report().status == 2
