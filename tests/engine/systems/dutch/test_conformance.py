"""The reference tournaments, re-paired round by round."""

import pytest

from sheetpair.engine.systems.base import system_of
from sheetpair.formats.trf.read import read_trf
from sheetpair.model.results import Result
from tests.support.outside import shared


def section_of(path):
    return read_trf(path.read_bytes()).event.sections[0]


def differences(section, number):
    published = {
        (game.white, game.black)
        for game in section.games_by_round[number]
        if game.black or game.result == Result.BYE
    }
    return published - set(system_of(section).replay(number))


@pytest.mark.parametrize("part", range(4))
def test_every_round_of_the_random_tournaments(part):
    files = sorted(shared("conformance/dutch").glob("*.trf"))
    assert len(files) == 327
    for path in files[part::4]:
        section = section_of(path)
        for number in range(1, section.last_round + 1):
            assert not differences(section, number), f"{path.name}, round {number}"


@pytest.mark.parametrize("size", ["0100", "0300", "0500", "1000", "2000"])
def test_every_round_of_the_large_opens(size):
    section = section_of(shared(f"conformance/large/p{size}.trf"))
    assert section.last_round == 9
    for number in range(1, 10):
        assert not differences(section, number), f"round {number}"


def test_a_real_championship_differs_only_where_the_reference_engines_do():
    section = section_of(shared("real/trf/chessresults-british-2026.trf"))
    assert [len(differences(section, number)) for number in range(1, 9)] == [0, 6, 0, 0, 0, 0, 0, 0]
