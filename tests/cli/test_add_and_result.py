import shutil

import openpyxl
import pytest

from tests.support.cli import ok, run, show

ROSTER = "Name,Rating,Section\n" + "".join(
    f"{section}{n},{2000 - n},{section}\n"
    for section, size in (("A", 5), ("B", 2))
    for n in range(size)
)
RESULTS = "Section,Round,Board,Result\nA,1,1,1-0\nA,1,2,0.5\nB,1,11,-/+\n"


@pytest.fixture(scope="module")
def paired(tmp_path_factory):
    path = tmp_path_factory.mktemp("paired") / "event.xlsx"
    ok("new", path, "--players", "-", "--set", "Rounds=3", text=ROSTER)
    ok("pair", path)
    return path


@pytest.fixture
def event(paired, tmp_path):
    return shutil.copy(paired, tmp_path)


def results(event):
    return [row["Result"] for row in show(event, "pairings") if row["Board"]]


@pytest.mark.parametrize(
    "text",
    [
        RESULTS.encode(),
        RESULTS.replace(",", ";").replace("0.5", "0,5").encode("utf-8-sig"),
        RESULTS.replace(",", "\t").replace("0.5", "½").encode("utf-16"),
        RESULTS.replace("0.5", "½–½").encode("cp1252"),
        ("Round 1; all; boards\n\n" + RESULTS.lower().replace(",", " , ") + ",,,\n").encode(),
        b"Score,Bd.,Result\n4,1,W\n3,2,=\n\nScore,Bd.,Result\n2,11.0,0-1F",
    ],
)
def test_a_list_of_results_is_the_same_however_it_was_saved(event, tmp_path, text):
    (source := tmp_path / "results.csv").write_bytes(text)
    assert "Entered 3 results." in ok("result", event, "--from", source).err
    assert results(event) == ["1-0", "½-½", "0F-1F"]


def test_every_sheet_of_results_is_read(event, tmp_path):
    book = openpyxl.Workbook()
    for rows in ([[1, "1-0"], [2, 0.5]], [[11, 0]]):
        sheet = book.create_sheet()
        for row in [["Board", "Result"], *rows]:
            sheet.append(row)
    book.save(source := tmp_path / "results.xlsx")
    ok("result", event, "--from", source)
    assert results(event) == ["1-0", "½-½", "0-1"]


def test_shown_pairings_can_be_filled_in_and_read_back(event):
    ok("result", event, 11, "-/+")
    shown = ok("show", event, "pairings", "--format", "csv").out
    ok("result", event, 11, "")
    assert results(event) == ["", "", ""]
    ok("result", event, "--from", "-", text=shown)
    assert results(event) == ["", "", "0F-1F"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("2,Jan-00", "input, line 3: Result: 'Jan-00' is not a result"),
        ("2,0,5", "input, line 3: This line has more values than there are columns"),
        (",1-0", "input, line 3: The result 1-0 has no Board"),
        ("9,1-0", "input, line 3: The current round has no board 9. Its boards are 1 to 2 and 11."),
        ("1,0-1", "input, line 3: Board 1 has two different results"),
        ("2,bye", "input, line 3: 'bye' is for a row with no Black"),
    ],
)
def test_one_bad_line_enters_nothing(event, line, told):
    done = run("result", event, "--from", "-", text=f"Board,Result\n1,1-0\n{line}")
    assert (done.status, told in done.err) == (2, True), done.err
    assert results(event) == ["", "", ""]


def test_replacing_a_result_is_pointed_out(event):
    assert "is now" not in ok("result", event, 1, "1").err + ok("result", event, 1, "1-0").err
    assert "1-0 is now 0-1." in ok("result", event, 1, "0").err


def test_a_go_result_names_the_winner(tmp_path):
    event = tmp_path / "go.xlsx"
    ok("new", event, "--players", "-", "--set", "Game=Go", "--set", "Rounds=1", text="Ann\nBo")
    ok("pair", event)
    black = show(event, "pairings")[0]["Black"]
    assert f"{black} wins (B+R)." in ok("result", event, 1, "b+r").err


@pytest.mark.parametrize(
    "args", [[], [1], [1, "1-0", "--from", "-"], ["--from", "-", "--winner", 1]]
)
def test_a_result_needs_a_board_or_a_list(event, args):
    assert run("result", event, *args, text=RESULTS).status == 2


def test_added_players_take_the_next_ids_and_the_events_spelling(event):
    done = ok("add", event, "-", "--section", "b", text="Name,Section\nEd,\nFay,a")
    assert "Added 2 players; the event now has 9." in done.err
    added = {row["Name"]: (row["ID"], row["Section"]) for row in show(event, "players")}
    assert (added["Ed"], added["Fay"]) == (("8", "B"), ("9", "A"))


def test_an_added_player_needs_a_section_where_there_are_several(event):
    done = run("add", event, "-", text="Ed")
    assert (done.status, "No section is given for Ed" in done.err) == (2, True)


def test_a_lone_b_is_a_bye_and_never_a_zero_bye(event):
    assert run("result", event, 1, "B").status == 2
    assert ok("game", event, 1, "--result", "B").err.count(" bye.") == 1
    assert show(event, "pairings", "--round", 2)[0]["Result"] == "bye"
