"""Writing the team records of a TRF: members, scores, byes and line-ups."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sheetpair.engine.entrants import Entrant, average_rating, teams_of
from sheetpair.engine.matches import Match, matches_of
from sheetpair.engine.standings.teams import ranked_teams
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.teams.system import TeamSwiss
from sheetpair.engine.tiebreaks.team_field import bye_scores
from sheetpair.formats.federation_section import FederationSection, plain
from sheetpair.formats.trf.records import columns, score_text
from sheetpair.formats.trf.restrictions import entrant_numbers
from sheetpair.model.event import Section
from sheetpair.model.messages import refused
from sheetpair.model.scorecard import ResultKind

_TEAM_NAME_WIDTH, _MOST_TEAMS = 32, 999
_CODES = {"F": ResultKind.FULL_BYE, "H": ResultKind.HALF_BYE, "Z": ResultKind.ZERO_BYE}


def team_lines(numbered: FederationSection, *, trf26: bool) -> Iterator[str]:
    section = numbered.section
    teams = teams_of(section)
    if len(teams) > _MOST_TEAMS:
        raise refused(f"A TRF holds {_MOST_TEAMS} teams at most. Use smaller sections.")
    if not trf26:
        for team in teams:
            yield f"013 {_name(team)}{_members(numbered, team)[1:]}"
        return
    numbers = entrant_numbers(numbered)
    yield from _team_scoring(section)
    yield from _teams(numbered, teams)
    by_round = matches_of(section, teams).by_round
    rounds = [by_round.get(number, []) for number in range(1, numbered.rounds + 1)]
    if isinstance(system := system_of(section), TeamSwiss):
        yield from _byes(system, len(rounds), numbers)
    for match in (match for matches in rounds for match in matches):
        yield from _line_ups(numbered, match, numbers)


def _name(team: Entrant) -> str:
    return plain(team.name, _TEAM_NAME_WIDTH).ljust(_TEAM_NAME_WIDTH)


def _members(numbered: FederationSection, team: Entrant) -> str:
    return columns(numbered.numbers[player.id] for player in team.members)


def _team_scoring(section: Section) -> Iterator[str]:
    settings = section.settings
    yield "352 " + ("WB" * settings.team_boards)[: settings.team_boards]
    worth = zip("WDL", reversed(settings.match_points), strict=True)
    yield "362 " + "   ".join(f"T{code}{score_text(points, 4):>4}" for code, points in worth)


def _teams(numbered: FederationSection, teams: Sequence[Entrant]) -> Iterator[str]:
    section = numbered.section
    standings = {standing.team.id: standing for standing in ranked_teams(section)}
    for number, team in enumerate(teams, 1):
        standing = standings.get(team.id)
        scores = (standing.match_points, standing.game_points) if standing else (0, 0)
        strength = average_rating(section, team.members[: section.settings.team_boards])
        yield (
            f"310 {number:3} {_name(team)} {'':5} "
            f"{strength or '':>6} {score_text(scores[0], 6):>6} {score_text(scores[1], 6):>6} "
            f"{standing.first if standing else '':>3} {_members(numbered, team)}"
        )


def _byes(system: TeamSwiss, rounds: int, numbers: Mapping[int, int]) -> Iterator[str]:
    """Those of the rounds played and those announced for the next. Record 320 is there even before
    the first, because readers differ on what that bye is worth."""
    section, settings, cards = system.section, system.settings, system.scorecards(rounds)
    kinds = [{who: card[index].kind for who, card in cards.items()} for index in range(rounds)]
    if not section.pending and not system.is_complete():
        following = rounds + 1
        present = system.attendance(following, cards)
        ahead = system.on(replace(section, rows=[*section.rows, *present.rows]))
        playing = {team.id for team in present.playing}
        away = ahead.scorecards(following).items()
        kinds.append({who: card[-1].kind for who, card in away if who not in playing})
    for number, kind_of in enumerate(kinds, 1):
        for code, kind in _CODES.items():
            if asking := sorted(numbers[who] for who in kind_of if kind_of[who] is kind):
                yield f"240 {code} {number:03}{columns(asking)}"
    left_over = [
        next((numbers[who] for who, kind in kind_of.items() if kind is ResultKind.BYE), 0)
        for kind_of in kinds[:rounds]
    ]
    worth = " ".join(f"{score_text(s, 4):>4}" for s in bye_scores(settings.team_bye, settings))
    yield f"320 {worth}" + "".join(f" {number:03}" for number in left_over)


def _line_ups(
    numbered: FederationSection, match: Match, numbers: Mapping[int, int]
) -> Iterator[str]:
    """Record 300, where a team left a board empty or did not sit in its listed order."""
    if not match.second:
        return
    boards = {board.number: board.seats for board in match.boards}
    for side, (team, other) in enumerate(
        ((match.first, match.second), (match.second, match.first))
    ):
        places = range(1, max(numbered.section.settings.team_boards, *boards) + 1)
        seats = [boards.get(place, (0, 0))[side] for place in places]
        if seats != [player.id for player in team.members if player.id in seats]:
            sitting = columns(numbered.numbers.get(seat, 0) for seat in seats)
            yield f"300 {match.round:3} {numbers[team.id]:3} {numbers[other.id]:3}{sitting}"
