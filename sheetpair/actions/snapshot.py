"""An event's inputs as one flat mapping, which can be compared, stored and merged."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sheetpair.engine.event import Event
from sheetpair.engine.lists import list_sheet
from sheetpair.engine.model import Game, ListRow, Player, Posting
from sheetpair.engine.text import same_text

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
POSTING = "R"
"""(R, section, round): (typed seats, stored), each joined by spaces."""

FIELDS = {PLAYER: Player._fields[:-2], GAME: Game._fields[:-2]}
BLANKS: dict[str, Record] = {PLAYER: Player(0, "")[:-2], GAME: Game("", 0, 0)[:-2]}


def keyed_games(event: Event) -> dict[Key, Game]:
    """The same two may meet twice in a round, as in a play-off; a repeat number parts them."""
    keyed: dict[Key, Game] = {}
    plain = [game for game in event.games if not game.kind]
    for game in plain + sorted((g for g in event.games if g.kind), key=lambda g: not g.counts):
        key = (GAME, game.round, game.white, game.black, 0)
        while key in keyed:
            key = (*key[:-1], key[-1] + 1)
        keyed[key] = game
    return keyed


def keyed_rows(event: Event) -> dict[Key, Player | Game | ListRow]:
    keyed: dict[Key, Player | Game | ListRow] = {(PLAYER, p.id): p for p in event.players}
    keyed.update(keyed_games(event))
    for row in event.lists:
        name = " | ".join(same_text(row.get(column)) for column in list_sheet(row.sheet).key)
        key = (LIST_ROW, row.sheet, name, 0)
        while key in keyed:
            key = (*key[:-1], key[-1] + 1)
        keyed[key] = row
    return keyed


def snapshot(event: Event) -> Snapshot:
    state: Snapshot = {}
    for key, row in keyed_rows(event).items():
        if isinstance(row, ListRow):
            state[key] = ()
            state.update(((CELL, heading, *key), (text,)) for heading, text in row.cells.items())
        else:
            state[key] = row[:-2]
            for heading, value in row.own:
                state[CELL, heading, *key] = (value,)
    state.update(((SETTING, *name), (text,)) for name, text in event.typed_settings.items())
    for posting in event.postings or ():
        seats = " ".join(map(str, posting.typed_seats))
        state[POSTING, posting.section, posting.round] = (seats, " ".join(posting.stored))
    return state


def changes(before: Snapshot, after: Snapshot) -> Changes:
    found: Changes = {key: record for key, record in after.items() if before.get(key) != record}
    return found | {key: None for key in before if key not in after}


def apply(state: Snapshot, changed: Mapping[Key, Record | None]) -> None:
    for key, record in changed.items():
        if record is None:
            state.pop(key, None)
        else:
            state[key] = record


def stored_changes(listed: list[Any]) -> Changes:
    """From JSON's lists. Another release may have stored fewer or more fields at the end."""
    changed: Changes = {}
    for key, record in listed:
        blank = BLANKS.get(key[0])
        if record and blank and len(record) != len(blank):
            record = [*record, *blank[len(record) :]][: len(blank)]
        changed[tuple(key)] = None if record is None else tuple(record)
    return changed


def section_of(key: Key, state: Snapshot) -> str | None:
    """None for what belongs to the whole event, or is not in this state."""
    if key[0] == CELL:
        return section_of(key[2:], state)
    if key[0] in FIELDS:
        return state[key][FIELDS[key[0]].index("section")] if key in state else None
    return key[1] if key[0] == POSTING or (key[0] == SETTING and key[1]) else None


def postings_in(state: Snapshot) -> tuple[Posting, ...]:
    return tuple(
        Posting(key[1], key[2], tuple(map(int, record[0].split())), tuple(record[1].split()))
        for key, record in state.items()
        if key[0] == POSTING
    )


def restored(state: Snapshot, like: Event) -> Event:
    """The event of a snapshot. Rows that `like` also has keep their place in the sheet."""
    rows = {key: row.row for key, row in keyed_rows(like).items()}
    cells: dict[Key, list[tuple[str, Any]]] = {}
    for key, record in _of_table(state, CELL):
        cells.setdefault(key[2:], []).append((key[1], record[0]))

    def fields(table: str) -> Iterator[Record]:
        for key, record in _of_table(state, table):
            yield (*record, tuple(cells.get(key, ())), rows.get(key, 0))

    return replace(
        like,
        players=tuple(map(Player._make, fields(PLAYER))),
        games=tuple(map(Game._make, fields(GAME))),
        typed_settings={key[1:]: record[0] for key, record in _of_table(state, SETTING)},
        lists=tuple(
            ListRow(key[1], dict(cells.get(key, ())), rows.get(key, 0))
            for key, _ in _of_table(state, LIST_ROW)
        ),
        postings=postings_in(state),
    )


def _of_table(state: Snapshot, table: str) -> Iterator[tuple[Key, Record]]:
    return ((key, record) for key, record in state.items() if key[0] == table)
