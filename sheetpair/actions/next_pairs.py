"""The next round as a pairing engine gives it, with the byes that the director has chosen."""

from collections.abc import Sequence

from sheetpair.engine.entrants import team_named
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.teams.system import TeamSwiss
from sheetpair.engine.team_list import line_up
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import invalid
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result
from sheetpair.model.two_games import SECOND_GAME


def with_chosen_byes(event: Event, players: Sequence[str], section: SectionChoice = None) -> Event:
    """The rows that a director would type to choose who has the next round's bye."""
    rows: list[Game] = []
    for player in (_bye_taker(event, who, section) for who in players):
        home = event.section(player.section)
        number = home.last_round + 1
        if home.features.players_choose:
            raise invalid("A ladder has no byes.")
        if not home.features.pairs_by_score:
            raise invalid(f"In {home.settings.system.value} the schedule gives the byes.")
        if any(player.id in game.seats for game in (*home.games_by_round.get(number, ()), *rows)):
            raise invalid(f"{player.name} has a row in round {number} already. Delete it first.")
        system_of(home).require_results()
        rows.append(
            Game(home.name, number, player.id, result=Result.BYE, note="Chosen by the director")
        )
    return event.with_games(rows) if rows else event


def _bye_taker(event: Event, who: str, section: SectionChoice) -> Player:
    """A team's name stands for the first of its players who can play."""
    if team := team_named(event.chosen_sections(section), who):
        home = event.section(team.members[0].section)
        return event.by_id[next(filter(None, line_up(home, team, home.last_round + 1)), team.id)]
    return event.find_player(who, section)


def next_pairs(event: Event, section: SectionChoice = None) -> list[tuple[int, int]]:
    """The next round as pairing engines give it: starting ranks, with 0 for the bye, last.

    A Swiss of teams gives their numbers.
    """
    chosen = event.chosen_sections(section)
    if len(chosen) != 1:
        raise invalid("Name one section with --section.")
    (only,) = chosen
    system = system_of(only)
    system.require_sound_inputs()
    number, change = only.last_round + 1, system.pair()
    typed = [game for game in only.games_by_round.get(number, ()) if game not in change.removed]
    games = [
        g
        for g in (*change.games, *typed)
        if g.round == number and (g.black or g.result == Result.BYE) and g.match != SECOND_GAME
    ]
    if isinstance(system, TeamSwiss):
        numbers = {team.id: team.sno for team in system.entrants}
        return [(numbers[white], numbers.get(black, 0)) for white, black in system.pairs_in(games)]
    ranks = {player.id: player.sno for player in only.players}
    return [
        (ranks[g.white], ranks.get(g.black, 0)) for g in sorted(games, key=lambda g: not g.black)
    ]
