"""Workbooks of format 1, one for each system, must open whole in every release.

The fixtures are never rebuilt. Each is partway through its event, and `expected.json` holds what
it showed when it was stored. More columns may follow those.
"""

import json
import shutil
from pathlib import Path

import pytest

from sheetpair.model.settings.systems import System
from tests.support.cli import ok, show

FIXTURES = Path(__file__).parent / "fixtures" / "format1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text("utf-8"))


def test_every_system_of_that_release_has_one():
    released = set(System) - {System.KEIZER, System.LADDER, System.MCMAHON}
    assert {System(stored["system"]) for stored in EXPECTED.values()} == released


@pytest.mark.parametrize("name", EXPECTED)
def test_it_opens_whole_and_carries_on(name, tmp_path):
    def shown(table, columns):
        rows = show(path, table, *["--round", "all"] * (table == "pairings"))
        return [",".join(row[column] for column in columns.split(",")) for row in rows]

    path = Path(shutil.copy(FIXTURES / name, tmp_path))
    assert "Warning" not in ok("update", path).err
    for table, (columns, *rows) in EXPECTED[name]["tables"].items():
        assert shown(table, columns) == rows

    ok("undo", path)
    waiting = [game for game in show(path, "pairings") if game["Black"] and not game["Result"]]
    assert waiting
    ok("result", path, waiting[0]["Board"], "1-0")
