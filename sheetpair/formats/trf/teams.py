"""Reading the team records: members, line-ups, and matches that were not played."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from sheetpair.engine.matches import match_label
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.registry import SYSTEMS
from sheetpair.formats.imported import Remarks
from sheetpair.formats.scorecards import ListedCard
from sheetpair.formats.totals import Scoring, shortfalls
from sheetpair.formats.trf.records import Records, TrfRecord
from sheetpair.formats.trf.team_rules import first_colour, is_fide_swiss, match_scoring, swiss_rules
from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.records import TEAM_LIST, Game, ListRow, Reason
from sheetpair.model.results import BYES, Result
from sheetpair.model.settings.knockout import MAX_TEAM_BOARDS
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_name

_FORFEITS = {
    "+-": (Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT),
    "-+": (Result.BLACK_BY_FORFEIT, Result.WHITE_BY_FORFEIT),
    "--": (Result.DOUBLE_FORFEIT, Result.DOUBLE_FORFEIT),
}
"""The result on board 1 and on board 2, where the colours are the other way round."""
_BYES = {"F": Result.FULL_BYE, "H": Result.HALF_BYE}
_Meetings = set[tuple[int, int, int]]
"""(Round, team, other team), each way round."""


class TrfTeam(NamedTuple):
    name: str
    members: list[int]


def with_team_byes(totals: Mapping[int, int], event: Event) -> dict[int, int]:
    """A player's total in the file leaves out the byes that only the team's record shows."""
    worth = {Result.FULL_BYE: event.settings.win, Result.HALF_BYE: event.settings.draw}
    whole = dict(totals)
    for game in event.games:
        if game.reason == Reason.TEAM_BYE and game.white in whole:
            whole[game.white] += worth[game.result]
    return whole


def with_teams(
    event: Event, records: Records, cards: Mapping[int, ListedCard], remarks: Remarks
) -> Event:
    teams = _teams(event, records, remarks)
    home = {member: number for number, team in teams.items() for member in team.members}
    meetings = _meetings(event.games, home)
    if _are_clubs(meetings, home, records):
        remarks.note("The teams do not meet in matches, so the event is read as one of players.")
        return _with_members(event, teams)
    smallest = min(len(team.members) for team in teams.values())
    fullest = max(_boards_filled(event.games, home).values(), default=smallest)
    boards = min(len(records.value("352")) or fullest, MAX_TEAM_BOARDS)
    rounds: dict[int, list[Game]] = defaultdict(list)
    for game in event.games:
        rounds[game.round].append(game)
    _restore_forfeit_wins(event, cards, rounds, home, boards, remarks)
    for record in records.all("330"):
        _forfeit_match(record, rounds, teams, boards)
    for record in records.all("240"):
        _award_byes(record, rounds, teams, boards)
    if any(game.reason == Reason.TEAM_BYE for rows in rounds.values() for game in rows):
        remarks.note("A team's full or half bye also counts in the scores of its players.")
    swiss = SYSTEMS[event.settings.system].features.pairs_by_score or is_fide_swiss(records)
    left_over = _teams_left_over(records, rounds, home) if swiss else {}
    places = _places(records, teams)
    games = [
        game
        for number, rows in rounds.items()
        for game in _by_match(rows, home, places[0], places.get(number, {}))
        if game.result != Result.ZERO_BYE or home.get(game.white) != left_over.get(number, 0)
    ]
    games += _byes_ahead(records, teams, boards, games, len(event.paired_rounds or ()))
    rows = [ListRow(TEAM_LIST, {"Team": t.name, "Number": str(n)}) for n, t in teams.items()]
    event = replace(event, games=tuple(games), lists=(*event.lists, *rows))
    is_double = not swiss and _meet_twice(games, home)
    round_robin = System.DOUBLE_ROUND_ROBIN if is_double else System.ROUND_ROBIN
    settings = {"System": round_robin.value, "Team boards": str(boards), "Acceleration": ""}
    settings |= match_scoring(records, event.settings.replaced(settings))
    settings |= swiss_rules(records, event.settings.system, teams, remarks) if swiss else {}
    for record in () if swiss else records.all("250", "260"):
        text = "Acceleration and forbidden pairs are not applied in a round robin"
        remarks.repair_often(text, record.address)
    event = _with_members(event, teams).with_settings(settings)
    if event.settings.system is not System.FIDE_DUTCH or records.all("152", "XXC"):
        return event
    opening = system_of(event.sections[0]).matches.by_round.get(1, ())
    return event.with_settings(first_colour(opening))


def _teams(event: Event, records: Records, remarks: Remarks) -> dict[int, TrfTeam]:
    teams: dict[int, TrfTeam] = {}
    free, names = set(event.by_id), set()
    for order, record in enumerate(records.all("310") or records.all("013"), 1):
        number, name, members = _team(record, order)
        if number in teams:
            raise record.unreadable(str(number), "a number that no other team has")
        if not name or fold_name(name) in names:
            name = f"{name or 'Team'} {number}"
            remarks.repair(f"This team needs a name of its own, and is {name}.", record.address)
        if not free.issuperset(members):
            text = "A member who is not in the file, or is in an earlier team, is left out"
            remarks.repair_often(text, record.address)
        if members := [member for member in dict.fromkeys(members) if member in free]:
            teams[number] = TrfTeam(name, members)
        free.difference_update(members)
        names.add(fold_name(name))
    return teams


def _team(record: TrfRecord, order: int) -> tuple[int, str, list[int]]:
    """A writer that pads by bytes moves the columns after an accented name to the left."""
    trf26 = record.text[0] == "3"
    name_start, name_end, first = (8, 40, 73) if trf26 else (4, 36, 36)
    excess = len(record.text[name_start:name_end].encode()) - len(record.text[name_start:name_end])
    in_fives = re.compile(r"(?:[ \d]{3}\d(?: |$)| {5})*", re.ASCII)
    shifts = [s for s in dict.fromkeys((0, excess)) if in_fives.fullmatch(record.text[first - s :])]
    shift = shifts[0] if shifts else 0
    name = " ".join(record.text[name_start : name_end - shift].split())
    members = [member for member in record.wholes(first - shift + 1) if member]
    return record.whole(5, 7) or order if trf26 else order, name, members


def _with_members(event: Event, teams: Mapping[int, TrfTeam]) -> Event:
    return event.with_players(
        event.by_id[member]._replace(team=team.name, board_order=order)
        for team in teams.values()
        for order, member in enumerate(team.members, 1)
    )


def _meetings(games: Iterable[Game], home: Mapping[int, int]) -> _Meetings:
    return {
        (game.round, home.get(one, 0), home.get(other, 0))
        for game in games
        if game.black
        for one, other in (game.seats, game.seats[::-1])
    }


def _are_clubs(meetings: _Meetings, home: Mapping[int, int], records: Records) -> bool:
    """Some programs list the clubs of an individual event as teams."""
    if not meetings:
        return not home or "TEAM" not in (records.value("192") + records.value("092")).upper()
    opponents = Counter((number, team) for number, team, _ in meetings)
    odd = sum(opponents[n, team] > 1 or team in (0, other) for n, team, other in meetings)
    return 2 * odd > len(meetings)


def _meet_twice(games: Iterable[Game], home: Mapping[int, int]) -> bool:
    meetings = _meetings(games, home)
    return len(meetings) > 1.25 * len({meeting[1:] for meeting in meetings})


def _places(records: Records, teams: Mapping[int, TrfTeam]) -> dict[int, dict[int, int]]:
    """By round, each player's place in a line-up that record 300 gives; at 0, the usual order."""
    places: dict[int, dict[int, int]] = defaultdict(dict)
    places[0] = {m: order for team in teams.values() for order, m in enumerate(team.members)}
    for record in records.all("300"):
        places[record.whole(5, 7)] |= {m: order for order, m in enumerate(record.wholes(17)) if m}
    return places


