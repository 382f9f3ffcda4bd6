"""The pages in headless Chromium: on a phone, on a desk and on paper."""

import html
import json
import re

import pytest

from sheetpair.reports.site import write_report
from tests.support.pages import chromium, two_sections

PROBE = """<!doctype html><body>%s<script>
onload = () => {
  const seen = {};
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, root = page.documentElement;
    const rows = () => [...page.querySelectorAll("tbody tr")].filter((r) => r.offsetHeight).length;
    const facts = { overflow: root.scrollWidth - root.clientWidth, rows: rows() };
    const tables = [...page.querySelectorAll(".scroll")];
    facts.scrolled = tables.some((table) => table.scrollWidth > table.clientWidth);
    const box = page.querySelector("[type=search]");
    if (box) {
      box.value = "MAXIMILIANA 17 okonkwo";
      box.dispatchEvent(new Event("input"));
      facts.found = rows();
    }
    seen[frame.name] = facts;
  }
  document.body.textContent = JSON.stringify(seen);
};
</script>"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_report(two_sections(), tmp_path_factory.mktemp("site")).parent


def test_pages_fit_a_phone_and_find_a_name(site, tmp_path):
    frames = "".join(
        f'<iframe name="{page.stem}" width="360" srcdoc="{html.escape(page.read_text("utf-8"))}">'
        "</iframe>"
        for page in site.glob("*.html")
    )
    (tmp_path / "probe.html").write_text(PROBE % frames, "utf-8")
    dump = chromium(tmp_path / "profile", tmp_path / "probe.html", "--dump-dom")
    seen = json.loads(re.search(r"<body>(.*)</body>", dump, re.DOTALL)[1])
    assert {name: facts["overflow"] for name, facts in seen.items()} == dict.fromkeys(seen, 0)
    assert not seen["pairings-by-name"]["scrolled"]
    assert (seen["pairings-by-name"]["rows"], seen["pairings-by-name"]["found"]) == (17, 2)
    assert (seen["cards"]["rows"], seen["cards"]["found"]) == (17 * 3, 3)


@pytest.mark.parametrize(("paper", "name"), [("A4", "standings"), ("Letter", "slips")])
def test_each_section_prints_on_its_own_sheet(site, tmp_path, paper, name):
    page, pdf = tmp_path / "page.html", tmp_path / "page.pdf"
    sized = f"<style>@page {{ size: {paper} }}</style></head>"
    page.write_text((site / f"{name}.html").read_text("utf-8").replace("</head>", sized), "utf-8")
    chromium(tmp_path / "profile", page, "--no-pdf-header-footer", f"--print-to-pdf={pdf}")
    assert len(re.findall(rb"/Type\s*/Page\b", pdf.read_bytes())) == 2
