"""The standings of a section of team matches."""

from collections.abc import Sequence

from sheetpair.engine.event import Event
from sheetpair.engine.points import as_number, as_text
from sheetpair.engine.section import Section
from sheetpair.engine.standings import shown_rank
from sheetpair.engine.systems import Family
from sheetpair.engine.teams import standings
from sheetpair.engine.teams.entrants import teams_of
from sheetpair.engine.teams.standings import TeamStanding
from sheetpair.engine.teams.tie_breaks import SCORES, team_tie_breaks
from sheetpair.engine.text import listed
from sheetpair.engine.tiebreaks.field import OPEN
from sheetpair.tables.table import Column, Look, Table, Value, View, titled

_MOST_TEAMS_IN_A_GRID = 20


def team_standings(event: Event, view: View) -> list[Table]:
    sections = [section for section in view.sections(event) if section.settings.team_boards]
    return [_standings(section) for section in sections if any(p.team for p in section.entries)]


def _standings(section: Section) -> Table:
    order = standings.team_standings(section)
    columns = [Column("Rank", Look.CENTRE | Look.BOLD), Column("No", Look.CENTRE), Column("Team")]
    columns += [Column(heading, Look.RIGHT) for heading in ("Matches", "Won", "Drawn", "Lost")]
    rows = [_record(standing) for standing in order]
    footnotes = []
    if section.settings.system.family == Family.KNOCK_OUT:
        columns += [Column("GP", Look.RIGHT), Column("Status", Look.BOLD)]
        for row, standing in zip(rows, order, strict=True):
            row += [as_number(standing.game_points), standing.words]
    else:
        footnotes = _add_scores(section, order, columns, rows)
    looks = {}
    if section.settings.system.family == Family.FIXED and len(order) <= _MOST_TEAMS_IN_A_GRID:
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
    return [rank, team.seed, team.name, len(halves), *map(halves.count, (2, 1, 0))]


def _add_scores(
    section: Section, order: Sequence[TeamStanding], columns: list[Column], rows: list[list[Value]]
) -> list[str]:
    """Both scores, then the tie-breaks that are not one of them. Gives the footnotes."""
    by_games = section.settings.by_game_points
    entries = team_tie_breaks(section.settings).entries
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
        footnotes.append(f"Left before half-way, so their matches do not count: {listed(gone)}.")
    return footnotes


def _add_grid(
    order: Sequence[TeamStanding], columns: list[Column], rows: list[list[Value]]
) -> None:
    columns += [Column(f"v {standing.team.seed}", Look.CENTRE) for standing in order]
    for row, standing in zip(rows, order, strict=True):
        turns = [turn for turn in standing.card if turn.kind not in OPEN]
        for other in order:
            made = [as_text(turn.points) for turn in turns if turn.opponent == other.team.id]
            row.append(", ".join(made) or None)
