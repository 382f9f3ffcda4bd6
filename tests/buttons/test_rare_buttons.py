"""The buttons that make a workbook or a season, and those behind the ribbon's menus."""

import subprocess
import sys

import openpyxl
import pytest

from sheetpair import opening
from sheetpair.actions.kinds import KINDS
from sheetpair.buttons.catalogue import BUTTONS, PROTOCOL
from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.launcher import HOME, Launcher
from tests.support.outside import ROOT
from tests.support.sight import seen


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two sections of four, after two rounds."""
    path = tmp_path_factory.mktemp("played") / "event.xlsx"
    desk = Commands(path, roster_of(8, "AB"), "Rounds=3", "Event=event")
    for _ in range(2):
        desk.do("pair")
        desk.play()
    desk.do("update")
    return path.read_bytes()


@pytest.fixture
def door(played, tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda page: True)
    (path := tmp_path / "event.xlsx").write_bytes(played)
    return Buttons.at(path).hurried()


def test_new_event_asks_the_kind_and_the_name_and_opens_the_workbook(door, tmp_path):
    door.do("new_event", answers=["Go", tmp_path / "St. Ives Open"])
    path = tmp_path / "St. Ives Open.xlsx"
    assert door.excel.opened == [str(path)]
    assert all(kind.title in door.excel.prompts[0] for kind in KINDS)
    settings = opening.open_event(path).event.settings
    assert (settings.event, settings.system) == ("St. Ives Open", "McMahon")
    assert seen(path).cursor == ("Players", "A6")
    assert "get value" not in door.excel.events, "the workbook that is open is not even read"


def test_new_event_replaces_a_file_only_after_a_yes(door, tmp_path):
    (old := tmp_path / "old.xlsx").write_bytes(b"kept")
    door.do("new_event", answers=[1, old, "no", ""])
    assert (old.read_bytes(), door.excel.opened) == (b"kept", [])
    door.do("new_event", answers=[1, old, "yes"])
    assert opening.open_event(old).event.settings.scholastic == "S"


@pytest.mark.parametrize("is_open", [True, False])
def test_new_event_starts_with_no_workbook_or_one_whose_name_no_shell_takes(is_open):
    launcher = Launcher("100%.xlsx", rf"{HOME}\python.exe")
    if not is_open:
        launcher.model.add_module("Sub CloseIt()\nActiveWorkbook.Close False\nEnd Sub")
        launcher.model.run("CloseIt")
    before = launcher.model.evaluate("Workbooks.Count")
    launcher.press("pair")
    assert launcher.shell.lines == []
    launcher.press("new_event")
    blank = launcher.model.evaluate("ActiveWorkbook.Name")
    (line,) = launcher.shell.lines
    assert f"""main('new_event',{PROTOCOL})"  --wb="{blank}" """ in line
    # Excel takes a workbook that was only just added for saved, and the model does not.
    launcher.model.add_module("Sub Untouched()\nActiveWorkbook.Saved = True\nEnd Sub", name="Excel")
    launcher.model.run("Untouched")
    assert launcher.model.run("SheetPairService", "CloseBlank", blank, "", "", "", "") == "+"
    assert launcher.model.evaluate("Workbooks.Count") == before


def test_next_event_takes_what_is_typed_and_not_yet_saved(door, tmp_path):
    door.change("Player 002", Rating=1234)
    door.do("next_event", answers=[path := tmp_path / "June.xlsx"])
    event = opening.open_event(path).event
    assert (event.find_player("Player 002").rating, event.games) == ("1234", ())
    assert event.settings.event == "June"
    assert list(door.excel.services)[-1] == "Open", "the new workbook must end up in front"


def test_a_trf_opens_as_a_workbook(door, tmp_path):
    ok("convert", door.path, trf := tmp_path / "a.trf", "--section", "A", "--force")
    said = door.do("open_file", answers=[trf, path := tmp_path / "a.xlsx"])
    assert "4 players and 4 games" in said
    assert door.excel.opened == [str(path)]
    assert len(seen(path).settings) < 30


def test_a_folder_becomes_a_season_and_gives_club_ratings(door, played, tmp_path):
    (folder := tmp_path / "2026").mkdir()
    (folder / "May.xlsx").write_bytes(played)
    assert "open in your browser" in door.do("season", answers=[folder])
    assert "Player 000" in (tmp_path / "2026 season" / "season.html").read_text("utf-8")
    door.change("Player 000", Rating=None)
    said = door.do("club_ratings", answers=[tmp_path / "2026 season" / "season.xlsx"])
    assert "filled in for 8 players" in said
    assert abs(door.table("Players")[0]["Rating"] - 2000) < 64


