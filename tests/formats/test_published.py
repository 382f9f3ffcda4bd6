"""The past is not re-judged: a file's own places, its date and its tie-breaks stand."""

import random

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.standings.players import standings
from sheetpair.formats.crosstable.write import write_crosstable
from sheetpair.opening import open_event
from tests.support.cli import ok, show
from tests.support.event_files import saved
from tests.support.events import make_event, random_results, with_results
from tests.support.trf_text import said

# Ash is ahead of Birch on every usual tie-break.
TABLE = """\
Rk.;Name;Rtg;1.Rd;2.Rd;Pts.
{};Birch;1900;5b1;6w1;2
{};Ash;2000;4w1;3b1;2
{};Cedar;1800;6b1;2w0;1
{};Date;1700;2b0;5w1;1
{};Elm;1600;1w0;4b0;0
{};Fir;1500;3w0;1b0;0
"""
PLACED = TABLE.format(*range(1, 7))


def test_the_files_places_stand_with_ours_beside_them(tmp_path):
    path, book = saved(tmp_path, {"open.csv": PLACED}), tmp_path / "open.xlsx"
    assert "own places stand" in ok("convert", path, book).err
    for file in (path, book):
        top = [(row["Name"], row["Rank"], row["Our rank"]) for row in show(file, "standings")[:2]]
        assert top == [("Birch", "1", "2"), ("Ash", "2", "1")]


def test_naming_the_tie_breaks_ranks_afresh(tmp_path):
    top = show(saved(tmp_path, {"open.csv": PLACED}), "standings", "--set", "Tie-breaks=BH")[0]
    assert (top["Name"], top.get("Our rank", "")) == ("Ash", "")


def test_places_that_contradict_the_points_are_worked_out_afresh(tmp_path):
    opened = open_event(saved(tmp_path, {"open.csv": TABLE.format(5, 6, 3, 4, 1, 2)}))
    assert "places contradict its results" in said(opened.messages)
    assert standings(opened.event.sections[0])[0].player.name == "Ash"


@pytest.mark.parametrize(
    ("name", "banner", "day", "told"),
    [
        ("open 2019.csv", "Date: 2021-03-06", "2021-03-06", ""),
        ("open 2019.csv", "Last update 14.11.2021 18:00:00", "2021-11-14", "last update"),
        ("2019-05-04 open.csv", "Open 2017", "2019-05-04", "file's name"),
        ("open 2019.csv", "Open", "2019-07-01", "file's name"),
        ("open.csv", "Open 2017", "2017-07-01", "the title"),
        ("U2000.csv", "Open", "None", ""),
    ],
)
def test_the_date_is_taken_from_wherever_the_file_gives_it(tmp_path, name, banner, day, told):
    opened = open_event(saved(tmp_path, {name: f"{banner}\n{PLACED}"}))
    assert str(opened.event.settings.date) == day
    assert told in said(opened.messages)
    assert opened.date_is_inferred == bool(told)


def with_forfeits_and_byes():
    """The lines of a crosstable, with no date."""
    rng = random.Random(5)
    event = make_event(21, "Rounds=5")
    for _ in range(5):
        event = with_results(pair(event).event, random_results(rng, 0.2))
    text = write_crosstable(event, event.sections).files[""].decode("utf-8-sig")
    return text[text.index("No.") :].splitlines()


@pytest.mark.parametrize("rules", ["Virtual opponent", "2024", "2026"])
def test_unnamed_tie_breaks_and_their_edition_are_found_from_the_figures(tmp_path, rules):
    head, *lines = with_forfeits_and_byes()
    bare = saved(tmp_path, {"bare.csv": "\n".join([head, *lines])})
    given = ["--set", "Tie-breaks=BH/C1, SB", "--set", f"Tie-break rules={rules}"]
    figures = {row["ID"]: f"{row['BH/C1']},{row['SB']}" for row in show(bare, "standings", *given)}
    lines = [f"{line},{figures[line.partition(',')[0]]}" for line in lines]
    opened = open_event(saved(tmp_path, {"open.csv": "\n".join([f"{head},TB1,TB2", *lines])}))
    assert f"TB1 is BH/C1 and TB2 is SB, with Tie-break rules at {rules}" in said(opened.messages)
    assert opened.event.settings.tie_breaks == "BH/C1, SB"


@pytest.mark.parametrize(("heading", "told"), [("TB1", "left out"), ("BH", "No edition")])
def test_figures_that_nothing_gives_are_named(tmp_path, heading, told):
    head, *lines = PLACED.splitlines()
    text = "\n".join([f"{head};{heading}", *(f"{line};77" for line in lines)])
    assert told in said(open_event(saved(tmp_path, {"open.csv": text})).messages)
