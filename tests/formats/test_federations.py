"""The US Chess and NWSRS files, read back by independent readers, and how exports are written."""

import csv

import pytest
from dbfread import DBF

from sheetpair.formats.export import export
from sheetpair.formats.us_chess import rating_system
from sheetpair.model.messages import Level, SheetPairError
from sheetpair.model.records import Game, GameKind, Player
from tests.support.events import games_of, make_event

NAMES = ["Zoë van der Berg", "Birch, Bo", "=Cy Cedar", "Di Date Jr.", "Ed"]
SETTINGS = (
    "Event=Spring Open",
    "Date=2026-05-30",
    "End date=2026-05-31",
    "City=Salem",
    "State=or",
    "ZIP code=2134",
    "Affiliate ID=A1234567",
    "Chief TD ID=12000001",
    "Other TD IDs=12000002, 12000003",
    "Time control=G/30;d5",
)
ROUNDS = ("1 3 1-0; 4 2 ½-½; 5 0 bye", "2 3 1F-0F; 5 1 0-1; 4 0 half bye")


def five(ids="1000000{}", games=None):
    players = [
        Player(n, name, n, rating=str(1500 - n), national_id=ids.format(n), row=n + 3)
        for n, name in enumerate(NAMES, 1)
    ]
    return make_event(players, *SETTINGS, games=games or games_of(*ROUNDS))


def with_second_section(event, name="U800"):
    players = [Player(n, f"P {n}", n - 5, section=name, national_id=f"1000000{n}") for n in (6, 7)]
    return event.with_players(players).with_games([Game(name, 1, 6, 7, "0-1", 9)])


def tables(folder):
    return [DBF(folder / f"T{letter}EXPORT.DBF", load=True) for letter in "HSD"]


def test_the_three_files_have_the_layout_of_format_2c(tmp_path):
    messages = export(five(), "uschess", tmp_path)
    head, sections, players = tables(tmp_path)
    assert [table.header.recordlen for table in (head, sections, players)] == [415, 131, 63 + 14]
    assert {field.type for table in (head, sections, players) for field in table.fields} == {"C"}
    assert max(message.level for message in messages) == Level.NOTE
    assert (
        head.records[0].items()
        >= {
            "H_FORMAT": "2C",
            "H_NAME": "Spring Open",
            "H_BEG_DATE": "20260530",
            "H_END_DATE": "20260531",
            "H_STATE": "OR",
            "H_ZIPCODE": "02134",
            "H_ATD_ID": "12000002",
            "H_OTHER_TD": "12000003",
        }.items()
    )
    assert (
        sections.records[0].items()
        >= {"S_R_SYSTEM": "D", "S_TOT_RNDS": "2", "S_LST_PAIR": "5"}.items()
    )
    assert [(p["D_NAME"], p["D_RND01"], p["D_RND02"]) for p in players] == [
        ("VAN DER BERG, ZOE", "W3W", "W5B"),
        ("BIRCH, BO", "D4B", "X0"),
        ("CEDAR, =CY", "L1B", "F0"),
        ("DATE, DI JR.", "D2W", "H0"),
        ("ED", "B0", "L1W"),
    ]


def test_a_shorter_section_is_padded_and_extra_games_are_a_section(tmp_path):
    extra = [
        Game("", 1, 5, 6, "1-0", kind=GameKind.EXTRA_GAME),
        Game("", 2, 4, 6, "½-½", kind=GameKind.EXTRA_GAME),
    ]
    export(with_second_section(five()).with_games(extra), "US Chess", tmp_path)
    _, sections, players = tables(tmp_path)
    assert [section["S_SEC_NAME"] for section in sections] == ["Open", "U800", "Extra games"]
    assert [(p["D_SEC_NUM"], p["D_MEM_ID"][-1], p["D_RND01"], p["D_RND02"]) for p in players][
        5:
    ] == [
        ("2", "6", "L2W", "U0"),
        ("2", "7", "W1B", "U0"),
        ("3", "4", "U0", "D3W"),
        ("3", "5", "W3W", "U0"),
        ("3", "6", "L2B", "D1B"),
    ]


