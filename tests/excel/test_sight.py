"""Kinds of new event, and what of a workbook is in sight."""

import re
import shutil

import openpyxl
import pytest

from sheetpair import opening
from sheetpair.actions.kinds import KINDS
from sheetpair.engine.systems.attendance import requested_bye
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.results import Result
from sheetpair.model.settings import ALL_SETTINGS, read_assignment
from tests.support.cli import ok, run
from tests.support.doors import Buttons, Commands
from tests.support.outside import ROOT
from tests.support.sight import seen
from tools.build_workbooks import parts_of

SCHOOLS = "Name,Rating,Section,Team\n" + "\n".join(
    f"Child {n:02},{1200 - 9 * n},{['K-3', 'K-8'][n % 2]},{['Oak', 'Elm', 'Ash'][n % 3]}"
    for n in range(12)
)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    path = tmp_path_factory.mktemp("sight") / "event.xlsx"
    ok("new", path, "--kind", "scholastic", "--players", "-", text=SCHOOLS)
    return path


@pytest.fixture
def door(made, tmp_path):
    return Commands.at(shutil.copy(made, tmp_path / made.name))


def settings_of(kind, *own):
    assignments = next(each for each in KINDS if each.name == kind).assignments(own)
    return new_event().with_settings(dict(map(read_assignment, assignments))).settings


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_each_kind_pairs_without_a_warning_and_shows_what_it_names(tmp_path, kind):
    ratings = [f"{n // 2 + 1}k" if kind.name == "go" else 2000 - 9 * n for n in range(16)]
    roster = "Name,Rating,Team,Checked in\n" + "\n".join(
        f"Player {chr(65 + n)},{rating},Club {n % 4},x" for n, rating in enumerate(ratings)
    )
    path = tmp_path / "event.xlsx"
    ok("new", path, "--kind", kind.name, "--players", "-", text=roster)
    assert "no effect" not in ok("pair", path).err
    shown = seen(path)
    assert shown.columns[:3] == ["Name", "Rating", "Section"]
    assert {*kind.values, *kind.settings} <= set(shown.settings)
    assert set(kind.columns) <= set(shown.columns)
    assert set(kind.sheets) <= set(shown.tabs)
    assert len(shown.settings) <= 30
    assert ("Byes" in shown.columns) == (kind.name not in ("quads", "knock-out"))
    sheet = openpyxl.load_workbook(path)[shown.cursor[0]]
    cell = sheet[shown.cursor[1]]
    above = [row[0].value for row in sheet[f"{cell.column_letter}1:{cell.coordinate}"]]
    assert [value for value in above if value][-1] == "Result"


@pytest.mark.parametrize("kind", ["scholastic", "us-open"])
@pytest.mark.parametrize(("rounds", "last"), [(3, 2), (4, 2), (5, 3), (6, 3), (9, 5)])
def test_the_us_kinds_allow_a_half_point_bye_through_the_middle_round(kind, rounds, last):
    settings = settings_of(kind, f"Rounds={rounds}")
    halves = [n for n in range(1, rounds + 1) if requested_bye(settings, n) == Result.HALF_BYE]
    assert halves == list(range(1, last + 1))


def test_a_kind_leaves_out_what_the_directors_own_system_has_no_use_for():
    assert settings_of("scholastic", "System=Quads").typed == {
        "System": "Quads",
        "Scholastic": "Yes",
        "Name form": "Given name first",
    }


def test_a_scholastic_event_stays_small_all_day(door):
    for number in range(3):
        shown = seen(door.path)
        assert shown.tabs == [
            *("Players", "Settings", "Prize list", "Pairings", "Rounds", "Standings"),
            *("Crosstable", "Teams"),
        ]
        assert 20 <= len(shown.settings) <= 27
        assert list(shown.settings)[:4] == ["Event", "Date", "System", "Rounds"]
        assert len(shown.columns) <= 12
        if number < 2:
            door.do("pair")
            door.play()


def test_the_value_in_force_stands_between_value_and_the_sections(door):
    ok("set", door.path, "Rounds=7")
    ok("set", door.path, "System=Round robin", "Rounds=5", "--section", "K-3")
    rows = seen(door.path).settings
    assert list(rows["System"]) == ["Setting", "Value", "In force", "K-3", "K-8", "What it does"]
    assert (rows["System"]["In force"], rows["System"]["K-3"]) == ("US Chess", "Round robin")
    assert rows["Tie-breaks"]["In force"] == "K-3: DE, SB, WIN; K-8: US Chess"
    assert rows["Date"]["In force"] == "The day of round 1"
    assert rows["Keep family apart"]["In force"] == "Always"
    assert rows["Requested byes"]["In force"].endswith("K-8: ½, ½, ½, ½, 0")


def test_what_is_typed_under_in_force_is_not_wiped_out(door):
    row = next(row["row"] for row in door.table("Settings") if row["Setting"] == "Rounds")
    door.enter("Settings", {row: {"In force": "4"}})
    assert f"Settings!C{row}: '4' was typed under In force" in door.refused("pair")
    door.enter("Settings", {row: {"Value": "4"}})
    door.do("pair")


@pytest.mark.parametrize("opened", [Commands, Buttons])
def test_a_system_or_a_filled_cell_calls_for_more_and_the_rest_goes(door, opened):
    door = opened.at(door.path)
    before = seen(door.path)
    door.change("Child 03", Tag="Local")
    door.setting("K factor", "20")
    door.setting("System", "Round robin")
    door.setting("Keep team apart", None)
    door.append("Schedule", {"Round": "1", "Time": "9:30"})
    door.do("update")
    after = seen(door.saved())
    assert set(after.columns) - set(before.columns) == {"Tag"}
    assert set(after.tabs) - set(before.tabs) == {"Schedule", "Grid"}
    assert {"K factor", "Table"} <= set(after.settings) - set(before.settings)
    assert set(before.settings) - set(after.settings) == {"Keep family apart", "Keep team apart"}


