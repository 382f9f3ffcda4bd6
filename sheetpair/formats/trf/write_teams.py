"""The team records, from a section of team matches."""

from collections.abc import Iterator, Sequence

from sheetpair.engine.messages import refused
from sheetpair.engine.results import BYE, FULL_BYE, HALF_BYE
from sheetpair.engine.section import Section
from sheetpair.engine.systems import Family
from sheetpair.engine.teams.entrants import Entrant, average_rating, teams_of
from sheetpair.engine.teams.matches import Match, matches_of
from sheetpair.engine.teams.standings import team_standings
from sheetpair.formats.fixed_width import plain
from sheetpair.formats.ledger import Ledger
from sheetpair.formats.trf.records import score_text
from sheetpair.formats.trf.write_restrictions import columns

_NAME_WIDTH, _MOST_TEAMS = 32, 999


def team_lines(ledger: Ledger, *, modern: bool) -> Iterator[str]:
    section = ledger.section
    teams = teams_of(section)
    if len(teams) > _MOST_TEAMS:
        raise refused(f"A TRF holds {_MOST_TEAMS} teams at most. Use smaller sections.")
    if not modern:
        for team in teams:
            yield f"013 {plain(team.name, _NAME_WIDTH):{_NAME_WIDTH}}{_members(ledger, team)[1:]}"
        return
    numbers = {team.id: number for number, team in enumerate(teams, 1)}
    yield from _scoring(section)
    yield from _teams(ledger, teams)
    by_round = matches_of(section, teams).by_round
    rounds = [by_round.get(number, []) for number in range(1, ledger.rounds + 1)]
    if section.settings.system.family == Family.SWISS:
        yield from _byes(section, rounds, numbers)
    for match in (match for matches in rounds for match in matches):
        yield from _line_ups(ledger, match, numbers)


def _members(ledger: Ledger, team: Entrant) -> str:
    return columns(ledger.numbers[player.id] for player in team.members)


def _scoring(section: Section) -> Iterator[str]:
    settings = section.settings
    yield "352 " + ("WB" * settings.team_boards)[: settings.team_boards]
    worth = zip("WDL", reversed(settings.match_points), strict=True)
    yield "362 " + "   ".join(f"T{code}{score_text(points, 4):>4}" for code, points in worth)


def _teams(ledger: Ledger, teams: Sequence[Entrant]) -> Iterator[str]:
    section = ledger.section
    standings = {standing.team.id: standing for standing in team_standings(section)}
    for number, team in enumerate(teams, 1):
        standing = standings.get(team.id)
        scores = (standing.match_points, standing.game_points) if standing else (0, 0)
        strength = average_rating(section, team.members[: section.settings.team_boards])
        yield (
            f"310 {number:3} {plain(team.name, _NAME_WIDTH):{_NAME_WIDTH}} {'':5} "
            f"{strength or '':>6} {score_text(scores[0], 6):>6} {score_text(scores[1], 6):>6} "
            f"{standing.first if standing else '':>3} {_members(ledger, team)}"
        )


def _byes(
    section: Section, rounds: Sequence[list[Match]], numbers: dict[int, int]
) -> Iterator[str]:
    """The team left over has no rows in its round, or rows of `bye`."""
    settings = section.settings
    left_over = []
    for number, matches in enumerate(rounds, 1):
        for code, result in (("F", FULL_BYE), ("H", HALF_BYE)):
            alone = (m for m in matches if not m.second and result in {g.result for g in m.games})
            if asking := sorted(numbers[match.first.id] for match in alone):
                yield f"240 {code} {number:03}{columns(asking)}"
        rested = [m for m in matches if not m.second and m.games[0].result == BYE]
        seen = {team.id for m in matches if m not in rested for team in (m.first, m.second) if team}
        left_over.append(next((numbers[team] for team in numbers if team not in seen), 0))
    if any(left_over):
        match_points = settings.match_points[settings.team_bye]
        game_points = (0, settings.draw, settings.win)[settings.team_bye] * settings.team_boards
        worth = f"{score_text(match_points, 4):>4} {score_text(game_points, 4):>4}"
        yield f"320 {worth}" + "".join(f" {number:03}" for number in left_over)


def _line_ups(ledger: Ledger, match: Match, numbers: dict[int, int]) -> Iterator[str]:
    """Record 300, where a team left a board empty or did not sit in its listed order."""
    if not match.second:
        return
    boards = {board.number: board.seats for board in match.boards}
    for side, (team, other) in enumerate(
        ((match.first, match.second), (match.second, match.first))
    ):
        places = range(1, max(ledger.section.settings.team_boards, *boards) + 1)
        seats = [boards.get(place, (0, 0))[side] for place in places]
        if seats != [player.id for player in team.members if player.id in seats]:
            sitting = columns(ledger.numbers.get(seat, 0) for seat in seats)
            yield f"300 {match.round:3} {numbers[team.id]:3} {numbers[other.id]:3}{sitting}"
