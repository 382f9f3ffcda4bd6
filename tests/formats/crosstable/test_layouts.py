"""Tables as they arrive after a copy from a web page, a PDF or another program's printout."""

import pytest

from sheetpair.formats.readers import read_event_file
from tests.support.crosstables import BY_PLACE, GAMES, NAMES, US_CHESS, colourless
from tests.support.trf_text import rows

SWISS_MANAGER = """\
Rank  SNo.      Name        Rtg  FED  1.Rd.    2.Rd.    Pts  BH.
   1     1  FM  Ash, Ann   2000  ENG   3 w 1    5 b 1   2    1
   2     2      Birch, Bo  1900  ENG   4 b ½    3 w +   1½   1
   3     5      Elm, Ed       0  ENG   - - 1    1 w 0   1    3
   4     4      Date, Di   1700  ENG   2 w ½    - - ½   1    2½
   5     3      Cedar, Cy  1800  ENG   1 b 0    2 b -   0    2
"""
PASTED = """\
No. Name Rtg FED 1.Rd 2.Rd Pts.
1 FM Ash, Ann 2000 ENG 3w1 5b1 2
2 Birch, Bo 1900 4b½ 3w+ 1,5
3 Cedar, Cy 1800 ENG 1b0 2b- 0
4 Date, Di 1700 ENG 2w½ -½ 1
5 Elm, Ed ENG -1 1w0 1
"""
RUSSIAN = "Ном.;Имя;Рейт.;1.Тур;2.Тур;Очки\n" + (
    "1;Ash, Ann;2000;3б1;5ч1;2\n2;Birch, Bo;1900;4ч½;3б+;1,5\n3;Cedar, Cy;1800;1ч0;2ч-;0\n"
    "4;Date, Di;1700;2б½;-½;1\n5;Elm, Ed;0;-1;1б0;1\n"
)
RULINGS = US_CHESS.replace("D   4", "R   4").replace("W   3", "N   3").replace("L   1", "S   1")
UNRULED = """\
Pair Player Name  Rtg  Total Round Round
Num                     Pts    1     2
  1  Ash, Ann     2000  2.0  W   3 W   5
  2  Birch, Bo    1900  1.5  D   4 X   3
  3  Cedar, Cy    1800  0.0  L   1 F   2
  4  Date, Di     1700  1.0  D   2 H
  5  Elm, Ed            1.0  B     L   1
"""
WINTD = """\
No.  Name                St  Rate    1    2  Score
  1. Ash, Ann (1)......  WA  2000   W3   W5    2.0
  2. Birch, Bo (2).....  OR  1900   D4   X3    1.5
  3. Cedar, Cy (3).....  WA  1800   L1   F2    0.0
  4. Date, Di (4)......  WA  1700   D2  -H-    1.0
  5. Elm, Ed (5).......  WA  nnnn  -B-   L1    1.0
"""


@pytest.mark.parametrize(
    "text", [SWISS_MANAGER, PASTED, RUSSIAN, RULINGS, UNRULED, WINTD], ids=lambda text: text[:8]
)
def test_each_gives_the_same_event(load, text):
    imported = load(text)
    event = imported.event
    assert [player.name for player in event.players] == NAMES
    assert [player.rating for player in event.players] == ["2000", "1900", "1800", "1700", ""]
    assert rows(event) == (colourless(GAMES) if text in (UNRULED, WINTD) else GAMES)
    assert imported.totals == event.sections[0].scores
    assert not [*imported.messages, *imported.findings]


@pytest.mark.parametrize("headings", ["1;;2;", "1;1;2;2", "1a;1b;2a;2b"])
def test_a_double_grid_with_a_column_for_each_game(load, headings):
    event = load(f"No;Name;{headings};Pts\n1;A;*;*;1;½;1,5\n2;B;0;½;*;*;0,5").event
    assert rows(event) == [(0, 1, 2, "1-0"), (0, 1, 2, "½-½")]


@pytest.mark.parametrize("win", [2, 3])
def test_a_grid_of_points(load, win):
    text = f"No;Name;1;2;3;Pts\n1;A;*;{win};1;{win + 1}\n2;B;0;*;{win};{win}\n3;C;1;0;*;1"
    event = load(text).event
    assert rows(event) == [(0, 1, 2, "1-0"), (0, 1, 3, "½-½"), (0, 2, 3, "1-0")]
    assert event.settings.win == 100 * win


