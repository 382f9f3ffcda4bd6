"""The standings and matches of a section of teams."""

from collections.abc import Sequence

from sheetpair.engine.entrants import teams_of
from sheetpair.engine.matches import Match, MatchBoard, match_label, matches_of, read_label
from sheetpair.engine.standings.players import shown_rank
from sheetpair.engine.standings.teams import TeamStanding, ranked_teams
from sheetpair.engine.tiebreaks.catalogue import team_tie_breaks
from sheetpair.engine.tiebreaks.field import OPEN
from sheetpair.engine.tiebreaks.teams import SCORES
from sheetpair.engine.timetable import when
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number, as_text
from sheetpair.model.text import join_words
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled

_MOST_TEAMS_IN_A_GRID = 20


def team_standings(event: Event, view: View) -> list[Table]:
    sections = [section for section in view.sections(event) if section.features.pairs_teams]
    return [_standings(section) for section in sections if any(p.team for p in section.entries)]


def _standings(section: Section) -> Table:
    order = ranked_teams(section)
    columns = [Column("Rank", Look.CENTRE | Look.BOLD), Column("No", Look.CENTRE), Column("Team")]
    columns += [Column(heading, Look.RIGHT) for heading in ("Matches", "Won", "Drawn", "Lost")]
    rows = [_record(standing) for standing in order]
    footnotes = []
    if section.features.has_bracket:
        columns += [Column("GP", Look.RIGHT), Column("Status", Look.BOLD)]
        for row, standing in zip(rows, order, strict=True):
            row += [as_number(standing.game_points), standing.words]
    else:
        footnotes = _add_scores(section, order, columns, rows)
    looks = {}
    if section.features.writes_whole_schedule and len(order) <= _MOST_TEAMS_IN_A_GRID:
        looks = {(row, len(columns) + row): Look.SHADED for row in range(len(order))}
        _add_grid(order, columns, rows)
    # A withdrawn team's forfeits reach into rounds that nobody has played yet.
    rounds = min(section.scored_rounds, section.current_round)
    title = f"team standings after round {rounds}" if rounds else "teams"
    title = "final team standings" if section.is_over else title
    return Table(
        titled(section, title), columns, rows, section.name, footnotes=footnotes, looks=looks
    )


def _record(standing: TeamStanding) -> list[Value]:
    team, rank = standing.team, shown_rank(standing.first, standing.last)
    halves = [t.halves for t in standing.card if t.opponent and t.kind not in OPEN]
    return [rank, team.sno, team.name, len(halves), *map(halves.count, (2, 1, 0))]


def _add_scores(
    section: Section, order: Sequence[TeamStanding], columns: list[Column], rows: list[list[Value]]
) -> list[str]:
    """Both scores, then the tie-breaks that are not one of them. Gives the footnotes."""
    by_games = section.settings.by_game_points
    entries = team_tie_breaks(section).entries
    shown = [(n, entry) for n, entry in enumerate(entries) if entry.tie_break not in SCORES]
    columns.append(Column("MP", Look.RIGHT if by_games else Look.RIGHT | Look.BOLD))
    columns.append(Column("GP", Look.RIGHT | Look.BOLD if by_games else Look.RIGHT))
    columns += [Column(entry.code, Look.RIGHT) for _, entry in shown]
    for row, standing in zip(rows, order, strict=True):
        row += [as_number(standing.match_points), as_number(standing.game_points)]
        row += [entry.shown(standing.tie_breaks[n]) for n, entry in shown]
    scores = ["match points (MP)", "game points (GP)"][:: -1 if by_games else 1]
    steps = [scores[1] if e.code == "MPvGP" else f"{e.name} ({e.code})" for e in entries]
    footnotes = [f"Ranked by {'; then '.join([scores[0], *steps])}."]
    ranked = {standing.team.id for standing in order}
    if gone := [team.name for team in teams_of(section) if team.id not in ranked]:
        footnotes.append(
            f"Left before half-way, so their matches do not count: {join_words(gone)}."
        )
    return footnotes


def _add_grid(
    order: Sequence[TeamStanding], columns: list[Column], rows: list[list[Value]]
) -> None:
    columns += [Column(f"v {standing.team.sno}", Look.CENTRE) for standing in order]
    for row, standing in zip(rows, order, strict=True):
        results = [result for result in standing.card if result.kind not in OPEN]
        for other in order:
            made = [
                as_text(result.points) for result in results if result.opponent == other.team.id
            ]
            row.append(", ".join(made) or None)


def matches(event: Event, view: View) -> list[Table]:
    """Every round, unless the view names one."""
    sections = event.chosen_sections(view.section)
    return [_matches(s, view) for s in sections if s.features.pairs_teams and s.last_round]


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


def _made(board: MatchBoard) -> Value:
    if not board.decided:
        return None
    return as_text(board.points[0]) if board.played else "+" if board.halves[0] else "-"
