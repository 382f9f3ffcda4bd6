import codecs

import openpyxl
import pytest

from sheetpair.formats.roster import read_pasted, read_roster
from sheetpair.formats.tabular import encodings_of
from sheetpair.model.messages import SheetPairError
from tests.support.outside import shared

CLEAN = "Name,Rating,Team\nZoë Müller,1250,Oak\nAnn Lee,,Elm\nJosé Núñez,850,Oak\n"
PLAYERS = [("Zoë Müller", "1250", "Oak"), ("Ann Lee", "", "Elm"), ("José Núñez", "850", "Oak")]


def cells(roster, *attributes):
    return [tuple(getattr(player, name) for name in attributes) for player in roster.players]


def problem(text):
    with pytest.raises(SheetPairError) as caught:
        read_pasted(text)
    assert caught.value.exit_status == 2
    return str(caught.value)


SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "declared": ("sep=~\r\n" + CLEAN.replace(",", "~")).encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "dos": CLEAN.replace("\n", "\r\n").encode() + b"\x1a",
    "titles": ("Spring Open; entries; 2026\n\nAs of Monday,,\n" + CLEAN).encode(),
    "blank rows": (CLEAN.replace("\n", "\n,,\n\n") + ",,\n" * 1000).encode(),
    "case and spaces": CLEAN.replace("Name,Rating", " NAME , rtg.")
    .replace(" L", "\xa0 L")
    .encode(),
    "repeated header": CLEAN.replace("Ann", "Name,Rating,Team\nAnn").encode(),
    "total": (CLEAN + "Total,2100,\n").encode(),
    "markdown": f"```\n{CLEAN.replace(',', ' | ')}---|---|---\n```".encode(),
    "formulas": CLEAN.replace("1250", '="1250"').encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_is_the_same_however_it_was_saved(tmp_path, form):
    (path := tmp_path / "roster.csv").write_bytes(SAVED[form])
    assert cells(read_roster(path), "name", "rating", "team") == PLAYERS


@pytest.mark.parametrize("name", ["Irène Roy", "Niccolò Forlì", "Loïc Noël", "Søren Kjær"])
def test_western_names_need_no_named_encoding(tmp_path, name):
    (path := tmp_path / "roster.csv").write_bytes(f"Name,Rating\n{name},1500\n".encode("cp1252"))
    assert cells(read_roster(path), "name") == [(name,)]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Jiří Dvořák", "cp1250"), ("Иванов Пётр", "cp1251")]
)
def test_another_code_page_is_read_by_its_name(tmp_path, name, encoding):
    (path := tmp_path / "roster.csv").write_bytes(f"Name\n{name}\n".encode(encoding))
    assert cells(read_roster(path, encoding), "name") == [(name,)]


def test_an_accent_far_down_a_file_is_seen(tmp_path):
    (path := tmp_path / "roster.csv").write_bytes(("Name" + "\n" * 300_000 + "Zoë\n").encode())
    assert cells(read_roster(path), "name") == [("Zoë",)]


def test_text_that_starts_like_a_picture_is_read_and_a_picture_is_not(tmp_path):
    (path := tmp_path / "roster.csv").write_bytes(b"BMW Open\nName,Rating\nAnn,1200\n")
    assert cells(read_roster(path), "name") == [("Ann",)]
    path.write_bytes(b"BM" + bytes(range(256)))
    with pytest.raises(SheetPairError, match=r"If it is text, save it as UTF-8 .*--encoding"):
        read_roster(path)


def test_a_file_in_two_encodings_is_refused(tmp_path):
    data = codecs.BOM_UTF8 + CLEAN[:37].encode() + CLEAN[37:].encode("cp1252")
    (path := tmp_path / "roster.csv").write_bytes(data)
    with pytest.raises(SheetPairError, match=r"line 4: This is not .*--encoding"):
        read_roster(path, "utf-8")
    with pytest.raises(SheetPairError):
        read_roster(path)


