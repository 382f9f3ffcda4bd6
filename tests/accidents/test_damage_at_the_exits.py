"""Damage stops every reader, with the cell and the way back, and nothing is written."""

import pytest

import sheetpair
from tests.support.by_hand import EventFile
from tests.support.cli import ok, run
from tests.support.doors import Buttons, roster_of

SORTED, DELETED = "sorted without the others", "deleted from Rounds"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path = tmp_path_factory.mktemp("finished") / "event.xlsx"
    event = EventFile.new(path, 12, ("Open", "Junior"), ["Rounds=1"])
    event.ok("pair")
    event.finish_round()
    return event


@pytest.fixture(params=[SORTED, DELETED])
def damaged(request, finished, tmp_path):
    """The words of the message, and an event in which at least Open is damaged."""
    event = finished.copy("event", tmp_path)
    with event.edit() as book:
        if request.param == SORTED:
            book.players.sort_alone("Name")
        else:
            book.rounds.delete(book.rounds.find(Board=1))
    return request.param, event


def test_no_command_shows_or_writes_a_damaged_section(damaged, tmp_path):
    words, event = damaged
    for command in (
        ["show", "standings", "--section", "Open"],
        ["explain", "Ana"],
        ["analyse", "--section", "Open"],
        ["report", "--section", "Open", "--force"],
        ["convert", tmp_path / "out.trf"],
        ["convert", tmp_path / "out.xlsx"],
    ):
        done = event.run(*command)
        assert (done.status, done.out, words in done.err) == (2, "", True), command
    assert [path.name for path in tmp_path.iterdir()] == ["event.xlsx"]
    done = event.run("check", "--section", "Open")
    assert (done.status, words in done.err, "can be checked once" in done.err) == (1, True, True)


def test_a_command_without_force_does_not_ask_for_it(damaged):
    said = damaged[1].run("show", "standings").err
    assert "add --force" not in said
    assert "update --force" in said


def test_convert_goes_ahead_when_forced_and_still_warns(damaged, tmp_path):
    words, event = damaged
    assert "add --force" in event.run("convert", tmp_path / "out.xlsx").err
    assert words in event.ok("convert", tmp_path / "out.xlsx", "--force")
    assert (tmp_path / "out.xlsx").exists()


@pytest.mark.parametrize("options", [[], ["--force"], ["--update"]])
def test_a_damaged_event_counts_in_no_season(damaged, tmp_path, options):
    done = run("batch", tmp_path, "-o", tmp_path / "season", "--jobs", 1, *options)
    assert (done.status, damaged[0] in done.err) == (1, True)
    assert not (tmp_path / "season").exists()


def test_every_reader_of_the_api_raises(damaged, tmp_path):
    words, event = damaged
    opened = sheetpair.open(event.path)
    for read in (
        lambda: opened.table("standings"),
        lambda: opened.explain("Ana"),
        lambda: opened.report(tmp_path / "site"),
        lambda: opened.export(tmp_path / "out.trf"),
    ):
        with pytest.raises(sheetpair.SheetPairError, match=words):
            read()
    assert any(m.is_problem and words in m.text for m in opened.check())
    assert [path.name for path in tmp_path.iterdir()] == ["event.xlsx"]


def test_sorted_names_do_not_start_another_event(finished, tmp_path):
    event = finished.copy("event", tmp_path)
    ok("new", tmp_path / "sound.xlsx", "--players", event)
    with event.edit() as book:
        book.players.sort_alone("Name")
    done = run("new", tmp_path / "next.xlsx", "--players", event)
    assert (done.status, SORTED in done.err) == (2, True)
    assert "event.xlsx, Players!" in done.err


def test_a_sound_section_can_still_be_read(finished, tmp_path):
    event = finished.copy("event", tmp_path)
    with event.edit() as book:
        book.rounds.delete(book.rounds.find(Board=1))
    assert len(sheetpair.open(event.path).table("standings", section="Junior")) == 6
    ok("convert", event, tmp_path / "out.trf", "--section", "Junior")


def test_no_button_goes_ahead_unasked(tmp_path):
    door = Buttons(tmp_path / "event.xlsx", roster_of(4)).hurried()
    door.do("pair")
    rows = door.table("Players")
    door.enter(
        "Players", {a["row"]: {"Name": b["Name"]} for a, b in zip(rows, rows[::-1], strict=True)}
    )
    for button in ("report", "export", "analyse", "check"):
        said = door.refused(button)
        assert SORTED in said
        assert "no fault" not in said
    assert [path.name for path in tmp_path.iterdir()] == ["event.xlsx"]
