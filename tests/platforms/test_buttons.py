"""Every button, from the add-in's cmd.exe line through xlwings and pywin32 to a stand-in."""

import re
import shutil
from pathlib import Path

import pytest

from sheetpair import opening
from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.model.cells import column_letters
from sheetpair.xlsx.chart_plan import NAME
from tests.platforms.browser import Browser
from tests.support import frome
from tests.support.cli import ok
from tests.support.doors import roster_of
from tests.support.sight import seen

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
    pressed = re.findall(r'\.(?:do|refused)\(\s*"(\w+)"', Path(__file__).read_text("utf-8"))
    assert {button.action for button in BUTTONS} == set(pressed)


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
    played.do("export", answer="FIDE's TRF-2026", yes=True)
    assert "Player 005" in (folder / f"{BOOK} trf.trf").read_text("utf-8")


def test_merge_takes_in_the_chosen_copy(door, wine, folder):
    copy = shutil.copy(door.path, folder / "Kopia Łukasza.xlsx")
    ok("add", copy, "-", text="Name,Rating\nWładysław,1700")
    door.do("merge", answer=wine.path(copy))
    assert door.table("Players")[-1]["Name"] == "Władysław"


def test_workbooks_are_made_where_the_director_says_and_opened(played, wine, folder):
    new, following, converted = (folder / f"{name} 李.xlsx" for name in ("Go", "June", "TRF"))
    played.do("new_event", answers=["Go", wine.path(new.with_suffix(""))])
    played.do("next_event", answer=wine.path(following))
    ok("convert", played.path, trf := folder / "Łódź.trf", "--force")
    played.do("open_file", answers=[wine.path(trf), wine.path(converted)])
    assert played.excel.opened == [wine.path(path) for path in (new, following, converted)]
    events = [opening.open_event(path).event for path in (new, following, converted)]
    assert [(len(event.players), len(event.games)) for event in events] == [(0, 0), (6, 0), (6, 9)]
    played.do("more", answer="Only")
    assert "Grid" not in seen(played.saved()).tabs


def test_lists_come_from_the_clipboard_and_from_files(door, wine, python, folder):
    copy_to_clipboard(wine, python, "Name\tRating\tFIDE ID\r\nОльга 李\t1500\t4100018\r\n")
    door.do("import_players", answers=["The clipboard", "yes"])
    (ratings := folder / "Łódź.csv").write_text(
        "FIDE ID,Name,Rating\n4100018,Ольга 李,1622", "utf-8"
    )
    door.do("look_up_ratings", answer=wine.path(ratings))
    door.do("check_in", answers=["Ольга", ""])
    last = door.table("Players")[-1]
    assert (last["Name"], last["Checked in"]) == ("Ольга 李", "x")
    assert 1622 in (last["Rating"], last["FIDE rating"])


def copy_to_clipboard(wine, python, text):
    code = "import sys, win32clipboard as c; c.OpenClipboard(); c.EmptyClipboard();"
    code += (
        "c.SetClipboardText(sys.stdin.buffer.read().decode(), c.CF_UNICODETEXT); c.CloseClipboard()"
    )
    copying = wine.start(python, "-c", code)
    copying.communicate(text.encode(), timeout=60)
    assert copying.returncode == 0


def test_the_desks_rarer_jobs(open_event, wine, folder):
    door = open_event(folder / f"{BOOK}.xlsx", roster_of(8, "AB"), *SETTINGS)
    door.do("add_game", answers=["A game", "Player 000", "Player 002"])
    door.do("some_sections", answers=["Pair", "A"])
    door.do("swap", answers=["Player 000", "Player 002"])
    (results := folder / "Łódź.csv").write_text("White,Black,Result\nPlayer 002,Player 000,1-0")
    door.do("import_results", answers=["A file", wine.path(results)])
    door.do("rate_as", answers=["Player 000", "1", "Rated as 0-1"])
    door.do("merge_sections", answers=["A, B", "Öpen"], yes=True)
    game = door.game_of("Player 000", 1)
    told = [game[heading] for heading in ("Section", "White", "Result", "Rated as")]
    assert told == ["Öpen", "Player 002", "1-0", "0-1"]
    door.do("re_enter", answers=["Player 000"], yes=True)
    assert door.table("Players")[-1]["Re-entry of"] == 1


def test_a_season_its_ratings_and_printing_with_choices(played, wine, python, folder):
    browser = Browser(wine, python, folder / "opened.txt")
    (past := folder / "Łódź").mkdir()
    copy = shutil.copy(played.path, past)
    played.do("season", answer=wine.path(past))
    assert browser.opened() == wine.path(folder / "Łódź season" / "season.html")
    said = played.do("club_ratings", answer=wine.path(folder / "Łódź season" / "season.xlsx"))
    assert "filled in for 6 players" in said
    played.do("report_with", answers=["Round", "1", "Print now"])
    assert "after round 1" in (folder / f"{BOOK} report" / "standings.html").read_text("utf-8")
    ok("add", copy, "-", text="Name,Rating\nWładysław,1700")
    assert "Władysław" in played.do("preview_merge", answers=[wine.path(Path(copy)), "no"])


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