@pytest.mark.parametrize(
    ("typed", "rating"),
    [
        *[(typed, "") for typed in ("unr", "UNRATED", "0", "NaN", "-")],
        *[(typed, "1250") for typed in ("1250P", "1250/12", "1,250", "1.250", "1 250", "1250,0")],
        *[("1.25E+03", "1250"), ("１２５０", "1250"), ("3 Kyu", "3k"), ("A", "A")],
    ],
)
def test_ratings_as_people_type_them(typed, rating):
    assert cells(read_pasted(f"Name;Rating\nAnn;{typed}"), "rating") == [(rating,)]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Rating\n"Lee, Ann",1500\n"So, Bo",1400',
        "Name,Rating\nLee, Ann,1500\nSo, Bo,1400",
        "Rating,Name\n1500,Lee, Ann\n1400,So, Bo",
        "Name;Rating\nLee, Ann;1500\nSo, Bo;1400",
        '"Lee, Ann",1500\n"So, Bo",1400',
        "Lee, Ann, 1500\nSo, Bo, 1400",
        "Lee, Ann\t1500\nSo, Bo\t1400",
        "Lee, Ann;1500\nSo, Bo;1400",
        "1. Lee, Ann 1500\n2. So, Bo (1400)",
        "Name Rating\nLee, Ann   1500\nSo, Bo - 1400",
    ],
)
def test_names_with_commas_stay_whole(text):
    assert cells(read_pasted(text), "name", "rating") == [("Lee, Ann", "1500"), ("So, Bo", "1400")]


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize(
    "names",
    [
        ["Lee, Ann"],
        ["Lee, Ann", "Bob Ray", "van der Berg, Cy", "So, Bo"],
        ["Ann", "<b>&amp;", "Cy", "Di", "Ed"],
        ["Player 100", "Player 101", "Player 102"],
        ["NA", "007", "=Bob", "'t Hart", "1-0"],
    ],
)
def test_a_list_of_bare_names(header, names):
    roster = read_pasted(header + "\n".join(names))
    assert cells(roster, "name", "rating") == [(name, "") for name in names]


def test_without_headings_the_order_is_fixed():
    roster = read_pasted('Ann,A,1500,girl,Open,"3, 7"\nBob,Beginner')
    assert cells(roster, "name", "rating", "fide_rating", "tag", "section", "byes") == [
        ("Ann", "A", 1500, "girl", "Open", "3, 7"),
        ("Bob", "Beginner", 0, "", "", ""),
    ]


def test_a_tag_that_could_be_a_heading_is_not_one():
    assert cells(read_pasted("Ann,1500\nBob,1400,,Student"), "tag") == [("",), ("Student",)]


def test_labels_that_repeat_are_not_first_names():
    assert cells(read_pasted("Ann,Gold\nBob,Gold\nCy,Tin"), "rating")[1:] == [("Gold",), ("Tin",)]


@pytest.mark.parametrize(
    "text",
    [
        "School,Company rating,Last name,First name\nOak,1500,Lee,Ann",
        "Name,Surname,Elo,Club\nAnn,Lee,1500,Oak",
        "Vorname,Name,DWZ,Club\nAnn,Lee,1500,Oak",
        "First name,Last name,Full name,Rtg,Team\nAnn,Lee,Ann Lee,1500,Oak",
        "Level,Class,Elo,Rating,Player,Team\n3,3d,900,1500,Ann Lee,Oak",
        "Name,Rating,Elo,Team,Status\nAnn Lee,,1500,Oak,Paid",
    ],
)
def test_columns_in_any_order_under_the_usual_names(text):
    assert cells(read_pasted(text), "name", "rating", "team") == [("Ann Lee", "1500", "Oak")]


def test_other_columns_are_kept_as_the_users_own():
    roster = read_pasted("No.,ID,Name,Phone,Phone\n1,A7,Ann,007,008")
    assert roster.players[0].own == (("Roster ID", "A7"), ("Phone", "007"), ("Phone 5", "008"))
    assert "Left out: No." in map(str, roster.messages)


def test_the_headings_choose_the_delimiter():
    assert cells(read_pasted("Name,Byes\nAnn,3;4\nBob,1;2"), "byes") == [("3, 4",), ("1, 2",)]


