"""The standings and matches of a section of teams."""

from collections.abc import Iterator, Sequence

from sheetpair.engine.entrants import Entrant, teams_of
from sheetpair.engine.matches import Match, MatchBoard, match_label, matches_of, read_label
from sheetpair.engine.standings.players import shown_rank
from sheetpair.engine.standings.teams import TeamStanding, ranked_teams
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.tiebreaks.catalogue import team_tie_breaks
from sheetpair.engine.tiebreaks.field import OPEN
from sheetpair.engine.tiebreaks.teams import SCORES
from sheetpair.engine.timetable import when
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number, as_text
from sheetpair.model.results import Result
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import join_words
from sheetpair.tables.posting import is_off_the_posting, place_column, posted_note, shows
from sheetpair.tables.standings import our_rank
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of, titled

_MOST_TEAMS_IN_A_GRID = 20


def team_standings(event: Event, view: View) -> list[Table]:
    sections = [section for section in view.sections(event) if section.features.pairs_teams]
    return [_standings(section) for section in sections if any(p.team for p in section.entries)]


def _standings(section: Section) -> Table:
    order = ranked_teams(section)
    halves = [[r.halves for r in s.card if r.opponent and r.kind not in OPEN] for s in order]
    numbers = [s.team.sno for s in order]
    scores = [] if section.features.has_bracket else list(_scores(section, order))
    filled: list[Filled] = [
        (place_column(section), [shown_rank(s.first, s.last) for s in order]),
        *our_rank([s.overruled for s in order]),
        (Column("No", for_people=False), numbers),
        (Column("Team"), [s.team.name for s in order]),
        # People get the scores beside the name, where a phone shows them without scrolling.
        *((column._replace(for_scripts=False), cells) for column, cells in scores[:2]),
        (Column("Matches", Look.RIGHT), [len(own) for own in halves]),
    ]
    for heading, worth in (("Won", 2), ("Drawn", 1), ("Lost", 0)):
        filled.append((Column(heading, Look.RIGHT), [own.count(worth) for own in halves]))
    if section.features.has_bracket:
        filled.append((Column("GP", Look.RIGHT), [as_number(s.game_points) for s in order]))
        filled.append((Column("Status", Look.BOLD), [s.words for s in order]))
    filled += [(column._replace(for_people=False), cells) for column, cells in scores[:2]]
    filled += scores[2:]
    filled.append((Column("No", Look.CENTRE | Look.MUTED, for_scripts=False), numbers))
    looks = {}
    if section.features.writes_whole_schedule and len(order) <= _MOST_TEAMS_IN_A_GRID:
        looks = {(row, len(filled) + row): Look.SHADED for row in range(len(order))}
        filled += [_against(standing.team, order) for standing in order]
    filled += our_rank([s.overruled for s in order], for_scripts=True)
    # A withdrawn team's forfeits reach into rounds that nobody has played yet.
    rounds = min(section.rounds_begun, section.current_round)
    title = f"team standings after round {rounds}" if rounds else "teams"
    table = table_of(section, "final team standings" if section.is_over else title, filled)
    footnotes = [] if section.features.has_bracket else _footnotes(section, order)
    return table._replace(footnotes=footnotes, looks=looks)


def _scores(section: Section, order: Sequence[TeamStanding]) -> Iterator[Filled]:
    """Both scores, then the tie-breaks that are not one of them."""
    mp, gp = (Look.RIGHT | Look.BOLD, Look.RIGHT)[:: -1 if section.settings.by_game_points else 1]
    yield Column("MP", mp), [as_number(s.match_points) for s in order]
    yield Column("GP", gp), [as_number(s.game_points) for s in order]
    for index, entry in enumerate(team_tie_breaks(section).entries):
        if entry.tie_break not in SCORES:
            column = Column(entry.code, Look.RIGHT, posted=shows(section, Detail.TIE_BREAKS))
            yield column, [entry.shown(s.tie_breaks[index]) for s in order]


def _against(team: Entrant, order: Sequence[TeamStanding]) -> Filled:
    """A column of the grid: the game points that each team made against this one."""
    met = [[r for r in s.card if r.opponent == team.id and r.kind not in OPEN] for s in order]
    cells = [", ".join(as_text(result.points) for result in own) or None for own in met]
    return Column(f"v {team.sno}", Look.CENTRE), cells


