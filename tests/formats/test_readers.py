"""Each kind of event file gives the same event, through every command that reads one."""

import pytest

from sheetpair.formats.crosstable.blocks import TableRow
from sheetpair.formats.imported import NotAnEventError
from sheetpair.formats.readers import read_event_file
from sheetpair.model.messages import SheetPairError
from sheetpair.opening import open_event, open_roster
from tests.support.cli import ok, run, show
from tests.support.crosstables import GAMES, NAMES, colourless
from tests.support.event_files import (
    EVENT_FILES,
    POINTS,
    TEAM_GRID,
    TEAMS,
    chess_results_page,
    pgn,
    saved,
    start_list_page,
    table,
)
from tests.support.trf_text import rows, said

PLAYED = [game for game in GAMES if game[3] in ("1-0", "0-1", "½-½")]
ROUNDS = {f"round{n}.pgn": pgn([game for game in GAMES if game[0] == n]) for n in (1, 2)}


@pytest.fixture
def load(tmp_path):
    return lambda name, text, *settings: open_event(saved(tmp_path, {name: text}), settings)


@pytest.mark.parametrize("name", EVENT_FILES)
@pytest.mark.parametrize("renamed", [False, True])
def test_each_file_gives_the_same_event_whatever_it_is_called(load, name, renamed):
    opened = load("download" if renamed else name, EVENT_FILES[name])
    event = opened.event
    assert [player.name for player in event.players] == NAMES
    assert [player.rating for player in event.players] == ["2000", "1900", "1800", "1700", ""]
    assert colourless(rows(event)) == colourless(GAMES)
    assert set(PLAYED) <= set(rows(event))
    assert event.settings.event == "Spring Open"
    assert not [message for message in opened.checked() if message.is_problem]


@pytest.mark.parametrize("name", ["chess-results.html", "games.pgn", "event.sjson"])
def test_every_command_takes_it(tmp_path, name):
    path, book = saved(tmp_path / "club", {name: EVENT_FILES[name]}), tmp_path / "event.xlsx"
    ok("check", path)
    ok("convert", path, book)
    points = {row["Name"]: float(row["Points"]) for row in show(book, "standings")}
    assert points == dict(zip(NAMES, POINTS, strict=True))
    assert [player.name for player in open_roster(path).players] == NAMES


def test_a_starting_list_is_an_event_that_has_not_begun(tmp_path):
    path, book = saved(tmp_path, {"list.html": start_list_page()}), tmp_path / "new.xlsx"
    event = open_event(path).event
    assert [(p.sno, p.fide_id) for p in event.players] == [(n, f"40000{n}") for n in range(1, 6)]
    assert not event.games
    ok("new", book)
    ok("add", book, path)
    assert [row["Name"] for row in show(book, "players")] == NAMES


def test_a_page_that_shows_only_the_top_of_its_list_says_so(load):
    link = '<a class=fett href="tnr1.aspx?art=0&amp;zeilen=99999">Gesamte Liste</a>'
    assert "only the first 5 players" in said(load("a.html", start_list_page(link)).messages)
    assert "only the first" not in said(load("a.html", start_list_page()).messages)


@pytest.mark.parametrize(
    "lines",
    [
        ["Bo.;Name;Rtg;Result;Name;Rtg", "1;Ash;2000;1 - 0;Cedar;1800"],
        ["Rk.;Name;Rtg;Pts.", "1;Ash;2000;2", "2;Birch;1900;1"],
        ["SNo;Name;Rtg;1.Rd;2.Rd;3.Rd", "1;Ash;2000;*;bye;", "2;Birch;1900;;*;*"],
        ["SNo;Name;Rtg;1.Rd;2.Rd;3.Rd", "1;Ash;2000;;0F;bye", "2;Birch;1900;0F;;"],
        ["Rd.;Bo.;SNo;Name;Rtg;Res.", "1;1;3;Cedar;1800;1", "2;1;2;Birch;1900;0"],
    ],
    ids=["pairings", "standings", "not paired", "forfeits", "player's card"],
)
def test_other_pages_are_no_event(load, lines):
    with pytest.raises(NotAnEventError, match="Save the page of the crosstable"):
        load("page.html", chess_results_page([line.split(";") for line in lines]))


