"""Two teams trading places in a round, or one match changing colours."""

from collections.abc import Sequence
from itertools import count

from sheetpair.engine.entrants import Entrant
from sheetpair.engine.matches import Match
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.boards import next_free_board
from sheetpair.engine.systems.seating import reseated, unopposed
from sheetpair.engine.team_list import line_up
from sheetpair.model.event import Section
from sheetpair.model.messages import invalid, refused
from sheetpair.model.records import Game
from sheetpair.model.results import Result


def match_of(section: Section, team: Entrant, number: int) -> Match:
    """With an opponent, or the pairing's bye."""
    for match in system_of(section).matches.by_round.get(number, ()):
        has_place = match.second or match.games[0].result == Result.BYE
        if has_place and team.id in (side.id for side in match.sides):
            return match
    raise invalid(f"{team.name} has no match in round {number}. Use Patch round for a late team.")


def traded(section: Section, teams: Sequence[Entrant], matches: Sequence[Match]) -> list[Game]:
    """The rows of two teams' matches, with each team on the other's boards and colours."""
    spare = count(next_free_board(section, matches[0].round))
    games = []
    for leaving, coming, match in zip(teams, teams[::-1], matches, strict=True):
        if match.begun:
            game = next(game for game in match.games if game.black and game.result)
            text = f"Board {game.board} has a result. Clear it before the swap."
            raise refused(text, game.place())
        if match.second:
            first, second = (coming if side.id == leaving.id else side for side in match.sides)
            games += reseated(section, match._replace(first=first, second=second), [coming], spare)
        else:
            bye = Game(section.name, match.round, 0, result=Result.BYE)
            games += unopposed(bye, line_up(section, coming, match.round))
    return games
