"""Team matches board by board: a card for each match, and the best players on each board."""

from itertools import groupby

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.engine.matches import Match, MatchBoard, read_label
from sheetpair.engine.standings.boards import BoardStanding, board_standings
from sheetpair.engine.standings.players import shown_rank
from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number, as_text
from sheetpair.model.records import COLOUR_NAMES, Colour
from sheetpair.model.settings.posting import Detail
from sheetpair.model.text import join_words
from sheetpair.tables.posting import place_column, rating_column, shows
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.teams import matches_shown
from sheetpair.tables.view import Filled, View, table_of

BOARD_ORDER = (
    "Each player counts on the board that they sat at most often. More points go first, then fewer "
    "games, then the better performance. A team's bye adds nothing."
)
_CARD_COLUMNS = (
    Column("Round", for_people=False),
    Column("Match", for_people=False),
    Column("Board", Look.CENTRE | Look.BOLD),
    Column("Table", Look.CENTRE | Look.MUTED),
    Column("Team", for_people=False),
    Column("Colour", Look.CENTRE | Look.MUTED),
    Column("Player"),
    Column("Result", Look.CENTRE | Look.BOLD),
    Column("Opponent"),
    Column("Other team", for_people=False),
)


def match_cards(event: Event, view: View) -> list[Table]:
    """For the round being played, unless the view names one."""
    return [
        _card(section, match, place)
        for section in event.chosen_sections(view.section)
        for matches in matches_shown(section, view).values()
        for place, match in enumerate(matches, 1)
        if match.second
    ]


def _card(section: Section, match: Match, place: int) -> Table:
    number = read_label(match.games[0].match)[0] or place
    first, second = match.sides
    names, boards = section.event.names, {board.number: board for board in match.boards}
    rows: list[list[Value]] = []
    for index in range(1, max(section.settings.team_boards, *boards) + 1):
        board = boards.get(index)
        own, other = board.seats if board else (0, 0)
        is_white = board.game.white == own if board and board.game.black else index % 2
        colour = COLOUR_NAMES[Colour.WHITE if is_white else Colour.BLACK]
        table, result = (board.game.board or None, _result(board)) if board else (None, None)
        seating = [first.name, colour, names.get(own), result, names.get(other), second.name]
        rows.append([match.round, number, index, table, *seating])
    score = f"{as_text(match.points(0))}-{as_text(match.points(1))}"
    return Table(
        f"{first.name} - {second.name}",
        [
            column._replace(
                label={"Player": first.name, "Opponent": second.name}.get(column.heading, "")
            )
            for column in _CARD_COLUMNS
        ],
        rows,
        section.name,
        notes=[f"Round {match.round}, match {number}{f': {score}' * match.decided}."],
        footnotes=[text for team in match.sides if (text := _reserves(section, match, team))],
    )


def _result(board: MatchBoard) -> str | None:
    """From the side of the team named first."""
    if not board.decided:
        return None
    return "-".join(f"{'0½1'[halves]}{'' if board.played else 'F'}" for halves in board.halves)


def _reserves(section: Section, match: Match, team: Entrant) -> str:
    seated = {seat for board in match.boards for seat in board.seats}
    spare = [
        p
        for p in team.members
        if p.id not in seated and not absence(section.settings, p, match.round)
    ]
    names = [section.event.names[player.id] for player in spare]
    return (
        f"In reserve for {team.name}: {join_words(names)}." if spare and not match.decided else ""
    )


def boards(event: Event, view: View) -> list[Table]:
    return [
        _board(section, number, list(rows))
        for section in view.sections(event)
        if section.features.pairs_teams and section.scored_rounds
        for number, rows in groupby(board_standings(section), lambda row: row.board)
    ]


def _board(section: Section, number: int, order: list[BoardStanding]) -> Table:
    players, performances = [row.player for row in order], [row.performance for row in order]
    performance = Column("Performance", Look.RIGHT, for_people=any(performances))
    filled: list[Filled] = [
        (Column("Board", for_people=False), [number] * len(order)),
        (place_column(section), [shown_rank(r.first, r.last) for r in order]),
        (Column("ID", for_people=False), [player.id for player in players]),
        (Column("Name"), [section.event.names[player.id] for player in players]),
        (Column("Team", Look.DETAIL), [player.team for player in players]),
        rating_column(section, players),
        (Column("Points", Look.RIGHT | Look.BOLD), [as_number(row.points) for row in order]),
        (Column("Games", Look.RIGHT), [row.games for row in order]),
        (performance._replace(posted=shows(section, Detail.PERFORMANCE)), performances),
    ]
    table = table_of(section, f"board {number}", filled)
    return table._replace(footnotes=[BOARD_ORDER] * (number == section.settings.team_boards))