@pytest.mark.parametrize("corner", ["", "Player"])
@pytest.mark.parametrize("own", ["X", ""])
def test_a_grid_headed_by_names(load, corner, own):
    lines = [f"{corner},ANN, Bo ,Cy,Total", f"Ann,{own},1,0.5,1.5", f"Bo,0,{own},1,1"]
    imported = load("\n".join(["Ladder", *lines, f"Cy,0.5,0,{own},0.5"]))
    assert [player.name for player in imported.event.players] == ["Ann", "Bo", "Cy"]
    assert rows(imported.event) == [(0, 1, 2, "1-0"), (0, 1, 3, "½-½"), (0, 2, 3, "1-0")]
    assert imported.totals == {1: 150, 2: 100, 3: 50}


def test_an_arena_title_is_no_part_of_a_name(load):
    player = load(PASTED.replace("FM", "AFM")).event.players[0]
    assert (player.title, player.name) == ("AFM", "Ash, Ann")


TWO_PLAYERS = "Rk.;Name;Rtg;1.Rd;2.Rd;Pts\n1;Ash;2000;2w1;2b1;2\n2;Birch;1900;1b0;1w0;0\n"


@pytest.mark.parametrize(
    ("row", "is_told"),
    [
        ("3E+00;Unruh;1800;-0;-0;0", True),
        ("1E+00;Unruh;;;;", True),
        ("WD;Unruh;1800;;;", True),
        (";Unruh;;;;0", False),
        (";Unruh;1950;;;0", False),
        (";Unruh;1800;U;U;0", False),
        (";Unruh;;not paired;not paired;", False),
    ],
)
def test_a_player_with_no_game_and_no_place_is_kept(load, row, is_told):
    imported = load(TWO_PLAYERS + row)
    assert [player.name for player in imported.event.players] == ["Ash", "Birch", "Unruh"]
    told = [(message.address, message.text) for message in imported.messages]
    assert told == [("line 4", "A place that cannot be read is taken as blank.")] * is_told


@pytest.mark.parametrize(
    "line",
    [
        ";Average rating;1950;;;",
        ";Summe;;;;2",
        ";Annotation",
        "1 = win",
        "01.06.2026 Vega",
        "Printed on;Monday;2026",
        "a;b;c;see",
    ],
)
def test_a_line_under_the_table_is_no_player(load, line):
    assert [player.name for player in load(TWO_PLAYERS + line).event.players] == ["Ash", "Birch"]


@pytest.mark.parametrize(
    "lines",
    [";Field;1950;;;", ";Field;3900;;;", ";Kaikki;;;;4", ";Field;;2;2;4", ";All;;;;4\n;Each;;;;2"],
)
def test_a_sum_or_an_average_under_any_name_is_left_out_and_told(load, lines):
    imported = load(TWO_PLAYERS.replace(";2\n", ";3\n").replace(";0\n", ";1\n") + lines)
    assert [player.name for player in imported.event.players] == ["Ash", "Birch"]
    told = [m.address for m in imported.messages if "a sum or an average" in m.text]
    assert told == ["line 4", "line 5"][: len(lines.splitlines())]


def test_other_figures_under_the_table_are_kept_as_a_player_and_told(load):
    imported = load(TWO_PLAYERS + ";Unruh;1800;;;")
    assert imported.event.players[-1].name == "Unruh"
    assert [str(message) for message in imported.messages] == [
        "line 4: 'Unruh' has no number and no result. If it is no player, delete the line."
    ]


def test_a_shared_place_in_a_grid_with_a_blank_diagonal(load):
    event = load("Rk.;Name;1;2;3;Pts\n1;Ann;;1;1;2\n2;Bo;0;;½;0,5\n;Cy;0;½;;0,5").event
    assert rows(event) == [(0, 1, 2, "1-0"), (0, 1, 3, "1-0"), (0, 2, 3, "½-½")]


def test_all_who_share_the_last_place_are_read_from_aligned_text(load):
    imported = load(
        "Rk  Name   Rtg   1.Rd  Pts\n"
        " 1  Ash    2000  4w1   1\n"
        "    Birch  1900  5b1   1\n"
        "    Cedar  1800  6w1   1\n"
        " 4  Date   1700  1b0   0\n"
        "    Elm    1600  2w0   0\n"
        "    Fir    1500  3b0   0\n"
    )
    assert [player.published_place for player in imported.event.players] == [1, 1, 1, 4, 4, 4]
    assert not imported.findings


def test_an_xls_that_is_text_with_tabs(tmp_path):
    (path := tmp_path / "table.xls").write_text(BY_PLACE, encoding="utf-8")
    assert rows(read_event_file(path).event) == GAMES


def test_a_total_that_cannot_be_read_is_pointed_out(load):
    imported = load(TWO_PLAYERS.replace("2b1;2", "2b1;2E+00"))
    told = [(message.address, message.text) for message in imported.messages]
    assert told == [("line 2", "A total that cannot be read is left unchecked.")]
