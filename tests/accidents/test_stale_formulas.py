"""A formula's stored value is out of date once a command has written a cell that it reads."""

import re

import pytest

from sheetpair.xlsx.edits import Edits
from sheetpair.xlsx.stale import stale_cells
from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.workbooks import edit_xml, well_formed

LOOK_UP = "VLOOKUP(C{row},$P$1:$Q$2,2,FALSE)"


def store(door, cell, kind, value):
    """Give a formula the value that Excel would have saved with it."""
    formula = rf'<c r="{cell}"[^>]*>(<f>.*?</f>).*?</c>'
    stored = rf'<c r="{cell}" t="{kind}">\1<v>{value}</v></c>'
    edit_xml(
        door.path, "Players", lambda xml: re.sub("<!--.*?-->", "", re.sub(formula, stored, xml))
    )


@pytest.mark.parametrize(("kind", "value"), [("str", ""), ("n", "0"), ("e", "#N/A")])
def test_a_player_added_beside_a_look_up_is_named_until_it_is_recalculated(tmp_path, kind, value):
    door = Commands(tmp_path / "event.xlsx", roster_of(3), "Rounds=3")
    cell = door.cell("Players", "Rating", 4)
    door.edit(lambda book: book["Players"].__setitem__(cell, "=" + LOOK_UP.format(row=cell[1:])))
    store(door, cell, kind, value)
    told = f"Players!{cell}: The Rating of Zoe is a formula that has not been recalculated"
    assert told in ok("add", door.path, "-", text="Zoe").err
    assert told in door.do("pair")
    assert told in door.do("check")
    well_formed(door.path)
    store(door, cell, "n", 1750)
    assert "recalculated" not in door.do("update")
    assert "1750" in door.text_of("Pairings")


def test_excel_recalculates_for_a_walk_in_who_is_merged_into_such_a_row(tmp_path):
    door = Buttons(tmp_path / "event.xlsx", roster_of(3), "Rounds=3")
    copy = door.mailed()
    copy.append("Players", {"Name": "Zoe"})
    cell = door.cell("Players", "Rating", 4)
    door.excel.model.run("SetFormula", "Players", cell, f'=IF(C{cell[1:]}="","",1750)')
    door.do("merge", answer=copy.path)
    assert "recalculated" not in door.do("pair")
    assert "1750" in door.text_of("Pairings")


@pytest.mark.parametrize(
    ("formula", "sheet", "stale"),
    [
        ("VLOOKUP(C1,List!A:C,2,0)", "Players", {2}),
        ("VLOOKUP(B1,List!A:C,2,0)", "Players", set()),
        ('LOG10(B1)&amp;"C2"', "Players", set()),
        ("$C$2+1", "Players", {1, 2}),
        ("COUNTIF('My games'!C:C,A1)", "My games", {1, 2}),
        ("List[[#This Row],[Name]]", "Players", {2}),
    ],
)
def test_only_formulas_that_read_a_written_cell_are_stale(formula, sheet, stale):
    xml = (
        f'<worksheet><sheetData><row r="1"><c r="D1"><f t="shared" si="0" ref="D1:D2">{formula}</f>'
        '</c></row><row r="2"><c r="D2"><f t="shared" si="0"/></c><c r="E2"><f>D2</f></c></row>'
        "</sheetData></worksheet>"
    )
    edits = Edits()
    edits.put(2, 2, "Zoe")
    found = stale_cells("Players", xml.encode(), {sheet: edits}, {"Name": 2})
    assert found == {(row, 3) for row in stale} | ({(2, 4)} if stale else set())