def test_more_shows_the_rest_and_less_takes_it_back(door):
    before = seen(door.path)
    ok("more", door.path, "settings")
    door.do("update")
    shown = seen(door.path)
    assert ("K factor" in shown.settings, "Komi" in shown.settings) == (True, False)
    assert (shown.tabs, shown.columns) == (before.tabs, before.columns)
    ok("more", door.path)
    shown = seen(door.path)
    assert list(shown.settings) == [setting.name for setting in ALL_SETTINGS]
    assert shown.settings["Komi"]["In force"] == "Not used in this event"
    assert {"Grid", "Ratings", "Log", "Schedule", "Team list", "Labels"} <= set(shown.tabs)
    assert {spec.heading for spec in PLAYER_COLUMNS if spec.standard} <= set(shown.columns)
    ok("more", door.path, "less")
    assert seen(door.path) == before


def test_what_the_director_unhides_by_hand_stays(door):
    door.edit(lambda book: setattr(book["Ratings"], "sheet_state", "visible"))
    ok("set", door.path, "Check-in=Yes")
    shown = seen(door.path)
    assert "Ratings" in shown.tabs
    assert "Checked in" in shown.columns


def test_more_works_after_its_hidden_sheet_is_lost(door):
    door.delete_sheet("SheetPair view")
    ok("more", door.path)
    assert len(seen(door.path).settings) == len(ALL_SETTINGS)


def test_names_pasted_into_the_first_free_row_join_the_list_and_its_filter(door):
    door.type("Players", {"A18": "Ann Lee", "B18": 900, "C18": "K-3", "D18": "Oak"})
    door.do("update")
    last = opening.open_event(door.path).event.players[-1]
    assert (last.id, last.name, last.rating, last.team) == (13, "Ann Lee", "900", "Oak")
    assert re.fullmatch(r"A5:\w+18", openpyxl.load_workbook(door.path)["Players"].auto_filter.ref)


def test_a_released_workbook_is_tidied_only_when_asked(tmp_path):
    source = min((ROOT / "tests/fixtures/format1").glob("*.xlsx"))
    path, before = shutil.copy(source, tmp_path / "old.xlsx"), seen(source)
    ok("update", path)
    after = seen(path)
    assert (after.tabs[: len(before.tabs)], after.columns) == (before.tabs, before.columns)
    assert list(after.settings)[: len(before.settings)] == list(before.settings)
    event = opening.open_event(path).event
    ok("more", path, "less")
    tidy = seen(path)
    assert {name for _, name in event.typed_settings} <= set(tidy.settings)
    assert len(tidy.settings) < 35
    assert len(tidy.tabs) < len(before.tabs)


def test_the_buttons_of_an_xlsm_keep_their_width(tmp_path):
    ok("new", path := tmp_path / "e.xlsm", "--kind", "scholastic", "--players", "-", text=SCHOOLS)
    sheet, parts = openpyxl.load_workbook(path)["Players"], parts_of(path.read_bytes())
    spans = sorted(sheet.column_dimensions.values(), key=lambda span: span.min)
    pixels = [0 if span.hidden else int(7 * span.width) for span in spans]
    anchors = re.findall(r"<x:Anchor>([^<]*)", parts["xl/drawings/vmlDrawing1.vml"].decode())
    corners = [[int(number) for number in anchor.split(",")] for anchor in anchors]
    assert {sum(pixels[c[0] : c[4]]) + c[5] - c[1] for c in corners} == {128}


def test_the_next_event_has_the_players_and_settings_but_nothing_of_the_day(door, tmp_path):
    ok("set", door.path, "System=Quads", "Rounds=", "Keep team apart=", "Event=event", "City=Kent")
    ok("set", door.path, "--section", "K-8", "System=Swiss", "Rounds=4")
    door.append("Schedule", {"Round": "1", "Date": "2026-05-30", "Time": "9:30"})
    door.change("Child 01", Byes="2", Checked_in="x", Grade="7")
    door.change("Child 03", Status="House")
    door.do("pair")
    door.change("Child 05", Status="Withdrawn")
    before, last = door.path.read_bytes(), opening.open_event(door.path).event
    ok("next", door.path, path := tmp_path / "June.xlsx", "--set", "Date=2026-06-27")
    event = opening.open_event(path).event
    assert door.path.read_bytes() == before
    assert [p[:2] for p in event.players] == [p[:2] for p in last.players]
    assert not event.games
    assert not any(p.sno or p.group or p.byes or p.checked_in for p in event.players)
    assert {p.name: p.status for p in event.players if p.status} == {"Child 03": "House"}
    assert event.find_player("Child 01").grade == "7"
    settings = event.settings
    assert (settings.event, settings.city, str(settings.date)) == ("June", "Kent", "2026-06-27")
    assert [section.settings.rounds for section in event.sections] == [0, 4]
    assert settings.event_id != last.settings.event_id
    assert settings.seed != last.settings.seed
    assert [row.cells for row in event.lists] == [{"Round": "1", "Time": "9:30"}]
    assert "Grade" in seen(path).columns
    ok("pair", path)
    assert "own file" in run("next", path, path, "--force").err