def test_a_button_is_pressed_for_some_sections(door):
    door.do("some_sections", answers=["Pair", "C", "b"])
    assert "'C' is not among the sections" in door.excel.prompts[-1]
    assert {game["Section"] for game in door.games(3)} == {"B"}


def test_going_ahead_asks_nothing_twice(door):
    door.do("some_sections", answers=["Unpair", "A", "yes"])
    assert len(door.excel.prompts) == 2
    assert {game["Section"] for game in door.games(2)} == {"B"}


def test_printing_as_of_a_round_with_a_public_copy_and_a_clubs_templates(door, tmp_path):
    (templates := tmp_path / "club").mkdir()
    (templates / "pairings.html").write_text("The club's own page")
    asked = ["Round", 7, 1, "Sections", "A", "Public", "Templates", templates, "Print now"]
    door.do("report_with", answers=asked)
    site = tmp_path / "event report"
    standings = (site / "standings.html").read_text("utf-8")
    assert "after round 1" in standings
    assert ("Player 000" in standings, "Player 001" in standings) == (True, False)
    assert (site / "pairings.html").read_text() == "The club's own page"
    assert "Standings" in openpyxl.load_workbook(site / "tournament.xlsx").sheetnames


def test_every_door_points_out_a_folder_with_no_template(door, tmp_path):
    (club := tmp_path / "club").mkdir()
    (club / "club.css.txt").touch()
    said = [
        door.do("report_with", answers=["Templates", club, "Print now"]),
        ok("report", door.saved(), "--templates", club).err,
        ok("batch", tmp_path, "-o", tmp_path / "season", "--season-only", "--templates", club).err,
    ]
    assert all("holds no template" in text for text in said)


def test_print_goes_past_a_section_that_has_a_problem_and_says_so(door, tmp_path):
    door.enter("Rounds", {door.game_of("Player 001", 2)["row"]: {"Result": "won"}})
    assert "The printouts leave out B" in door.refused("report")
    standings = (tmp_path / "event report" / "standings.html").read_text("utf-8")
    assert ("Player 000" in standings, "Player 001" in standings) == (True, False)


def test_a_merge_is_previewed_and_made_only_after_a_yes(door):
    copy = door.mailed()
    copy.append("Players", {"Name": "Late Comer", "Section": "A"})
    door.do("preview_merge", answers=[copy.path, "no"])
    assert "Late Comer" in door.excel.dialogs[0]
    assert "Late Comer" not in door.text_of("Players")
    door.do("preview_merge", answers=[copy.path, "yes"])
    assert "Late Comer" in door.text_of("Players")


@pytest.mark.parametrize(("side", "rating"), [("1", 900), ("Ours", 900), ("Theirs", 800)])
def test_a_conflict_is_shown_and_settled_for_the_chosen_side(door, side, rating):
    copy = door.mailed()
    row = door.table("Players")[0]["row"]
    door.enter("Players", {row: {"Rating": 900}})
    copy.enter("Players", {row: {"Rating": 800}})
    copy.append("Players", {"Name": "Late Comer", "Section": "A"})
    door.click("merge", answers=[copy.path, side])
    assert "900 here and 800 in the copy" in door.excel.dialogs[0]
    assert door.excel.dialogs[0].endswith("settle them all for one side.")
    assert door.table("Players")[0]["Rating"] == rating
    assert ("Late Comer" in door.text_of("Players")) == (side != "1")


@pytest.mark.parametrize(("answer", "rating"), [("no", 900), ("yes", 800)])
def test_a_preview_goes_on_past_a_conflict(door, answer, rating):
    copy = door.mailed()
    door.change("Player 000", Rating=900)
    copy.change("Player 000", Rating=800)
    copy.append("Players", {"Name": "Late Comer", "Section": "A"})
    door.do("preview_merge", answers=[copy.path, "Theirs", answer])
    assert "Late Comer" in door.excel.dialogs[1]
    assert door.table("Players")[0]["Rating"] == rating


def test_a_conflict_is_settled_once_though_the_merge_then_needs_a_yes(tmp_path):
    desk = Commands(tmp_path / "open.xlsx", roster_of(6), "System=FIDE Dutch", "Rounds=4")
    copy = desk.mailed()
    ok("set", copy.path, "Rounds=3", "City=Bath")
    ok("set", desk.path, "City=York")
    desk.do("pair")
    door = Buttons.at(desk.path).hurried()
    door.do("merge", answers=[copy.path, "Theirs", "yes"])
    assert sum("which is right?" in prompt for prompt in door.excel.prompts) == 1
    assert sum("York here and Bath" in dialog for dialog in door.excel.dialogs) == 1
    assert opening.open_event(door.saved()).event.settings.city == "Bath"


