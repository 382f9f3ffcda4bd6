"""What tests need from outside the repository. Missing, it skips the test, except in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def _missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def shared(relative=""):
    """A path under ../shared. Call it inside a test, not at import."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        _missing(f"../shared/{relative} is not here")
    return path


def program(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    return _missing(f"{names[0]} is not installed")
