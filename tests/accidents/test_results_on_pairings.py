"""Results typed on Pairings count, and other typing on a computed sheet is named."""

import pytest

from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of


@pytest.fixture(params=[Commands, Buttons])
def door(request, tmp_path):
    door = request.param(tmp_path / "event.xlsx", roster_of(4), "Rounds=3")
    door.do("pair")
    return door


def post(door, *results):
    cells = {door.cell("Pairings", "Result", n): text for n, text in enumerate(results, 1) if text}
    door.type("Pairings", cells)


def results(door, number=1):
    return [game["Result"] for game in door.games(number)]


def test_pair_and_update_take_them_in(door):
    post(door, "1-0")
    assert "Took in 1 result" in door.do("update")
    post(door, None, "draw")
    door.do("pair")
    assert (results(door), results(door, 2)) == (["1-0", "½-½"], [None, None])


def test_a_refusal_does_not_claim_to_have_taken_any_in(door):
    post(door, "1-0", "won")
    said = door.refused("update")
    assert "'won' is not a result" in said
    assert "Took in" not in said
    assert results(door) == [None, None]


def test_the_players_on_the_row_decide_whose_result_it_is(door):
    first, second = map(list, door.cells("Pairings")[5:7])
    for number, row in ((6, second), (7, first)):
        # Excel would make a time of the two ratings.
        row[4] = "'" * isinstance(door, Buttons) + row[4]
        door.type("Pairings", {f"{c}{number}": v for c, v in zip("ABCDE", row, strict=False)})
    post(door, "0-1", "1-0")
    game = door.games()[0]
    seats = (
        ("White", "Black"),
        ("Black", "White"),
        ("White ID", "Black ID"),
        ("Black ID", "White ID"),
    )
    door.enter("Rounds", {game["row"]: {one: game[other] for one, other in seats}})
    door.do("update")
    assert results(door) == ["0-1", "0-1"]
    assert door.games()[0]["Black"] == game["White"]


def test_a_conflict_and_an_unreadable_result_are_named_and_stay(door):
    post(door, "0-1", "won?")
    door.play()
    said = door.refused("pair")
    assert "Pairings!C6: Two results are in conflict" in said
    assert "Pairings!C7: 'won?' is not a result" in said
    assert "won?" in door.text_of("Pairings")
    post(door, "1-0", "1")
    door.do("pair")


def test_a_result_corrected_on_rounds_is_no_conflict(door):
    door.play()
    door.do("update")
    door.enter("Rounds", {door.games()[0]["row"]: {"Result": "0-1"}})
    door.do("update")
    assert results(door) == ["0-1", "1-0"]


def test_they_are_found_on_a_renamed_pairings_sheet(door):
    post(door, "1-0", "0-1")
    door.rename_sheet("Pairings", "Round 1")
    door.do("pair")
    assert results(door) == ["1-0", "0-1"]


def test_unpair_does_not_discard_them_unseen(door):
    post(door, "1-0")
    assert door.click("unpair").text.count("result") >= 1
    assert len(door.games()) == 2


def test_merge_takes_them_in_and_names_other_typing(door):
    copy = door.mailed()
    post(copy, "0-1", "1-0")
    copy.type("Standings", {copy.cell("Standings", "Points", 2): 7})
    said = door.do("merge", answer=copy.path)
    assert f"copy.xlsx, Standings!{copy.cell('Standings', 'Points', 2)}: '7' was typed" in said
    assert results(door) == ["0-1", "1-0"]


def test_merge_reports_two_results_as_a_conflict(door):
    copy = door.mailed()
    post(copy, "0-1")
    post(door, "1-0")
    said = door.click("merge", answer=copy.path).text
    said = said if isinstance(door, Commands) else " ".join(door.excel.dialogs)
    assert "Result is 1-0 here and 0-1 in the copy" in said


def test_a_reader_counts_them_in_the_round_on_show(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(2), "System=Double round robin")
    door.do("pair")
    post(door, "1-0")
    door.do("update")
    post(door, "=")
    assert "1.5" in ok("show", door.path, "standings", "--format", "csv").out
    door.do("update")
    assert [game["Result"] for game in door.games()] == ["1-0", "½-½"]


@pytest.mark.parametrize(
    "settings",
    [("System=Knock-out", "Games per match=2"), ("System=Quads",), ("Game=Go", "Rounds=3")],
)
def test_every_row_on_show_takes_a_result(tmp_path, settings):
    door = Commands(tmp_path / "event.xlsx", roster_of(8, ("A", "B")), *settings)
    door.do("pair")
    names = {row["Name"] for row in door.table("Players")}
    rows = [n for n, row in enumerate(door.cells("Pairings"), 1) if names.intersection(row[1:2])]
    door.type("Pairings", {f"C{row}": "0-1" for row in rows})
    assert f"Took in {len(rows)} results" in door.do("update")
    assert [game["Result"] for game in door.games()].count("0-1") == len(rows) >= 4


def test_a_repair_does_not_lose_them(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "Rounds=3")
    door.do("pair")
    post(door, "0-1")
    door.delete_sheet("Rounds")
    door.do("undo")
    assert results(door) == ["0-1", None]
