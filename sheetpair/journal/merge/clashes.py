"""Changes that are each sound and do not fit together. The functions here mend `state`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from sheetpair.journal.merge.sides import Side, Sides
from sheetpair.journal.merge.three_way import Conflict
from sheetpair.journal.snapshot import (
    CELL,
    GAME,
    PLAYER,
    POSTING,
    SECTION_FIELD,
    SETTING,
    Key,
    Snapshot,
    player_keys,
    renamed_sections,
    section_of,
    with_cells,
)
from sheetpair.model.event import Event
from sheetpair.model.records import Game

Round = tuple[str, int]
"""A section and a round's number."""


def follow_renames(state: Snapshot, sides: Sides) -> None:
    """What one side added to a section goes with it, if the other side renamed it."""
    base = sides.base or {}
    renamed = renamed_sections(base, sides.ours) | renamed_sections(base, sides.theirs)
    # A name is still in use if a player who bore it from the start still does.
    kept = {section_of(key, state) for key in base if key[0] == PLAYER}
    renamed = {old: new for old, new in renamed.items() if old not in kept and new in kept}
    for key in [key for key in state if section_of(key, state) in renamed] if renamed else ():
        record = state[key]
        if (at := SECTION_FIELD.get(key[0])) is not None:
            state[key] = (*record[:at], renamed[record[at]], *record[at + 1 :])
        elif key[0] in (POSTING, SETTING):
            state.setdefault((key[0], renamed[key[1]], *key[2:]), state.pop(key))


def paired_twice(state: Snapshot) -> dict[Round, list[Key]]:
    """The rows that seat somebody who is in another row of that round."""
    rows: dict[tuple[int, int], list[Key]] = defaultdict(list)
    for key, game in _games(state).items():
        for seat in game.seats if game.round else ():
            rows[game.round, seat].append(key)
    clashing: dict[Round, dict[Key, None]] = defaultdict(dict)
    for keys in (keys for keys in rows.values() if len(keys) > 1):
        clashing[Game(*state[keys[0]])[:2]] |= dict.fromkeys(keys)
    return {where: list(keys) for where, keys in clashing.items()}


def settle_rounds(
    state: Snapshot, sides: Sides, conflicts: Iterable[Conflict], prefer: Side
) -> None:
    """A disputed round is paired as the preferred side has it, and never half and half."""
    missed = (c.ours or c.theirs for c in conflicts if c.key[0] == GAME and not c.field)
    disputed = {*paired_twice(state), *(Game(*record)[:2] for record in missed)}
    winner = sides.of(prefer)
    kept = {key: game for key, game in _games(winner).items() if game[:2] in disputed}
    seated = {(game.round, seat) for game in kept.values() for seat in game.seats}
    for key, game in _games(state).items():
        if key not in kept and any((game.round, seat) in seated for seat in game.seats):
            del state[key]
    postings = {(POSTING, *where) for where in disputed}
    state |= with_cells((kept.keys() - state.keys()) | postings, winner)


def keep_needed_rows(state: Snapshot, sides: Sides) -> list[Key]:
    """Put back the rows that one side deleted and the other gave a game or a cell."""
    needed = {player for key in state if key[0] == GAME for player in player_keys(key)}
    cells = [key for key in state if key[0] == CELL and key[2:] not in state]
    needed |= {cell[2:] for cell in cells if cell[2] != GAME}
    missing = sorted(needed - state.keys(), key=str)
    state |= with_cells(set(missing), sides.theirs | sides.ours) | state
    for cell in (cell for cell in cells if cell[2] == GAME):
        del state[cell]
    return [key for key in missing if key in (sides.base or {})]


def without_collisions(before: Event, event: Event) -> Event:
    """Each side may have given its own latecomers the same starting rank or board."""
    old_ranks = {(p.id, p.section, p.group, p.sno) for p in before.players}
    ranks = {p.id: (p.section, p.group, p.sno) for p in event.players if p.sno}
    held = {rank for id_, rank in ranks.items() if (id_, *rank) in old_ranks}
    event = event.with_players(
        event.by_id[id_]._replace(sno=0)
        for id_, rank in ranks.items()
        if rank in held and (id_, *rank) not in old_ranks
    )
    boards = {(game.section, game.round, game.board) for game in event.games if game.row}
    games = list(event.games)
    for index, game in enumerate(games):
        if not game.row and game.board and (game.section, game.round, game.board) in boards:
            used = {other.board for other in games if other.round == game.round}
            games[index] = game._replace(board=next(b for b in count(game.board) if b not in used))
    return replace(event, games=tuple(games))


def _games(state: Snapshot) -> dict[Key, Game]:
    games = ((key, Game(*record)) for key, record in state.items() if key[0] == GAME)
    return {key: game for key, game in games if game.counts}