@pytest.mark.parametrize(
    ("name", "program"),
    [("a.papi", "Papi"), ("a.SWT", "Swiss-Chess"), ("a.TUNx", "Swiss-Manager"), ("a.vegz", "Vega")],
)
def test_a_format_that_is_not_read_is_named_with_its_export(tmp_path, name, program):
    (tmp_path / name).write_bytes(b"\x00\x01\xff" * 50)
    for command in (
        ["show", tmp_path / name, "players"],
        ["batch", tmp_path, "-o", tmp_path / "o"],
    ):
        done = run(*command)
        assert done.status
        assert f"{program}'s own file" in done.err
        assert "(TRF)" in done.err


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (TEAMS, [("North", 3, 5.5), ("South", 3, 4.5), ("East", 2, 4.5), ("West", 0, 1.5)]),
        (TEAM_GRID, [("North", 3, 5.5), ("South", 3, 4.5), ("East", 0, 2)]),
        (
            f"<html>{table(line.split(';') for line in TEAM_GRID.splitlines()[1:])}",
            [("North", 3, 5.5), ("South", 3, 4.5), ("East", 0, 2)],
        ),
        (
            "Rk.;Team;1;;2;;3;\n1;N;*;*;2;3;3½;2½\n2;S;2;1;*;*;2½;3\n3;E;½;1½;1½;1;*;*",
            [("N", 7, 11), ("S", 5, 8.5), ("E", 0, 4.5)],
        ),
        (
            "Rk.;Team;1;2;3\n1;N;* *;2 ½;3 3\n2;S;2 3½;* *;2 ½\n3;E;1 1;2 3½;* *",
            [("N", 5, 8.5), ("S", 4, 8), ("E", 3, 7.5)],
        ),
        (
            "Rk.;Team;1;2;3;TB1\n1;N;*;2;3½;4\n2;S;2;*;2 ½;4\n3;E;½;1½;*;0",
            [("N", 4, 5.5), ("S", 4, 4.5), ("E", 0, 2)],
        ),
        (
            TEAMS.replace("4w3½", "4w+").replace("1b½", "1b-"),
            [("North", 3, 6), ("South", 3, 4.5), ("East", 2, 4.5), ("West", 0, 1)],
        ),
        (
            "Rk.;Team;1.Rd;2.Rd;3.Rd;TB1\n1;N;2w3;3b2½;-2;6\n2;S;1b1;-2;3w3;4\n3;E;-2;1w1½;2b1;2",
            [("N", 6, 7.5), ("S", 4, 6), ("E", 2, 4.5)],
        ),
        (
            "Rk.;Team;1.Rd;2.Rd\n1;N;2w3;3b2½\n2;S;1b1;-3\n3;E;-3;1w1½",
            [("N", 4, 5.5), ("S", 2, 4), ("E", 2, 4.5)],
        ),
    ],
    ids=["rounds", "grid", "page", "two columns", "two legs", "3-1-0", "forfeit", "bye won", "bye"],
)
def test_a_table_of_teams_reads_as_teams(tmp_path, text, scores):
    found = show(saved(tmp_path, {"teams.txt": text}), "team-standings")
    assert [(row["Team"], int(row["MP"]), float(row["GP"])) for row in found] == scores


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (TEAM_GRID.replace("3½", "3/1"), "'3/1' is no score"),
        ("No;Name;1;2;1;2\n1;Ash;2w1;2b1;2w0;2b0\n2;Birch;1b0;1w0;1b1;1w1", "are headed 1"),
        ("No;Name;1;2;3;1;2;3\n1;Ash;*;1;1;*;0;0\n2;Bo;0;*;1;1;*;0\n3;Cy;0;0;*;1;1;*", "headed 1"),
    ],
    ids=["empty", "two scores", "rounds from 1 again", "two grids"],
)
@pytest.mark.filterwarnings("error")
def test_a_table_that_would_be_misread_is_refused(load, text, cause):
    with pytest.raises(SheetPairError, match=cause):
        load("table.csv", text)


def test_a_misspelt_event_tag_makes_no_section_but_another_event_does(load):
    opened = load("games.pgn", pgn().replace("Spring Open", "Sprng Open", 1))
    assert (len(opened.event.sections), sorted(rows(opened.event))) == (1, sorted(GAMES))
    assert "'Sprng Open' fill gaps" in said(opened.messages)
    for number in (1, 3):
        other = pgn([(number, 1, 2, "1-0")]).replace("Open", "Play-off")
        assert len(load("games.pgn", pgn() + other).event.sections) == 2


def test_a_file_a_round_is_one_event(tmp_path):
    saved(tmp_path, ROUNDS)
    assert rows(open_event(tmp_path).event) == GAMES
    assert "round 2 alone" in said(open_event(tmp_path / "round2.pgn").messages)


