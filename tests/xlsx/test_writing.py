"""What is written to a closed workbook is valid, and what is not ours is left alone."""

import re
import struct
import zlib
from datetime import date
from importlib.util import find_spec
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from sheetpair import opening
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.xlsx.edits import Edits
from sheetpair.xlsx.xml import with_element
from tests.support.cli import ok, run, show
from tests.support.outside import ROOT
from tests.support.workbooks import (
    NAMES,
    edit_xml,
    hand_made,
    part_of,
    parts_of,
    sheet_xml,
    through_libreoffice,
    well_formed,
    write_parts,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")

AWKWARD = ["1-0", "007", "=Bob", "'t Hart", "NA", "_x0041_", "a\x07b", '👩‍🔧 <&">']
LISTS = {"[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"}


@pytest.fixture
def event(tmp_path):
    return tmp_path / "event.xlsx"


def play_a_round(path):
    ok("pair", path)
    ok("result", path, "--from", "-", text="Board,Result\n1,1-0\n2,=")
    assert sorted(float(row["Points"]) for row in show(path, "standings")) == [0, 0.5, 0.5, 1]
    return well_formed(path)


def column(sheet, heading):
    [cells] = [cells for cells in sheet.iter_cols() if cells[0].value == heading]
    return cells[1:]


def picture():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    size = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + size + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")
    )


def furnished(path):
    """A hand-made event among a user's formulas, charts, picture, shape, note, table and macros."""
    (image := path.with_name("logo.png")).write_bytes(picture())
    with xlsxwriter.Workbook(path) as book:
        players = book.add_worksheet("Players")
        players.write_column(0, 0, ["Name", *NAMES])
        players.write_comment("A2", "Paid")
        players.insert_image("T1", image)
        players.conditional_format("A2:A9", {"type": "data_bar", "data_bar_2010": True})
        book.add_worksheet("Rounds").write_row(0, 0, ["Round", "White", "Result", "Black"])
        book.add_worksheet("Settings").write_row(0, 0, ["Setting", "Value"])
        own = book.add_worksheet("Fees & más")
        own.add_table("A1:A3", {"data": [[5], [7]]})
        own.write_formula("C1", "=COUNTA(Players!A:A)", None, 5)
        own.insert_textbox("E9", "Thanks")
        own.add_sparkline("D1", {"range": "A2:A3"})
        for sheet in (own, book.add_chartsheet()):
            chart = book.add_chart({"type": "bar"})
            chart.add_series({"values": "='Fees & más'!$A$2:$A$3"})
            own.insert_chart("G1", chart) if sheet is own else sheet.set_chart(chart)
        if path.suffix == ".xlsm":
            macros = parts_of(ROOT / "workbooks/template.xlsm")["xl/vbaProject.bin"]
            (project := path.with_name("project.bin")).write_bytes(macros)
            book.add_vba_project(project)
            own.insert_button("E2", {"macro": "Mine"})


def assert_only_ours_change(path):
    before = parts_of(path)
    ours = LISTS | {part_of(before, sheet) for sheet in ("Players", "Rounds", "Settings")}
    play_a_round(path)
    after = parts_of(path)
    assert {name for name in before if after.get(name) != before[name]} <= ours


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm"])
def test_every_part_that_is_not_ours_keeps_its_bytes(event, suffix):
    furnished(path := event.with_suffix(suffix))
    tail = sheet_xml(path, "Players").partition("</sheetData>")[2]
    assert_only_ours_change(path)
    assert sheet_xml(path, "Players").partition("</sheetData>")[2] == tail


def test_a_workbook_by_openpyxl_with_only_the_required_columns_is_completed(event):
    hand_made().save(event)
    assert_only_ours_change(event)
    book = well_formed(event)
    assert {"Pairings", "Standings", "Crosstable", "Ratings"} <= set(book.sheetnames)
    assert [cell.value for cell in column(book["Players"], "ID")] == [1, 2, 3, 4]
    assert [(c.value, c.number_format) for c in column(book["Rounds"], "Result")] == [
        ("1-0", "@"),
        ("½-½", "@"),
    ]
    byes = column(book["Players"], "Byes")[0].column_letter
    assert book["Players"].column_dimensions[byes].number_format == "@"


