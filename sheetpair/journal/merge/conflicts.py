"""Changes of the two sides that do not fit together: finding, settling and reporting them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from sheetpair.journal.describe import heading_of, shown, subject
from sheetpair.journal.merge.three_way import Conflict, Side, Sides, merged
from sheetpair.journal.snapshot import (
    CELL,
    GAME,
    PAIRED_ROUND,
    PLAYER,
    SECTION_FIELD,
    SETTING,
    Key,
    Record,
    Snapshot,
    keyed_rows,
    player_keys,
    renamed_sections,
    row_key,
    section_of,
    with_cells,
)
from sheetpair.model.event import Event
from sheetpair.model.messages import Code, Level, Message, Place, SheetPairError
from sheetpair.model.records import SETTINGS, Game
from sheetpair.model.text import join_words, pluralise
from sheetpair.model.two_games import SECOND_GAME, same_meeting

Round = tuple[str, int]
"""A section and a round's number."""
_MOST_LISTED = 90
_NO_JOURNAL = (
    "The two workbooks have no journal in common, so nothing tells which of them changed what."
)
_SETTLING = (
    "nothing was merged. Type the right value in one of the two workbooks so that they agree, or "
    "settle them all for one side (in a command: --prefer ours, --prefer theirs)."
)


def merge_states(event: Event, sides: Sides, keys: Sequence[Key], prefer: Side | None) -> Snapshot:
    """The merged inputs. Raises on a conflict, unless a side is preferred."""
    state, conflicts = merged(sides, keys, prefer)
    ladders = {section.name for section in event.sections if section.features.players_choose}
    if prefer:
        _settle_rounds(state, sides, conflicts, prefer, ladders)
    needed = _keep_needed_rows(state, sides)
    _follow_renames(state, sides)
    if not prefer and ((twice := _paired_twice(state, ladders)) or conflicts or needed):
        raise _Report(event, sides).error(conflicts, twice, needed)
    return state


def _follow_renames(state: Snapshot, sides: Sides) -> None:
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
        elif key[0] in (PAIRED_ROUND, SETTING):
            state.setdefault((key[0], renamed[key[1]], *key[2:]), state.pop(key))


def _paired_twice(state: Snapshot, ladders: Container[str]) -> dict[Round, list[Key]]:
    """The rows that seat somebody who is in another row of that round, return games aside."""
    rows: dict[tuple[int, int, bool], list[Key]] = defaultdict(list)
    for key, game in _games(state).items():
        for seat in game.seats if game.round and game.section not in ladders else ():
            rows[game.round, seat, game.match == SECOND_GAME].append(key)
    clashing: dict[Round, dict[Key, None]] = defaultdict(dict)
    for keys in (keys for keys in rows.values() if len(keys) > 1):
        clashing[Game(*state[keys[0]])[:2]] |= dict.fromkeys(keys)
    return {where: list(keys) for where, keys in clashing.items()}


def _settle_rounds(
    state: Snapshot,
    sides: Sides,
    conflicts: Iterable[Conflict],
    prefer: Side,
    ladders: Container[str],
) -> None:
    """A disputed round is paired as the preferred side has it, and never half and half."""
    missed = (c.ours or c.theirs for c in conflicts if c.key[0] == GAME and not c.field)
    disputed = {*_paired_twice(state, ladders), *(Game(*record)[:2] for record in missed)}
    disputed = {where for where in disputed if where[0] not in ladders}
    winner = sides.of(prefer)
    kept = {key: game for key, game in _games(winner).items() if game[:2] in disputed}
    seated = {(game.round, seat) for game in kept.values() for seat in game.seats}
    for key, game in _games(state).items():
        if key not in kept and any((game.round, seat) in seated for seat in game.seats):
            del state[key]
    paired = {(PAIRED_ROUND, *where) for where in disputed}
    state |= with_cells((kept.keys() - state.keys()) | paired, winner)


def _keep_needed_rows(state: Snapshot, sides: Sides) -> list[Key]:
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
    """Clear a starting rank, and move a board, that both sides gave to their own latecomers."""
    old_ranks = {(p.id, p.section, p.group, p.sno) for p in before.players}
    ranks = {p.id: (p.section, p.group, p.sno) for p in event.players if p.sno}
    held = {rank for id_, rank in ranks.items() if (id_, *rank) in old_ranks}
    event = event.with_players(
        event.by_id[id_]._replace(sno=0)
        for id_, rank in ranks.items()
        if rank in held and (id_, *rank) not in old_ranks
    )
    boards = {(game.section, game.round, game.board) for game in event.games if game.row}
    games = _after_our_games(event)
    for index, game in enumerate(games):
        if not game.row and game.board and (game.section, game.round, game.board) in boards:
            used = {other.board for other in games if other.round == game.round}
            # The games of a match between the same two stay on one board.
            match = [g for g in same_meeting(game, games[:index]) if g.board]
            free = (b for b in count(game.board) if b not in used)
            games[index] = game._replace(board=match[0].board if match else next(free))
    return replace(event, games=tuple(games))


