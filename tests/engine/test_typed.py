from datetime import date
from fractions import Fraction

import pytest

from sheetpair.model.parsing import read_date, read_number, read_rounds, read_whole
from sheetpair.model.results import RESULTS, read_result, result_for, reversed_result

SPELLINGS = {
    "1-0": ["1", "W", "w", "1:0", "1 – 0", "1—0", "1−0", "1.0", "1,00"],
    "0-1": ["0", "L", "0:1", "0 - 1"],
    "½-½": ["=", "½", "0.5", "0,5", ".5", "D", "1/2-1/2", "1/2", "draw", "Draw", "0,5:0,5", "½–½"],
    "½-0": ["0.5-0", "1/2-0"],
    "0-½": ["0-0.5"],
    "1F-0F": ["+/-", "1-0F", "X-F", "+-", "+:-", "1f-0f", "+ - -"],
    "0F-1F": ["-/+", "0-1F", "F-X", "-+", "-:+"],
    "0F-0F": ["-/-", "-:-", "F-F"],
    "half bye": ["H", "Half Bye", "1/2 bye"],
    "zero bye": ["Z"],
    "adj": ["ADJ", "adjourned"],
    "B+R": ["b+resign"],
    "B+": ["b+"],
    "W+6.5": ["W+6,5"],
    "": ["", "  "],
}


@pytest.mark.parametrize("stored", SPELLINGS)
def test_every_spelling_of_a_result(stored):
    assert {typed: read_result(typed) for typed in SPELLINGS[stored]} == dict.fromkeys(
        SPELLINGS[stored], stored
    )


def test_a_stored_result_reads_as_itself_and_reverses_back():
    assert tuple(map(read_result, RESULTS)) == RESULTS
    assert tuple(map(reversed_result, map(reversed_result, RESULTS))) == RESULTS
    assert list(map(reversed_result, ["1-0", "0F-1F", "B+R"])) == ["0-1", "1F-0F", "W+R"]


@pytest.mark.parametrize("typed", ["3-0", "10", "-", "Jan-00", "36526", "0,1", "1-", "10.5"])
def test_anything_else_is_not_a_result(typed):
    with pytest.raises(ValueError, match="is not a result"):
        read_result(typed)


@pytest.mark.parametrize("typed", ["2-0", "1-1", "1.5-0.5", "2", "1,5"])
def test_the_score_of_two_games_is_no_result_of_one(typed):
    with pytest.raises(ValueError, match="is not a result of one game"):
        result_for(read_result(typed), has_opponent=True, go=False)


def test_a_result_must_fit_its_row():
    assert result_for("½-½", has_opponent=False, go=False) == "half bye"
    with pytest.raises(ValueError, match="no Black"):
        result_for("bye", has_opponent=True, go=False)
    with pytest.raises(ValueError, match="needs an opponent"):
        result_for("adj", has_opponent=False, go=False)


@pytest.mark.parametrize("typed", ["1.5", "1,5", "1½", "3/2", "1 1/2", " +1.50 "])
def test_numbers(typed):
    assert read_number(typed) == Fraction(3, 2)


@pytest.mark.parametrize("typed", ["1200", "1,200", "1 200", "1200.0", "1200,00"])
def test_whole_numbers(typed):
    assert read_whole(typed, 0, 9999) == 1200


@pytest.mark.parametrize("typed", ["1,2,7", "1 2 7", "1-2; 7", "Rounds 7, 1 and 2", "R1 & R2 + R7"])
def test_lists_of_rounds(typed):
    assert read_rounds(typed) == [1, 2, 7]


@pytest.mark.parametrize(
    "typed",
    [
        "2026-05-31",
        "31/5/2026",
        "5/31/2026",
        "31 May 2026",
        "2026-05-31T09:30:00",
        "Sun 31.05.2026",
        "2026年5月31日",
        "martes 31/5/2026",
    ],
)
def test_dates(typed):
    assert read_date(typed) == date(2026, 5, 31)


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        *[(read_number, typed) for typed in ("", "1/0", "1e9", "nan", "1 3/4", "6 5")],
        *[(read_rounds, typed) for typed in ("0", "3-1", "101", "3.10")],
        *[(read_date, typed) for typed in ("1/2/2026", "31/5/26", "2026-02-30", "40193")],
        *[(read_date, typed) for typed in ("12-13 May 2026", "May 9-13, 2026", "1.-3. Mai 2026")],
        (read_date, "mardi 12 mai 2026"),
        *[(lambda text: read_whole(text, 1, 9), typed) for typed in ("0", "10", "1.5", "1,5")],
    ],
)
def test_nothing_is_guessed(read, typed):
    with pytest.raises(ValueError, match="Type"):
        read(typed)