@pytest.mark.parametrize(
    ("package", "name"), [("xlwings", "quickstart.xlsm"), ("pyopenvba", "blank_workbook.xlsx")]
)
def test_a_workbook_that_excel_saved_takes_an_event(tmp_path, package, name):
    source = next(Path(find_spec(package).origin).parent.rglob(name))
    grid = ClosedWorkbook(source.read_bytes(), name)
    for sheet in hand_made().worksheets[1:]:
        edits = Edits()
        edits.values = {row: dict(enumerate(cells)) for row, cells in enumerate(sheet.values, 1)}
        grid.add_sheet(sheet.title)
        grid.write(sheet.title, edits)
    (path := tmp_path / name).write_bytes(grid.saved())
    play_a_round(path)
    after = parts_of(path)
    assert {part for part, data in parts_of(source).items() if after[part] != data} <= LISTS


def names_in(path):
    return [player.name for player in opening.open_event(path).event.players]


def awkward_event(path):
    ok("new", path, "--players", "-", text="Name\tTeam\n" + "".join(f"{n}\t{n}\n" for n in AWKWARD))
    ok("pair", path)
    return path


def test_text_stays_text(event):
    book = well_formed(awkward_event(event))
    assert [(p.name, p.team) for p in opening.open_event(event).event.players] == [
        (name, name) for name in AWKWARD
    ]
    for sheet in ("Players", "Rounds", "Pairings", "Standings"):
        texts = {cell.value for row in book[sheet] for cell in row if cell.data_type == "s"}
        assert set(AWKWARD[:5]) <= texts


@pytest.mark.parametrize("text", ["_x0041\x01", "_x005F_", " a\r\nb ", "\ufffe\x00"])
def test_any_text_reads_back_as_it_was_written(event, text):
    hand_made().save(event)
    grid, edits = ClosedWorkbook(event.read_bytes(), ""), Edits()
    edits.put(1, 0, text)
    grid.write("Sheet", edits)
    event.write_bytes(grid.saved())
    well_formed(event)
    assert ClosedWorkbook(event.read_bytes(), "").read("Sheet").lines == [(1, [text])]


def test_libreoffice_reads_what_we_write_and_we_carry_on_from_what_it_saves(event, tmp_path):
    furnished(event)
    furnished(played := tmp_path / "played.xlsx")
    play_a_round(played)
    paths = [event, played, awkward_event(tmp_path / "awkward.xlsx")]
    fresh, carried_on, awkward = through_libreoffice(paths, tmp_path / "saved")
    assert_only_ours_change(fresh)
    assert show(carried_on, "crosstable") == show(played, "crosstable")
    ok("pair", carried_on)
    assert well_formed(carried_on)["Fees & más"]["C1"].value == "=COUNTA(Players!A:A)"
    assert any(name.startswith("xl/charts/") for name in parts_of(carried_on))
    ok("update", awkward)
    assert names_in(awkward) == AWKWARD


def test_a_deleted_computed_sheet_is_made_again(event):
    hand_made().save(event)
    book = play_a_round(event)
    standings = list(book["Standings"].values)[3:]
    del book["Standings"]
    book.save(event)
    ok("update", event)
    assert list(well_formed(event)["Standings"].values)[3:] == standings


def prefixed(xml):
    return re.sub(r"<(/?)(?=\w+[\s/>])", r"<\1x:", xml).replace(" xmlns=", " xmlns:x=")


def declared_ascii(xml):
    body = re.sub(r"<\?xml.*?\?>", "", xml).encode("ascii", "xmlcharrefreplace").decode()
    return f"<?xml version='1.0' encoding='us-ascii'?>{body}"


OTHER_WRITERS = {
    "prefixes": prefixed,
    "no addresses": lambda xml: re.sub(r' r="\w+"', "", xml),
    "indented": lambda xml: re.sub(r"(<(?:row|c|/row|sheetData)\b)", r"\n  \1", xml),
    "single quotes": lambda xml: xml.replace('"', "'"),
    "declared ASCII": declared_ascii,
    "no dimension": lambda xml: re.sub(r"<dimension[^>]*>", "", xml),
    "long closings": lambda xml: re.sub(r"<(\w+)([^<>]*)/>", r"<\1\2></\1>", xml),
}


@pytest.mark.parametrize("form", OTHER_WRITERS)
def test_xml_as_other_libraries_write_it(event, form):
    book = hand_made()
    book["Players"].column_dimensions["A"].width = 30
    book.save(event)
    parts = parts_of(event)
    changed = {
        name: OTHER_WRITERS[form](data.decode())
        for name, data in parts.items()
        if name in LISTS or name.startswith("xl/worksheets/")
    }
    write_parts(event, parts | changed)
    assert [cell.value for cell in column(play_a_round(event)["Players"], "Name")] == NAMES


