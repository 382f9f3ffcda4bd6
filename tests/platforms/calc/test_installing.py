"""`setup`, `doctor` and `setup --remove`, with LibreOffice's own installer."""

import pytest

from sheetpair.version import __version__
from tests.platforms.calc.office import User

pytestmark = pytest.mark.xdist_group("calc")


def test_setup_installs_doctor_checks_and_remove_takes_away():
    with User() as user:
        assert "LibreOffice lacks SheetPair" in user.sheetpair("doctor", status=1)
        for _ in range(2):
            assert "Installed the extension" in user.sheetpair("setup")
        assert f"has the extension of SheetPair {__version__}" in user.sheetpair("doctor")
        assert "gone from LibreOffice" in user.sheetpair("setup", "--remove")
        assert "LibreOffice lacks SheetPair" in user.sheetpair("doctor", status=1)
        assert list(user.data.glob("*.oxt")) == []
