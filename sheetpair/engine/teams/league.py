"""What team events that are ranked by points have in common."""

from functools import cached_property

from sheetpair.engine.messages import Message
from sheetpair.engine.pairing.scheduler import Scheduler
from sheetpair.engine.teams.checks import check_teams
from sheetpair.engine.teams.entrants import Entrant, teams_of
from sheetpair.engine.teams.matches import Matches, matches_of
from sheetpair.engine.teams.tie_breaks import check_tie_breaks


class League(Scheduler):
    @cached_property
    def teams(self) -> list[Entrant]:
        return teams_of(self.section)

    @cached_property
    def matches(self) -> Matches:
        return matches_of(self.section, self.teams)

    def check(self) -> list[Message]:
        found = check_teams(self.section, self.teams) + check_tie_breaks(self.settings)
        return found + self.matches.problems
