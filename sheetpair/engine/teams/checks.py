"""What can be wrong with the teams of a section and with the Team list."""

from collections.abc import Iterator, Sequence

from sheetpair.engine.entrants import Entrant, read_team_number
from sheetpair.engine.teams.line_ups import read_line_up, rounds_of
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, SheetPairError, fault, warning
from sheetpair.model.records import TEAM_LIST, Status
from sheetpair.model.text import fold_name, join_words, pluralise, suggestion


def check_teams(section: Section, teams: Sequence[Entrant]) -> list[Message]:
    messages = [*_unknown_teams(section, teams), *_numbers(teams)]
    for team in teams:
        messages += _line_ups(team, section.settings.team_boards)
    loose = [
        p
        for p in section.entries
        if not p.team and p.status not in (Status.WITHDRAWN, Status.HOUSE)
    ]
    if loose:
        who = join_words([section.event.names[player.id] for player in loose])
        text = f"In no team, so not playing: {who}. Fill in Team."
        messages.append(warning(text, loose[0].place("Team"), Code.NO_TEAM))
    if not section.last_round:
        messages += _short_teams(teams, section.settings.team_boards)
    return messages


def _unknown_teams(section: Section, teams: Sequence[Entrant]) -> Iterator[Message]:
    """A row that no section can claim is pointed out by the first that has teams."""
    event = section.event
    rows = event.list_rows(TEAM_LIST)
    if not rows or section.name != next(
        (other.name for other in event.sections if other.features.pairs_teams), None
    ):
        return
    known = {(fold_name(p.team), place) for p in event.players for place in ("", p.section)}
    known = {(team, fold_name(place)) for team, place in known if team}
    for row in rows:
        name, place = row.get("Team"), row.get("Section")
        if (fold_name(name), fold_name(place)) not in known:
            where = f" in section '{place}'" if place else ""
            hint = "" if place else suggestion(name, [team.name for team in teams])
            text = f"No player{where} is in team '{name}', so this row is not used.{hint}"
            yield warning(text, row.place("Team"), Code.UNKNOWN_NAME)


def _numbers(teams: Sequence[Entrant]) -> Iterator[Message]:
    holders: dict[int, str] = {}
    for team in teams:
        for row in team.listed:
            if not (typed := row.get("Number")):
                continue
            try:
                number = read_team_number(typed)
            except ValueError as error:
                yield fault(f"'{typed}' {error}", row.place("Number"), Code.BAD_CELL, typed)
                continue
            if number != team.sno:
                text = f"{team.name} has two numbers, {team.sno} and {number}. Keep one."
                yield fault(text, row.place("Number"), Code.LISTED_TWICE, team.name, number)
            elif holders.setdefault(number, team.name) != team.name:
                text = f"{holders[number]} and {team.name} both have number {number}. Change one."
                yield fault(text, row.place("Number"), Code.SHARED_NUMBER, team.name, number)


def _line_ups(team: Entrant, boards: int) -> Iterator[Message]:
    covered: set[int] = set()
    for row in team.listed:
        if not row.get("Line-up"):
            continue
        try:
            rounds = rounds_of(row) or [0]
            read_line_up(row, team, boards)
        except SheetPairError as error:
            yield from (m._replace(code=Code.LINE_UP) for m in error.messages)
            continue
        if twice := covered.intersection(rounds):
            which = f"for round {min(twice)}" if min(twice) else "with no Round"
            text = f"{team.name} has two line-ups {which}. Delete one."
            yield fault(text, row.place("Round"), Code.LISTED_TWICE, team.name, min(twice))
        covered.update(rounds)


def _short_teams(teams: Sequence[Entrant], boards: int) -> list[Message]:
    short = [team for team in teams if len(team.members) < boards and not team.has_withdrawn]
    if not short:
        return []
    who = join_words([f"{team.name} ({pluralise(len(team.members), 'player')})" for team in short])
    text = (
        f"Too few players for {boards} boards: {who}. Empty boards are lost by forfeit. "
        "Add players, or correct Team if it is mistyped."
    )
    return [warning(text, short[0].members[0].place("Team"), Code.SHORT_TEAM)]
