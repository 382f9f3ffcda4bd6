"""The manual says what the product does."""

import re
import shlex

import pytest

from tests.support.cli import ok, show
from tests.support.outside import ROOT
from tools.build_docs import pages

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
    exec(blocks("docs/python-api.md", "python")[0], names)
    assert len(names["standings"]) == 4


def test_the_generated_pages_are_current():
    for name, text in pages().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "run python -m tools.build_docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere_and_the_readme_to_every_page(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text("utf-8")


@pytest.mark.parametrize(
    "name", ["blitz", "desk_day", "double_knockout", "go_day", "keizer_season", "quads"]
)
def test_the_examples_open(name):
    assert len(show(ROOT / "workbooks" / "examples" / f"{name}.xlsx", "standings")) >= 7
