import io
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from sheetpair.engine.standings.players import standings
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player
from sheetpair.model.settings.systems import System
from sheetpair.reports.site import template_warnings, write_report
from sheetpair.reports.workbook import public_copy
from sheetpair.tables.view import View
from tests.support.events import games_of, make_event
from tests.support.pages import Page, during_round, two_sections
from tests.support.schedules import finished
from tests.support.workbooks import parts_of


@pytest.fixture(scope="module")
def event():
    return two_sections()


def pages(folder):
    return {path.name: Page(path) for path in folder.glob("*.html")}


def test_the_index_links_every_page_and_nothing_needs_the_network(event, tmp_path):
    write_report(event.with_settings({"Publish analysis": "Yes"}), tmp_path)
    site = pages(tmp_path)
    assert set(site["index.html"].links) == {"data:,", *site} - {"index.html"}
    assert {name.removesuffix(".html") for name in site} == {
        *("index", "pairings", "pairings-by-name", "slips", "check-in", "cards", "standings"),
        *("team-standings", "wall-chart", "grid", "ratings", "analysis"),
    }
    for name, page in site.items():
        assert all(link in site or link.startswith(("#", "data:")) for link in page.links)
        assert not any(word in (tmp_path / name).read_text("utf-8") for word in ("url(", "://"))
    assert "svg" in site["analysis.html"].tags
    assert "Round 3 of 4 in play" in site["index.html"].text


def test_the_standings_page_is_the_standings_with_their_glossary(event, tmp_path):
    write_report(event, tmp_path, section="minor")
    page = Page(tmp_path / "standings.html")
    headings, *rows = page.rows
    assert [
        (row[headings.index("Name")], float(row[headings.index("Points")])) for row in rows
    ] == [(s.player.name, s.points / 100) for s in standings(event.section("Minor"))]
    assert "Sonneborn" in page.text


@pytest.mark.parametrize("system", [system.value for system in System if system != System.LADDER])
def test_every_system_prints_before_during_and_after_play(system, tmp_path):
    open_ended = ("Swiss", "US Chess", "FIDE Dutch", "Prearranged", "McMahon", "Keizer")
    rounds = ["Rounds=3"] if system in open_ended else []
    event = make_event(8, f"System={system}", *rounds)
    write_report(event, tmp_path)
    assert "Player 0008" in pages(tmp_path)["check-in.html"].text
    write_report(during_round(event, 1), tmp_path)
    assert Page(tmp_path / "slips.html").text.count("White won") == 4
    write_report(finished(event), tmp_path)
    site = pages(tmp_path)
    assert "Player 0001" in site["index.html"].text
    assert ("bracket.html" in site) == ("nock-out" in system)
    assert not {"slips.html", "check-in.html"} & site.keys()


def test_a_ladder_prints_its_challenges(tmp_path):
    event = make_event(4, "System=Ladder", games=games_of("3 1 1-0", "4 2"))
    write_report(event, tmp_path)
    site = pages(tmp_path)
    assert site["standings.html"].rows[1][1] == "Player 0003"
    assert site["slips.html"].text.count("White won") == 1


def test_an_empty_event_has_an_index(tmp_path):
    assert "Nobody has entered" in Page(write_report(make_event([]), tmp_path)).text
    assert load_workbook(io.BytesIO(public_copy(make_event([]), View()))).sheetnames


def test_private_cells_are_never_published_and_text_stays_text(tmp_path):
    name = '=<blink a="1">{{ 7 * 7 }}&amp;'
    private = {"born": "2013-07-19", "avoid": "SECRET family", "own": (("Phone", "SECRET 555"),)}
    players = [
        Player(n, f"{name}{n}", rating=str(1000 + n), section=name, team=name, **private)
        for n in range(1, 7)
    ]
    event = during_round(make_event(players, f"Event={name}"), 3)
    event = replace(event, games=tuple(g._replace(own=(("Fine", "SECRET"),)) for g in event.games))
    workbook = public_copy(event, View())
    write_report(event, tmp_path, workbook=workbook)
    for page in pages(tmp_path).values():
        assert name in page.text
        assert "blink" not in page.tags
    parts = parts_of(tmp_path / "tournament.xlsx").values()
    assert not any(b"<f>" in part for part in parts)
    for data in (*parts, *(path.read_bytes() for path in tmp_path.glob("*.html"))):
        assert not any(secret in data for secret in (b"SECRET", b"2013-07", b"Phone"))
    assert load_workbook(io.BytesIO(workbook)).sheetnames[:3] == [
        "Pairings",
        "Standings",
        "Crosstable",
    ]


def test_a_club_can_replace_or_extend_a_template(tmp_path):
    club, event = tmp_path / "club", make_event(2)
    club.mkdir()
    write_report(event, tmp_path, templates=club)
    (club / "club.css").write_text(":root { --banner: navy }")
    (club / "base.html").write_text(
        '{% extends "sheetpair/base.html" %}{% block footer %}Café Chess{% endblock %}', "utf-8-sig"
    )
    (club / "check-in.html").write_text("{{ sections[0].tables[0].records[1].Name }}")
    index = Page(write_report(event, tmp_path, templates=club))
    assert "Café Chess" in index.text
    assert "--banner: navy" in index.text
    assert Page(tmp_path / "check-in.html").text == "Player 0002"


@pytest.mark.parametrize(
    ("template", "reason"),
    [
        ("{{ event.__class__.__name__ }}", "unsafe"),
        ("{{ pages.clear() }}", "unsafe"),
        ("{% include '../outside.txt' %}", "no template"),
        ("{{ players }}", "undefined"),
        ("{% if %}", "Expected an expression"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{% extends 'index.html' %}", "extends or includes itself"),
    ],
)
def test_a_faulty_template_names_its_line_and_writes_nothing(tmp_path, template, reason):
    (tmp_path / "club").mkdir()
    (tmp_path / "outside.txt").write_text("private")
    (tmp_path / "club" / "index.html").write_text(f"\n{template}")
    with pytest.raises(SheetPairError, match=rf"^index\.html, line 2: .*{reason}"):
        write_report(make_event(2), tmp_path / "out", templates=tmp_path / "club")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["club.css", "base.html", "index.html"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_template_in_another_encoding_is_named(tmp_path, name, encoding):
    (tmp_path / name).write_text("Café", encoding)
    with pytest.raises(SheetPairError, match=f"{name} is not saved as UTF-8"):
        write_report(make_event(2), tmp_path / "out", templates=tmp_path)


@pytest.mark.parametrize("name", ["club.css", "season.html", "pairings.html"])
def test_a_folder_is_pointed_out_until_it_holds_a_template(tmp_path, name):
    assert template_warnings(tmp_path)[0].text.endswith("and has none.")
    (misnamed := tmp_path / f"{name}.txt").touch()
    assert template_warnings(tmp_path)[0].text.endswith(f"and has {name}.txt.")
    misnamed.rename(tmp_path / name)
    assert template_warnings(tmp_path) == []
