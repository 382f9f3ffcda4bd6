"""An event's inputs as one flat mapping, which can be compared, stored and merged."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import cache
from itertools import count
from sys import intern
from typing import Any

from sheetpair.journal.old_notes import reason_in
from sheetpair.model.event import Event
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import Game, ListRow, PairedRound, Player, Reason
from sheetpair.model.results import Result
from sheetpair.model.text import fold_name

Key = tuple[Any, ...]
Record = tuple[Any, ...]
Snapshot = dict[Key, Record]
Changes = dict[Key, Record | None]
"""New records by key; None removes one."""

PLAYER = "P"
"""(P, id): a Player's stored fields."""
GAME = "G"
"""(G, round, white, black, repeat): a Game's stored fields."""
SETTING = "S"
"""(S, section, name): (text,)."""
LIST_ROW = "L"
"""(L, sheet, the key columns' text, repeat): ()."""
CELL = "C"
"""(C, heading, *the row's key): (value,), for a list's cell or a column of the user's own."""
PAIRED_ROUND = "R"
"""(R, section, round): (typed seats, stored), each joined by spaces."""

FIELDS = {PLAYER: Player._fields[:-2], GAME: Game._fields[:-2]}
SECTION_FIELD = {table: fields.index("section") for table, fields in FIELDS.items()}
BLANKS: dict[str, Record] = {PLAYER: Player(0, "")[:-2], GAME: Game("", 0, 0)[:-2]}
UNSEEN_FIELDS = ("reason", "remark")
"""Those with no column. A director knows them only by the Note."""
_REASON = FIELDS[GAME].index("reason")
_NOTE = FIELDS[GAME].index("note")
_PLAIN_END = BLANKS[GAME][_NOTE:]
"""Most games have nothing from the Note on, and are stored without it."""
_result_of = cache(Result)
_ENUMS: dict[str, list[tuple[int, Callable[[Any], Enum]]]] = {
    table: [(at, cache(type(value))) for at, value in enumerate(blank) if isinstance(value, Enum)]
    for table, blank in BLANKS.items()
}


def keyed_games(event: Event) -> dict[Key, Game]:
    """The games by key. A repeat number tells apart two that the same players have in a round."""
    keyed: dict[Key, Game] = {(GAME, g.round, g.white, g.black, 0): g for g in event.games}
    if len(keyed) == len(event.games):
        return keyed
    keyed.clear()
    for game in sorted(event.games, key=lambda g: (not g.counts, g.kind, g.board, g.match)):
        keyed[_unused((GAME, game.round, game.white, game.black), keyed)] = game
    return keyed


def _keyed_list_rows(event: Event) -> dict[Key, ListRow]:
    keyed: dict[Key, ListRow] = {}
    for row in event.lists:
        name = " | ".join(fold_name(row.get(column)) for column in LIST_SHEETS[row.sheet].key)
        keyed[_unused((LIST_ROW, row.sheet, name), keyed)] = row
    return keyed


def _unused(stem: Key, taken: Container[Key]) -> Key:
    return next(key for repeat in count() if (key := (*stem, repeat)) not in taken)


def _keyed_records(event: Event) -> dict[Key, Player | Game]:
    players: dict[Key, Player] = {(PLAYER, player.id): player for player in event.players}
    return {**players, **keyed_games(event)}


def keyed_rows(event: Event) -> dict[Key, Player | Game | ListRow]:
    return {**_keyed_records(event), **_keyed_list_rows(event)}


def snapshot(event: Event) -> Snapshot:
    records = _keyed_records(event)
    state: Snapshot = {key: record[:-2] for key, record in records.items()}
    state |= {
        (CELL, heading, *key): (_as_saved(value),)
        for key, record in records.items()
        if record.own
        for heading, value in record.own
    }
    for key, row in _keyed_list_rows(event).items():
        state[key] = ()
        state |= {(CELL, heading, *key): (text,) for heading, text in row.cells.items()}
    state |= {(SETTING, *name): (text,) for name, text in event.typed_settings.items()}
    for paired in event.paired_rounds or ():
        seats = " ".join(map(str, paired.typed_seats))
        state[PAIRED_ROUND, paired.section, paired.round] = (seats, " ".join(paired.stored))
    return state


def _as_saved(value: str | float) -> str | float:
    """The value cut to the 15 digits that LibreOffice keeps."""
    return float(f"{value:.15g}") if isinstance(value, float) else value


def changes(before: Snapshot, after: Snapshot) -> Changes:
    found: Changes = {key: record for key, record in after.items() if before.get(key) != record}
    if len(before) + sum(key not in before for key in found) > len(after):
        found |= {key: None for key in before if key not in after}
    return found


def apply(state: Snapshot, changed: Mapping[Key, Record | None]) -> None:
    for key, record in changed.items():
        if record is None:
            state.pop(key, None)
        else:
            state[key] = record


def to_store(changed: Mapping[Key, Record | None]) -> list[tuple[Key, Record | None]]:
    return [
        (key, fields[:_NOTE] if fields and fields[_NOTE:] == _PLAIN_END else fields)
        for key, fields in changed.items()
    ]


def stored_changes(listed: list[Any]) -> Changes:
    """Changes from JSON's lists. Another release may have stored fewer or more fields."""
    changed: Changes = {}
    for key, fields in listed:
        if key[0] == GAME and fields and len(fields) == _NOTE:
            section, number, white, black, result, board = fields
            start = intern(section), number, white, black, _result_of(result), board
            changed[GAME, number, white, black, key[4]] = start + _PLAIN_END
        else:
            changed[tuple(key)] = _record(key[0], fields)
    return changed


