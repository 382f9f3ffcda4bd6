from functools import partial

import pytest

from tests.platforms.calc.door import CalcButtons
from tests.platforms.calc.office import Office


@pytest.fixture(scope="session")
def office():
    with Office() as running:
        yield running


@pytest.fixture
def tmp_path(office):
    """A folder that Calc's user may write to."""
    return office.new_folder()


@pytest.fixture
def make(office, tmp_path):
    """Makes a workbook and opens it in Calc. Its arguments are a door's."""
    return partial(CalcButtons, office, tmp_path / "event.xlsx")
