import pytest

from tests.support.doors import Buttons, Commands, roster_of


@pytest.fixture(params=[Commands, Buttons])
def make(request, tmp_path):
    path = tmp_path / "event.xlsx"
    return lambda roster, *settings: request.param(path, roster, *settings).hurried()


@pytest.fixture
def door(make):
    """Four players before the first of two rounds."""
    return make(roster_of(4), "Rounds=2", "Date=2026-05-30")