def test_an_element_goes_among_the_worksheets_own_children():
    frame = (
        "<worksheet><sheetData/><customSheetViews><customSheetView><rowBreaks/></customSheetView>"
        "</customSheetViews><conditionalFormatting><extLst/></conditionalFormatting>{}<drawing/>"
        "</worksheet>"
    )
    assert with_element(frame.format(""), "rowBreaks", "<new/>") == frame.format("<new/>")


def test_dates_in_the_1904_system(event):
    book = hand_made()
    book.epoch = CALENDAR_MAC_1904
    book["Players"]["B1"], book["Players"]["B2"] = "Born", date(2014, 5, 31)
    book["Settings"].append(["Date", date(2026, 3, 4)])
    book.save(event)
    assert play_a_round(event).epoch == CALENDAR_MAC_1904
    read = opening.open_event(event).event
    assert (read.players[0].born, read.settings.date) == ("2014-05-31", date(2026, 3, 4))


def test_a_number_is_not_written_under_a_date_format(event):
    book = hand_made()
    book["Rounds"]["A2"].number_format, book["Rounds"]["A3"].number_format = "d-mmm", "yyyy"
    book.save(event)
    assert [cell.value for cell in column(play_a_round(event)["Rounds"], "Round")] == [1, 1]


def test_tables_and_filters_take_in_the_new_rows_and_columns(event):
    book = hand_made()
    book["Players"].add_table(Table(displayName="Entries", ref="A1:A5"))
    book["Rounds"].auto_filter.ref = "A1:D1"
    book.save(event)
    play_a_round(event)
    ok("add", event, "-", text="Name,Phone\nEd,007")
    book = well_formed(event)
    assert book["Players"].tables["Entries"].ref == book["Players"].dimensions == "A1:M6"
    assert book["Rounds"].auto_filter.ref == book["Rounds"].dimensions == "A1:I3"
    assert b"!$A$1:$I$3</definedName>" in parts_of(event)["xl/workbook.xml"]


def test_a_total_row_is_not_taken_for_a_player(event):
    book = hand_made()
    book["Players"].append(["Total"])
    book["Players"].add_table(Table(displayName="Entries", ref="A1:A6", totalsRowCount=1))
    book.save(event)
    assert "Players!A6: This is a table's Total Row" in run("pair", event).err


def test_a_typed_total_is_not_taken_for_a_player(event):
    book = hand_made()
    book["Players"].append(["Total"])
    book.save(event)
    assert "Players!A6: 'Total' would be paired as a player" in run("pair", event).err


def test_one_clear_date_settles_a_pasted_column(event):
    book = hand_made()
    for row, born in enumerate(["Born", "3/4/2011", "12/25/2010"], 1):
        book["Players"].cell(row, 2, born)
    book.save(event)
    assert opening.open_event(event).event.players[0].born == "2011-03-04"


def test_a_table_on_a_computed_sheet_is_refused(event):
    hand_made().save(event)
    book = play_a_round(event)
    book["Standings"].add_table(Table(displayName="Mine", ref="A1:A2"))
    book.save(event)
    assert "Standings!A1: An Excel table cannot stay" in run("pair", event).err


def test_only_merged_cells_that_would_hide_a_value_come_apart(event):
    book = hand_made()
    book["Rounds"].merge_cells("A3:D3")
    book["Rounds"].merge_cells("A9:D9")
    book.save(event)
    assert str(play_a_round(event)["Rounds"].merged_cells) == "A9:D9"


def test_shared_formulas_beside_our_cells_keep_their_text(event):
    book = hand_made()
    book["Players"]["B1"] = "Letters"
    book.save(event)
    shared = {
        2: '<c r="B2"><f t="shared" ref="B2:B3" si="0">LEN(A2)</f><v>3</v></c>',
        3: '<c r="B3"><f t="shared" si="0"/><v>3</v></c>',
    }
    for row, cell in shared.items():
        add = lambda xml, r=row, c=cell: re.sub(f'(<row r="{r}".*?)</row>', rf"\1{c}</row>", xml)  # noqa: E731
        edit_xml(event, "Players", add)
    play_a_round(event)
    assert all(cell in sheet_xml(event, "Players") for cell in shared.values())


