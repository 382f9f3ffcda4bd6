"""The ordinary tests of files, commands and set-up, run again by Windows Python."""

from xml.etree import ElementTree

import pytest

from tests.support.outside import ROOT

# The floors keep a part from passing because its tests were skipped or not found.
_PARTS = {
    "tests/xlsx": 45,
    "tests/cli": 110,
    "tests/test_api.py": 5,
    "tests/buttons/test_install.py": 15,
}


@pytest.mark.parametrize(("part", "floor"), _PARTS.items())
def test_a_part_of_the_suite_passes(wine, python, folder, part, floor):
    report = folder / "report.xml"
    options = ["-q", "-p", "no:cacheprovider", "--basetemp", folder / "tmp", "--junitxml", report]
    done = wine.run(python, "-m", "pytest", part, *options, cwd=ROOT, timeout=900)
    assert done.status == 0, done.text
    counts = ElementTree.parse(report).find("testsuite").attrib
    assert int(counts["tests"]) - int(counts["skipped"]) >= floor, done.text