def test_an_unrated_game_keeps_its_score_and_is_not_rated(tmp_path):
    games = [Game("", 1, 1, 2, "½-½", 1, kind=GameKind.UNRATED), Game("", 1, 3, 4, "0-0", 2)]
    export(five(games=games), "uschess", tmp_path)
    assert [player["D_RND01"] for player in tables(tmp_path)[2]] == ["Z0", "Z0", "F0", "F0", "U0"]


@pytest.mark.parametrize(("name", "ids"), [("uschess", "1000000{}"), ("nwsrs", "ABCF100{}")])
def test_bad_ids_are_listed_by_cell_before_anything_is_written(tmp_path, name, ids):
    event = five(ids)
    changed = {2: "", 3: "12", 5: ids.format(1)}
    event = event.with_players(event.by_id[n]._replace(national_id=t) for n, t in changed.items())
    with pytest.raises(SheetPairError) as refusal:
        export(event, name, tmp_path / "out")
    assert [m.place for m in refusal.value.messages] == [
        ("Players", r, "National ID") for r in (5, 6, 8)
    ]
    assert refusal.value.exit_status == 1
    assert not list(tmp_path.iterdir())
    assert not any(m.is_problem for m in export(event, name, tmp_path / "out", force=True))
    assert (tmp_path / "out").exists()


def test_missing_results_stop_a_rating_report(tmp_path):
    with pytest.raises(SheetPairError, match="1 game has no result"):
        export(five(games=games_of("1 3 1-0; 4 2; 5 0 bye")), "uschess", tmp_path)


@pytest.mark.parametrize(
    ("control", "system"),
    [
        ("G/60;d5", "D"),
        ("G/61;d5", "R"),
        ("G/25;d5", "D"),
        ("G/20;+5", "Q"),
        ("40/90,SD/30;d5", "R"),
        ("G/60 d/5", "D"),
        ("G/20, inc/5", "Q"),
        ("G25 d5", "D"),
        ("15+10", "Q"),
        ("90+30", "R"),
        ("40/2, SD/1", "R"),
        ("G/180", "R"),
        ("Rds 1-2 G/20;d5, Rd 3 G/45;d5", "D"),
        ("", "R"),
    ],
)
def test_the_rating_system_follows_the_time_control(control, system):
    assert rating_system(control) == system


def test_the_nwsrs_sheet(tmp_path):
    export(five("abcf100{}"), "nwsrs", path := tmp_path / "sheet.csv")
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[:4] == [
        ["No.", "Last Name", "First Name", "NWSRS ID", "Result", "Opp.", "Result", "Opp."],
        ["1", "van der Berg", "Zoë", "ABCF1001", "W", "3", "W", "5"],
        ["2", "Birch", "Bo", "ABCF1002", "D", "4", "", ""],
        ["3", "Cedar", "'=Cy", "ABCF1003", "L", "1", "", ""],
    ]


def test_each_section_gets_a_file_whose_name_stays_in_the_folder(tmp_path):
    event = with_second_section(five(), "../U800: A")
    export(event, "trf", tmp_path / "report.trf")
    assert sorted(p.name for p in tmp_path.iterdir()) == ["report-U800-A.trf", "report-unnamed.trf"]
    export(event, "trf", tmp_path / "one.trf", section="../U800: A")
    assert b"P 6" in (tmp_path / "one.trf").read_bytes()


def test_nothing_is_overwritten_without_force(tmp_path):
    (tmp_path / "TSEXPORT.DBF").write_text("mine")
    with pytest.raises(SheetPairError, match="there already"):
        export(five(), "uschess", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    export(five(), "uschess", tmp_path, force=True)
    assert len(tables(tmp_path)[1]) == 1


def test_a_path_that_cannot_be_written_is_a_clear_error(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(SheetPairError, match="cannot be written"):
        export(five(), "trf", tmp_path / "file" / "report.trf")
