import pytest

from tests.support.doors import Buttons, Commands, roster_of


@pytest.fixture(params=[Commands, Buttons])
def door(request, tmp_path):
    """Four players before the first of two rounds."""
    settings = ("Rounds=2", "Date=2026-05-30")
    return request.param(tmp_path / "event.xlsx", roster_of(4), *settings).hurried()
