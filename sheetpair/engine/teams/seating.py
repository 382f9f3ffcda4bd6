"""The rows of Rounds for one match."""

from sheetpair.engine.messages import refused
from sheetpair.engine.model import Game
from sheetpair.engine.results import WHITE_BY_FORFEIT
from sheetpair.engine.section import Section
from sheetpair.engine.teams.line_ups import LineUp

EMPTY_BOARD = "The other team has nobody on this board"


def match_label(match: int, board: int = 0) -> str:
    """For the Match column: `M5`, or `M5.2` on board 2 of a team match."""
    return f"M{match}.{board}" if board else f"M{match}"


def read_label(label: str) -> tuple[int, int]:
    """The numbers of the match and of its board; 0 for one that the label does not give."""
    match, _, board = label.upper().removeprefix("M").partition(".")
    return _digits(match), _digits(board)


def seated(section: Section, number: int, match: int, white: LineUp, black: LineUp) -> list[Game]:
    """`white` has White on the odd boards. A player who faces an empty board wins by forfeit."""
    teams = bool(section.settings.team_boards)
    games = []
    for board, seats in enumerate(zip(white, black, strict=True), 1):
        first, second = seats if board % 2 else seats[::-1]
        label = match_label(match, board * teams)
        game = Game(section.name, number, first or second, match=label)
        if first and second:
            games.append(game._replace(black=second))
        elif game.white:
            games.append(game._replace(result=WHITE_BY_FORFEIT, note=EMPTY_BOARD))
    if not any(game.black for game in games):
        raise refused(
            f"No board of match {match_label(match)} in round {number} has a player on both "
            "sides. Correct the line-ups in the Team list."
        )
    return games


def unopposed(game: Game, seats: LineUp) -> list[Game]:
    """A copy of a row with no opponent for each of these players."""
    return [game._replace(white=seat) for seat in seats if seat]


def _digits(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else 0
