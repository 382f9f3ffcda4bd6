"""Changes to the inputs in words, for the Log and for a merge."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from sheetpair.actions.snapshot import (
    CELL,
    FIELDS,
    GAME,
    LIST_ROW,
    PLAYER,
    POSTING,
    SETTING,
    Changes,
    Key,
    Record,
    Snapshot,
)
from sheetpair.engine.model import Game

_HEADINGS = {
    "sno": "SNo",
    "fide_rating": "FIDE rating",
    "fide_id": "FIDE ID",
    "national_id": "National ID",
    "fide_k": "FIDE K",
}


def heading_of(field: str) -> str:
    return _HEADINGS.get(field) or field.replace("_", " ").capitalize()


def shown(value: Any) -> str:  # noqa: ANN401 - any stored field
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) and value else str(value or "blank")


def subject(key: Key, *states: Snapshot) -> str:
    """What a key stands for, from the first of the states that knows it."""

    def name(player: int) -> str:
        records = (state[PLAYER, player] for state in states if (PLAYER, player) in state)
        return str(next(records, (0, f"ID {player}"))[1])

    if key[0] == PLAYER:
        return f"{name(key[1])} (ID {key[1]})"
    if key[0] == GAME:
        game = Game(*next((state[key] for state in states if key in state), ("", *key[1:4])))
        where = [game.section, f"round {game.round}", f"board {game.board}" * bool(game.board)]
        where_text = ", ".join(filter(None, where))
        return f"{where_text[0].upper()}{where_text[1:]}, {' - '.join(map(name, game.seats))}"
    if key[0] == CELL:
        return f"{subject(key[2:], *states)}, {key[1]}"
    if key[0] == SETTING:
        return f"Setting {key[2]}{f' for {key[1]}' * bool(key[1])}"
    return f"{key[1]}, {key[2]}" if key[0] == LIST_ROW else f"{key[1]} round {key[2]}".strip()


def described(
    changed: Changes, before: Snapshot, after: Snapshot, most: int | None = None
) -> list[str]:
    """A line for each change, or for the first few and a count of the rest."""
    told = [
        key
        for key in changed
        if key[0] != POSTING and (key[0] != CELL or (key[2:] in before and key[2:] in after))
    ]
    lines = [
        f"{subject(key, after, before)}: {', '.join(_differences(key, before.get(key), changed[key]))}"
        for key in islice(told, most)
    ]
    return lines + [f"and {len(told) - len(lines):,} more changes"] * (len(told) > len(lines))


def _differences(key: Key, old: Record | None, new: Record | None) -> Iterator[str]:
    if key[0] in (SETTING, CELL):
        yield _from_to(old and old[0], new and new[0])
    elif old is None or new is None:
        result = Game(*(new or old or ())).result if key[0] == GAME else ""
        yield ("removed" if new is None else "added") + f" ({result})" * bool(result)
    else:
        for field, was, now in zip(FIELDS[key[0]], old, new, strict=True):
            if was != now:
                yield f"{heading_of(field)} {_from_to(was, now)}"


def _from_to(was: object, now: object) -> str:
    return f"{shown(was)} changed to {shown(now)}" if was else shown(now)
