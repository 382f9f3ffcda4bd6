"""A retitled column is understood or noticed, and never read as blank."""

from tests.support.cli import ok
from tests.support.doors import Commands, roster_of


def retitle(door, sheet, heading, title):
    cell = door.cell(sheet, heading)
    door.type(sheet, {cell: title})
    return f"{sheet}!{cell}"


def ratings(door, heading="Rating"):
    return [row[heading] for row in door.table("Players", heading)]


def test_other_headings_are_understood_and_kept(door):
    door.change("Player 003", Status="Withdrawn")
    retitle(door, "Players", "Rating", "ELO ")
    retitle(door, "Players", "Status", "Status (absent/withdrawn)")
    retitle(door, "Players", "Name", "Player")
    retitle(door, "Rounds", "Board", "Table")
    retitle(door, "Rounds", "Note", "Note [for the hall]")
    retitle(door, "Settings", "Value", "Value (blank is the default)")
    assert "1 game" in door.do("pair")
    assert "2000" in door.text_of("Pairings")
    assert not {"Name", "Rating", "Status"} & set(door.header("Players", "Player")[1])
    assert door.games()[0]["Table"] == 1
    assert "Note" not in door.header("Rounds")[1]
    door.play()
    door.do("pair")
    door.play()
    assert "raise Rounds" in door.refused("pair")


def test_an_unknown_heading_is_noticed_at_its_cell(door):
    cell = retitle(door, "Players", "Rating", "Spielstärke")
    assert f"{cell}: The column Rating held values" in door.refused("pair")
    retitle(door, "Players", "Spielstärke", "Rating")
    door.do("pair")


def test_a_deleted_column_comes_back_or_is_given_up(door):
    def delete():
        door.type("Players", {door.cell("Players", "Rating", n): None for n in range(5)})

    delete()
    assert "Undo puts it back" in door.refused("update")
    assert "Put the column Rating back" in door.do("undo")
    assert ratings(door) == [2000, 1990, 1980, 1970]
    delete()
    assert "given up" in door.do("update", yes=True)
    assert ratings(door) == [None] * 4
    door.do("update")


def test_columns_of_rounds_and_of_a_list_are_watched_too(door):
    door.type("Prize list", {door.cell("Prize list", "Prize", 1): "1st"})
    door.type("Prize list", {door.cell("Prize list", "Amount", 1): "50"})
    door.do("pair")
    cells = retitle(door, "Prize list", "Amount", "Cash"), retitle(door, "Rounds", "Board", "Desk")
    said = door.refused("update")
    assert all(f"{cell}: The column" in said for cell in cells)
    door.do("undo")
    assert [game["Board"] for game in door.games()] == [1, 2]
    assert door.table("Prize list")[0]["Amount"] == "50"


def test_a_column_retitled_before_any_action_saw_its_values_is_named(door):
    door.change("Player 003", Status="Withdrawn")
    cell = retitle(door, "Players", "Status", "Gone home?")
    assert f"{cell}: Column I is kept as one of your own" in door.do("update")


def test_a_required_heading_is_asked_for_at_its_cell(door):
    cell = retitle(door, "Players", "Name", "Who")
    assert f"{cell}: The row of headings has no Name" in door.refused("pair")


def test_two_columns_for_one_thing_are_not_chosen_between(door):
    retitle(door, "Players", "Rating", "Elo")
    door.type("Players", {f"P{door.header('Players')[0]}": "DWZ"})
    assert "both stand for Rating" in door.refused("pair")


def test_our_heading_wins_and_a_column_of_the_users_stays_theirs(door):
    top = door.header("Players")[0]
    door.type("Players", {f"P{top}": "Elo", f"P{top + 1}": 900})
    assert "'Elo' in column P could stand for Rating" in door.do("update")
    assert "Elo" not in door.do("pair")
    assert "2000" in door.text_of("Pairings")
    retitle(door, "Players", "Rating", "Old")
    assert "The column Rating held values" in door.refused("update")


def test_the_column_of_a_section_on_settings_is_watched(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(8, ("A", "B")), "Rounds=3")
    ok("set", door.path, "Rounds=1", "--section", "B")
    retitle(door, "Settings", "B", "B (afternoon)")
    door.do("pair")
    door.play()
    assert "B: Every round is played" in door.do("update")
    cell = retitle(door, "Settings", "B (afternoon)", "Afternoon")
    assert f"{cell}: The column B held values" in door.refused("pair")


def test_a_lost_section_column_comes_back_with_its_rounds(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(8, ("A", "B")), "Rounds=3")
    door.do("pair")
    retitle(door, "Players", "Section", "Pool")
    assert "The column Section held values" in door.refused("update")
    door.do("undo")
    assert [row["Section"] for row in door.table("Players")] == ["A", "B"] * 4
    ok("unpair", door.path, "--section", "A")
    assert {game["Section"] for game in door.games()} == {"B"}


def test_a_roster_may_have_notes_in_its_headings(tmp_path):
    roster = "Name (in full),Elo (May),Status (absent/withdrawn),Family\nAnn,1500,Withdrawn,Lee"
    ann = Commands(tmp_path / "event.xlsx", roster).table("Players")[0]
    assert (ann["Name"], ann["Rating"], ann["Status"]) == ("Ann", 1500, "Withdrawn")
    assert ann["Avoid"] == "Lee"
