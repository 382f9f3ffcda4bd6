"""One behaviour, through the commands on a closed file and through the buttons on a live one."""

import openpyxl
import pytest

from tests.support.doors import Buttons, Commands, roster_of

AWKWARD = ["1-0", "007", "=Bob", "'t Hart", "+12", "3-7", "TRUE", "李 明", "<b>&amp;"]
COMPUTED = ["Pairings", "Standings", "Crosstable", "Ratings"]


@pytest.fixture(params=[Commands, Buttons])
def make(request, tmp_path):
    return lambda roster, *settings: request.param(tmp_path / "event.xlsx", roster, *settings)


def inputs(door):
    return [door.table(sheet) for sheet in ("Players", "Rounds", "Settings")]


def test_an_event_runs_from_the_roster_to_final_standings(make):
    door = make(roster_of(7), "Rounds=3", "First colour=White")
    assert "Round 1 is paired: 3 games on boards 1 to 3. Bye: Player 006." in door.do("pair")
    assert [(g["White ID"], g["Result"], g["Black ID"]) for g in door.games(1)] == [
        (1, None, 4),
        (5, None, 2),
        (3, None, 6),
        (7, "bye", None),
    ]
    for _ in range(2):
        door.play(lambda game: "1" if game["White ID"] < game["Black ID"] else "0")
        door.do("pair")
    door.play(lambda game: "1" if game["White ID"] < game["Black ID"] else "0")
    assert "the standings are final" in door.do("update")
    standings = door.table("Standings", "Rank")
    assert (standings[0]["Name"], standings[0]["Points"]) == ("Player 000", 3)
    assert sum(row["Points"] for row in standings) == 12
    assert {game["Result"] for game in door.games()} == {"1-0", "0-1", "bye"}
    assert "To play on, raise Rounds" in door.refused("pair")


def test_both_doors_give_the_same_cells(tmp_path):
    settings = ("Rounds=4", "Date=2026-05-31", "Event ID=one")
    doors = [
        kind(tmp_path / f"{kind.__name__}.xlsx", roster_of(13, "AB"), *settings)
        for kind in (Commands, Buttons)
    ]
    for door in doors:
        for _ in range(2):
            door.do("pair")
            door.play(lambda game: ["1-0", "=", "0F-1F"][int(game["Board"]) % 3])
        door.append("Players", {"Name": "=Late", "Section": "A", "Byes": "4"})
        door.do("pair")

    def filled(door, sheet):
        rows = enumerate(door.cells(sheet))
        return {(r, c): v for r, row in rows for c, v in enumerate(row) if v is not None}

    for sheet in ("Players", "Rounds", "Settings", *COMPUTED):
        assert filled(doors[0], sheet) == filled(doors[1], sheet), sheet


def test_a_second_click_does_not_pair_twice(make):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    before = inputs(door)
    said = door.click("pair")
    assert "Rounds!F6: Round 1 is missing 2 results" in said.text
    assert "Problem" not in said.text
    # A command still tells by its exit status that nothing was paired.
    assert said.has_problem == isinstance(door, Commands)
    assert inputs(door) == before


def test_text_stays_text(make):
    door = make("\n".join(["Name", *AWKWARD, "Ann"]), "Rounds=2")
    door.do("pair")
    door.play()
    door.do("pair")
    everyone = {*AWKWARD, "Ann"}
    assert {row["Name"] for row in door.table("Players")} == everyone
    assert {game[side] for game in door.games(2) for side in ("White", "Black")} == everyone
    assert {row["Name"] for row in door.table("Standings", "Rank")} == everyone
    assert {game["Result"] for game in door.games(1)} == {"1-0"}


