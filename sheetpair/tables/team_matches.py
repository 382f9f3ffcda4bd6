"""The matches of a section of teams, board by board."""

from sheetpair.engine.event import Event
from sheetpair.engine.points import as_text
from sheetpair.engine.section import Section
from sheetpair.engine.teams.entrants import teams_of
from sheetpair.engine.teams.matches import Board, Match, matches_of
from sheetpair.engine.teams.seating import match_label, read_label
from sheetpair.engine.timetable import when
from sheetpair.tables.table import Column, Look, Table, Value, View, titled


def matches(event: Event, view: View) -> list[Table]:
    """Every round, unless the view names one."""
    sections = event.chosen_sections(view.section)
    return [_matches(s, view) for s in sections if s.settings.team_boards and s.last_round]


def _matches(section: Section, view: View) -> Table:
    by_round = matches_of(section, teams_of(section)).by_round
    numbers = [n for n in by_round if view.round in (None, "all", n) and n <= section.last_round]
    starts = {number: when(section, number) for number in numbers}
    boards = range(1, section.settings.team_boards + 1)
    columns = [
        Column("Round", Look.CENTRE),
        Column("Starts", for_people=any(starts.values())),
        Column("Match"),
        Column("Boards", Look.CENTRE),
        Column("Team"),
        Column("Score", Look.CENTRE | Look.BOLD),
        Column("Opponent"),
        *(Column(f"Bd {board}", Look.CENTRE) for board in boards),
    ]
    rows: list[list[Value]] = []
    for number in numbers:
        for match in by_round[number]:
            made = {board.number: _made(board) for board in match.boards if match.second}
            rows.append([number, starts[number] or None, *_summary(match), *map(made.get, boards)])
    footnote = "Each board is from the side of the team named first, which has White on board 1."
    return Table(titled(section, "team matches"), columns, rows, section.name, footnotes=[footnote])


def _summary(match: Match) -> list[Value]:
    number = read_label(match.games[0].match)[0]
    label = match_label(number) if number else None
    if match.second is None:
        game = match.games[0]
        return [label, None, match.first.name, None, game.note or game.result]
    tables = sorted(game.board for game in match.games if game.board)
    where = " to ".join(map(str, dict.fromkeys(tables[:1] + tables[-1:])))
    score = f"{as_text(match.points(0))}-{as_text(match.points(1))}" if match.begun else None
    score = score if match.decided or not score else f"{score} so far"
    return [label, where or None, match.first.name, score, match.second.name]


def _made(board: Board) -> Value:
    if not board.decided:
        return None
    return as_text(board.points[0]) if board.played else "+" if board.halves[0] else "-"