def _by_match(
    rows: list[Game], home: Mapping[int, int], usual: Mapping[int, int], given: Mapping[int, int]
) -> list[Game]:
    """The places that record 300 gives are kept in Match, since a board may have no game."""
    places = {**usual, **given}

    def position(game: Game) -> tuple[int, int]:
        match = min(home.get(game.white, 0), home.get(game.black, 0))
        return match, places.get(game.white, 0) + places.get(game.black, 0)

    contests = sorted((game for game in rows if game.black), key=position)
    games = [game._replace(board=board) for board, game in enumerate(contests, 1)]
    games += [game for game in rows if not game.black]
    if not given:
        return games
    matches = {
        first: n for n, first in enumerate(dict.fromkeys(position(g)[0] for g in contests), 1)
    }
    match_of = {home.get(seat): matches[position(g)[0]] for g in contests for seat in g.seats}

    def labelled(game: Game) -> Game:
        boards = [given[seat] + 1 for seat in game.seats if seat in given]
        match = match_of.get(home.get(game.white))
        is_seated = boards and match and game.result not in BYES
        return game._replace(match=match_label(match or 0, boards[0])) if is_seated else game

    return list(map(labelled, games))


def _boards_filled(games: Iterable[Game], home: Mapping[int, int]) -> Counter[tuple[int, int]]:
    """By round and team, how many boards it filled."""
    return Counter(
        (game.round, home[seat])
        for game in games
        if game.black or game.result == Result.WHITE_BY_FORFEIT
        for seat in game.seats
        if seat in home
    )