def _after_our_games(event: Event) -> list[Game]:
    """On a ladder Board is the order of play: where the two clash, all the copy's games follow."""
    games = list(event.games)
    for section in (section for section in event.sections if section.features.players_choose):
        for night in section.games_by_round.values():
            ours = {game.board for game in night if game.row}
            theirs = sorted((g for g in night if g.board and not g.row), key=lambda g: g.board)
            if not ours.isdisjoint(game.board for game in theirs):
                for board, game in enumerate(theirs, max(ours) + 1):
                    games[games.index(game)] = game._replace(board=board)
    return games


def _games(state: Snapshot) -> dict[Key, Game]:
    games = ((key, Game(*record)) for key, record in state.items() if key[0] == GAME)
    return {key: game for key, game in games if game.counts}


class _Report:
    """Conflicts in words: each with its cell here and both values."""

    def __init__(self, event: Event, sides: Sides) -> None:
        self._sides, self._rows = sides, keyed_rows(event)

    def error(
        self,
        conflicts: Sequence[Conflict],
        paired_twice: Mapping[Round, Sequence[Key]],
        needed: Sequence[Key],
    ) -> SheetPairError:
        differing = (c for c in conflicts if not _is_cell_of_a_missing_row(c, self._sides))
        found = [
            *(self._two_pairings(where, keys) for where, keys in paired_twice.items()),
            *map(self._deleted_but_needed, needed),
            *map(self._two_values, differing),
        ]
        closing = [_NO_JOURNAL] * (self._sides.base is None)
        closing.append(f"{pluralise(len(found), 'conflict')}, so {_SETTLING}")
        unsettled = Message(Level.REFUSED, " ".join(closing), code=Code.UNSETTLED)
        return SheetPairError(*found[:_MOST_LISTED], unsettled)

    def _two_values(self, conflict: Conflict) -> Message:
        key, field, ours, theirs = conflict
        if field:
            column = heading_of(field)
            values = f"{column} is {shown(ours)} here and {shown(theirs)}"
        else:
            column = key[1] if key[0] == CELL else "White" if key[0] == GAME else "Name"
            values = f"{_whole(key, ours)} here and {_whole(key, theirs)}"
        what = subject(key, self._sides.ours, self._sides.theirs)
        return self._message(f"{what}: {values} in the copy.", key, column)

    def _two_pairings(self, where: Round, keys: Sequence[Key]) -> Message:
        def games(side: Snapshot) -> str:
            names = ([side[p][1] for p in player_keys(key)] for key in keys if key in side)
            return join_words([" - ".join([*pair, "nobody"][:2]) for pair in names], most=6)

        section, number = where
        text = (
            f"{f'{section}: ' * bool(section)}Round {number} is paired in two ways. Here: "
            f"{games(self._sides.ours)}. In the copy: {games(self._sides.theirs)}."
        )
        return self._message(text, next((k for k in keys if k in self._rows), keys[0]), "White")

    def _deleted_but_needed(self, key: Key) -> Message:
        deleted, used = ("in the copy", "here") if key in self._rows else ("here", "in the copy")
        news = "a new game or cell" if key[0] == PLAYER else "a new cell"
        what = subject(key, self._sides.ours, self._sides.theirs)
        return self._message(f"{what} was deleted {deleted} and has {news} {used}.", key, "Name")

    def _message(self, text: str, key: Key, column: str) -> Message:
        if key[0] == SETTING:
            return Message(Level.REFUSED, text, Place(SETTINGS, key[2], key[1] or "Value"))
        row = self._rows.get(row_key(key))
        return Message(Level.REFUSED, text, row.place(column) if row else None)


def _is_cell_of_a_missing_row(conflict: Conflict, sides: Sides) -> bool:
    """Whether the conflict is in a cell of a row that is itself reported as missing."""
    row = row_key(conflict.key)
    return (
        sides.base is None and row != conflict.key and (row in sides.ours) != (row in sides.theirs)
    )


def _whole(key: Key, record: Record | None) -> str:
    if key[0] in (SETTING, CELL):
        return shown(record and record[0])
    if record is None:
        return "missing"
    return (key[0] == GAME and Game(*record).result) or "present"
