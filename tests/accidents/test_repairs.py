"""After a repair, every person and result is still there or is named, and nobody is doubled."""

from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sheetpair.actions.undo import undo_action
from sheetpair.excel import session
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.input_sheet import InputSheet
from tests.support.by_hand import EventFile
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.seeded import seeded

EXAMPLES = 30
NEWCOMERS = [("Abe", 1234), ("Dora", 1345), ("Zed", 1456)]
COLUMNS = {
    "Players": ["Name", "Name Rating", "Name Rating Paid", "ID", "ID SNo", "Rating"],
    "Rounds": ["White", "Black", "Result", "White Result", "White ID,White", "Round", "Board"],
}


@pytest.fixture(scope="module")
def second_round(tmp_path_factory):
    """Nine players with a column of the user's own. Round 2 is paired."""
    event = EventFile.new(tmp_path_factory.mktemp("repairs") / "event.xlsx", 9)
    with event.edit() as book:
        book.players.fill("Paid", range(11, 20))
    event.ok("pair")
    event.finish_round()
    event.ok("pair")
    return event


def sort_a_part(block, one, other):
    low, high = min(one, other) // 2, len(block) - max(one, other) // 3
    part = sorted(block[low:high], key=lambda row: (row[0] is None, str(row[0])), reverse=one % 2)
    return [*block[:low], *part, *block[high:]]


