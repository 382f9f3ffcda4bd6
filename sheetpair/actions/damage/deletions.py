"""Rows deleted from Rounds."""

from collections import defaultdict
from collections.abc import Iterator

from sheetpair.actions.damage.report import WAY_BACK, Damage, Edited
from sheetpair.actions.describe import subject
from sheetpair.actions.snapshot import Key, player_keys, renamed_sections, with_cells
from sheetpair.engine.messages import Level, Message, Place
from sheetpair.engine.model import ROUNDS, Game
from sheetpair.engine.results import ZERO_BYE
from sheetpair.engine.text import counted


def deleted_games(edits: Edited) -> Iterator[Damage]:
    """One for each section that has lost a game."""
    if not (gone := edits.games_gone()):
        return
    renamed = renamed_sections(edits.before, edits.now)
    gone = {k: g._replace(section=renamed.get(g.section, g.section)) for k, g in gone.items()}
    by_section: dict[str, dict[Key, Game]] = defaultdict(dict)
    for key, game in _lost(gone, edits):
        by_section[game.section][key] = game
    for section, games in by_section.items():
        players = {player for key in games for player in player_keys(key)} - edits.now.keys()
        repair = with_cells(games.keys() | players, edits.before)
        repair |= {key: game[:-2] for key, game in games.items()}
        mended = f"Put back {counted(len(games), 'deleted row')} on Rounds."
        yield Damage(_message(section, games, edits), dict(repair), mended)


def _lost(gone: dict[Key, Game], edits: Edited) -> Iterator[tuple[Key, Game]]:
    """The games whose players are now nowhere in that round. Reseating them is no damage, nor is
    clearing a whole last round that had no results."""
    games = edits.event.games
    seated = {(game.round, seat) for game in games if game.counts for seat in game.seats}
    boards = {(game.section, game.round, game.board) for game in games if game.board}
    last_round = {section.name: section.last_round for section in edits.event.sections}
    begun = {(game.section, game.round) for game in gone.values() if game.black and game.result}
    retyped = {(game.section, game.round) for game in edits.games_added().values()}
    for key, game in gone.items():
        in_round = (game.section, game.round)
        excuses = (
            game.round > last_round.get(game.section, 0) and in_round not in begun,
            (*in_round, game.board) in boards and in_round in retyped,
            game.counts and any((game.round, seat) in seated for seat in game.seats),
            not game.black and in_round in retyped,
            _was_trivial(game),
        )
        if not any(excuses):
            yield key, game


def _was_trivial(game: Game) -> bool:
    """An extra game that was never played, or an absence."""
    return game.result == ZERO_BYE or not (game.counts or game.result)


def _message(section: str, games: dict[Key, Game], edits: Edited) -> Message:
    event, (key, game) = edits.event, next(iter(games.items()))
    which = f"{subject(key, edits.before)} {game.result}".strip()
    if len(games) == 1:
        text = f"A row was deleted from Rounds ({which}). {WAY_BACK}"
    else:
        text = (
            f"{len(games):,} rows were deleted from Rounds ({which}, and more). Undo puts them "
            "back."
        )
    if not event.games:
        text += " To start a new event in this copy, change Date on Settings."
    near = (g.row for g in event.games if (g.section, g.round) == (section, game.round))
    place = Place(ROUNDS, min(near, default=0), "Round")
    has_players = any(other.name == section for other in event.sections)
    return Message(Level.INVALID, text, place, section if has_players else None, overridable=True)
