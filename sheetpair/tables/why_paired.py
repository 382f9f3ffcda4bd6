"""Why a player has this opponent and this colour, from the engine's own decision."""

from sheetpair.engine.systems.base import system_of
from sheetpair.model.event import Event
from sheetpair.model.records import Game
from sheetpair.model.results import Result, verdict_of
from sheetpair.tables.table import Column, Look, Table

_COLUMNS = (Column("Step"), Column("What happened", Look.WRAPPED))


def why_paired(event: Event, as_paired: Event, game: Game, who: int) -> Table:
    """`as_paired` is the event as the engine saw it; `game` is the row as it is now."""
    names = as_paired.names | event.names
    if game.black:
        colour, opponent = ("White", game.black) if who == game.white else ("Black", game.white)
        board = f" on board {game.board}" if game.board else ""
        what = f"has {colour} against {names[opponent]}{board}"
    else:
        what = "has no game" if verdict_of(game.result) else f"has a {game.result or Result.BYE}"
    lines = [("Note", game.note)] * bool(game.note)
    section = as_paired.section(game.section)
    section = next((group for group in section.divisions if who in group.by_id), section)
    lines += system_of(section).explain(game, who, names)
    return Table(f"Round {game.round}: {names[who]} {what}", _COLUMNS, lines, game.section)
