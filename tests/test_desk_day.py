import pytest

from tests.support.desk_day import SETTINGS, roster, run_the_day
from tests.support.doors import Buttons, Commands


@pytest.mark.parametrize("kind", [Commands, Buttons])
def test_a_whole_day_at_the_desk(kind, tmp_path):
    door = kind(tmp_path / "day.xlsx", roster(), *SETTINGS).hurried()
    run_the_day(door)
