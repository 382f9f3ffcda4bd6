"""The tie-breaks that weigh a team's points by board (C.07 article 12).

Each takes the points made on each board, from board 1 down.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from sheetpair.engine.teams.entrants import Entrant
from sheetpair.engine.teams.matches import Match


def by_board(team: Entrant, matches: Iterable[Match], boards: int) -> list[int]:
    totals = [0] * boards
    for match in matches:
        side = match.side_of(team)
        for board in match.boards:
            totals[min(board.number, boards) - 1] += board.points[side]
    return totals


def board_count(points: Sequence[int]) -> int:
    """12.1. The lower count is the better."""
    return sum(number * made for number, made in enumerate(points, 1))


def top_board_results(points: Sequence[int]) -> tuple[int, ...]:
    """12.2: board 1, then board 2, and so on."""
    return tuple(points)


def bottom_board_elimination(points: Sequence[int]) -> tuple[int, ...]:
    """12.3: without the last board, then without the last two, and so on."""
    return tuple(accumulate(points[:-1]))[::-1]
