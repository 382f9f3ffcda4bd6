"""Systems that SheetPair does not have yet need no change outside `engine/systems/`.

Each is sketched here in a few lines, and played through the ordinary actions and tables.
"""

from sheetpair.actions.checks import check_event
from sheetpair.engine.systems import registry
from sheetpair.engine.systems.swiss.uschess.system import UsChessSwiss
from sheetpair.model.settings.systems import System
from sheetpair.tables.catalogue import build
from sheetpair.tables.flat import flatten
from sheetpair.tables.view import View
from tests.support.matches import meetings, played, team_event


def column(event, table, heading):
    flat = flatten(build(table, event, View()))
    return [row[flat.headings.index(heading)] for row in flat.rows]


def test_a_team_swiss(monkeypatch):
    monkeypatch.setitem(registry.TEAM_SYSTEMS, System.SWISS, UsChessSwiss)
    event = played(played(team_event(4, 2, "Team boards=2", "Rounds=2")))
    assert meetings(event, 1) == [(11, 31), (32, 12), (41, 21), (22, 42)]
    assert {frozenset(seat // 10 for seat in game) for game in meetings(event, 2)} == {
        frozenset({1, 2}),
        frozenset({3, 4}),
    }
    assert column(event, "team-standings", "Team") == ["A", "B", "C", "D"]
    assert check_event(event) == []