@pytest.mark.parametrize(("answer", "left"), [("1", set()), ("2", {"B"}), ("", {"A", "B"})])
def test_unpair_offers_all_sections_and_then_each(door, answer, left):
    door.click("unpair", answers=[answer, "yes"])
    assert "1  All sections\n2  A\n3  B" in door.excel.prompts[0]
    assert {game["Section"] for game in door.games(2)} == left


def test_more_shows_every_sheet_and_a_problem_shows_its_cell(door):
    door.do("more", answers=["Only"])
    assert "Ratings" in seen(door.saved()).tabs
    assert "Grid" not in seen(door.saved()).tabs
    assert "National ID" not in seen(door.saved()).columns
    assert "National ID" in door.click("export", answer="US Chess").text
    assert "National ID" in seen(door.saved()).columns
    door.do("more", answers=["Every sheet"])
    assert "Grid" in seen(door.saved()).tabs


def test_making_a_workbook_loads_no_large_library(tmp_path):
    code = (
        "import sys; from pathlib import Path; from sheetpair.buttons.making import *;"
        "files.create(Path(sys.argv[1]), lambda blank: start(blank, [], []), kind=KINDS[0]);"
        "print({'numpy', 'pandas', 'openpyxl', 'xlsxwriter'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, tmp_path / "e.xlsx"]
    assert subprocess.check_output(command, text=True, cwd=ROOT) == "set()\n"


def test_check_in_calls_the_roll_and_never_chooses_between_names(door):
    door.setting("Check-in", "Every round")
    assert "2 players are checked in" in door.do(
        "check_in", answers=["Player 003", "Player", "Player 006", ""]
    )
    assert "'Player' could be" in door.excel.prompts[2]
    marked = [row["Name"] for row in door.table("Players") if row["Checked in"]]
    assert marked == ["Player 003", "Player 006"]


def test_two_sections_are_merged_under_a_new_name(door):
    door.do("merge_sections", answers=["a", "a, b", "Open"])
    assert door.excel.prompts[1].startswith("Name at least 2.")
    assert {row["Section"] for row in (*door.table("Players"), *door.games())} == {"Open"}


def test_a_chosen_game_is_added_swapped_and_given_its_result_from_the_clipboard(door):
    door.do("add_game", answers=["A game", "Player 000", "Player 002"])
    door.do("pair")
    door.do("swap", answers=["Player 000", "Player 002"])
    door.excel.clipboard = "White\tBlack\tRound\tResult\nPlayer 002\tPlayer 000\t3\t="
    door.do("import_results", answers=["The clipboard"])
    game = door.game_of("Player 000", 3)
    assert (game["White"], game["Result"]) == ("Player 002", "½-½")


def test_a_game_is_rated_otherwise_than_it_stands(door):
    door.do("rate_as", answers=["Player 001", "Round 1", "Rated as 0-1"])
    game = door.game_of("Player 001", 1)
    assert (game["Result"], game["Rated as"]) == ("1-0", "0-1")
    door.do("rate_as", answers=["Player 001", "Round 1", "Rated as in"])
    assert door.game_of("Player 001", 1)["Rated as"] is None


@pytest.mark.parametrize("action", [b.action for b in BUTTONS if b.is_rare or not b.sheets])
def test_a_cancelled_question_changes_nothing_and_says_nothing(door, action):
    door.click(action)
    assert (len(door.excel.prompts), door.excel.dialogs, door.excel.opened) == (1, [], [])
    assert "set value" not in door.excel.events


def test_export_lists_all_that_is_missing_at_once_and_not_again_after_a_yes(door):
    said = door.do("export", answers=["US Chess", "yes"])
    assert "no eight-digit US Chess ID" in door.excel.dialogs[0]
    assert "also asks for Affiliate ID" in door.excel.dialogs[0]
    assert said.startswith("Wrote ")


def test_a_workbook_that_is_no_event_is_sent_to_new_event_before_any_question(door):
    for sheet in door.sheets():
        door.rename_sheet(sheet, f"My {sheet}")
    assert door.refused("import_players").endswith("or click New event.")
    assert not door.excel.prompts


def test_a_dialog_names_no_flag_of_a_command(door, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(b"BM" + bytes(range(256)))
    said = door.click("import_players", answers=["A file", path])
    assert said.text.endswith("If it is text, save it as UTF-8.")
