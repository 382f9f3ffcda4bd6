"""The behaviour suite and the scripted day, in a real Calc."""

import pytest

from tests.excel import test_doors
from tests.support import desk_day, frome
from tests.support.doors import Commands

pytestmark = pytest.mark.xdist_group("calc")

# Each test that takes its door from `make` runs here too, with this folder's `make`.
globals().update(
    (name, test)
    for name, test in vars(test_doors).items()
    if name.startswith("test_") and "make" in test.__code__.co_varnames
)


def test_the_day_at_the_desk_gives_the_cells_that_the_commands_give(make, tmp_path):
    settings = (*desk_day.SETTINGS, "Event ID=day")
    commands = Commands(tmp_path / "by commands.xlsx", desk_day.roster(), *settings)
    door = make(desk_day.roster(), *settings)
    desk_day.run_the_day(commands)
    desk_day.run_the_day(door)
    assert frome.filled_cells(door) == frome.filled_cells(commands)


def test_a_real_open_is_played_by_clicks_as_by_commands(make, tmp_path):
    frome.assert_played_as_by_commands(make(frome.roster(), *frome.SETTINGS), tmp_path)
