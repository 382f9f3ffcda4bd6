"""Who sits on which board in a round."""

import re

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.model.event import Section
from sheetpair.model.messages import invalid
from sheetpair.model.parsing import read_rounds
from sheetpair.model.records import ListRow, Player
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
    able = [p.id for p in team.members if not absence(section.settings, p, number)]
    row = _row_for(team, number)
    if row is None:
        return (able + [0] * boards)[:boards]
    named = read_line_up(row, team, boards)
    queue = iter([p for p in named if p in able] + [p for p in able if p not in named])
    return [seat and next(queue, 0) for seat in named]


def rounds_of(row: ListRow) -> list[int]:
    try:
        return read_rounds(row.get("Round"))
    except ValueError as error:
        raise invalid(f"'{row.get('Round')}' {error}", row.place("Round")) from None


def read_line_up(row: ListRow, team: Entrant, boards: int) -> LineUp:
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
    fitting = [row for row in rows if number in rounds_of(row)]
    return next(iter(fitting or [row for row in rows if not row.get("Round")]), None)


def _parts(text: str, team: Entrant) -> list[str]:
    """Commas part the names only where they do not belong to one, as in `Tal, Mikhail`."""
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