def _footnotes(section: Section, order: Sequence[TeamStanding]) -> list[str]:
    by_games = section.settings.by_game_points
    scores = ["match points (MP)", "game points (GP)"][:: -1 if by_games else 1]
    entries = team_tie_breaks(section).entries
    steps = [scores[1] if e.code == "MPvGP" else f"{e.name} ({e.code})" for e in entries]
    lines = [f"Ranked by {'; then '.join([scores[0], *steps])}."]
    ranked = {standing.team.id for standing in order}
    if gone := [team.name for team in teams_of(section) if team.id not in ranked]:
        lines.append(f"Left before half-way, so their matches do not count: {join_words(gone)}.")
    return lines


def matches(event: Event, view: View) -> list[Table]:
    """Every round, unless the view names one."""
    sections = event.chosen_sections(view.section)
    return [_matches(s, view) for s in sections if s.features.pairs_teams and s.last_round]


def match_pairings(event: Event, view: View) -> list[Table]:
    """Which team meets which, and where, in the round being played unless the view names one."""
    return [
        _match_pairings(section, number, found)
        for section in event.chosen_sections(view.section)
        for number, found in matches_shown(section, view).items()
    ]


def matches_shown(section: Section, view: View) -> dict[int, list[Match]]:
    """By round: those of the view, or else of the round being played."""
    if not section.features.pairs_teams:
        return {}
    return {
        number: found
        for number, found in system_of(section).matches.by_round.items()
        if number <= section.last_round and view.has_round(section, number)
    }


def _match_pairings(section: Section, number: int, found: Sequence[Match]) -> Table:
    posted = [match for match in found if not is_off_the_posting(section, match.games[0])]
    rows: list[list[Value]] = [[number, *_summary(match)] for match in posted]
    columns = [Column("Round", for_people=False), *_summary_columns(section, posted)]
    footnote = "The team named first has White on board 1, and the colours alternate."
    title = titled(section, f"matches of round {number}")
    return Table(title, columns, rows, section.name, footnotes=[footnote])


def _matches(section: Section, view: View) -> Table:
    by_round = matches_of(section, teams_of(section)).by_round
    numbers = [n for n in by_round if view.round in (None, "all", n) and n <= section.last_round]
    starts = {number: when(section, number) for number in numbers}
    boards = range(1, section.settings.team_boards + 1)
    columns = [
        Column("Round", Look.CENTRE),
        Column("Starts", for_people=any(starts.values())),
        *_summary_columns(section, [match for number in numbers for match in by_round[number]]),
        *(Column(f"Bd {board}", Look.CENTRE) for board in boards),
    ]
    rows: list[list[Value]] = []
    for number in numbers:
        for match in by_round[number]:
            made = {board.number: _made(board) for board in match.boards if match.second}
            rows.append([number, starts[number] or None, *_summary(match), *map(made.get, boards)])
    footnote = "Each board is from the side of the team named first, which has White on board 1."
    return Table(titled(section, "team matches"), columns, rows, section.name, footnotes=[footnote])


def _summary_columns(section: Section, found: Sequence[Match]) -> list[Column]:
    has_notes = shows(section, Detail.NOTE)
    opponents = [_opponent(match, posted_note(match.games[0]) * has_notes) for match in found]
    return [
        Column("Match"),
        Column("Boards", Look.CENTRE),
        Column("Team"),
        Column("Score", Look.CENTRE | Look.BOLD),
        Column("Opponent", shown_as=opponents),
    ]


def _opponent(match: Match, note: str) -> str:
    """The other team, or why there is none."""
    if match.second:
        return match.second.name
    result = match.games[0].result
    return result if result == Result.BYE else note or result


def _summary(match: Match) -> list[Value]:
    number = read_label(match.games[0].match)[0]
    label = match_label(number) if number else None
    opponent = _opponent(match, match.games[0].note)
    if match.second is None:
        return [label, None, match.first.name, None, opponent]
    tables = sorted(game.board for game in match.games if game.board)
    where = " to ".join(map(str, dict.fromkeys(tables[:1] + tables[-1:])))
    score = f"{as_text(match.points(0))}-{as_text(match.points(1))}" if match.begun else None
    score = score if match.decided or not score else f"{score} so far"
    return [label, where or None, match.first.name, score, opponent]


def _made(board: MatchBoard) -> Value:
    if not board.decided:
        return None
    return as_text(board.points[0]) if board.played else "+" if board.halves[0] else "-"
