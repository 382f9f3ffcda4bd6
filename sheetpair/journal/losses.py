"""What a repair takes off the sheets, in words, so that nothing goes unnamed."""

from collections import Counter
from collections.abc import Iterator

from sheetpair.journal.describe import heading_of, shown, subject
from sheetpair.journal.moved_names import NO_NAME, Field, Row, player_rows
from sheetpair.journal.snapshot import GAME, Key, Snapshot
from sheetpair.model.records import Game
from sheetpair.model.results import Result
from sheetpair.model.text import fold_name, join_words, pluralise

_UNTOLD = ("id", "name", "sno", "group")
_AS_SCORE = {
    Result.FULL_BYE: Result.WHITE_WINS,
    Result.HALF_BYE: Result.DRAW,
    Result.ZERO_BYE: Result.BLACK_WINS,
}
"""A score that lands on a row with no Black is read as one of these byes."""
_FEWEST_SORTED = 3


def losses(last: Snapshot, now: Snapshot, repaired: Snapshot) -> list[str]:
    """`last` is the state after the last action. A value that only changes rows is no loss."""
    found, left = player_rows(now), player_rows(repaired)
    return [*_names(found, left), *_values(found, left), *_results(last, now, repaired)]


def _names(found: dict[int, Row], left: dict[int, Row]) -> Iterator[str]:
    present = Counter(fold_name(row["name"]) for row in left.values())
    doubled = Counter(fold_name(row["name"]) for row in found.values()) - present
    for folded, name in {fold_name(row["name"]): row["name"] for row in found.values()}.items():
        if name == NO_NAME or folded not in doubled:
            continue
        if folded in present:
            yield f"{name} was on Players twice, and the second row is gone."
        else:
            yield f"{name} is no longer on Players. Add that player, or correct the name, again."


def _values(found: dict[int, Row], left: dict[int, Row]) -> Iterator[str]:
    def cells(rows: dict[int, Row]) -> Counter[tuple[Field, object]]:
        return Counter(cell for row in rows.values() for cell in row.items())

    surplus = cells(found) - cells(left)
    kept = {(row["name"], *cell) for row in left.values() for cell in row.items()}
    lost: dict[Field, list[str]] = {}
    for number, row in found.items():
        for field, value in row.items():
            is_there = (
                left.get(number, {}).get(field) == value or (row["name"], field, value) in kept
            )
            if field not in _UNTOLD and (field, value) in surplus and not is_there:
                lost.setdefault(field, []).append(f"{shown(value)} beside {row['name']}")
    for field, values in lost.items():
        heading = heading_of(field) if isinstance(field, str) else field[0]
        listed = join_words(values, most=len(values))
        yield f"Taken out of {heading}, to be typed again where it belongs: {listed}."


def _results(last: Snapshot, now: Snapshot, repaired: Snapshot) -> Iterator[str]:
    found, left = (
        {key: Game(*record) for key, record in state.items() if key[0] == GAME}
        for state in (now, repaired)
    )

    def differing(games: dict[Key, Game], others: dict[Key, Game]) -> dict[Key, Result]:
        there = {(key, game.result) for key, game in others.items()}
        return {k: g.result for k, g in games.items() if g.result and (k, g.result) not in there}

    def counted(results: dict[Key, Result]) -> Counter[Result]:
        return Counter(_AS_SCORE.get(result, result) for result in results.values())

    gone = differing(found, left)
    surplus = counted(gone) - counted(differing(left, found))
    # On a board that keeps its result, only the players were put back.
    boards = {(*game[:2], game.board, game.result) for game in left.values() if game.board}
    off = {k: r for k, r in gone.items() if (*found[k][:2], found[k].board, r) not in boards}
    if len(off) < _FEWEST_SORTED:
        surplus |= counted({key: result for key, result in off.items() if found[key].black})
    for result, count in surplus.items():
        keys = [key for key, typed in gone.items() if _AS_SCORE.get(typed, typed) == result]
        keys = [key for key in keys if key in off] or keys
        places = join_words([subject(key, now, last) for key in keys], "or")
        what = f"{pluralise(count, 'result')} {result}"
        yield f"Taken off Rounds, to be typed again: {what} ({places})."
