"""A scholastic Saturday by buttons alone, from the sign-up lists to the rating reports."""

import csv
import shutil
from collections import Counter

from dbfread import DBF

from sheetpair.resources import shipped
from tests.support import saturday
from tests.support.doors import Buttons
from tests.support.saturday import CHILDREN, SCHOOLS, SECTIONS
from tests.support.sight import seen

ROUNDS = 4
SETTINGS = {
    "Date": "2026-05-30",
    "Rounds": str(ROUNDS),
    "City": "Kent",
    "State": "WA",
    "ZIP code": "98030",
    "Affiliate ID": "A6000000",
    "Chief TD ID": "12000000",
    "Time control": "G/30;d5",
}
BY_NAME = {name: c for c in CHILDREN for name in (c.name, f"{c.surname}, {c.given}")}


def test_140_children_go_from_five_lists_to_the_us_chess_and_nwsrs_files(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda page: True)
    door = new_event(tmp_path)
    import_the_lists(door, tmp_path)
    met = play(door)
    door.do("report")
    standings = (tmp_path / "May Open report" / "standings.html").read_text("utf-8")
    assert all(section in standings for section in SECTIONS)

    assert "Note" not in door.do("export", answer="US Chess")
    assert us_chess_games(tmp_path / "May Open uschess") == games_by(met, "us_chess_id")
    door.do("export", answer="nwsrs")
    assert nwsrs_games(tmp_path.glob("May Open nwsrs*.csv")) == games_by(met, "nwsrs_id")


def new_event(folder):
    other = Buttons.at(shutil.copy(shipped("workbooks") / "template.xlsx", folder / "Other.xlsx"))
    other.do("new_event", answers=["Scholastic", folder / "May Open"])
    door = Buttons.at(folder / "May Open.xlsx").hurried()
    assert set(SETTINGS) <= set(seen(door.path).settings)
    for name, value in SETTINGS.items():
        door.setting(name, value)
    return door


def import_the_lists(door, folder):
    door.do("import_players", answers=["A file", saturday.web_form(folder), "yes"])
    with_the_school = ["no", "The team", SCHOOLS[1], "yes"]
    door.do("import_players", answers=["A file", saturday.coachs_sheet(folder), *with_the_school])
    door.do("import_players", answers=["A file", saturday.old_export(folder), "Peña", "yes"])
    door.excel.clipboard = saturday.pasted_from_a_mail()
    door.do("import_players", answers=["The clipboard", "yes"])
    door.do("import_players", answers=["A file", saturday.list_without_ratings(folder), "yes"])
    assert len(seen(door.saved()).tabs) == 8
    door.do("look_up_ratings", answers=[saturday.rating_list(folder)])
    headings = ("Team", "Section", "Grade", "Rating", "National ID", "NWSRS ID")
    assert sorted(
        (
            BY_NAME[row["Name"]].name,
            *(str(row[heading] or "").removesuffix(".0") for heading in headings),
        )
        for row in door.table("Players")
    ) == sorted(
        (c.name, c.school, c.section, c.grade_text, str(c.rating or ""), *c[-2:]) for c in CHILDREN
    )


def play(door):
    """The games that were played, as (round, white, black, White's half points)."""
    met = []
    for number in range(1, ROUNDS + 1):
        if number == 3:
            door.change(saturday.pupils(0)[0].name, Status="Withdrawn")
        door.do("pair")
        assert door.excel.active == "Pairings"
        assert door.excel.model.evaluate("ActiveCell.Offset(-1, 0).Value") == "Result"
        games = [game for game in door.games(number) if game["Black"]]
        halves = {game["row"]: int(game["Board"]) % 3 for game in games}
        door.enter("Rounds", {row: {"Result": "0d1"[half]} for row, half in halves.items()})
        met += ((number, BY_NAME[g["White"]], BY_NAME[g["Black"]], halves[g["row"]]) for g in games)
    door.do("update")
    assert "no fault" in door.do("check")
    assert max(Counter(frozenset(game[1:3]) for game in met).values()) == 1
    assert len(met) >= ROUNDS * 68
    return met


def games_by(met, column):
    """Each game from both sides, as (round, player, opponent, the player's letter)."""
    return {
        (number, getattr(player, column), getattr(opponent, column), "LDW"[score])
        for number, white, black, halves in met
        for player, opponent, score in ((white, black, halves), (black, white, 2 - halves))
    }


def us_chess_games(folder):
    rows = list(DBF(folder / "TDEXPORT.DBF"))
    assert len(rows) == len(CHILDREN)
    ids = {(row["D_SEC_NUM"], int(row["D_PAIR_NUM"])): row["D_MEM_ID"] for row in rows}
    return {
        (number, row["D_MEM_ID"], ids[row["D_SEC_NUM"], int(cell[1:].rstrip("WB"))], cell[0])
        for row in rows
        for number in range(1, ROUNDS + 1)
        if (cell := row[f"D_RND{number:02}"])[0] in "WDL"
    }


def nwsrs_games(paths):
    games = set()
    for path in paths:
        _, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
        ids = {row[0]: row[3] for row in rows}
        names = {(child.surname, child.given, child.nwsrs_id) for child in CHILDREN}
        assert {tuple(row[1:4]) for row in rows} <= names
        games |= {
            (number, row[3], ids[opponent], letter)
            for row in rows
            for number, (letter, opponent) in enumerate(zip(row[4::2], row[5::2], strict=True), 1)
            if letter
        }
    return games
