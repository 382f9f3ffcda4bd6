"""Club nights in a workbook, by typed cells, buttons and commands."""

import pytest

import sheetpair
from tests.support.cli import ok, show
from tests.support.doors import Buttons, Commands, roster_of


def name(number):
    return f"Player {number:03}"


def opened(kind, tmp_path, *settings):
    return kind(tmp_path / "club.xlsx", roster_of(7), *settings).hurried()


def mark(door, *numbers):
    rows = [row["row"] for row in door.table("Players") if row["Name"] in map(name, numbers)]
    door.enter("Players", {row: {"Checked in": "x"} for row in rows})


def marks(door):
    return [row["Name"] for row in door.table("Players") if row["Checked in"]]


def here(door, number):
    rows = (g for g in door.games(number) if g["Black"] or g["Result"] == "bye")
    return sorted(seat for game in rows for seat in (game["White"], game["Black"]) if seat)


@pytest.mark.parametrize(("kind", "system"), [(Buttons, "Keizer"), (Commands, "Swiss")])
def test_two_nights_with_a_latecomer_and_a_newcomer(kind, system, tmp_path):
    door = opened(kind, tmp_path, f"System={system}", "Check-in=Every round")
    assert "Mark those who are here" in door.refused("pair")
    mark(door, 0, 1, 2, 3, 4)
    door.do("pair")
    assert (here(door, 1), marks(door)) == (list(map(name, range(5))), [])
    mark(door, 6)
    door.do("patch")
    assert (here(door, 1), marks(door)) == (list(map(name, (0, 1, 2, 3, 4, 6))), [])
    door.play()
    door.append("Players", {"Name": "Newcomer", "Checked in": "x"})
    mark(door, 0, 2, 5)
    tonight = sorted(marks(door))
    door.do("pair")
    assert (here(door, 2), len(door.games(2)), marks(door)) == (tonight, 2, [])
    door.do("unpair")
    assert sorted(marks(door)) == tonight
    door.do("pair")
    door.do("undo")
    assert (sorted(marks(door)), door.games(2)) == (tonight, [])


def test_a_mark_that_cannot_be_used_is_named(tmp_path):
    event = sheetpair.new(
        tmp_path / "club.xlsx",
        [
            {"Name": n, "Checked in": "x", "Status": "Absent" * (n == "Cy")}
            for n in ("Al", "Bo", "Cy")
        ],
        {"System": "Keizer", "Check-in": "Every round"},
    )
    assert any("Cy is checked in, but not paired" in m.text for m in event.pair())


def test_every_round_says_where_it_cannot_clear_the_marks(tmp_path):
    door = opened(Commands, tmp_path, "System=Round robin", "Check-in=Every round")
    assert "works as Yes here" in door.do("update")


def test_a_keizer_night_merges_prints_and_goes_into_a_batch(tmp_path):
    (folder := tmp_path / "season").mkdir()
    door = opened(Commands, folder, "System=Keizer", "Check-in=Every round", "Top value=12")
    copy = door.mailed()
    mark(door, 0, 1)
    assert "2 players are checked in" in ok("check-in", copy.path, name(2), 4).err
    door.do("merge", answer=copy.path)
    door.do("pair")
    assert here(door, 1) == list(map(name, range(4)))
    door.do("merge", answer=copy.path)
    assert marks(door) == []
    copy.path.unlink()
    door.play()
    door.do("check")
    ok("report", door.path, "--output", tmp_path / "pages")
    assert "23.0" in (tmp_path / "pages" / "index.html").read_text(encoding="utf-8")
    ok("batch", folder, "--output", tmp_path / "batch")


@pytest.mark.parametrize("kind", [Buttons, Commands])
def test_a_ladder_by_typed_rows(kind, tmp_path):
    def game(white, black, result, number=1):
        return {"Round": number, "White": name(white), "Black": name(black), "Result": result}

    def top():
        return [row["Name"] for row in door.table("Standings", "Name")][:4]

    door = opened(kind, tmp_path, "System=Ladder")
    assert "the players choose" in door.refused("pair")
    door.append("Rounds", game(3, 0, "1"), game(3, 2, "0"), game(3, 2, "1"))
    assert "A new night is Round 2" in door.do("update")
    assert [row["Board"] for row in door.games()] == [1, 2, 3]
    assert top() == list(map(name, (3, 2, 0, 1)))
    door.append("Players", {"Name": "Newcomer", "Rating": 2700})
    door.append("Rounds", game(1, 3, "1", 2))
    door.do("update")
    assert top() == list(map(name, (1, 3, 2, 0)))
    assert "delete its row" in door.refused("unpair")
    door.do("check")


def test_ladder_games_by_command_are_undone_and_merged_in_their_order(tmp_path):
    door = opened(Commands, tmp_path, "System=Ladder")
    event = sheetpair.open(door.path)
    event.game(name(6), name(5), result="0-1")
    copy = door.mailed()
    event.game(name(6), name(5), result="1-0")
    event.game(name(6), name(0), result="1-0")
    event.undo()
    for white, black in ((2, 0), (1, 2), (3, 1)):
        ok("game", copy.path, name(white), name(black), "--result", "1-0")
    event.merge(copy.path)
    assert [row["Name"] for row in show(door.path, "standings")] == list(
        map(name, (3, 1, 2, 0, 4, 6, 5))
    )