def test_an_array_formula_is_not_written_into(event):
    book = hand_made()
    book["Rounds"]["A2"] = ArrayFormula("A2:A3", '=""')
    book.save(event)
    assert ClosedWorkbook(event.read_bytes(), "").read("Rounds").formulas == {(2, 0), (3, 0)}


@pytest.mark.parametrize(
    ("cell", "told"), [("#N/A", "shows the error #N/A"), ("=1+1", "formula with no stored value")]
)
def test_a_cell_without_a_value_is_not_read_as_blank(event, cell, told):
    book = hand_made()
    book["Players"]["B1"], book["Players"]["B3"] = "Rating", cell
    book.save(event)
    assert re.search(f"Players!B3: .*{told}", run("pair", event).err)


def test_the_calculation_chain_goes_only_when_a_formula_does(event):
    hand_made().save(event)
    play_a_round(event)
    parts = parts_of(event)
    link = b'<Relationship Id="chain" Type="http://x/calcChain" Target="calcChain.xml"/></Rel'
    links = parts["xl/_rels/workbook.xml.rels"].replace(b"</Rel", link)
    write_parts(event, parts | {"xl/calcChain.xml": b"<c/>", "xl/_rels/workbook.xml.rels": links})
    ok("pair", event)
    assert "xl/calcChain.xml" in parts_of(event)
    formula = '<row r="99"><c r="A99"><f>1</f><v>1</v></c></row></sheetData>'
    edit_xml(event, "Standings", lambda xml: xml.replace("</sheetData>", formula))
    ok("update", event, "--force")
    well_formed(event)
    assert "xl/calcChain.xml" not in parts_of(event)
    assert b'fullCalcOnLoad="1"' in parts_of(event)["xl/workbook.xml"]


def test_titles_blank_rows_odd_headings_and_a_repeated_header_change_nothing(event):
    book = openpyxl.Workbook()
    heading = [None, " RATING", "name "]
    rows = [["Spring Open"], [], heading, [None, "1,250", "Ann"], [], [None, "850/12", " Bob "]]
    rows += [heading, [None, "unr", "Cy"], [None, "1234P", "Di"]]
    book.active.title = " players"
    for row in rows:
        book.active.append(row)
    book.create_sheet("SETTINGS")
    book.save(event)
    play_a_round(event)
    ratings = {row["Name"]: row["Rating"] for row in show(event, "players")}
    assert ratings == {"Ann": "1250", "Bob": "850", "Cy": "", "Di": "1234"}


def test_a_section_has_its_own_column_of_settings(event):
    book = hand_made()
    for row, section in enumerate(["Section", "Open", "Open", "U12", "U12"], 1):
        book["Players"].cell(row, 2, section)
    book["Settings"]["C1"], book["Settings"]["C2"] = "u12", 1
    book["Settings"]["D1"], book["Settings"]["D2"] = "Opne", 2
    book.save(event)
    assert "No player is in a section 'Opne'. Did you mean Open?" in ok("update", event).err
    assert [s.settings.rounds for s in opening.open_event(event).event.sections] == [3, 1]


def newer_format(path):
    book = hand_made()
    book["Settings"].append(["Format", 2])
    book.save(path)


def strict(path):
    parts = parts_of(path)
    main = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    write_parts(
        path,
        {n: d.replace(main, b"purl.oclc.org/ooxml/spreadsheetml/main") for n, d in parts.items()},
    )


ENCRYPTED = (
    b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "EncryptedPackage".encode("utf-16-le")
)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-300]), "not a workbook or is damaged"),
        (lambda path: path.write_bytes(b""), "not a workbook or is damaged"),
        (lambda path: path.write_bytes(b"Name\nAnn"), "not a workbook or is damaged"),
        (
            lambda path: write_parts(path, {"word/document.xml": b""}),
            "not a workbook or is damaged",
        ),
        (lambda path: path.write_bytes(ENCRYPTED), "has a password"),
        (newer_format, "Format 2, from a newer SheetPair"),
        (strict, "Strict Open XML"),
    ],
)
def test_a_file_that_cannot_be_used_gets_one_line_and_is_left_alone(event, spoil, told):
    hand_made().save(event)
    spoil(event)
    before = event.read_bytes()
    done = run("pair", event)
    assert (done.status, done.err.count("\n"), told in done.err) == (2, 1, True), done.err
    assert event.read_bytes() == before
