"""`check` and `convert`, as they are typed."""

from itertools import pairwise

import openpyxl
import pytest

from sheetpair import opening
from tests.support.cli import run
from tests.support.crosstables import CHESS_RESULTS, GAMES, GRID, SWISS_PERFECT, US_CHESS
from tests.support.trf_text import FOUR, player_line, rows, trf


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {
        "good.trf": trf(*FOUR, records=["142 3"]),
        "wrong.trf": trf(player_line(1, FOUR[0], 2), player_line(2, FOUR[1], 0), *FOUR[2:]),
        "table.csv": CHESS_RESULTS,
        "grid.csv": GRID,
        "two.txt": US_CHESS + US_CHESS.replace("1 - OPEN", "2 - U1200").replace("Ash", "Oak"),
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


def test_check_closes_each_file_with_one_line():
    assert (run("check", "good.trf").status, run("check", "wrong.trf").status) == (0, 1)
    result = run("check", "good.trf", "gone.trf", "wrong.trf", "table.csv")
    assert result.out.splitlines() == [
        "good.trf: ok",
        "gone.trf: not checked",
        "wrong.trf: 2 findings",
        "table.csv: ok",
    ]
    assert result.status == 2
    assert "a total of 2, but the results add up to 1½" in result.err


def test_check_counts_a_workbooks_faults_once_and_names_their_cells(folder):
    run("convert", "table.csv", "event.xlsx")
    book = openpyxl.load_workbook("event.xlsx")
    cells = {cell.value: cell for row in book["Rounds"].iter_rows() for cell in row}
    for heading, value in (("White ID", 1), ("White", "Ash, Ann")):
        book["Rounds"].cell(cells["½-½"].row, cells[heading].column, value)
    book.save("event.xlsx")
    before = (folder / "event.xlsx").read_bytes()
    result = run("check", "event.xlsx")
    assert (result.out, result.status) == ("event.xlsx: 1 findings\n", 1)
    assert "Problem: Rounds!" in result.err
    assert (folder / "event.xlsx").read_bytes() == before


def test_games_survive_a_chain_of_conversions(folder):
    chain = ["table.csv", "a.xlsx", "b.trf", "c.xlsm", "d.csv"]
    for source, target in pairwise(chain):
        assert run("convert", source, target).status == 0
        assert rows(opening.open_event(folder / target).event) == GAMES


@pytest.mark.parametrize("text", [CHESS_RESULTS, SWISS_PERFECT], ids=["colours", "none"])
def test_the_crosstable_that_show_prints_is_read_too(folder, text):
    (folder / "in.txt").write_bytes(text.encode())
    shown = run("show", "in.txt", "crosstable", "--format", "csv").out
    (folder / "out.csv").write_bytes(shown.encode())
    before, after = (opening.open_event(folder / name).event for name in ("in.txt", "out.csv"))
    assert opponents(after) == opponents(before)


def opponents(event):
    cards, names = event.sections[0].cards, event.names
    return {names[p]: [(names.get(t.opponent), t.points) for t in cards[p]] for p in cards}


def test_a_converted_trf_pairs_on_as_the_file_does(folder):
    run("convert", "good.trf", "event.xlsx", "--set", "Event=Spring")
    assert run("pair", "event.xlsx").status == 0
    event = opening.open_event(folder / "event.xlsx").event
    pairs = [f"{game.white} {game.black}" for game in event.games if game.round == 3]
    assert run("pair", "good.trf").out.splitlines() == ["2", *pairs]
    assert event.settings.event == "Spring"


def test_one_section_becomes_a_workbook(folder):
    assert run("convert", "two.txt", "low.xlsx", "--section", "u1200").status == 0
    event = opening.open_event(folder / "low.xlsx").event
    assert ([s.name for s in event.sections], len(event.players)) == (["U1200"], 5)
    assert event.settings.system.value == "US Chess"


def test_missing_ids_are_named_by_cell(folder):
    run("convert", "table.csv", "event.xlsx")
    result = run("convert", "event.xlsx", "report", "--to", "uschess")
    assert (result.status, result.err.count("Problem: Players!")) == (1, 5)
    assert not (folder / "report").exists()


def test_contradictions_are_told_when_converting():
    result = run("convert", "wrong.trf", "event.xlsx")
    assert (result.status, result.err.count("Warning: The file gives")) == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "words", "status"),
    [
        (["good.trf", "out.doc"], "does not say which format", 2),
        (["good.trf", "out.trf", "--to", "pgn"], "no format 'pgn'", 2),
        (["good.trf", "out.xlsx", "--to", "trf"], "a workbook's name", 2),
        (["good.trf", "good.trf", "--force"], "the same file", 2),
        (["good.trf", "wrong.trf"], "there already", 2),
        (["grid.csv", "out.trf"], "does not say in which round", 1),
    ],
)
def test_a_refused_conversion_writes_nothing(folder, arguments, words, status):
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    result = run("convert", *arguments)
    assert (result.status, words in result.err) == (status, True)
    assert {path: path.read_bytes() for path in folder.iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    ("arguments", "made"),
    [
        (["out.xlsx", "--to", "Excel"], "out.xlsx"),
        (["out.xlsx", "--to", ".xlsx"], "out.xlsx"),
        (["out.txt", "--to", "FIDE TRF"], "out.txt"),
        (["out.trf16"], "out.trf16"),
        ([".", "--to", "trf"], "table.trf"),
    ],
)
def test_natural_ways_to_name_a_format_and_a_place(folder, arguments, made):
    assert run("convert", "table.csv", *arguments).status == 0
    assert rows(opening.open_event(folder / made).event) == GAMES
