"""Keeping the rows of sections in which nothing has changed gives the sheets of a whole refill."""

import random
from unittest import mock

import pytest

import sheetpair
from sheetpair import opening
from sheetpair.excel import pages
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.computed_sheets import ALWAYS_THERE
from sheetpair.excel.unchanged import Unchanged
from tests.support.cli import ok
from tests.support.doors import Commands, roster_of

SYSTEMS = ("Swiss", "FIDE Dutch", "Round robin")


def sheets_of(path):
    grid = ClosedWorkbook(path.read_bytes(), path.name)
    return {sheet: grid.package.data(grid.part_of(sheet)) for sheet in ALWAYS_THERE}


def sections_redone(*command):
    """Those whose standings the command works out."""
    with mock.patch.object(pages, "sheet_tables", wraps=pages.sheet_tables) as build:
        ok(*command)
    views = [call.args[2] for call in build.call_args_list if call.args[0] == "Standings"]
    return views[-1].section


@pytest.fixture
def desk(tmp_path):
    desk = Commands(tmp_path / "event.xlsx", roster_of(18, "ABC"), "Rounds=3")
    desk.do("pair")
    for board in (1, 11, 21):
        ok("result", desk.path, board, "draw")
    return desk


@pytest.mark.parametrize("seed", range(3))
def test_a_random_day_gives_the_sheets_of_a_whole_refill(tmp_path, seed):
    rng, path, twin = random.Random(seed), tmp_path / "event.xlsx", tmp_path / "twin.xlsx"
    players = [
        {"Name": f"{'Ann ' * rng.randint(1, 3)}<{n}>", "Rating": 900 + n, "Section": "ABC"[n % 3]}
        for n in range(14)
    ]
    sheetpair.new(path, players, {"Rounds": 3, "System": SYSTEMS[seed], "Seed": seed})
    kept = 0
    for _ in range(18):
        section = rng.choice(opening.open_event(path).event.sections)
        if pending := [game for game in section.pending if game.round == section.current_round]:
            result = rng.choice(("1-0", "0-1", "draw", "1-0F"))
            command = ["result", rng.choice(pending).board, result]
        else:
            command = ["update"] if section.is_over else ["pair"]
        where = [] if command == ["update"] else ["--section", section.name]
        twin.write_bytes(path.read_bytes())
        kept += sections_redone(command[0], path, *command[1:], *where) is not None
        with mock.patch.object(Unchanged, "on", return_value=((), {})):
            ok(command[0], twin, *command[1:], *where)
        assert sheets_of(path) == sheets_of(twin)
    assert kept >= 5


def test_a_result_redoes_its_own_section_alone(desk):
    assert sections_redone("result", desk.path, 12, "draw") == ["B"]


@pytest.mark.parametrize(
    "between",
    [
        lambda desk: desk.change("Player 000", Name="Player 001"),
        lambda desk: desk.type("Rounds", {"Z1": "saved by another program"}),
        lambda desk: ok("game", desk.path, "Player 000", "Player 001", "--kind=extra game"),
    ],
)
def test_everything_is_redone_where_sections_might_bear_on_each_other(desk, between):
    between(desk)
    assert sections_redone("result", desk.path, 12, "draw") is None


def test_a_setting_redoes_every_section(desk):
    assert sections_redone("set", desk.path, "Tie-breaks=SB") is None
