"""A Players sheet that holds names in two columns."""

import pytest

from sheetpair import opening
from tests.support.cli import ok
from tests.support.typist import values_of
from tests.support.workbooks import hand_made


def with_players(path, *rows):
    book = hand_made()
    book["Players"].delete_rows(1, 5)
    for row in rows:
        book["Players"].append(row)
    book.save(path)
    return path


def names_in(path):
    return [player.name for player in opening.open_event(path).event.players]


@pytest.mark.parametrize(
    "rows",
    [
        [("First name", "Last name"), ("Ann", "Lee"), ("Bo", "van Dam")],
        [("Surname", "Given name"), ("Lee", "Ann"), ("van Dam", "Bo")],
        [("Name", "Surname"), ("Ann", "Lee"), ("Bo", "van Dam")],
        [("Name", "Surname"), ("Ann Lee", "Lee"), ("Bo van Dam", "van Dam")],
        [("Name", "First name"), ("Lee", "Ann"), ("van Dam", "Bo")],
        [("Name", "First name", "Last name"), (None, "Ann", "Lee"), ("Bo van Dam", None, None)],
    ],
    ids=lambda rows: ", ".join(rows[0]),
)
def test_the_parts_give_the_whole_name_and_stay_as_typed(tmp_path, rows):
    path = with_players(tmp_path / "event.xlsx", *rows)
    ok("pair", path)
    assert names_in(path) == ["Ann Lee", "Bo van Dam"]
    assert [tuple(row[: len(rows[0])]) for row in values_of(path, "Players")] == rows


def test_a_newcomer_s_name_is_parted_as_the_sheet_has_it(tmp_path):
    path = with_players(tmp_path / "event.xlsx", ("First name", "Last name"), ("Lee", "Lee"))
    ok("add", path, "-", text="Name\nCy Young")
    assert names_in(path) == ["Lee Lee", "Cy Young"]
    assert values_of(path, "Players")[2][:2] == ["Cy", "Young"]


def test_a_surname_that_is_no_part_of_the_name_is_pointed_out(tmp_path):
    rows = [("Name", "Surname"), ("Ann Lee", "Kim"), ("Bo Dam", "Dam"), ("Cy Young", "Young")]
    path = with_players(tmp_path / "event.xlsx", *rows)
    assert "Players!B2: 'Kim' is no part of the name Ann Lee" in ok("update", path).err
    assert names_in(path)[0] == "Ann Lee"
