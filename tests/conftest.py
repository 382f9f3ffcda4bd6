import gc
import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _environment(tmp_path_factory):
    """Backups go to a scratch folder, and a fault of ours fails the test with its traceback."""
    os.environ["SHEETPAIR_DATA"] = str(tmp_path_factory.mktemp("data"))
    os.environ["SHEETPAIR_DEBUG"] = "1"


def pytest_collection_finish():
    """The collector would walk every imported module and collected test, again and again."""
    gc.freeze()
    gc.set_threshold(500_000, 50, 50)
