"""Team events that are ranked by points."""

from functools import cached_property

from sheetpair.engine.entrants import Entrant, teams_of
from sheetpair.engine.matches import Matches, matches_of
from sheetpair.engine.systems.base import PairingChange, PairingSystem
from sheetpair.engine.teams.checks import check_teams
from sheetpair.engine.tiebreaks.teams import check_tie_breaks
from sheetpair.model.messages import Message, refused
from sheetpair.model.settings import Settings


class League(PairingSystem):
    @cached_property
    def teams(self) -> list[Entrant]:
        return teams_of(self.section)

    @cached_property
    def matches(self) -> Matches:
        return matches_of(self.section, self.teams)

    def check(self) -> list[Message]:
        found = check_teams(self.section, self.teams) + check_tie_breaks(self.settings)
        return found + self.matches.problems


class UnpairedTeams(League):
    def draw(self) -> PairingChange:
        raise refused(
            f"SheetPair does not pair team matches by the system {self.settings.system.name}. "
            "Choose Round robin or a knock-out, type the games on Rounds yourself, or clear "
            "Team boards to pair the players as individuals.",
            Settings.team_boards.place_in(self.settings),
        )