def _restore_forfeit_wins(
    event: Event,
    cards: Mapping[int, ListedCard],
    rounds: dict[int, list[Game]],
    home: Mapping[int, int],
    boards: int,
    remarks: Remarks,
) -> None:
    """Swiss-Manager may show a win against an empty board only in the player's total."""
    scoring, seated = Scoring.of(event.settings), _boards_filled(event.games, home)
    for card, gap in shortfalls(list(cards.values()), scoring):
        player = card.player
        idle = [
            game
            for number, rows in rounds.items()
            if gap == scoring.win and 0 < seated[number, home.get(player.id, 0)] < boards
            for game in rows
            if game.white == player.id and game.result == Result.ZERO_BYE
        ]
        if len(idle) == 1:
            rows = rounds[idle[0].round]
            rows[rows.index(idle[0])] = idle[0]._replace(result=Result.WHITE_BY_FORFEIT)
            remarks.repair(
                f"The total of {player.name} ({player.id}) is a win more than the results: read "
                f"as a forfeit win in round {idle[0].round}, when the team was a board short.",
                card.address,
            )


def _forfeit_match(
    record: TrfRecord, rounds: dict[int, list[Game]], teams: Mapping[int, TrfTeam], boards: int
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
        sorted(team.members, key=lambda member: idle[member].result == Result.ZERO_BYE)[:boards]
        for team in (sides[0], sides[1])
    )
    for board, seats in enumerate(zip(home, away, strict=False)):
        white, black = seats[:: -1 if board % 2 else 1]
        rounds[number].remove(idle[white])
        rounds[number].remove(idle[black])
        rounds[number].append(Game("", number, white, black, _FORFEITS[outcome][board % 2]))


def _award_byes(
    record: TrfRecord, rounds: dict[int, list[Game]], teams: Mapping[int, TrfTeam], boards: int
) -> None:
    """A team's bye is kept as one for each of its boards."""
    number, result, seats = _asked_off(record, teams, boards)
    if result != Result.ZERO_BYE and number in rounds:
        rounds[number] = [
            game._replace(result=result).because(Reason.TEAM_BYE)
            if game.white in seats and game.result == Result.ZERO_BYE
            else game
            for game in rounds[number]
        ]


def _asked_off(
    record: TrfRecord, teams: Mapping[int, TrfTeam], boards: int
) -> tuple[int, Result, list[int]]:
    """Record 240: the round, the bye, and its players. A zero bye is for the reserves too."""
    result = _BYES.get(record.field(4, 5).upper(), Result.ZERO_BYE)
    number, *asking = record.wholes(6) or [0]
    size = None if result == Result.ZERO_BYE else boards
    return (
        number,
        result,
        [m for team in asking if team in teams for m in teams[team].members[:size]],
    )


def _byes_ahead(
    records: Records, teams: Mapping[int, TrfTeam], boards: int, games: list[Game], paired: int
) -> list[Game]:
    """Rows for the byes that teams have announced for rounds that are not yet paired."""
    rows = {}
    for record in records.all("240"):
        number, result, seats = _asked_off(record, teams, boards)
        for seat in seats if paired < number <= MAX_ROUNDS else ():
            rows[number, seat] = Game("", number, seat, result=result)
    taken = {(game.round, game.white) for game in games}
    return [row for place, row in rows.items() if place not in taken]


def _teams_left_over(
    records: Records, rounds: Mapping[int, list[Game]], home: Mapping[int, int]
) -> dict[int, int]:
    """By round, the team with the pairing's bye: as declared, or else the only idle one."""
    if record := records.last("320"):
        return {number: record.whole(11 + 4 * number, 13 + 4 * number) for number in rounds}
    found, announced = {}, [record.wholes(6) for record in records.all("240")]
    for number, rows in rounds.items():
        busy = {home.get(s) for game in rows if game.result != Result.ZERO_BYE for s in game.seats}
        busy.update(team for asked in announced if asked[:1] == [number] for team in asked[1:])
        if len(idle := set(home.values()) - busy) == 1:
            found[number] = idle.pop()
    return found