@pytest.mark.parametrize(("other", "born"), [("25/12/2010", "04-03"), ("12/25/2010", "03-04")])
def test_one_clear_date_settles_its_column(other, born):
    roster = read_pasted(f"Name,Born\nAnn,03/04/2011\nBob,{other}\nCy,2012\nDi")
    assert cells(roster, "born") == [(f"2011-{born}",), ("2010-12-25",), ("2012",), ("",)]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Ann,1,250", "line 1: The comma cuts the rating 1,250 in two"),
        ("Name,Team\nLee, Ann,Oak", "line 2: This line has more values than there are columns"),
        ("Ann\tLee\nBob\tRay", "line 1: 'Lee' stands where the rating goes"),
        ("Ann Lee,Oak School\nBob Ray,Elm", "line 1: 'Oak School' stands where the rating goes"),
        ('Name,Rating\n"Ann,1\nBob,2', "line 2: A quotation mark here is never closed"),
        ('Name,Rating\n"Ann,1\n"Bob",2', "line 2: A quotation mark here is never closed"),
        ("Rating,Team\n1500,Oak", "line 1: No column is headed Name"),
        ("Who,Rating\nAnn,1500", "line 1: No column is headed Name"),
        ("Name,Rating", "No players are listed"),
        ("", "No players are listed"),
        ("x" * 101, "is longer than 100 characters"),
        ("Ann\x00", "This is not a text file"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(text, told):
    assert told in problem(text)


def test_all_problems_are_told_together():
    told = problem("Name,Team\nLee, Ann,Oak\nSo, Bo,Elm").splitlines()
    assert [line[:7] for line in told] == ["line 2:", "line 3:"]


@pytest.mark.parametrize(
    ("heading", "typed", "value", "told"),
    [
        ("Born", "03/04/2011", "2011", "could be day/month or month/day. It was read as 2011."),
        ("Rating", "#N/A", "", "is a spreadsheet's error. It was left empty."),
        ("Rating", "99999", "", "is not a rating. It was left empty."),
        ("Rating", "about 800", "800", "is not a rating. It was read as 800."),
        ("Rating", "He only plays with his dad", "", "is not a rating. It was left empty."),
        ("Byes", "soon", "", "is not a list of rounds. It was left empty."),
    ],
)
def test_an_odd_cell_warns_and_blocks_nobody(heading, typed, value, told):
    roster = read_pasted(f"Name,{heading}\nAnn,{typed}\nBob,")
    assert cells(roster, "name", heading.lower()) == [("Ann", value), ("Bob", "")]
    assert str(roster.messages[-1]) == f"line 2: Ann, {heading}: '{typed}' {told}"


def test_a_quoted_value_may_run_over_many_lines():
    roster = read_pasted('Name,Comment\nAnn,"' + "more\n" * 9 + '"\nBob,\n,late')
    assert cells(roster, "name") == [("Ann",), ("Bob",)]


def test_a_spreadsheet_gives_its_first_sheet_with_headings(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["How to enter"])
    book.create_chartsheet()
    sheet = book.create_sheet("Entries")
    for row in [[], [None, "Player", "Elo", "Club"], *([None, *row] for row in PLAYERS)]:
        sheet.append([int(cell) if cell and cell.isdigit() else cell for cell in row])
    book.create_sheet("Far")["XFD1000000"] = 1
    book.save(path := tmp_path / "roster.xlsx")
    roster = read_roster(path)
    assert cells(roster, "name", "rating", "team") == PLAYERS
    assert "only Entries was read" in roster.messages[-1].text


def test_text_that_is_called_xls_is_text(tmp_path):
    (path := tmp_path / "export.xls").write_bytes(SAVED["utf-16"])
    assert cells(read_roster(path), "name", "rating", "team") == PLAYERS


def test_a_published_table_is_a_roster():
    roster = read_roster(shared("real/tables/chessresults-frome-2026.csv"))
    assert cells(roster, "rating", "federation", "own")[0] == ("2345", "ENG", ())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("control", [b"\f", b"\v"])
def test_plain_text_with_a_printers_marks_has_no_code_page(control):
    text = (b"Kovacs, Zsolt   HUN 2100\n" + control + b"\n") * 40
    assert [each.encoding for each in encodings_of(text)] == ["ascii"]