def _record(table: str, fields: list[Any] | None) -> Record | None:
    if fields is None or table not in BLANKS:
        return None if fields is None else tuple(fields)
    if len(fields) != len(blank := BLANKS[table]):
        if table == GAME and len(fields) <= _REASON:
            fields = [*fields, *blank[len(fields) : _REASON], *reason_in(Game(*fields).note)]
        fields = [*fields, *blank[len(fields) :]][: len(blank)]
    for position, member in _ENUMS[table]:
        fields[position] = member(fields[position])
    return tuple(fields)


def with_reasons(games: Iterable[Game], state: Snapshot) -> list[Game]:
    """Games as read from Rounds, with what the journal knows of why each is as it is."""
    found, none = [], Reason.NONE
    for game in games:
        record = state.get((GAME, game.round, game.white, game.black, 0))
        reason, remark = record[_REASON : _REASON + 2] if record else reason_in(game.note)
        is_plain = reason is none or not game.counts
        found.append(game if is_plain else game._replace(reason=reason, remark=remark))
    return found


def row_key(key: Key) -> Key:
    """The row to which a cell belongs. Any other key is its own row."""
    return key[2:] if key[0] == CELL else key


def player_keys(game: Key) -> list[Key]:
    return [(PLAYER, seat) for seat in game[2:4] if seat]


def with_cells(rows: Container[Key], state: Snapshot) -> Snapshot:
    """These rows of a state, with the cells that the user keeps beside them."""
    return {key: record for key, record in state.items() if row_key(key) in rows}


def section_of(key: Key, state: Snapshot) -> str | None:
    """None for what belongs to the whole event, or is not in this state."""
    if key[0] == CELL:
        return section_of(key[2:], state)
    if key[0] in FIELDS:
        return state[key][SECTION_FIELD[key[0]]] if key in state else None
    return key[1] if key[0] == PAIRED_ROUND or (key[0] == SETTING and key[1]) else None


def keep_sections(state: Snapshot, old: Snapshot, sections: Container[str]) -> Snapshot:
    """`state` with the settings, and the rows of these sections, as they are in `old`."""
    kept = {k: r for k, r in old.items() if k[0] == SETTING or section_of(k, old) in sections}
    others = {
        key: record
        for key, record in state.items()
        if key[0] != SETTING and (key[0] != GAME or section_of(key, state) not in sections)
    }
    return others | kept


def paired_rounds_in(state: Snapshot) -> tuple[PairedRound, ...]:
    return tuple(
        PairedRound(key[1], key[2], tuple(map(int, record[0].split())), tuple(record[1].split()))
        for key, record in state.items()
        if key[0] == PAIRED_ROUND
    )


def renamed_sections(before: Snapshot, after: Snapshot) -> dict[str, str]:
    """The new name of each section that is gone, and whose players all went to one other."""
    present = {section_of(key, after) for key in after if key[0] == PLAYER}
    went_to = defaultdict(set)
    for key in before:
        if key[0] == PLAYER and key in after and section_of(key, before) not in present:
            went_to[before[key][SECTION_FIELD[PLAYER]]].add(after[key][SECTION_FIELD[PLAYER]])
    return {old: new.pop() for old, new in went_to.items() if len(new) == 1}


def restored(state: Snapshot, like: Event) -> Event:
    """The event of a snapshot. Rows that `like` also has keep their place in the sheet."""
    known = keyed_rows(like)
    rows = {key: record.row for key, record in known.items()}
    tables: dict[str, Snapshot] = defaultdict(dict)
    for key, record in state.items():
        tables[key[0]][key] = record
    cells: dict[Key, tuple[tuple[str, Any], ...]] = {}
    for key, (value,) in tables[CELL].items():
        cells[key[2:]] = (*cells.get(key[2:], ()), (key[1], value))

    def fields(table: str) -> list[Record]:
        return [(*r, cells.get(key, ()), rows.get(key, 0)) for key, r in tables[table].items()]

    gone = [row for key, row in known.items() if key not in state and isinstance(row, Game)]
    return replace(
        like,
        players=tuple(map(Player._make, fields(PLAYER))),
        games=_in_place_of(gone, map(Game._make, fields(GAME))),
        typed_settings={key[1:]: text for key, (text,) in tables[SETTING].items()},
        lists=tuple(
            ListRow(key[1], dict(cells.get(key, ())), rows.get(key, 0)) for key in tables[LIST_ROW]
        ),
        paired_rounds=paired_rounds_in(tables[PAIRED_ROUND]),
    )


def before_changes(event: Event, previous: Snapshot, changed: Changes) -> Event:
    """The event of the previous snapshot. It shares the records that have not changed."""
    touched = set(map(row_key, changed))
    same = {key: record for key, record in _keyed_records(event).items() if key not in touched}
    others = {key: r for key, r in previous.items() if key not in same and row_key(key) not in same}
    old = restored(others, Event(rules_for=event.rules_for))
    return replace(
        old,
        players=(*(record for record in same.values() if isinstance(record, Player)), *old.players),
        games=(*(record for record in same.values() if isinstance(record, Game)), *old.games),
    )


def _in_place_of(gone: Sequence[Game], games: Iterable[Game]) -> tuple[Game, ...]:
    """A board that has other players now stays in its row, beside the user's notes on it."""
    if not gone:
        return tuple(games)
    vacant = defaultdict(list)
    for old in reversed(gone):
        vacant[old.section, old.round, old.board].append(old)

    def placed(game: Game) -> Game:
        if game.row or not (rows := vacant[game.section, game.round, game.board]):
            return game
        old = rows.pop()
        return game._replace(row=old.row, own=game.own or old.own)

    return tuple(map(placed, games))
