import csv
import io

import pytest

from sheetpair.model.results import Result
from sheetpair.storage import safe_file_name
from sheetpair.tables.flat import csv_text, flatten, unguarded
from sheetpair.tables.table import Column, Table


@pytest.mark.parametrize("text", ["=Bob", "+1+1", "-2+3", "@SUM(A1)", " =1", "\tx", "'=x", '="7"'])
def test_csv_holds_no_formula_and_reads_back(text):
    [[cell]] = csv.reader(io.StringIO(csv_text([[text]])))
    assert cell == f"'{text}"
    assert unguarded(cell) == text


def test_other_cells_are_left_alone():
    assert csv_text([["'t Hart", "-3.5", -1, "=", "1-0", None]]) == "'t Hart,-3.5,-1,=,1-0,\n"
    assert unguarded("'t Hart") == "'t Hart"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../../x", "x"),
        ("U12: A/B?", "U12-A-B"),
        ("con", "_con"),
        ("..", "unnamed"),
        ("Zoë", "Zoë"),
    ],
)
def test_file_names_stay_in_their_folder(text, name):
    assert safe_file_name(text) == name


def test_an_enum_reaches_scripts_as_plain_text():
    table = Table("Games", [Column("Result")], [[Result.DRAW], [Result("B+R")]])
    assert repr(flatten([table]).rows) == "[['', '½-½'], ['', 'B+R']]"
