"""The size of the type in PDFs: of the sheets from LibreOffice, and of the pages from Chromium."""

import re
import subprocess
import unicodedata
from xml.etree import ElementTree

import pytest

from sheetpair import files
from sheetpair.reports.site import write_report
from tests.support.outside import program
from tests.support.pages import chromium
from tests.support.wall import NOTE, name, saturday
from tests.support.workbooks import parts_of, through_libreoffice, write_parts

LEAST = {"Pairings": 11, "Standings": 9}
PAPERS = {"Letter": (1, 612), "A4": (9, 595)}
"""Excel's number for each, and its short side in points."""
_ZOOM = 3
"""The most that pdftohtml takes. It gives whole numbers, so sizes are to a third of a point."""


@pytest.fixture(scope="module")
def event():
    return saturday(44, 3)


def printed(pdf, paper):
    """For each page, its texts with their sizes in points."""
    command = [program("pdftohtml"), "-xml", "-i", "-stdout", "-zoom", str(_ZOOM), pdf]
    root = ElementTree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    sizes = {font.get("id"): int(font.get("size")) / _ZOOM for font in root.iter("fontspec")}
    for page in root.iter("page"):
        side = min(int(page.get("width")), int(page.get("height"))) / _ZOOM
        assert side == pytest.approx(PAPERS[paper][1], abs=1.5)
        yield [("".join(t.itertext()).strip(), sizes[t.get("font")]) for t in page.iter("text")]


def assert_legible(texts, what):
    without_ligatures = unicodedata.normalize("NFKC", " ".join(text for text, _ in texts))
    words = set(re.findall(r"\w+", without_ligatures))
    wanted = f"{name(0)} Catherine Siena {NOTE if what == 'Pairings' else 'Solkoff'}"
    assert set(re.findall(r"\w+", wanted)) <= words
    assert not any("##" in text for text, _ in texts)
    size, text = min((size, text) for text, size in texts)
    assert size >= LEAST[what], text


def test_the_sheets_print_large_enough(event, tmp_path):
    files.create(tmp_path / "event.xlsx", event)
    for paper, (number, _) in PAPERS.items():
        sized = b'<pageSetup paperSize="%d" ' % number
        parts = parts_of(tmp_path / "event.xlsx").items()
        parts = {part: xml.replace(b"<pageSetup ", sized) for part, xml in parts}
        write_parts(tmp_path / f"{paper}.xlsx", parts)
    pdfs = through_libreoffice([tmp_path / f"{paper}.xlsx" for paper in PAPERS], tmp_path, "pdf")
    for paper, pdf in zip(PAPERS, pdfs, strict=True):
        pages = list(printed(pdf, paper))
        for sheet in LEAST:
            # The foot of a page, with its sheet's name and its number, is drawn first.
            own = [page for page in pages if sheet in dict(page[:2])]
            assert_legible([text for page in own for text in page[2:]], sheet)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("what", LEAST)
def test_the_pages_print_large_enough(event, tmp_path, paper, what):
    page, pdf = write_report(event, tmp_path).with_stem(what.lower()), tmp_path / "page.pdf"
    sized = f"@page {{ size: {paper} }} @page landscape {{ size: {paper} landscape }}</style>"
    page.write_text(page.read_text("utf-8").replace("</style>", sized), "utf-8")
    chromium(tmp_path / "profile", page, "--no-pdf-header-footer", f"--print-to-pdf={pdf}")
    assert_legible([text for texts in printed(pdf, paper) for text in texts], what)
