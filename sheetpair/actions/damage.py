"""Accidents that leave every cell valid: a deleted game row, one column sorted alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sheetpair.actions.describe import heading_of
from sheetpair.actions.snapshot import (
    CELL,
    FIELDS,
    GAME,
    PLAYER,
    Changes,
    Key,
    Snapshot,
    keyed_games,
    keyed_rows,
)
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Level, Message, Place
from sheetpair.engine.model import PLAYERS, ROUNDS, Game
from sheetpair.engine.results import ZERO_BYE
from sheetpair.engine.text import alphabetical, counted

_WAY_BACK = "Undo puts it back."


class Damage(NamedTuple):
    message: Message
    repair: Changes


def find_damage(before: Snapshot, now: Snapshot, by_hand: Changes, event: Event) -> list[Damage]:
    gone = [key for key, record in by_hand.items() if record is None and key[0] == GAME]
    sorts = [
        *_sorted_columns(PLAYER, before, now, by_hand, event),
        *_sorted_columns(GAME, before, now, by_hand, event),
        *_sorted_seats(gone, before, by_hand, event),
    ]
    return sorts or list(_deleted_games(gone, before, event))


def _sorted_columns(
    table: str, before: Snapshot, now: Snapshot, by_hand: Changes, event: Event
) -> Iterator[Damage]:
    """A column whose values have only changed places."""
    altered = [key for key, new in by_hand.items() if key[0] == table and new and key in before]
    shuffled = []
    for index, field in enumerate(FIELDS[table]) if len(altered) > 1 else ():
        moved = [key for key in altered if before[key][index] != now[key][index]]
        traded = Counter(before[key][index] for key in moved) & Counter(
            now[key][index] for key in moved
        )
        if len(moved) > 1 and 3 * traded.total() >= 2 * len(moved):
            shuffled.append((index, field, moved))
    if not shuffled:
        return
    rows = {key: row.row for key, row in keyed_rows(event).items() if key[0] == table}
    in_order = sorted(rows, key=rows.__getitem__)
    for index, field, moved in shuffled:
        # Two results entered on each other's boards, or two players who trade sections, are no sort.
        is_sorted = len(moved) + len(rows) > 6 and _is_sorted([now[key][index] for key in in_order])
        if is_sorted or field == "name" or (field in ("rating", "fide_rating") and len(moved) > 3):
            heading = heading_of(field)
            place = Place(
                PLAYERS if table == PLAYER else ROUNDS, min(map(rows.__getitem__, moved)), heading
            )
            repair = _put_back(shuffled, before, now)
            if field == "name" and len(shuffled) > 1:
                repair |= {k: before.get(k) for k in by_hand if k[0] == CELL and k[2:] in repair}
            yield Damage(_sort_message(place, len(moved)), repair)
            return


def _put_back(
    shuffled: Sequence[tuple[int, str, list[Key]]], before: Snapshot, now: Snapshot
) -> Changes:
    records: dict[Key, list[Any]] = {}
    for index, _, moved in shuffled:
        for key in moved:
            records.setdefault(key, list(now[key]))[index] = before[key][index]
    return {key: tuple(record) for key, record in records.items()}


def _is_sorted(values: Sequence[Any]) -> bool:
    """As a spreadsheet sorts: up or down, with the blanks last."""
    filled = [value for value in values if value]
    if list(values[: len(filled)]) != filled:
        return False
    texts = [str(value) for value in filled]
    numeric = all(text.isdecimal() for text in texts)
    orders = ([int(t) for t in texts],) if numeric else (texts, [alphabetical(t) for t in texts])
    # Spreadsheets disagree on where ½ goes, so a few values standing in blocks count too.
    blocks = 1 + sum(one != other for one, other in zip(texts, texts[1:], strict=False))
    in_blocks = blocks == len(set(texts)) and len(texts) >= 2 * blocks
    return in_blocks or any(
        order in (sorted(order), sorted(order, reverse=True)) for order in orders
    )  # type: ignore[type-var]


def _sorted_seats(
    gone: Sequence[Key], before: Snapshot, by_hand: Changes, event: Event
) -> Iterator[Damage]:
    """Games that changed players or rounds wholesale."""
    new = {
        key: Game(*rec)
        for key, rec in by_hand.items()
        if key[0] == GAME and rec and key not in before
    }
    if min(len(gone), len(new)) < 3:
        return
    games = sorted(event.games, key=lambda game: game.row)
    lost = [Game(*before[key]) for key in gone]
    columns = {
        "White": [event.names[game.white] for game in games],
        "Black": [event.names[game.black] for game in games if game.black],
        "White ID": [game.white for game in games],
        "Black ID": [game.black for game in games if game.black],
    }
    culprit = next((name for name, column in columns.items() if _is_sorted(column)), "")  # type: ignore[arg-type]
    if not culprit and sum(bool(game.black and game.result) for game in lost) < 3:
        return
    typed_since = {(g.section, g.round, g.board): g.result for g in new.values() if g.black}
    rounds = {game.round for game in lost}
    repair: Changes = {key: None for key, game in new.items() if game.round in rounds}
    for key, game in zip(gone, lost, strict=True):
        result = game.result or typed_since.get((game.section, game.round, game.board), "")
        repair[key] = game._replace(result=result)[:-2]
    rows = keyed_rows(event)
    place = Place(ROUNDS, min(rows[key].row for key in new), culprit or "White")
    yield Damage(_sort_message(place, len(gone)), repair)


def _sort_message(place: Place, rows: int) -> Message:
    text = (
        f"{place.column} has changed places in {counted(rows, 'row')}, as if one column was "
        f"sorted without the others. {_WAY_BACK}"
    )
    return Message(Level.INVALID, text, place, overridable=True)


def _deleted_games(gone: Sequence[Key], before: Snapshot, event: Event) -> Iterator[Damage]:
    """A game whose players are now nowhere in that round. Reseating them is no damage, nor is
    clearing a whole last round that had no results."""
    if not gone:
        return
    seated = {(game.round, seat) for game in event.games if game.counts for seat in game.seats}
    last_round = {section.name: section.last_round for section in event.sections}
    remaining = {(game.section, game.round, game.board) for game in event.games if game.board}
    lost = {key: Game(*before[key]) for key in gone}
    begun = {(game.section, game.round) for game in lost.values() if game.black and game.result}
    edited_rounds = {key[1] for key in keyed_games(event) if key not in before}
    by_section: dict[str, dict[Key, Game]] = {}
    for key, game in lost.items():
        draft = game.round > last_round.get(game.section, 0) and game[:2] not in begun
        retyped = (game.section, game.round, game.board) in remaining
        reseated = game.counts and any((game.round, seat) in seated for seat in game.seats)
        bye_passed_on = not game.black and game.round in edited_rounds
        if not (draft or retyped or reseated or bye_passed_on or _was_trivial(game)):
            by_section.setdefault(game.section, {})[key] = game
    for section, games in by_section.items():
        yield Damage(
            _deletion_message(section, list(games.values()), before, event),
            _with_players(games, before, event),
        )


def _was_trivial(game: Game) -> bool:
    """An extra game that was never played, or an absence."""
    return game.result == ZERO_BYE or not (game.counts or game.result)


def _with_players(games: dict[Key, Game], before: Snapshot, event: Event) -> Changes:
    missing = {(PLAYER, s) for game in games.values() for s in game.seats if s not in event.by_id}
    rows = games.keys() | missing
    return {
        key: rec
        for key, rec in before.items()
        if key in rows or (key[0] == CELL and key[2:] in rows)
    }


def _deletion_message(section: str, games: list[Game], before: Snapshot, event: Event) -> Message:
    game = games[0]
    players = " - ".join(before[PLAYER, seat][1] for seat in game.seats)
    which = (
        f"round {game.round}{f', board {game.board}' * bool(game.board)}: {players} {game.result}"
    )
    lead = "A row was" if len(games) == 1 else f"{len(games):,} rows were"
    text = f"{lead} deleted from Rounds ({which.strip()}{'; and more' * (len(games) > 1)}). {_WAY_BACK}"
    if not event.games:
        text += " To start a new event in this copy, change Date on Settings."
    near = [g.row for g in event.games if g.section == section and g.round == game.round]
    place = Place(ROUNDS, min(near, default=0), "Round")
    known = any(s.name == section for s in event.sections)
    return Message(Level.INVALID, text, place, section if known else None, overridable=True)
