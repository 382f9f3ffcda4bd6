"""The Team list: who sits on which board in a round, and what can be wrong with the teams."""

import re
from collections.abc import Iterator, Sequence

from sheetpair.engine.entrants import Entrant, absence, read_team_number
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, SheetPairError, fault, invalid, warning
from sheetpair.model.parsing import read_rounds, without_zero_decimals
from sheetpair.model.records import TEAM_LIST, ListRow, Player, Status
from sheetpair.model.results import Result
from sheetpair.model.text import fold_name, join_words, pluralise, suggestion

LineUp = list[int]
"""A player's ID for each board, or 0 where it is empty."""

_EMPTY_BOARD = ("-", "–", "—", "0")


def line_up(section: Section, team: Entrant, number: int) -> LineUp:
    """The Team list's line-up for the round, or else the board order.

    Those below a missing player move up, and the first reserves come in at the bottom.
    """
    boards = section.settings.team_boards
    if not boards:
        return [team.id]
    rows = section.games_by_round.get(number, ()) if number > section.last_round else ()
    excused = {row.white for row in rows if row.result == Result.ZERO_BYE}
    here = (p.id for p in team.members if not absence(section.settings, p, number))
    able = [player for player in here if player not in excused]
    row = _row_for(team, number)
    if row is None:
        return (able + [0] * boards)[:boards]
    named = read_line_up(row, team, boards)
    queue = iter([p for p in named if p in able] + [p for p in able if p not in named])
    return [seat and next(queue, 0) for seat in named]


def line_up_rounds(row: ListRow) -> list[int]:
    try:
        return read_rounds(row.get("Round"))
    except ValueError as error:
        raise invalid(f"'{row.get('Round')}' {error}", row.place("Round")) from None


def read_line_up(row: ListRow, team: Entrant, boards: int) -> LineUp:
    if boards > 2 and (span := re.search(r"(?<![\d-])\d+-\d+(?![\d-])", row.get("Line-up"))):
        text = f"'{span[0]}' could be two players or a range. Type each ID, with commas between."
        raise invalid(text, row.place("Line-up"))
    parts = _parts(row.get("Line-up"), team)
    seats = [0 if part in _EMPTY_BOARD else _member(part, row, team).id for part in parts]
    if len(seats) > boards:
        raise invalid(
            f"The line-up of {team.name} has {len(seats)} places for {pluralise(boards, 'board')}. "
            "Leave the reserves out.",
            row.place("Line-up"),
        )
    if twice := [player.name for player in team.members if seats.count(player.id) > 1]:
        text = f"The line-up of {team.name} has {join_words(twice)} twice. Name each player once."
        raise invalid(text, row.place("Line-up"))
    return seats + [0] * (boards - len(seats))


def _row_for(team: Entrant, number: int) -> ListRow | None:
    rows = [row for row in team.listed if row.get("Line-up")]
    fitting = [row for row in rows if number in line_up_rounds(row)]
    return next(iter(fitting or [row for row in rows if not row.get("Round")]), None)


def _parts(text: str, team: Entrant) -> list[str]:
    """Commas part the names only where they do not belong to one, as in `Tal, Mikhail`."""
    text = without_zero_decimals(text)
    if re.fullmatch(r"[\d\s,;#-]+", text):
        return re.findall(r"\d+|(?<![\d-])-(?![\d-])", text)
    one_name = fold_name(text) in (fold_name(player.name) for player in team.members)
    separator = r"[;\n]" if one_name or re.search(r"[;\n]", text) else ","
    return [part.strip() for part in re.split(separator, text) if part.strip()]


def _member(who: str, row: ListRow, team: Entrant) -> Player:
    wanted = fold_name(who)
    found = [p for p in team.members if wanted in (str(p.id), fold_name(p.name))] or [
        p for p in team.members if wanted in fold_name(p.name) and not wanted.isdigit()
    ]
    if len(found) == 1:
        return found[0]
    if found:
        options = join_words([f"{player.name} (ID {player.id})" for player in found], "or")
        raise invalid(f"'{who}' could be {options}. Give the ID.", row.place("Line-up"))
    hint = suggestion(who, [player.name for player in team.members])
    raise invalid(
        f"'{who}' is not a player of {team.name}.{hint or ' Give names or IDs, with ; between.'}",
        row.place("Line-up"),
    )


def check_teams(section: Section, teams: Sequence[Entrant]) -> list[Message]:
    messages = [*_unknown_teams(section, teams), *_numbers(teams)]
    for team in teams:
        messages += _line_ups(team, section.settings.team_boards)
    aside = (Status.WITHDRAWN, Status.HOUSE)
    loose = [p for p in section.entries if not p.team and p.status not in aside]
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
            rounds = line_up_rounds(row) or [0]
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
