"""Each group keeps to boards of its own, for groups do not keep in step."""

from collections.abc import Sequence
from itertools import count, islice

from sheetpair.engine.model import Game
from sheetpair.engine.pairing.boards import first_boards
from sheetpair.engine.section import Section


class GroupBoards:
    def __init__(self, section: Section, given_up: Sequence[Game] = ()) -> None:
        event = section.event
        self._players = event.by_id
        self._fixed = event.fixed_boards
        elsewhere = (game for s in event.sections if s.name != section.name for game in s.pending)
        taken = {game.board for game in (*set(section.rows).difference(given_up), *elsewhere)}
        taken |= self._fixed
        start = first_boards(event)[0][section.name]
        self._spare = (board for board in count(start) if board not in taken)

    def seat(self, group: Section, games: Sequence[Game], removed: Sequence[Game]) -> list[Game]:
        """Number the new games. That of a player with a fixed board is left for Pair round."""
        own = sorted({row.board for row in group.rows if row.board} - self._fixed)
        own += islice(self._spare, max(len(group.entries) // 2 - len(own), 0))
        gone = set(removed)
        used = {(row.round, row.board) for row in group.rows if row not in gone}
        used.update((game.round, game.board) for game in games)
        seated = []
        for game in games:
            if game.black and not game.board and not self._has_fixed_board(game):
                board = next((b for b in own if (game.round, b) not in used), 0)
                game = game._replace(board=board)
                used.add((game.round, board))
            seated.append(game)
        return seated

    def _has_fixed_board(self, game: Game) -> bool:
        return bool(self._fixed) and any(self._players[seat].fixed_board for seat in game.seats)
