"""Making and playing knock-outs and team events without a workbook."""

from dataclasses import replace

from sheetpair.actions.action import applied
from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import TEAM_LIST, ListRow, Player
from tests.support.events import favourite, make_event, with_results
from tests.support.schedules import paired


def knock_out(players, *settings):
    return make_event(players, "System=Knock-out", *settings)


def team_event(teams, squad, *settings):
    """Teams A, B, ... in order of strength. B's players are B1, B2, ... with IDs 21, 22, ..."""
    players = [
        Player(10 * team + seat, f"{name}{seat}", rating=str(2400 - 20 * team - seat), team=name)
        for team in range(1, teams + 1)
        for name in [chr(64 + team) if team <= 26 else f"T{team}-"]
        for seat in range(1, squad + 1)
    ]
    return make_event(players, *settings)


def with_team_list(event, *rows):
    return replace(event, lists=tuple(ListRow(TEAM_LIST, r, n) for n, r in enumerate(rows, 2)))


def played(event, *results):
    """Pairs a stage. The results go to its first games, and the favourites win the rest."""
    queue = iter(results)
    return with_results(paired(event), lambda game: next(queue, None) or favourite(game))


def meetings(event, number):
    return [(game.white, game.black) for game in event.games if game.round == number and game.black]


def with_game(event, number, player, **changes):
    game = next(game for game in event.games if game.round == number and player in game.seats)
    games = [other._replace(**changes) if other is game else other for other in event.games]
    return replace(event, games=tuple(games))


def followed(before, event):
    """The event once the system has followed an edit, and what it said."""
    change = system_of(event.sections[0]).follow(before.sections[0])
    return applied(event, change), change.messages


def findings(event):
    return system_of(event.sections[0]).check()


def statuses(event):
    return {row.player.id: row.placing.words for row in standings(event.sections[0])}