def test_of_two_versions_of_a_round_the_one_with_results_stands(tmp_path):
    saved(tmp_path, ROUNDS | {"round2 (1).pgn": pgn([(2, 1, 2, "*"), (2, 3, 4, "*")])})
    opened = open_event(tmp_path)
    assert rows(opened.event) == GAMES
    assert "round2 (1).pgn: Another file has more" in said(opened.messages)


def test_a_wrong_round_tag_moves_only_its_own_game(load):
    first = [(1, n, n + 4, "1-0") for n in range(1, 5)]
    second = [(2, 5, 2, "0-1"), (2, 6, 1, "0-1"), (2, 7, 4, "0-1"), (2, 8, 3, "0-1")]
    text = pgn([*first, (1, *second[0][1:]), *second[1:]], "ABCDEFGH")
    opened = load("games.pgn", text)
    assert rows(opened.event) == first + second
    assert "two games in one round" in said(opened.messages)


def test_a_game_left_open_in_pgn_may_be_a_forfeit_so_is_no_rematch(load):
    opened = load("a.pgn", pgn([(1, 1, 2, "*"), (1, 3, 4, "1-0"), (2, 2, 1, "1-0")]))
    assert "1 game has no result" in said(opened.messages)
    assert not [message for message in opened.checked() if message.is_problem]


def test_a_name_spelt_two_ways_in_pgn_is_one_player(load):
    text = pgn().replace('[Black "Ash, Ann"]', '[Black "ASH,Ann"]')
    assert rows(load("a.pgn", text).event) == GAMES


def test_several_files_of_one_event_count_once(tmp_path):
    files = {name: text for name, text in EVENT_FILES.items() if name != "games.pgn"}
    saved(club := tmp_path / "club", files | ROUNDS | {"index.html": start_list_page()})
    opened = open_event(club)
    assert "chess-results.html is the fullest" in said(opened.messages)
    assert str(opened.event.settings.date) == "2026-05-30"
    done = ok("batch", club, "-o", tmp_path / "season", "--season-only", "--jobs", 1)
    assert "1 event, 5 players and 4 games" in done.err


def test_a_league_by_rounds_and_as_a_grid_counts_once(tmp_path):
    by_round = "No.;Team;1.Rd;2.Rd;3.Rd\n1;East;2w1½;3b½;-\n2;South;1b2½;-;3w2\n3;North;-;1w3½;2b2"
    saved(club := tmp_path / "club", {"grid.csv": TEAM_GRID, "rounds.csv": by_round})
    done = ok("batch", club, "-o", tmp_path / "season", "--season-only", "--jobs", 1)
    assert "1 event" in done.err


def test_a_folder_of_two_events_is_not_taken_for_one(tmp_path):
    saved(tmp_path, {"a.pgn": pgn(), "b.pgn": pgn(names=["Fir", "Gum", "Ivy", "Oak", "Yew"])})
    with pytest.raises(SheetPairError, match="more than one event"):
        open_event(tmp_path)


@pytest.mark.parametrize("ending", ["", ".", ".0", ",00"])
def test_a_team_without_a_match_is_kept_however_its_place_is_written(tmp_path, ending):
    rows = ["1{};Oak;2w3;3b2½", "2{};Elm;1b1;0", "3{};Ash;0;1w1½", "4{};Yew;0;0"]
    lines = ["Rk.;Team;1.Rd;2.Rd", *(row.format(ending) for row in rows)]
    (path := tmp_path / "teams.csv").write_text("\n".join(lines), "utf-8")
    assert [row["Team"] for row in show(path, "team-standings")] == ["Oak", "Elm", "Ash", "Yew"]


@pytest.mark.parametrize("place", ["1,000", "1.000"])
def test_a_thousandth_place_is_not_the_first(place):
    assert TableRow([place], "line 1", []).number(0) != 1


@pytest.mark.parametrize(("encoding", "is_doubted"), [(None, True), ("cp1252", False)])
def test_an_event_whose_letters_could_be_others_says_so(tmp_path, encoding, is_doubted):
    table = "Rk.;Name;1.Rd;Pts\n1;Zånobât;2w1;1\n2;Birch;1b0;0\n"
    (path := tmp_path / "event.csv").write_text(table, "cp1252")
    imported = read_event_file(path, encoding)
    assert imported.event.players[0].name == "Zånobât"
    assert any("which letters it uses" in m.text for m in imported.messages) == is_doubted
