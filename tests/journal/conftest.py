"""Events at the usual moments. Each is played once, and every test has its own copy."""

import pytest

from tests.support.by_hand import EventFile


@pytest.fixture(scope="session")
def moments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moments")
    entered = EventFile.new(folder / "entered.xlsx")
    paired = entered.copy("paired")
    paired.ok("pair")
    second = paired.copy("second")
    second.finish_round()
    second.ok("pair")
    odd = EventFile.new(folder / "odd.xlsx", 11)
    for _ in range(2):
        odd.ok("pair")
        odd.finish_round()
    sections = EventFile.new(folder / "sections.xlsx", 12, ("Open", "Junior"))
    sections.ok("pair")
    return {file.path.stem: file for file in (entered, paired, second, odd, sections)}


@pytest.fixture
def entered(moments, tmp_path):
    """Eight players, and no round yet."""
    return moments["entered"].copy("event", tmp_path)


@pytest.fixture
def paired(moments, tmp_path):
    """Round 1 is Ana - Eve, Finn - Hugo, Cleo - Gus and Bea - Jon, with no results."""
    return moments["paired"].copy("event", tmp_path)


@pytest.fixture
def second(moments, tmp_path):
    """Round 1 went 1-0, 0-1, ½-½ and 1-0, and round 2 is paired."""
    return moments["second"].copy("event", tmp_path)


@pytest.fixture
def odd(moments, tmp_path):
    """Eleven players have finished two rounds."""
    return moments["odd"].copy("event", tmp_path)


@pytest.fixture
def sections(moments, tmp_path):
    """Round 1 is paired on boards 1 to 3 of Open and 11 to 13 of Junior."""
    return moments["sections"].copy("event", tmp_path)
