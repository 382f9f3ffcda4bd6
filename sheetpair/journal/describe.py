"""Changes to the inputs in words, for the Log and for a merge."""

from sheetpair.journal.snapshot import (
    CELL,
    FIELDS,
    GAME,
    LIST_ROW,
    PAIRED_ROUND,
    PLAYER,
    SETTING,
    UNSEEN_FIELDS,
    Changes,
    Key,
    Record,
    Snapshot,
)
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import Game
from sheetpair.model.text import pluralise

_HEADINGS = {column.attribute: column.heading for column in PLAYER_COLUMNS}
_ROUTINE = {GAME: FIELDS[GAME].index("result"), PLAYER: FIELDS[PLAYER].index("checked_in")}


def heading_of(field: str) -> str:
    return _HEADINGS.get(field) or field.replace("_", " ").capitalize()


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value or "blank")


def subject(key: Key, *states: Snapshot) -> str:
    """What a key stands for, from the first of the states that knows it."""

    def name(player: int) -> str:
        records = (state[PLAYER, player] for state in states if (PLAYER, player) in state)
        return str(next(records, (0, f"ID {player}"))[1])

    if key[0] == PLAYER:
        return f"{name(key[1])} (ID {key[1]})"
    if key[0] == GAME:
        games = (Game(*state[key]) for state in states if key in state)
        game = next(games, Game("", key[1], key[2], key[3]))
        where = [game.section, f"round {game.round}", f"board {game.board}" * bool(game.board)]
        where_text = ", ".join(filter(None, where))
        return f"{where_text[0].upper()}{where_text[1:]}, {' - '.join(map(name, game.seats))}"
    if key[0] == CELL:
        return f"{subject(key[2:], *states)}, {key[1]}"
    if key[0] == SETTING:
        return f"Setting {key[2]}{f' for {key[1]}' * bool(key[1])}"
    if key[0] == LIST_ROW:
        cells = [(CELL, heading, *key) for heading in LIST_SHEETS[key[1]].key]
        names = (next((s[cell][0] for s in states if cell in s), "") for cell in cells)
        return ", ".join([key[1], *filter(None, names)])
    return f"{key[1]} round {key[2]}".strip()


def worth_telling(changed: Changes, before: Snapshot, after: Snapshot) -> list[Key]:
    """The keys to describe. The cells of an added or removed row get no lines of their own."""
    return [
        key
        for key in changed
        if key[0] != PAIRED_ROUND and (key[0] != CELL or (key[2:] in before and key[2:] in after))
    ]


def described(
    changed: Changes, before: Snapshot, after: Snapshot, most: int | None = None
) -> list[str]:
    """A line for each change. Beyond `most`, the routine ones are the first to be left out."""
    keys = worth_telling(changed, before, after)
    if most is not None and len(keys) > most:
        keys.sort(key=lambda key: _is_routine(key, before.get(key), changed[key]))
    lines = [
        f"{subject(key, after, before)}: {_difference(key, before.get(key), changed[key])}."
        for key in keys[:most]
    ]
    if left_out := len(keys) - len(lines):
        lines.append(f"And {pluralise(left_out, 'more change')}.")
    return lines


def _is_routine(key: Key, old: Record | None, new: Record | None) -> bool:
    """Whether the change is only a first result or a check-in."""
    if key[0] not in _ROUTINE or not (old and new):
        return False
    at = _ROUTINE[key[0]]
    return not old[at] and old[:at] == new[:at] and old[at + 1 :] == new[at + 1 :]


def _difference(key: Key, old: Record | None, new: Record | None) -> str:
    if key[0] in (SETTING, CELL):
        return _from_to(old and old[0], new and new[0])
    if old is None or new is None:
        result = Game(*(new or old or ())).result if key[0] == GAME else ""
        return ("removed" if new is None else "added") + f" ({result})" * bool(result)
    fields = zip(FIELDS[key[0]], old, new, strict=True)
    return ", ".join(
        _of_field(field, was, now)
        for field, was, now in fields
        if was != now and field not in UNSEEN_FIELDS
    )


def _of_field(field: str, was: object, now: object) -> str:
    if field == "checked_in":
        return "checked in" if now else "no longer checked in"
    return f"{heading_of(field)} {_from_to(was, now)}"


def _from_to(was: object, now: object) -> str:
    if now in (None, ""):
        return f"{shown(was)} cleared"
    return f"{shown(was)} changed to {shown(now)}" if was else shown(now)
