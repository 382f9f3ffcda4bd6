"""A rebuilt schedule goes back into the rows of the old one, so Rounds has no holes."""

from itertools import zip_longest

from sheetpair.engine.model import Game
from sheetpair.engine.pairing.scheduler import Draw
from sheetpair.engine.section import Section


def in_sheet_order(section: Section, draw: Draw) -> Draw:
    """Rows with a result or with cells of the user's own stay where they are."""
    replaced = {game.row for game in draw.games}
    if all(row.row in replaced or not row.row for row in draw.removed):
        return draw
    removed = set(draw.removed)
    staying = [row for row in section.rows if row not in removed and _can_move(row)]
    vacated = [row for row in draw.removed if not row.own]
    pinned = [game for game in draw.games if game.row and not _can_move(game)]
    held = {game.row for game in pinned}
    rows = sorted({row.row for row in (*staying, *vacated)} - held - {0})
    moving = [game for game in (*staying, *draw.games) if game.row not in held]
    moving.sort(key=lambda game: (game.round, not game.black, not game.board, game.board))
    moved = [game._replace(row=row or 0) for game, row in zip_longest(moving, rows) if game]
    return draw._replace(games=[*pinned, *moved], removed=[*draw.removed, *staying])


def _can_move(row: Game) -> bool:
    return row.counts and not row.own and not (row.black and row.result)
