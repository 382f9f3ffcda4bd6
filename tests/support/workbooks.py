"""Making workbooks as other programs do, and holding ours to the rules of the file format."""

import io
import os
import re
import subprocess
import zipfile
from pathlib import Path
from posixpath import dirname, join, normpath
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import range_boundaries

from tests.support.outside import program

NS = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
NAMES = ["Ann", "Bob", "Cy", "Di"]
# ECMA-376 part 1, 18.3.1.99.
_SHEET_ORDER = """sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr
sheetProtection protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews
mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks printOptions pageMargins
pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags
drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls webPublishItems
tableParts extLst""".split()  # noqa: SIM905


def hand_made():
    """Three sheets with only the columns that are required."""
    book = openpyxl.Workbook()
    players = book.create_sheet("Players")
    for name in ["Name", *NAMES]:
        players.append([name])
    book.create_sheet("Rounds").append(["Round", "White", "Result", "Black"])
    settings = book.create_sheet("Settings")
    settings.append(["Setting", "Value"])
    settings.append(["Rounds", 3])
    return book


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def part_of(parts, sheet):
    book = ElementTree.fromstring(parts["xl/workbook.xml"])
    found = next(s for s in book.iter(f"{NS}sheet") if s.get("name") == sheet)
    link = next(value for name, value in found.items() if name.endswith("}id"))
    return _targets(parts, "xl/_rels/workbook.xml.rels")[link]


def sheet_xml(path, sheet):
    parts = parts_of(path)
    return parts[part_of(parts, sheet)].decode()


def edit_xml(path, sheet, change):
    parts = parts_of(path)
    part = part_of(parts, sheet)
    changed = change(parts[part].decode()).encode()
    assert changed != parts[part]
    write_parts(path, parts | {part: changed})


def through_libreoffice(paths, folder, kind="xlsx"):
    # One profile for this worker's tests, since making it takes seconds.
    home = Path(os.environ["SHEETPAIR_DATA"], "libreoffice")
    profile = f"-env:UserInstallation={home.as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", kind]
    subprocess.run([*command, "--outdir", folder, *paths], check=True, capture_output=True)
    return [folder / f"{path.stem}.{kind}" for path in paths]


def well_formed(path):
    """Asserts what Excel would offer to repair, and returns the workbook as openpyxl reads it."""
    parts = parts_of(path)
    trees = {
        name: ElementTree.fromstring(data)
        for name, data in parts.items()
        if name.endswith((".xml", ".rels"))
    }
    typed = [e.get("PartName")[1:] for e in trees["[Content_Types].xml"] if e.get("PartName")]
    assert len(typed) == len(set(typed))
    assert set(typed) <= parts.keys()
    for name in parts:
        if name.endswith(".rels"):
            assert set(_targets(parts, name).values()) <= parts.keys()
    styles = next(tree for tree in trees.values() if tree.tag == f"{NS}styleSheet")
    formats = _check_styles(styles)
    for name, tree in trees.items():
        if tree.tag == f"{NS}worksheet":
            assert name in typed
            _check_sheet(tree, formats)
    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
    for sheet in book.worksheets:
        for table in sheet.tables.values():
            headings = [cell.value for cell in sheet[table.ref][0]]
            assert [column.name for column in table.tableColumns] == headings
    return book


def _targets(parts, name):
    links = list(ElementTree.fromstring(parts[name]))
    assert len({link.get("Id") for link in links}) == len(links)
    return {
        link.get("Id"): normpath(join("/", dirname(dirname(name)), link.get("Target")))[1:]
        for link in links
        if link.get("TargetMode") != "External"
    }


def _check_styles(styles):
    sizes = {entries.tag.removeprefix(NS): len(entries) for entries in styles}
    assert all(int(entries.get("count", len(entries))) == len(entries) for entries in styles)
    custom = {int(found.get("numFmtId")) for found in styles.iterfind(f"{NS}numFmts/*")}
    for style in styles.find(f"{NS}cellXfs"):
        assert all(int(style.get(f"{k}Id", 0)) < sizes[f"{k}s"] for k in ("font", "fill", "border"))
        assert int(style.get("numFmtId", 0)) in {*range(164), *custom}
    return sizes["cellXfs"]


def _check_sheet(sheet, formats):
    order = [_SHEET_ORDER.index(c.tag.removeprefix(NS)) for c in sheet if c.tag.startswith(NS)]
    assert order == sorted(order)
    edges = [(int(c.get("min")), int(c.get("max"))) for c in sheet.iter(f"{NS}col")]
    assert all(left[1] < right[0] for left, right in zip(edges, edges[1:], strict=False))  # noqa: RUF007
    rows = [int(row.get("r")) for row in sheet.iter(f"{NS}row") if row.get("r")]
    assert rows == sorted(set(rows))
    cells = [cell for cell in sheet.iter(f"{NS}c") if cell.get("r")]
    spots = [range_boundaries(cell.get("r"))[1::-1] for cell in cells]
    assert spots == sorted(set(spots))
    assert all(int(cell.get("s", 0)) < formats for cell in cells)
    if spots and (extent := sheet.find(f"{NS}dimension")) is not None:
        right, bottom = range_boundaries(re.sub(".*:", "", extent.get("ref")))[:2]
        assert all(row <= bottom and column <= right for row, column in spots)
