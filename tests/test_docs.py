"""The manual says what the product does."""

import re
import shlex

import pytest

from sheetpair.buttons.catalogue import BUTTONS
from tests.support.cli import ok, show
from tests.support.outside import ROOT
from tools.build_docs import DOCS, pages

README = ROOT / "README.md"
PAGES = [README, ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))


def test_the_readme_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "players.csv").write_text(blocks("README.md", "csv")[0])
    for line in "".join(blocks("README.md", "sh")).splitlines():
        ok(*shlex.split(line)[1:])
    assert [row["Points"] for row in show("club.xlsx", "standings")] == ["1", "0.5", "0.5", "0"]
    assert (tmp_path / "site" / "index.html").is_file()


def test_the_api_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks("docs/reference/python-api.md", "python")[0], names)
    assert len(names["standings"]) == 4


def test_the_generated_pages_are_current():
    for name, text in pages().items():
        assert (DOCS / name).read_text("utf-8") == text, "run python -m tools.build_docs"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere_and_the_readme_to_every_page(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
    assert page == README or f"({page.relative_to(ROOT).as_posix()})" in README.read_text("utf-8")


def test_the_guide_needs_no_terminal_and_names_only_buttons_that_exist():
    guide = " ".join(" ".join(p.read_text("utf-8").split()) for p in PAGES if "guide" in p.parts)
    assert not re.search(r"```|`sheetpair |`--", guide)
    of_others = {"Install", "More info", "OK", "Yes"}
    clicked = set(re.findall(r"[Cc]lick \*\*(.+?)\*\*", guide)) - of_others
    assert {"New event", "Pair round"} <= clicked <= {button.label for button in BUTTONS}


@pytest.mark.parametrize(
    "path", sorted((ROOT / "workbooks" / "examples").glob("*.xlsx")), ids=lambda path: path.stem
)
def test_the_examples_open(path):
    assert len(show(path, "standings")) >= 7
