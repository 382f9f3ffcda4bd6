"""Small events in a real workbook, where the journal notices what was typed."""

from sheetpair import files, opening
from sheetpair.actions.action import Outcome
from tests.support.cli import ok
from tests.support.outside import ROOT
from tests.support.schedules import assert_sound, changed, colours, contests, groups


def example(name):
    return opening.open_event(ROOT / "workbooks" / "examples" / f"{name}.xlsx").event


def test_the_quads_example_is_finished():
    event = example("quads")
    assert_sound(event)
    assert [len(group) for group in groups(event)] == [4, 4, 4, 6]
    assert event.sections[0].is_over


def test_in_the_go_example_all_seven_have_four_games():
    event = example("go_day")
    assert_sound(event)
    assert [len(games) for games in colours(event).values()] == [4] * 7
    assert event.sections[0].is_over


def test_a_go_day_follows_ranks_withdrawals_and_latecomers(tmp_path):
    path, roster = tmp_path / "day.xlsx", tmp_path / "roster.csv"
    roster.write_text("Name,Rating\nAna,2d\nBen,1k\nCy,3k\nDi,5k\nEve,9k\nFlo,12k\n")

    def run(command, *arguments):
        ok(command, path, *arguments)
        return opening.open_event(path).event

    def typed(player, **fields):
        files.edit(path, "update", lambda event: Outcome(changed(event, player, **fields)))
        return [game for game in contests(opening.open_event(path).event) if player in game.seats]

    settings = ("Game=Go", "System=Prearranged", "Handicaps=Yes")
    run("new", "--players", roster, *(f"--set={setting}" for setting in settings))
    run("pair")
    run("result", 1, "W+R")
    assert [game.handicap for game in typed(1, rating="1d")] == [2, 5, 3, 9]
    assert [game.result for game in typed(1, status="Withdrawn")] == ["W+R", *["0F-1F"] * 3]
    assert [game.result for game in typed(1, status="")] == ["W+R", "", "", ""]
    roster.write_text("Name,Rating\nGus,4k\n")
    run("add", roster)
    rows = sorted(run("pair").games, key=lambda game: game.row)
    assert rows[-1].row - rows[0].row == len(rows) - 1
    assert [row.round for row in rows] == sorted(row.round for row in rows)
    assert rows[0].result == "W+R"
    assert not run("unpair", "--force").games
