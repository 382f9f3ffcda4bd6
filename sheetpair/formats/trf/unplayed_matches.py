"""What a team file says of matches and boards that were not played."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sheetpair.engine import results
from sheetpair.engine.event import Event
from sheetpair.engine.model import Game
from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import Scorecard
from sheetpair.formats.totals import Scoring, shortfalls
from sheetpair.formats.trf.records import Record, Records

TEAM_BYE = "The team's bye"
_FORFEITS = {
    "+-": (results.WHITE_BY_FORFEIT, results.BLACK_BY_FORFEIT),
    "-+": (results.BLACK_BY_FORFEIT, results.WHITE_BY_FORFEIT),
    "--": (results.DOUBLE_FORFEIT, results.DOUBLE_FORFEIT),
}
"""The result on board 1 and on board 2, where the colours are the other way round."""


class Team(NamedTuple):
    name: str
    members: list[int]


def boards_filled(games: Iterable[Game], home: Mapping[int, int]) -> Counter[tuple[int, int]]:
    """By round and team, how many boards it filled."""
    return Counter(
        (game.round, home[seat])
        for game in games
        if game.black or game.result == results.WHITE_BY_FORFEIT
        for seat in game.seats
        if seat in home
    )


def restore_forfeit_wins(
    event: Event,
    cards: Mapping[int, Scorecard],
    rounds: dict[int, list[Game]],
    home: Mapping[int, int],
    boards: int,
    remarks: Remarks,
) -> None:
    """Swiss-Manager may show a win against an empty board only in the player's total."""
    settings, seated = event.settings, boards_filled(event.games, home)
    scoring = Scoring(settings.win, settings.draw, settings.loss, settings.bye)
    for card, gap in shortfalls(list(cards.values()), scoring):
        player = card.player
        idle = [
            game
            for number, rows in rounds.items()
            if gap == scoring.win and 0 < seated[number, home.get(player.id, 0)] < boards
            for game in rows
            if game.white == player.id and game.result == results.ZERO_BYE
        ]
        if len(idle) == 1:
            rows = rounds[idle[0].round]
            rows[rows.index(idle[0])] = idle[0]._replace(result=results.WHITE_BY_FORFEIT)
            remarks.repair(
                f"The total of {player.name} ({player.id}) is a win more than the results: read "
                f"as a forfeit win in round {idle[0].round}, when the team was a board short.",
                card.address,
            )


def forfeit_match(
    record: Record, rounds: dict[int, list[Game]], teams: Mapping[int, Team], boards: int
) -> None:
    """Record 330 says who would have met; the players' lines name no opponent."""
    number, outcome = record.whole(8, 10), record.field(5, 6)
    sides = [teams.get(record.whole(12, 14)), teams.get(record.whole(16, 18))]
    if outcome not in _FORFEITS or number not in rounds or not sides[0] or not sides[1]:
        return
    idle = {game.white: game for game in rounds[number] if not game.black}
    if sides[0] is sides[1] or not idle.keys() >= {*sides[0].members, *sides[1].members}:
        return
    home, away = (
        sorted(team.members, key=lambda member: idle[member].result == results.ZERO_BYE)[:boards]
        for team in (sides[0], sides[1])
    )
    for board, seats in enumerate(zip(home, away, strict=False)):
        white, black = seats[:: -1 if board % 2 else 1]
        rounds[number].remove(idle[white])
        rounds[number].remove(idle[black])
        rounds[number].append(Game("", number, white, black, _FORFEITS[outcome][board % 2]))


def award_byes(
    record: Record, rounds: dict[int, list[Game]], teams: Mapping[int, Team], boards: int
) -> None:
    """A team's bye is kept as one for each of its boards."""
    result = {"F": results.FULL_BYE, "H": results.HALF_BYE}.get(record.field(4, 5).upper())
    number, *asking = record.wholes(6) or [0]
    seats = {seat for team in asking if team in teams for seat in teams[team].members[:boards]}
    if result and number in rounds:
        rounds[number] = [
            game._replace(result=result, note=TEAM_BYE)
            if game.white in seats and game.result == results.ZERO_BYE
            else game
            for game in rounds[number]
        ]


def teams_left_over(
    records: Records, rounds: Mapping[int, list[Game]], home: Mapping[int, int]
) -> dict[int, int]:
    """By round, the team with the pairing's bye: as declared, or else the only idle one."""
    if record := records.last("320"):
        return {number: record.whole(11 + 4 * number, 13 + 4 * number) for number in rounds}
    found = {}
    for number, rows in rounds.items():
        busy = {home.get(s) for game in rows if game.result != results.ZERO_BYE for s in game.seats}
        if len(idle := set(home.values()) - busy) == 1:
            found[number] = idle.pop()
    return found


def with_team_byes(totals: Mapping[int, int], event: Event) -> dict[int, int]:
    """A player's total in the file leaves out the byes that only the team's record shows."""
    worth = {results.FULL_BYE: event.settings.win, results.HALF_BYE: event.settings.draw}
    whole = dict(totals)
    for game in event.games:
        if game.note == TEAM_BYE and game.white in whole:
            whole[game.white] += worth[game.result]
    return whole
