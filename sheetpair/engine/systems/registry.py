"""The pairing systems. A new one is a PairingSystem, a line here and a name in the settings."""

from functools import partial

from sheetpair.engine.systems.base import PairingChange, PairingSystem
from sheetpair.engine.systems.knockout.system import KnockOut
from sheetpair.engine.systems.ladder import Ladder
from sheetpair.engine.systems.scheduled.groups_of_eight import GroupsOfEight
from sheetpair.engine.systems.scheduled.prearranged import Prearranged
from sheetpair.engine.systems.scheduled.quads import Quads
from sheetpair.engine.systems.scheduled.round_robin import RoundRobin, TeamRoundRobin
from sheetpair.engine.systems.swiss.dutch.system import Dutch
from sheetpair.engine.systems.swiss.keizer.system import Keizer
from sheetpair.engine.systems.swiss.mcmahon.system import McMahon
from sheetpair.engine.systems.swiss.teams.fide import FideTeamSwiss
from sheetpair.engine.systems.swiss.teams.system import UsChessTeamSwiss
from sheetpair.engine.systems.swiss.uschess.system import UsChessSwiss
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import refused
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System

SYSTEMS: dict[System, type[PairingSystem]] = {
    System.SWISS: UsChessSwiss,
    System.US_CHESS: UsChessSwiss,
    System.FIDE_DUTCH: Dutch,
    System.MCMAHON: McMahon,
    System.ROUND_ROBIN: RoundRobin,
    System.DOUBLE_ROUND_ROBIN: RoundRobin,
    System.QUADS: Quads,
    System.PREARRANGED: Prearranged,
    System.GROUPS_OF_EIGHT: GroupsOfEight,
    System.KNOCK_OUT: KnockOut,
    System.DOUBLE_KNOCK_OUT: KnockOut,
    System.KEIZER: Keizer,
    System.LADDER: Ladder,
}
TEAM_SYSTEMS: dict[System, type[PairingSystem]] = {
    System.SWISS: UsChessTeamSwiss,
    System.US_CHESS: UsChessTeamSwiss,
    System.FIDE_DUTCH: FideTeamSwiss,
    System.ROUND_ROBIN: TeamRoundRobin,
    System.DOUBLE_ROUND_ROBIN: TeamRoundRobin,
    System.KNOCK_OUT: KnockOut,
    System.DOUBLE_KNOCK_OUT: KnockOut,
}
"""With Team boards set."""


class UnpairedTeams(PairingSystem):
    """Teams of a system that SheetPair ranks but does not pair."""

    def pair(self) -> PairingChange:
        raise refused(
            f"SheetPair does not pair team matches by the system {self.settings.system}. "
            "Choose a Swiss, a round robin or a knock-out, type the games on Rounds yourself, or "
            "clear Team boards to pair the players as individuals.",
            Settings.team_boards.place_in(self.settings),
        )


_WITH_TWO_GAMES = (
    System.SWISS,
    System.US_CHESS,
    System.ROUND_ROBIN,
    System.DOUBLE_ROUND_ROBIN,
    System.QUADS,
)


def can_play_two_games(settings: Settings) -> bool:
    """Whether Games per match applies within each round. A knock-out gives each game a round."""
    return settings.system in _WITH_TWO_GAMES and not settings.team_boards


def system_for(section: Section) -> PairingSystem:
    system = section.settings.system
    if section.settings.games_per_match > 1 and can_play_two_games(section.settings):
        return SYSTEMS[system](section, SYSTEMS[system].features._replace(games_per_round=2))
    if not section.settings.team_boards:
        return SYSTEMS[system](section)
    features = SYSTEMS[system].features._replace(pairs_teams=True)
    return TEAM_SYSTEMS.get(system, UnpairedTeams)(section, features)


new_event = partial(Event, rules_for=system_for)
"""Takes the fields of an Event."""
