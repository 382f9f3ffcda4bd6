"""Crosstables in each program's layout, and the figures that real events published."""

import csv
from fractions import Fraction

import openpyxl
import pytest

from sheetpair.engine.standings.players import order_of
from sheetpair.formats.export import export
from sheetpair.formats.imported import NotAnEventError
from sheetpair.formats.readers import read_event_file
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import GameKind
from tests.support.crosstables import (
    BY_PLACE,
    CHESS_RESULTS,
    GAMES,
    GRID,
    NAMES,
    SPANISH,
    SWISS_PERFECT,
    SWISSSYS,
    US_CHESS,
    WALL_CHART,
    colourless,
)
from tests.support.outside import shared
from tests.support.trf_text import rows, said


@pytest.mark.parametrize(
    "text",
    [CHESS_RESULTS, BY_PLACE, SPANISH, US_CHESS, WALL_CHART, SWISSSYS, SWISS_PERFECT],
    ids=lambda text: text[:12],
)
def test_every_layout_gives_the_same_event(load, text):
    imported = load(text)
    event = imported.event
    known = text not in (SWISSSYS, SWISS_PERFECT)
    assert [player.name for player in event.players] == NAMES
    assert [player.rating for player in event.players] == ["2000", "1900", "1800", "1700", ""]
    assert rows(event) == (GAMES if known else colourless(GAMES))
    assert {game.kind for game in event.games if game.black} == {
        "" if known else GameKind.COLOURS_UNKNOWN
    }
    assert imported.totals == event.sections[0].scores
    assert event.settings.system.value == ("US Chess" if text is US_CHESS else "Swiss")
    assert len(imported.messages) == (text is CHESS_RESULTS)  # its last update
    assert not imported.findings


def test_the_banner_and_the_legend_become_settings(load):
    event = load(CHESS_RESULTS, "cp1252").event
    assert (event.settings.event, str(event.settings.date)) == ("Spring Open", "2026-06-01")
    assert (event.settings.tie_breaks, event.settings.tie_break_rules) == ("DE, BH/C1", "2024")
    assert (event.players[0].title, event.players[0].federation) == ("FM", "ENG")


@pytest.mark.parametrize("text", [US_CHESS, WALL_CHART, SWISSSYS])
def test_member_ids_are_kept(load, text):
    assert load(text).event.players[4].national_id == "10000005"


@pytest.mark.parametrize(("won", "lost"), [("X", "F"), ("forfeit +", "forfeit -")])
def test_a_forfeit_with_no_opponent_stays_a_forfeit(load, won, lost):
    event = load(US_CHESS.replace("X   3", won).replace("F   2", lost)).event
    assert {(2, 2, 0, "1F-0F"), (2, 3, 0, "0F-1F")} < set(rows(event))


def test_signs_before_the_opponent(load):
    event = load("No;Name;R1;R2\n1;A;+2;=W3\n2;B;-1;+BYE\n3;C;--;=B1\n").event
    assert rows(event) == [
        (1, 1, 2, "1-0"),
        (1, 3, 0, "zero bye"),
        (2, 1, 3, "½-½"),
        (2, 2, 0, "bye"),
    ]


def test_a_round_in_progress(load):
    event = load("No;Name;1.Rd;2.Rd\n1;A;2w;\n2;B;1b;-½\n").event
    assert rows(event) == [(1, 1, 2, ""), (2, 2, 0, "half bye")]
    assert event.sections[0].last_round == 1


def test_several_tables_are_sections(load):
    second = US_CHESS.replace("1 - OPEN", "2 - U1200").replace("Ash", "Oak")
    event = load(US_CHESS + second).event
    assert [section.name for section in event.sections] == ["OPEN", "U1200"]
    assert [(p.id, p.sno) for p in event.sections[1].players[:2]] == [(6, 1), (7, 2)]
    assert event.sections[1].scores[6] == 200


def test_headings_repeated_on_each_page(load):
    lines = CHESS_RESULTS.splitlines()
    assert rows(load("\n".join([*lines[:8], lines[4], *lines[8:]])).event) == GAMES


def test_columns_in_any_order_and_a_row_of_totals(load):
    table = [line.split(";") for line in CHESS_RESULTS.splitlines()[4:10]]
    table.append(["", "", "Total", "7400", "", "", "", "5,5", "15", "0", "9,5"])
    event = load("\n".join(";".join(reversed(cells)) for cells in table)).event
    assert rows(event) == GAMES
    assert [player.name for player in event.players] == NAMES


def test_a_spreadsheet_whose_byes_became_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the event"])
    sheet = book.create_sheet("Crosstable")
    for line in CHESS_RESULTS.splitlines():
        cells = [cell.strip() for cell in line.split(";")]
        sheet.append([None, *(int(c) if c.lstrip("-").isdigit() else c for c in cells)])
    book.save(path := tmp_path / "table.xlsx")
    event = read_event_file(path).event
    assert rows(event) == GAMES
    assert event.sections[0].name == ""


