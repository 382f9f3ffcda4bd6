"""The reasons that an explanation gives for a board that is not the natural one."""

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import Game
from tests.support.positions import position

DUTCH = "System=FIDE Dutch"
every_system = pytest.mark.parametrize("system", ["System=Swiss", "System=US Chess", DUTCH])


def switches(event):
    section = pair(event).event.sections[0]
    return [board.switch for board in system_of(section).redecide(section.last_round).boards]


@every_system
@pytest.mark.parametrize(
    "players",
    [
        "2000, 1900, 1800, 1700, 1600",
        "2000 W 1, 1900 B 1, 1800 W 1, 1700 B 0, 1600 W 0, 1500 B 0",
        "2000 W 1, 1900 B =, 1800 W =, 1700 B =, 1600 W =, 1500 B 0",
    ],
)
def test_a_natural_pairing_has_no_switch(system, players):
    assert not any(switches(position(players, system)))


def test_the_swiss_own_idea_of_natural_is_no_switch():
    assert not any(switches(position("2000, 1900, 1800, 1700", "Opponents=Neighbours")))
    assert not any(switches(position("2000 W 1, 1900 B 1, U B 1, 1700 W 0")))


@every_system
def test_a_rematch_or_a_family_is_named(system):
    first, second = switches(position("2000 W, 1900 W, 1800 B, 1700 B", system, met=[(1, 3)]))
    assert first == "the natural pairing is P1 against P3, but they have met"
    assert second.startswith("the natural pairing is P2 against P4, but the other boards")
    first, _ = switches(position("2000, 1900, 1800, 1700", system, avoid="A-A"))
    assert first.endswith("they are kept apart: same Avoid tag (A)")


def test_colours_are_named():
    players = "2000 WB, 1980 BW, 1800 WB, 1500 BW"
    assert switches(position(players, DUTCH))[0].endswith("both prefer White (C12)")
    assert switches(position(players))[0].startswith("a transposition of 20 rating points")
    insisting = "2000 WW, 1900 BB, 1800 WW, 1700 BB"
    assert switches(position(insisting, DUTCH))[0].endswith("they must have the same colour")


def test_a_repeated_upfloat_is_named():
    event = position("2000 WB 11, 1900 BW 01, 1800 BW 10, 1700 WB 10", DUTCH)
    # Player 2's second opponent had a point already, and so was met from below.
    rival = next(game.black for game in event.games if (game.round, game.white) == (2, 2))
    event = event.with_games([Game("", 1, rival, result="full bye")])
    assert switches(event)[0].endswith("P2 floated up in the last round (C15)")
