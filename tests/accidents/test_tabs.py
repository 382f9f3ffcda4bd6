"""An input sheet that was renamed is found, and one that was deleted is not made afresh."""

import pytest


def test_renamed_tabs_are_found_by_their_headings(door):
    door.do("pair")
    door.play()
    names = {"Settings": "Setup", "Players": "Entries", "Rounds": "Games", "Prize list": "Awards"}
    door.type("Prize list", {door.cell("Prize list", "Prize", 1): "1st"})
    for sheet, name in names.items():
        door.rename_sheet(sheet, name)
    assert "The sheet Setup is read as Settings" in door.do("pair")
    assert "1st" in door.text_of("Prizes")
    door.type("Games", {door.cell("Games", "Result", below): "1-0" for below in (3, 4)})
    assert "raise Rounds" in door.refused("pair")


@pytest.mark.parametrize("sheet", ["Settings", "Players", "Rounds"])
def test_a_deleted_tab_stops_everything_until_undo_puts_it_back(door, sheet):
    def filled():
        rows = ({h: v for h, v in row.items() if v and h != "row"} for row in door.table(sheet))
        return [
            (row["Setting"], row.get("Value")) if sheet == "Settings" else row
            for row in rows
            if sheet != "Settings" or "Value" in row
        ]

    door.do("pair")
    before = filled()
    door.delete_sheet(sheet)
    forced = door.click("update", yes=True)
    assert forced.has_problem
    assert f"The {sheet} sheet is gone" in forced.text
    assert f"The {sheet} sheet is gone" in door.refused("check")
    assert f"Put the {sheet} sheet back" in door.do("undo")
    assert filled() == before
    door.do("update")


def test_a_list_is_neither_lost_unseen_nor_refilled(door):
    door.type("Prize list", {door.cell("Prize list", "Prize", 1): "1st"})
    door.do("update")
    door.rename_sheet("Prize list", "Teams")
    assert "This sheet holds the Prize list" in door.click("update", yes=True).text
    door.delete_sheet("Teams")
    assert "The Prize list sheet is gone" in door.refused("update")
    door.do("update", yes=True)
    door.do("update")
