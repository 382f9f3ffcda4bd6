"""Team events of a system that SheetPair ranks but does not pair, such as a team Swiss."""

from sheetpair.engine.messages import refused
from sheetpair.engine.pairing.scheduler import Draw
from sheetpair.engine.settings import Settings
from sheetpair.engine.teams.league import League


class UnpairedTeams(League):
    def draw(self) -> Draw:
        raise refused(
            f"SheetPair does not pair team matches by the system {self.settings.system.name}. "
            "Choose Round robin or a knock-out, type the games on Rounds yourself, or clear "
            "Team boards to pair the players as individuals.",
            Settings.team_boards.place_in(self.settings),
        )