def test_a_grid_invents_neither_rounds_nor_colours(load):
    imported = load(GRID)
    assert rows(imported.event) == [(0, 1, 2, "1-0"), (0, 1, 3, "1F-0F"), (0, 2, 3, "½-½")]
    assert {game.kind for game in imported.event.games} == {GameKind.COLOURS_UNKNOWN}
    assert imported.event.settings.system.value == "Round robin"
    assert imported.totals == imported.event.sections[0].scores


def test_a_us_chess_grid_is_headed_as_rounds(load):
    lines = [
        "Pair|Player Name|Round|Round|Round",
        "1|A|*|W 2|X 3",
        "2|B|L 1|*|D 3",
        "3|C|F 1|D 2|*",
    ]
    assert rows(load("\n".join(lines)).event) == rows(load(GRID).event)


@pytest.mark.parametrize("text", ["1;A;**;1½\n2;B;0 ½;**", "1;A;x;1 0.5\n2;B;0 0.5;x"])
def test_a_double_grid(load, text):
    event = load(f"No;Name;1;2\n{text}").event
    assert rows(event) == [(0, 1, 2, "1-0"), (0, 1, 2, "½-½")]
    assert event.settings.system.value == "Double round robin"


@pytest.mark.parametrize("text", [GRID.replace("0;*", "1;*"), CHESS_RESULTS.replace("1b0", "1b1")])
def test_sides_that_disagree_are_a_finding(load, text):
    assert "disagree on their game" in said(load(text).findings)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CHESS_RESULTS.replace("2w½", "2w7"), "line 9: '2w7' in round 1"),
        (CHESS_RESULTS.replace("2.Rd", "3.Rd"), "no column for round 2"),
        (BY_PLACE.replace("3\t5\tElm", "3\t\tElm"), "line 4: This player has no number"),
        ("No;Rd 1;Rd 2\n1;2w1;2b1\n2;1b0;1w0", "no column of names"),
        (GRID.replace("-;½", "-;lost"), "line 4: 'lost' under 2"),
        (CHESS_RESULTS.replace("4;;Date", "3;;Date"), "line 9: Number 3 is also on line 8"),
    ],
)
def test_what_cannot_be_read_names_its_line(load, text, words):
    with pytest.raises(SheetPairError, match=words):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Name,Rating\nAnn,2000\nBo,1900\n",
        "Rank,Name,1,2,Total\n1,Ann,1,1,2\n2,Bo,0,1,1\n",
        "Rank,Name,R1,R2\n1,Ann,W,D\n2,Bo,L,D\n",
        "Rk.;Team;Games;MP\n1;Ash;1;2\n2;Birch;1;0\n",
    ],
)
def test_rosters_and_lists_of_standings_are_no_event(load, text):
    with pytest.raises(NotAnEventError):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        CHESS_RESULTS,
        SWISS_PERFECT,
        GRID,
        US_CHESS + US_CHESS.replace("1 - OPEN", "2 - B").replace("Ash", "=Oak"),
    ],
    ids=lambda text: text[:12],
)
def test_a_written_crosstable_reads_back(load, tmp_path, text):
    event = load(text).event
    export(event, "crosstable", path := tmp_path / "out.csv")
    again = read_event_file(path).event
    assert (again.games, again.settings.event) == (event.games, event.settings.event)
    assert [(p.name, p.section, p.rating) for p in again.players] == [
        (p.name, p.section, p.rating) for p in event.players
    ]
    cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
    assert not [cell for cell in cells if len(cell) > 1 and cell[0] in "=+-@"]


@pytest.mark.parametrize(
    "name",
    [
        "chessresults-arad-2026.csv",
        "chessresults-frome-2026.csv",
        "chessresults-ussa-roundrobin-2026.csv",
        "swissperfect-gonzaga-2010.txt",
    ],
)
def test_real_events_give_the_published_points(name):
    imported = read_event_file(shared(f"real/tables/{name}"))
    assert imported.event.sections[0].scores == imported.totals
    assert not imported.findings


@pytest.mark.parametrize(
    ("name", "column", "code", "rules", "misses"),
    [
        ("arad", "TB4", "BH/C1", "2026", 1),
        ("arad", "TB5", "BH/M1", "2024", 1),
        ("frome", "TB3", "PS", "", 0),
        ("ussa-roundrobin", "TB3", "SB", "", 0),
        ("ussa-roundrobin", "TB4", "KS", "", 0),
    ],
)
def test_real_events_give_the_published_tie_breaks(name, column, code, rules, misses):
    """gacrux too differs from the Arad table for one player of its 209."""
    path = shared(f"real/tables/chessresults-{name}-2026.csv")
    head, *lines = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=";")
    index = [heading.strip() for heading in head].index(column)
    published = {int(c[0]): Fraction(c[index].replace(",", ".")) for c in lines if c[0].isdigit()}
    event = read_event_file(path).event
    event = event.with_settings(
        {"Tie-breaks": code} | ({"Tie-break rules": rules} if rules else {})
    )
    order = order_of(event.sections[0])
    ours = {player: order.entries[0].shown(order.values[0][player]) for player in published}
    assert sum(ours[player] != published[player] for player in published) == misses
