import pytest

from tests.support.desk_day import SETTINGS, roster, run_the_day
from tests.support.doors import Buttons, Commands


@pytest.mark.parametrize("kind", [Commands, Buttons])
def test_a_whole_day_at_the_desk(kind, tmp_path):
    door = kind(tmp_path / "day.xlsx", roster(), *SETTINGS)
    if kind is Buttons:
        # The model formats cell by cell, which would take minutes here. Other tests run this.
        door.excel.left_out.add("Format")
    run_the_day(door)
