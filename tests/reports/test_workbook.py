import io
import zipfile

from openpyxl import load_workbook

from sheetpair.reports.workbook import workbook_bytes
from sheetpair.tables.table import Column, Look, Table

TEXTS = ["=Bob", "#N/A", "007", "1-0", "'t Hart", "+1", "王"]
TABLE = Table(
    "=Title",
    [Column("=Name"), Column("Secret", for_people=False), Column("Points", Look.BOLD, "0.0")],
    [[text, "hidden", n] for n, text in enumerate([*TEXTS, "bell\x07"])],
    notes=["=Note"],
    looks={(1, 2): Look.SHADED},
)


def test_text_stays_text_and_looks_stay_with_their_cells():
    data = workbook_bytes({"One": [TABLE]}, "=Event")
    sheet = load_workbook(io.BytesIO(data))["One"]
    assert [cell.value for cell in sheet["A"]] == [
        "=Event",
        "=Title",
        "=Note",
        "=Name",
        *TEXTS,
        "bell_x0007_",
    ]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    points = sheet["B"][4:]
    assert [cell.value for cell in points] == list(range(8))
    assert [bool(cell.fill.fill_type) for cell in points] == [n == 1 for n in range(8)]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A5", "A4:B12")


def test_nothing_in_the_file_depends_on_the_clock():
    with zipfile.ZipFile(io.BytesIO(workbook_bytes({"One": [TABLE]}))) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {2000}
        assert archive.read("docProps/core.xml").count(b"2000-01-01") == 2
