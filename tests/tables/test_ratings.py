import re
from dataclasses import replace

from sheetpair.actions.pair import pair
from sheetpair.model.records import LABELS, ListRow
from sheetpair.tables.catalogue import build
from sheetpair.tables.flat import flatten
from sheetpair.tables.ratings import beside_standings
from sheetpair.tables.view import View
from tests.support.events import favourite, games_of, make_event, with_results
from tests.support.simulated import played_out


def table_of(event, name="ratings", number=None):
    tables = build(name, event, View(round=number))
    headings, rows = flatten(tables)
    cells = [dict(zip(headings, row, strict=True)) for row in rows]
    return tables[0], {row["ID"]: row for row in cells}


def test_the_columns_of_the_contract_come_first_and_fitted_waits_for_the_end():
    event = played_out(6, 3)
    contract = ["Section", "ID", "Name", "Start", "Games", "Running", "Performance", "Fitted"]
    early, rows = table_of(event, number=2)
    assert list(rows[1])[:8] == contract
    assert {row["Fitted"] for row in rows.values()} == {None}
    assert "Fitted" not in [column.heading for column in early.for_people().columns]
    final = table_of(event)[1]
    for player, row in final.items():
        assert (row["R2"], row["R3"]) == (rows[player]["Running"], row["Running"])
        assert row["Change"] == row["Running"] - row["Start"]
    assert [row["Fitted"] for row in final.values()] == sorted(
        (row["Fitted"] for row in final.values()), reverse=True
    )


def test_the_standings_show_the_same_figures_and_fitted_only_at_the_end():
    event = played_out(["A", "A", "B", "B", 1500, ""], 3)
    ratings, standings = table_of(event)[1], table_of(event, "standings")[1]
    for heading in ("Performance", "Change", "Fitted"):
        assert all(standings[player][heading] == ratings[player][heading] for player in ratings)
    assert "Fitted" not in table_of(event, "standings", 2)[1][1]


def test_groups_are_rated_with_their_whole_section():
    event = pair(make_event(["A"] * 8, "System=Quads")).event
    event = with_results(event, favourite)
    for number in (None, 1):
        whole = table_of(event, number=number)[1]
        for division in View(round=number).divisions(event):
            players = [player.id for player in division.entries]
            _, changes = beside_standings(division, players)[1]
            assert len(changes) == 4
            assert changes == [whole[player]["Change"] for player in players]


def test_labels_start_level_and_end_as_offsets_from_their_average():
    event = played_out(["A", "a", "A", "A", "B", "B", "B", "B"], 4)
    assert {row["Running"] for row in table_of(replace(event, games=()))[1].values()} == {
        "A+0",
        "B+0",
    }
    table, rows = table_of(event)
    for heading in ("Running", "Fitted"):
        offsets = [int(re.fullmatch(r"A([-+]\d+)", rows[n][heading])[1]) for n in (1, 2, 3, 4)]
        assert abs(sum(offsets)) <= 2 < max(offsets)
    assert "As a number" not in rows[1]
    assert any(note.startswith("Nothing ties") for note in table.notes)


def test_only_a_label_that_met_the_rated_players_gets_a_number():
    games = games_of("1 2 1-0; 3 0 bye; 4 5 1-0", "2 3 1-0; 1 0 bye; 5 4 1-0")
    table, rows = table_of(make_event([1800, "A", "A", "B", "B"], "Rounds=2", games=games))
    value = int(re.search(r"A is (\d+)", " ".join(table.notes))[1])
    assert value < 1800 < rows[1]["Fitted"]
    assert rows[2]["As a number"] == value + int(rows[2]["Fitted"][1:])
    assert rows[4]["As a number"] is None


def test_offsets_count_from_the_value_that_the_director_gives():
    event = played_out(["A"] * 4 + ["B"] * 4, 4)
    table, rows = table_of(
        replace(event, lists=(ListRow(LABELS, {"Label": "A", "Value": "1900"}),))
    )
    assert "A is 1900" in " ".join(table.notes)
    assert all(rows[n]["As a number"] == 1900 + int(rows[n]["Fitted"][1:]) for n in (1, 2, 3, 4))
    assert all(rows[n]["As a number"] for n in (5, 6, 7, 8))


def test_the_unrated_get_a_number_from_their_first_game():
    event = make_event([""] * 3, "Starting rating=800", games=games_of("1 2 1-0; 3 0 bye"))
    table, rows = table_of(event)
    assert [rows[n]["Running"] for n in (1, 2, 3)] == [816, 784, None]
    assert "start at 800" in table.notes[0]


def test_official_figures_are_labelled_as_estimates():
    table, rows = table_of(make_event([1500, 1500], "Estimates=Both", games=games_of("1 2 1-0")))
    assert rows[1]["FIDE change (est.)"] == 10
    assert rows[1]["US Chess rating (est.)"] == 1521
    assert sum("estimate" in note and "FIDE" in note for note in table.posted().footnotes) == 1
