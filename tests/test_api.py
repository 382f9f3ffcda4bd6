import openpyxl
import pytest

import sheetpair
from tests.support.outside import shared

PLAYERS = [
    {"Name": name, "Rating": rating}
    for name, rating in (("Ann", 1500), ("NA", 1400), ("=Cy", 1300))
]


@pytest.fixture
def event(tmp_path):
    return sheetpair.new(tmp_path / "e.xlsx", PLAYERS, {"Rounds": 3, "First colour": "White"})


def test_the_exports_are_a_promise():
    assert set(sheetpair.__all__) >= {
        "open",
        "new",
        "Tournament",
        "SheetPairError",
        "Message",
        "Level",
    }
    assert all(getattr(sheetpair, name) for name in sheetpair.__all__)


def test_actions_save_at_once_and_tables_are_data_frames(event):
    event.add(["Di"])
    event.pair()
    event.results({1: "1-0"})
    event.result(2, "draw")
    standings = sheetpair.open(event.path).table("standings")
    assert dict(zip(standings["Name"], standings["Points"], strict=True)) == {
        "Ann": 1,
        "NA": 0.5,
        "Di": 0.5,
        "=Cy": 0,
    }
    assert "Ann has White against =Cy" in event.explain("Ann")
    assert not any(message.is_problem for message in event.check())


def test_a_refusal_is_an_error_with_its_cell(event):
    event.pair()
    with pytest.raises(sheetpair.SheetPairError) as raised:
        event.pair()
    (problem,) = (message for message in raised.value.messages if message.is_problem)
    assert (raised.value.exit_status, problem.address) == (1, "Rounds!F6")


def test_the_desk_actions(event, tmp_path):
    def first_white():
        return event.table("pairings")["White"][0]

    event.pair(byes=["Ann"])
    assert first_white() == "NA"
    event.swap("NA")
    assert first_white() == "=Cy"
    event.undo()
    assert first_white() == "NA"
    (copy := tmp_path / "copy.xlsx").write_bytes(event.path.read_bytes())
    sheetpair.open(copy).add(["Di"])
    event.merge(copy)
    event.patch()
    assert event.table("pairings")["Black"].notna().sum() == 2
    event.unpair()
    event.set({"Rounds": None})
    assert "Pair round 1" in event.update()[-1].text
    event.analyse()
    assert "Analysis" in openpyxl.load_workbook(event.path).sheetnames


def test_another_programs_file_is_read_and_never_changed(tmp_path):
    event = sheetpair.open(shared("real/trf/javafo-gros-2010.trf"))
    assert len(event.table("players")) == 52
    assert event.report(tmp_path / "site").name == "index.html"
    event.export(tmp_path / "again.trf")
    assert (
        sheetpair.open(tmp_path / "again.trf")
        .table("standings")["Points"]
        .equals(event.table("standings")["Points"])
    )
    with pytest.raises(sheetpair.SheetPairError, match="convert"):
        event.pair()


def test_a_rating_list_is_looked_up(event, tmp_path):
    (listed := tmp_path / "members.csv").write_text("Member ID,Name,Rating\n12345678,Ann,1611\n")
    event.lookup(listed, dry_run=True)
    assert event.table("players")["Rating"].tolist()[0] == 1500
    event.lookup(listed)
    assert event.table("players")["Rating"].tolist()[0] == 1611


def test_one_player_may_be_named_without_a_list(event):
    event.pair(byes="Ann")
    assert list(event.table("pairings")["White"]) == ["NA", "Ann"]
    assert "1 player is checked in" in " ".join(map(str, event.check_in(2)))


@pytest.mark.parametrize(
    ("method", "arguments", "options", "said"),
    [
        ("game", (1, 2), {"round": 5000}, "There is no round 5000"),
        ("game", (1, 2), {"round": -1}, "There is no round -1"),
        ("game", (1, 2), {"kind": "extra"}, "kind cannot be 'extra'"),
        ("game", (1, 1), {"kind": "extra game"}, "Ann is on both sides"),
        ("game", (1,), {"kind": "play-off"}, "needs two players"),
        ("explain", (1,), {"round": -1}, "Round -1 is not paired"),
        ("result", (1, "1-0"), {"game": -1}, "game cannot be '-1'"),
        ("lookup", ("list.csv",), {"rating": "quick"}, "Give standard, rapid or blitz"),
        ("merge", ("copy.xlsx",), {"prefer": "copy"}, "Give ours or theirs"),
    ],
)
def test_an_argument_that_the_command_refuses_is_refused(event, method, arguments, options, said):
    before = event.path.read_bytes()
    with pytest.raises(sheetpair.SheetPairError, match=said):
        getattr(event, method)(*arguments, **options)
    assert event.path.read_bytes() == before


def test_the_preferred_side_is_read_in_any_case(event, tmp_path):
    (copy := tmp_path / "copy.xlsx").write_bytes(event.path.read_bytes())
    event.edit("Ann", {"Rating": 1600})
    sheetpair.open(copy).edit("Ann", {"Rating": 1700})
    event.merge(copy, prefer="Theirs")
    assert str(event.table("players")["Rating"][0]) == "1700"