def paste_a_list(block, one, other):
    """Alphabetical, with up to three newcomers and perhaps someone missing.

    In any column but Name, a copy of some cells further down or up.
    """
    if [row[0] for row in block[:2]] != ["Ana", "Hugo"]:
        return [
            *block[:one],
            *block[other : other + 4],
            *block[one + len(block[other : other + 4]) :],
        ]
    width = len(block[0])
    newcomers = [[*row, None][:width] for row in NEWCOMERS[one % 3 :][: one // 2]]
    pasted = sorted([*block[:other], *block[other + other % 2 :], *newcomers], key=lambda r: r[0])
    return [*pasted, *block[len(pasted) :]]


def insert_cells(block, one, other):
    return [*block[:one], *[[None] * len(block[0])] * (1 + other % 2), *block[one:]]


def delete_cells(block, one, other):
    rest = [*block[:one], *block[one + 1 + other % 2 :]]
    return [*rest, *[[None] * len(block[0])] * (len(block) - len(rest))]


class Cells:
    """A list's cells in a workbook in memory, which is many times quicker than openpyxl."""

    def __init__(self, data, name):
        self.data, self.grid = data, ClosedWorkbook(data, "event.xlsx")
        self.sheet = InputSheet(self.grid, name, name)

    def block(self, headings):
        columns = [self.sheet.column(heading) for heading in headings]
        return [[self.sheet.raw(row, c) or None for c in columns] for row, _ in self.sheet.lines]

    def filled(self, heading):
        return Counter(value for (value,) in self.block([heading]) if value)

    def with_block(self, headings, block):
        for row, values in enumerate(block, self.sheet.header_row + 1):
            for heading, value in zip(headings, values, strict=True):
                self.sheet.put(row, self.sheet.column(heading), value)
        self.sheet.save(self.grid)
        return self.grid.saved() or self.data


@pytest.fixture(scope="module")
def workbooks(second_round):
    """As the last action left it, and with a player and two results typed since."""
    typed = second_round.copy("typed")
    with typed.edit() as book:
        book.players.add(Name="Walter", Rating=1111)
        book.game(2, 1, Result="0-0")
        book.game(2, 3, Result="0-1")
    return second_round.path.read_bytes(), typed.path.read_bytes()


@pytest.mark.parametrize("sheet", COLUMNS)
def test_a_repair_loses_nothing_and_doubles_nobody(second_round, workbooks, sheet):
    start = second_round.event
    decided = {(g.round, g.seats): g.result for g in start.games if g.black and g.result}
    repairs = []

    @seeded(16, EXAMPLES)
    @given(
        st.sampled_from(COLUMNS[sheet]),
        st.sampled_from([sort_a_part, paste_a_list, insert_cells, delete_cells]),
        st.integers(0, 8),
        st.integers(0, 8),
        st.booleans(),
    )
    def repair(columns, accident, one, other, types_first):
        headings = columns.split("," if "," in columns else None)
        cells = Cells(workbooks[types_first], sheet)
        damaged = cells.with_block(headings, accident(cells.block(headings), one, other))
        grid = ClosedWorkbook(damaged, "event.xlsx")
        assume(session.read(grid)[1].damage)
        repairs.append(accident)
        said = " ".join(map(str, session.perform(grid, undo_action()).messages))
        repaired = grid.saved()
        names = Cells(repaired, "Players").filled("Name")
        assert max(names.values()) == 1, said
        for name in Cells(damaged, "Players").filled("Name"):
            assert name in names or f"{name} is no longer" in said, said
        were, are = (Cells(data, "Rounds").filled("Result") for data in (damaged, repaired))
        for result in were - are:
            # A pasted copy of a bye is no result of its own.
            assert result == "bye" or f" {result} (" in said or f"'{result}'" in said, said
        now = session.read(ClosedWorkbook(repaired, "event.xlsx"))[1].event
        for player in start.players:
            # A blank pasted over SNo is the same as clearing it, which is allowed.
            assert now.by_id[player.id][:-1] in (player[:-1], player._replace(sno=0)[:-1]), said
        assert decided.items() <= {(g.round, g.seats): g.result for g in now.games}.items(), said
        assert max(Counter((g.round, s) for g in now.games for s in g.seats).values()) == 1, said

    repair()
    assert len(repairs) >= EXAMPLES
    assert len(set(repairs)) == 4


@pytest.mark.parametrize("kind", [Commands, Buttons])
def test_a_pasted_list_keeps_its_newcomer(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(8)).hurried()
    door.do("pair")
    rows, games = door.table("Players"), door.games()
    listed = [("Abe Newman", 1234), *((row["Name"], row["Rating"]) for row in rows)]
    listed[3] = (listed[3][0], 1999)
    cells = ({"Name": name, "Rating": rating} for name, rating in listed)
    door.enter("Players", dict(enumerate(cells, rows[0]["row"])))
    assert "It keeps Abe Newman as new" in door.refused("update")
    assert "Abe Newman" in door.do("undo")
    now = [(row["Name"], row["Rating"]) for row in door.table("Players")]
    assert now == [*listed[1:], listed[0]]
    assert door.games() == games
    door.do("update")


@pytest.mark.parametrize("kind", [Commands, Buttons])
def test_a_cell_inserted_among_the_results_is_noticed_and_put_back(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(10)).hurried()
    door.do("pair")
    door.play(lambda game: ("1-0", "0-1")[int(game["Board"]) % 2])
    door.do("pair")
    games = door.games()
    results = [None, *(game["Result"] for game in games[:5])]
    door.enter("Rounds", {g["row"]: {"Result": r} for g, r in zip(games, results, strict=False)})
    assert "shifted" in door.refused("update")
    door.do("undo")
    assert door.games() == games


@pytest.fixture
def event(second_round, tmp_path):
    return second_round.copy("event", tmp_path)


def test_a_corrected_result_survives_the_repair_of_sorted_seats(event):
    with event.edit() as book:
        book.game(1, 1, Result="0-1")
    expected = event.inputs
    with event.edit() as book:
        book.rounds.sort_alone("White")
    event.ok("undo")
    assert event.inputs == expected


def test_ratings_that_cannot_be_placed_are_named(event):
    before = event.inputs
    with event.edit() as book:
        book.players.sort_alone("Name")
        book.players.fill("Rating", range(1501, 1510))
    said = event.ok("undo")
    assert "1501 beside Ana" in said
    assert "1509 beside Jon" in said
    assert event.inputs == before


def test_a_spelling_corrected_before_a_sort_is_named_and_makes_no_second_player(event):
    before = event.inputs
    with event.edit() as book:
        book.player("Hugo", Name="Hugh")
        book.players.sort_alone("Name")
    assert "Hugh is no longer on Players" in event.ok("undo")
    assert event.inputs == before


def test_a_row_pasted_over_another_leaves_each_player_once(event):
    before = event.inputs
    with event.edit() as book:
        book.players.put(book.players.find(ID=5), **book.players.records()[book.players.find(ID=2)])
    assert "Hugo was on Players twice" in event.ok("undo")
    assert event.inputs == before


def test_telling_a_namesake_apart_raises_no_alarm(event):
    with event.edit() as book:
        book.player("Hugo", Name="Hugo Senior")
        book.players.add(Name="Hugo")
    event.ok("update")
    assert event.players["Hugo Senior"].id == 2