def test_writes_are_right_under_a_filter(make):
    door = make(roster_of(12, "AB"), "Rounds=3")
    door.filter("Players", "Section", "B")
    door.do("pair")
    assert [row["SNo"] for row in door.table("Players")] == [n // 2 + 1 for n in range(12)]
    door.play(lambda game: "1")
    door.filter("Rounds", "Section", "B")
    door.do("pair")
    assert [game["Result"] for game in door.games()] == ["1-0"] * 6 + [None] * 6
    names = {row["ID"]: row["Name"] for row in door.table("Players")}
    assert all(names[game["White ID"]] == game["White"] for game in door.games())


def test_every_problem_is_named_and_nothing_is_written(make):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    door.type("Rounds", {"F6": "2-0", "F7": "1-0"})
    door.change("Player 001", Byes="soon")
    before = inputs(door)
    said = door.refused("pair")
    assert "Rounds!F6: '2-0' is not a result" in said
    assert "Players!H7: 'soon' is not a list of rounds" in said
    assert inputs(door) == before


def test_a_problem_in_one_section_does_not_hold_up_another(make):
    door = make(roster_of(8, "AB"), "Rounds=3")
    door.do("pair")
    door.play(lambda game: "nonsense" if game["Section"] == "B" else "1-0")
    assert "A: Round 2 is paired" in door.refused("pair")
    assert (len(door.games(2, "A")), len(door.games(2, "B"))) == (2, 0)
    assert {game["Result"] for game in door.games(1, "B")} == {"nonsense"}


def test_a_missing_computed_sheet_is_made_again(make):
    door = make(roster_of(4), "Rounds=3")
    door.delete_sheet("Standings")
    door.do("update")
    assert len(door.table("Standings", "Rank")) == 4


def test_a_column_that_is_missing_is_added(make):
    door = make(roster_of(4), "Rounds=3")
    door.type("Rounds", {"D5": None, "I5": None})
    door.do("pair")
    assert [game["White ID"] for game in door.games()] in ([1, 4], [3, 2])
    assert "Note" in door.header("Rounds")[1]


def test_unpair_asks_before_it_discards_results(make):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    door.play()
    assert "2 results, which Unpair would discard" in door.refused("unpair")
    assert len(door.games()) == 2
    door.do("unpair", yes=True)
    assert door.games() == []
    assert [row["SNo"] for row in door.table("Players")] == [None] * 4


def test_undo_goes_back_step_by_step(make):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    door.play()
    door.do("pair")
    door.do("undo")
    assert [game["Result"] for game in door.games()] == ["1-0", "1-0"]
    assert "would discard what was typed since" in door.refused("undo")


def test_typing_on_a_computed_sheet_is_not_wiped_out(make):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    door.type("Pairings", {"H6": "late"})
    assert "Pairings!H6: 'late' was typed" in door.refused("update")
    door.type("Pairings", {"H6": None})
    door.do("update")


def test_a_copy_is_merged(make, tmp_path):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    copy = Commands.__new__(Commands)
    copy.path = tmp_path / "copy.xlsx"
    copy.path.write_bytes(door.saved().read_bytes())
    copy.type("Rounds", {"F7": "0-1"})
    door.type("Rounds", {"F6": "1-0"})
    door.do("merge", answer=copy.path)
    assert [game["Result"] for game in door.games()] == ["1-0", "0-1"]


def test_a_total_row_is_not_taken_for_a_player(make):
    door = make(roster_of(4), "Rounds=3")
    door.add_table("Players", "A5:D9", total_row=True)
    assert "Players!A10: This is a table's Total Row" in door.refused("pair")
    assert door.games() == []


def test_a_table_on_a_computed_sheet_is_refused(make):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    door.add_table("Pairings", "A5:B7")
    assert "Pairings!A5: An Excel table cannot stay" in door.refused("update")


@pytest.mark.parametrize("kind", ["table", "filter"])
def test_a_table_or_a_filter_takes_in_the_new_rows(make, kind):
    door = make(roster_of(4), "Rounds=3")
    door.do("pair")
    door.play()
    getattr(door, f"add_{kind}")("Rounds", "A5:I7")
    door.do("pair")
    sheet = openpyxl.load_workbook(door.saved())["Rounds"]
    areas = [table.ref for table in sheet.tables.values()] or [sheet.auto_filter.ref]
    assert areas == ["A5:I9"]


def test_merged_cells_hide_nothing_that_is_written(make):
    door = make(roster_of(4), "Rounds=3")
    door.merge_cells("Rounds", "D6:E7")
    door.do("pair")
    assert all(game["White"] and game["White ID"] for game in door.games())
    assert not openpyxl.load_workbook(door.saved())["Rounds"].merged_cells.ranges
