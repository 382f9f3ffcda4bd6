"""The players of team matches, ranked against those on the same board."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sheetpair.engine.matches import MatchBoard
from sheetpair.engine.ratings.fide import performance
from sheetpair.engine.systems.base import system_of
from sheetpair.model.event import Section
from sheetpair.model.records import Player


class BoardStanding(NamedTuple):
    player: Player
    board: int
    """The one that they sat at most often; of two, the higher."""
    points: int
    """From every board, forfeit wins included. A team's bye adds nothing."""
    games: int
    performance: int | None
    first: int = 0
    last: int = 0
    """Places on that board."""


def board_standings(section: Section) -> list[BoardStanding]:
    """Board by board: most points, then fewest games, then the best performance."""
    seats: dict[int, list[tuple[MatchBoard, int]]] = defaultdict(list)
    for number, matches in system_of(section).matches.by_round.items():
        for match in matches if number <= section.last_round else ():
            for board in (board for board in match.boards if match.second and board.decided):
                for side, seat in enumerate(board.seats):
                    seats[seat].append((board, side))
    rows = [_record(section, p, seats[p.id]) for p in section.contenders if p.id in seats]
    ranked = []
    for _, on_board in groupby(sorted(rows, key=_order), lambda row: row.board):
        above = 0
        for _, equals in groupby(on_board, _order):
            level = list(equals)
            ranked += [row._replace(first=above + 1, last=above + len(level)) for row in level]
            above += len(level)
    return ranked


def _record(
    section: Section, player: Player, seats: Sequence[tuple[MatchBoard, int]]
) -> BoardStanding:
    sat_at = Counter(board.number for board, _ in seats)
    rated = [
        (rating, board.halves[side])
        for board, side in seats
        if board.played and (rating := section.rating(section.event.by_id[board.seats[1 - side]]))
    ]
    return BoardStanding(
        player,
        max(sorted(sat_at), key=sat_at.__getitem__),
        sum(board.points[side] for board, side in seats),
        len(seats),
        performance([r for r, _ in rated], sum(halves for _, halves in rated)) if rated else None,
    )


def _order(row: BoardStanding) -> tuple[int, ...]:
    # Fewer games are a merit only where there are points to show for them.
    return row.board, -row.points, row.points and row.games, -(row.performance or 0)
