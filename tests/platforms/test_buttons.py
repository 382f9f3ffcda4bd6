"""Every button, from the add-in's cmd.exe line through xlwings and pywin32 to a stand-in."""

import shutil

import pytest

from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.model.cells import column_letters
from sheetpair.xlsx.chart_plan import NAME
from tests.platforms.browser import Browser
from tests.support import frome
from tests.support.cli import ok
from tests.support.doors import roster_of

BOOK = "Spring & Öpen 李 (2)"
ROSTER = roster_of(6).replace("Player 001", "Łukasz 李").replace("Player 002", "'t Hart")
SETTINGS = ("Rounds=3", "First colour=White")


@pytest.fixture
def door(open_event, folder):
    return open_event(folder / f"{BOOK}.xlsx", ROSTER, *SETTINGS)


@pytest.fixture
def paired(open_event, folder):
    return open_event(folder / f"{BOOK}.xlsx", ROSTER, *SETTINGS, prepare=lambda d: d.do("pair"))


@pytest.fixture
def played(open_event, folder):
    def prepare(door):
        for _ in range(3):
            door.do("pair")
            door.play(lambda game: ["1-0", "0-1", "½-½"][int(game["Board"]) % 3])

    return open_event(folder / f"{BOOK}.xlsx", ROSTER, *SETTINGS, prepare=prepare)


def test_every_button_has_a_test():
    tests = [name.split("_") for name in globals() if name.startswith("test_")]
    assert [b.action for b in BUTTONS if not any(b.action in words for words in tests)] == []


def test_pair_writes_the_round_and_update_the_standings(door):
    assert "round 1" in door.do("pair").lower()
    assert [(game["White"], game["Black"]) for game in door.games(1)] == [
        ("Player 000", "Player 003"),
        ("Player 004", "Łukasz 李"),
        ("'t Hart", "Player 005"),
    ]
    assert door.excel.active == "Pairings"
    door.type("Rounds", {"F6": "1", "F7": "Łukasz won", "F8": "="})
    assert "Rounds!F7: 'Łukasz won'" in door.refused("update")
    assert (door.excel.active, door.excel.selected) == ("Rounds", "F7")
    door.type("Rounds", {"F7": "0-1"})
    door.do("update")
    assert [game["Result"] for game in door.games(1)] == ["1-0", "0-1", "½-½"]
    points = {row["Name"]: row["Points"] for row in door.table("Standings", "Points")}
    assert (points["Łukasz 李"], points["'t Hart"], points["Player 004"]) == (1, 0.5, 0)


def test_patch_seats_latecomers_and_explain_is_about_the_selected_one(paired):
    paired.append("Players", {"Name": "Ольга", "Rating": 1500}, {"Name": "José", "Rating": 1400})
    paired.do("patch")
    game = paired.game_of("Ольга", 1)
    assert {game["White"], game["Black"]} == {"Ольга", "José"}
    paired.excel.model.run("SelectCell", "Rounds", f"G{game['row']}")
    paired.do("explain")
    assert paired.excel.active == "Explanation"
    assert f"{game['Black']} has Black against {game['White']}" in paired.text_of("Explanation")


def test_unpair_asks_before_it_drops_results_and_undo_brings_them_back(paired):
    paired.play()
    assert "Go ahead all the same?" in paired.refused("unpair")
    assert len(paired.games()) == 3
    paired.do("unpair", yes=True)
    assert paired.games() == []
    paired.do("undo")
    assert [game["Result"] for game in paired.games()] == ["1-0"] * 3


def test_check_finds_a_rematch(open_event, folder):
    def prepare(door):
        door.do("pair")
        door.play()
        door.append("Rounds", {"Round": 2, "White": "Player 003", "Black": "Player 000"})
        door.do("pair")

    door = open_event(folder / f"{BOOK}.xlsx", ROSTER, *SETTINGS, prepare=prepare)
    assert "The check has 1 finding" in door.refused("check")


def test_analyse_draws_five_charts_in_place_of_the_last_five(played):
    for _ in range(2):
        played.do("analyse")
        charts = played.com.charts["Analysis"].charts
        assert [chart.settings["Name"] for chart in charts] == [f"{NAME} {n}" for n in range(1, 6)]
    for chart in (chart.parts["Chart"] for chart in charts):
        assert chart.parts["ChartTitle"].settings["Text"] in played.text_of("Analysis")
        assert chart.series
        assert all("XValues" in series.settings and series.parts for series in chart.series)
    assert played.excel.active == "Analysis"
    assert played.excel.model.evaluate("Application.StatusBar") is False


def test_report_and_export_write_beside_the_workbook(played, wine, python, folder):
    browser = Browser(wine, python, folder / "opened.txt")
    index = folder / f"{BOOK} report" / "index.html"
    assert wine.path(index.parent) in played.do("report")
    assert "Łukasz 李" in index.read_text("utf-8")
    assert browser.opened() == wine.path(index)
    played.do("export", answer="trf", yes=True)
    assert "Player 005" in (folder / f"{BOOK} trf.trf").read_text("utf-8")


def test_merge_takes_in_the_chosen_copy(door, wine, folder):
    copy = shutil.copy(door.path, folder / "Kopia Łukasza.xlsx")
    ok("add", copy, "-", text="Name,Rating\nWładysław,1700")
    door.do("merge", answer=wine.path(copy))
    assert door.table("Players")[-1]["Name"] == "Władysław"


def test_currency_dates_and_errors_arrive_as_what_they_are(open_event, folder):
    door = open_event(folder / f"{BOOK}.xlsx", "Name,Rating,Fee\nAnn Lee,1500,5\nBob Ray,1400,5")
    fee = f"{column_letters(door.header('Players')[1].index('Fee'))}6"
    door.excel.model.run("SetNumberFormat", "Players", fee, "$#,##0.00")
    door.type("Players", {fee: 12.5})
    assert (
        door.excel.model.evaluate(f'TypeName(Sheets("Players").Range("{fee}").Value)') == "Currency"
    )
    door.do("pair")
    assert "Fee: 5 changed to 12.5." in door.text_of("Log")
    door.excel.model.run("SetNumberFormat", "Rounds", "F6", "General")
    door.type("Rounds", {"F6": "1-0"})
    assert "Rounds!F6: '2000-01-01' is a date" in door.refused("update")
    door.excel.model.run("SetFormula", "Rounds", "F6", "=1/0")
    assert "Rounds!F6: The cell shows the error #DIV/0!" in door.refused("update")


def test_frome_is_played_by_clicks_alone_as_by_commands(open_event, folder):
    door = open_event(folder / f"{BOOK}.xlsx", frome.roster(), *frome.SETTINGS)
    frome.assert_played_as_by_commands(door, folder)
