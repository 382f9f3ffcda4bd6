"""Accidents that the journal reveals: columns that are out of step, and deleted rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from sheetpair.journal.describe import heading_of, subject
from sheetpair.journal.moved_names import NO_NAME, PERSONAL, MovedNames
from sheetpair.journal.snapshot import (
    FIELDS,
    GAME,
    PLAYER,
    Changes,
    Key,
    Snapshot,
    keyed_games,
    keyed_rows,
    player_keys,
    renamed_sections,
    with_cells,
)
from sheetpair.model.event import Event
from sheetpair.model.messages import Code, Level, Message, Place, fault
from sheetpair.model.records import PLAYERS, ROUNDS, Game
from sheetpair.model.results import BYES, Result
from sheetpair.model.text import alphabetical, join_words, pluralise

WAY_BACK = "Undo puts it back."
_FEWEST_MOVED = 3
"""Two results on each other's boards, or two players who trade sections, are not a sort."""
_FEWEST_IN_A_RANGE = 4
"""This many moved values in order count as a sort, even if the rest of their column is not."""
_NAME = FIELDS[PLAYER].index("name")
_WIDEST_SHIFT = 3
"""How many cells may have been inserted or deleted at one place."""


class Edited(NamedTuple):
    """The inputs as the last action left them, and as people have left them since."""

    before: Snapshot
    now: Snapshot
    changed: Changes
    event: Event

    def games_gone(self) -> dict[Key, Game]:
        keys = (key for key, record in self.changed.items() if record is None and key[0] == GAME)
        return {key: Game(*self.before[key]) for key in keys}

    def games_added(self) -> dict[Key, Game]:
        keys = (key for key in self.changed if key[0] == GAME and key not in self.before)
        return {key: Game(*self.now[key]) for key in keys}


class Damage(NamedTuple):
    message: Message
    repair: Changes
    """Empty where reading the cells has already put the event right."""
    when_mended: str
    """What Undo says."""


class Shuffle(NamedTuple):
    """A field whose old values are, for the most part, now in other rows."""

    field: str
    position: int
    moved: Sequence[Key]
    is_exact: bool
    """Whether no value came or went."""


def sorted_columns(edits: Edited) -> list[Damage]:
    """Columns that were sorted alone, pasted over, or shifted by inserting or deleting cells."""
    on_players = _moved_names(edits) or _sorted_field(PLAYER, edits)
    found = (on_players, _sorted_field(GAME, edits), _sorted_seats(edits))
    return [damage for damage in found if damage]


def _moved_names(edits: Edited) -> Damage | None:
    before, event = edits.before, edits.event
    known = ((before[k], new) for k, new in edits.changed.items() if k[0] == PLAYER and k in before)
    if all(new is None or new[_NAME] == old[_NAME] for old, new in known):
        return None
    names = MovedNames(before, edits.now)
    if not names.is_accident({seat for key in before if key[0] == GAME for seat in key[2:4]}):
        return None
    shuffled = [shuffle.field for shuffle in _shuffles(PLAYER, edits) if shuffle.field != "name"]
    rows, newcomers = names.repaired(shuffled, event.next_id)
    in_order = _is_sorted([p.id for p in sorted(event.players, key=lambda player: player.row)])
    heading = "ID" if in_order and "sno" in names.travelled() and not newcomers else "Name"
    first = min(event.by_id[row].row for row in names.altered)
    damage = _damage(Place(PLAYERS, first, heading), len(names.altered), names.changes(rows))
    if not newcomers:
        return damage
    who = join_words(newcomers)
    return damage._replace(
        message=damage.message._replace(text=f"{damage.message.text} It keeps {who} as new."),
        when_mended=f"{damage.when_mended} New, at the end of the list: {who}. Check those cells.",
    )


def _sorted_field(table: str, edits: Edited) -> Damage | None:
    if not (shuffles := [each for each in _shuffles(table, edits) if each.field != "name"]):
        return None
    rows = {key: row.row for key, row in keyed_rows(edits.event).items() if key[0] == table}
    rows = dict(sorted(rows.items(), key=lambda item: item[1]))
    accidents = (s for s in shuffles if _is_sort(s, rows, edits) or _is_shift(s, rows, edits))
    culprit = next(accidents, None)
    if culprit is None:
        return None
    records: dict[Key, list[Any]] = {}
    for _, position, moved, _ in shuffles:
        for key in moved:
            records.setdefault(key, list(edits.now[key]))[position] = edits.before[key][position]
    repair: Changes = {key: tuple(record) for key, record in records.items()}
    heading = heading_of(culprit.field)
    if table == PLAYER:
        # A value that was pushed off the end of the list makes a row with no name.
        new = (key for key in rows if key not in edits.before and edits.now[key][_NAME] == NO_NAME)
        stubs = {key for key in new if edits.now[key][culprit.position]}
        repair |= dict.fromkeys(with_cells(stubs, edits.now))
    first = min(rows[key] for key in culprit.moved)
    place = Place(PLAYERS if table == PLAYER else ROUNDS, first, heading)
    at, moved = culprit.position, culprit.moved
    unplaced = sum(bool(edits.now[key][at]) - bool(edits.before[key][at]) for key in moved)
    return _damage(place, len(moved), repair, unplaced)


def _shuffles(table: str, edits: Edited) -> list[Shuffle]:
    before, now = edits.before, edits.now
    altered = [k for k, new in edits.changed.items() if k[0] == table and new and k in before]
    olds, news = ([state[key] for key in altered] for state in (before, now))
    columns = zip(FIELDS[table], zip(*olds, strict=True), zip(*news, strict=True), strict=False)
    shuffles = []
    for position, (field, old, new) in enumerate(columns):
        moved = [at for at in range(len(old)) if old[at] != new[at]] if old != new else []
        left, came = (Counter(filter(None, (side[at] for at in moved))) for side in (old, new))
        if (left & came).total() >= max(2, left.total() / 2):
            shuffles.append(Shuffle(field, position, [altered[at] for at in moved], left == came))
    return shuffles


def _is_sort(shuffle: Shuffle, rows: Mapping[Key, int], edits: Edited) -> bool:
    field, position, moved, is_exact = shuffle
    if field in PERSONAL and is_exact and len(moved) > _FEWEST_MOVED:
        return True
    if len(moved) < _FEWEST_MOVED:
        return False
    earlier = [edits.before[key][position] for key in rows if key in edits.before]
    if not is_exact and field != "result" and _is_sorted(earlier):
        # Ratings or ranks that all went up a step are still in order.
        return False
    column = {row: edits.now[key][position] for key, row in rows.items()}
    if field == "result":
        # A score that landed on a bye, or a bye on a game, is not read as it stands.
        column = {row: text for row, text in column.items() if text and text not in BYES}
    first, *_, last = sorted(rows[key] for key in moved)
    in_range = [value for row, value in column.items() if first <= row <= last]
    only_moved = is_exact and len(moved) >= _FEWEST_IN_A_RANGE and field != "checked_in"
    return _is_sorted(list(column.values())) or (only_moved and _is_sorted(in_range))


def _is_shift(shuffle: Shuffle, rows: Mapping[Key, int], edits: Edited) -> bool:
    """Whether the column slid down from a blank cell, or up, all the way to its end."""
    if len(shuffle.moved) < _FEWEST_MOVED or shuffle.field == "checked_in":
        return False
    first = min(rows[key] for key in shuffle.moved)
    keys, at = [key for key, row in rows.items() if row >= first], shuffle.position
    old = [edits.before[key][at] if key in edits.before else None for key in keys]
    new = [edits.now[key][at] for key in keys]
    # A score that landed on a bye, or a bye on a game, is not read as it stands.
    is_bye = [shuffle.field == "result" and not key[3] for key in keys]

    def slid(by: int) -> bool:
        pairs = [(n, n + by) for n in range(len(keys)) if old[n] and 0 <= n + by < len(keys)]
        compared = [old[a] == new[b] for a, b in pairs if not (is_bye[a] or is_bye[b])]
        return len(compared) >= _FEWEST_MOVED and all(compared)

    return any(
        (not any(new[:by]) and slid(by)) or (not any(new[-by:]) and slid(-by))
        for by in range(1, _WIDEST_SHIFT + 1)
    )


def _is_sorted(values: Sequence[object]) -> bool:
    """Whether the values are as a spreadsheet sorts them: up or down, with the blanks last."""
    texts = [str(value) for value in values if value]
    if not all(values[: len(texts)]):
        return False
    # Spreadsheets disagree on where ½ goes, so a few values standing in blocks count too.
    blocks = 1 + sum(one != other for one, other in pairwise(texts))
    if blocks == len(set(texts)) and len(texts) >= 2 * blocks:
        return True
    numbers_first = [text.zfill(20) if text.isdecimal() else text for text in texts]
    orders = (texts, numbers_first, [alphabetical(text) for text in texts])
    return any(sorted(order) in (order, order[::-1]) for order in orders)


def _sorted_seats(edits: Edited) -> Damage | None:
    """Games that changed players or rounds wholesale."""
    gone = edits.games_gone()
    if len(gone) < _FEWEST_MOVED or len(added := edits.games_added()) < _FEWEST_MOVED:
        return None
    boards = {_board(game): game for game in added.values() if game.board}
    culprit = _sorted_side(edits, list(gone.values()), boards)
    still_meet = {(game.round, frozenset(game.seats)) for game in added.values()}
    played = (game for game in gone.values() if game.black and game.result)
    parted = sum((game.round, frozenset(game.seats)) not in still_meet for game in played)
    if not culprit and parted < _FEWEST_MOVED:
        return None
    same_pairs = Counter(k[2:4] for k in gone) == Counter(k[2:4] for k in added)
    # A row typed since, such as an extra game or a latecomer's, is no part of the accident.
    taken = {(key[1], seat) for key in edits.before if key[0] == GAME for seat in key[2:4]}
    vacated = {_board(game) for game in gone.values() if game.board}
    repair: Changes = {
        key: None
        for key, game in added.items()
        if same_pairs
        or (game.counts and any((game.round, seat) in taken for seat in game.seats))
        or _board(game) in vacated
    }
    repair |= dict.fromkeys(with_cells(repair, edits.now))
    repair |= with_cells(gone, edits.before)
    repair |= _results_in_step(edits, gone, added, same_pairs)
    first = min(game.row for key, game in keyed_games(edits.event).items() if key in added)
    place = Place(ROUNDS, first, "Round" if same_pairs else culprit or "White")
    return _damage(place, len(gone), repair)


def _results_in_step(
    edits: Edited, gone: dict[Key, Game], added: dict[Key, Game], by_pair: bool
) -> Changes:
    """The old games with their rows' new results. If results moved too, all go back instead."""

    def row(game: Game) -> Key:
        return game.seats if by_pair else _board(game)

    in_row = {row(game): game for game in added.values() if game.black}
    now = {key: in_row[row(g)] for key, g in gone.items() if g.black and row(g) in in_row}
    games = keyed_games(edits.event)
    span = [games[key].row for key in added]
    near = range(min(span) - _WIDEST_SHIFT, max(span) + _WIDEST_SHIFT + 1)
    now |= {key: game for key, game in games.items() if key in edits.before and game.row in near}
    olds = {key: Game(*edits.before[key]) for key in now}
    typed = {key: game.result for key, game in now.items() if game.result != olds[key].result}
    replaced = {key: olds[key].result for key in typed if olds[key].result}
    byes_were, byes_are = (
        {game.result for game in side.values() if not game.black} for side in (gone, added)
    )
    have_moved = (
        not all(typed.values())
        or not {*replaced.values()}.isdisjoint(typed.values())
        or any(not olds[key].black for key in replaced)
        or (byes_were and byes_are - byes_were)
    )
    if have_moved:
        return {key: edits.before[key] for key in typed}
    return {key: gone[key]._replace(result=typed[key])[:-2] for key in typed if key in gone}


def _sorted_side(edits: Edited, gone: list[Game], boards: Mapping[Key, Game]) -> str:
    """The column of names or IDs that is in order, if the opponents all kept their boards."""
    event = edits.event
    rows = sorted(event.games, key=lambda game: game.row)
    reseated = [(old, boards[_board(old)]) for old in gone if _board(old) in boards]
    sides = {
        "White": ([g.white for g in rows], all(a.black == b.black for a, b in reseated)),
        "Black": ([g.black for g in rows if g.black], all(a.white == b.white for a, b in reseated)),
    }
    for side, (ids, others_stayed) in sides.items():
        columns = {side: [event.names[id_] for id_ in ids], f"{side} ID": list(map(str, ids))}
        for heading, column in columns.items():
            if reseated and others_stayed and _is_sorted(column):
                return heading
    return ""


def _board(game: Game) -> Key:
    return game.section, game.round, game.board


def _damage(place: Place, rows: int, repair: Changes, unplaced: int = 0) -> Damage:
    text = (
        f"{place.column} has changed places in {pluralise(rows, 'row')}, as if one column was "
        f"sorted without the others, pasted over or shifted. {WAY_BACK}"
    )
    mended = f"Put the {place.column} column of {place.sheet} back in step."
    if unplaced > 0:
        retype = (
            f" Nothing tells where the {pluralise(unplaced, 'value')} typed in it since the last "
            "action belonged: that has to be typed again."
        )
        text, mended = text + retype, mended + retype
    return Damage(fault(text, place, Code.SORTED_COLUMN)._replace(overridable=True), repair, mended)


def deleted_games(edits: Edited) -> Iterator[Damage]:
    """The damage of each section that has lost a game."""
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
        undone = _other_rounds_undone(section, gone, edits)
        mended = f"Put back {pluralise(len(games), 'deleted row')} on Rounds."
        yield Damage(_message(section, games, edits), {**repair, **undone}, mended)


def _other_rounds_undone(section: str, gone: dict[Key, Game], edits: Edited) -> Changes:
    """A row whose Round was typed over goes back whole, or it would be there twice."""
    added = {(g.section, g.board, g.seats): (key, g) for key, g in edits.games_added().items()}
    repair: Changes = {}
    for key, old in gone.items():
        if old.section == section and (found := added.pop((section, old.board, old.seats), None)):
            moved_key, moved = found
            repair |= dict.fromkeys(with_cells({moved_key}, edits.now))
            repair |= with_cells({key}, edits.before) | {key: moved._replace(round=old.round)[:-2]}
    return repair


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
    """Whether the row was an absence, or an extra game that was never played."""
    return game.result == Result.ZERO_BYE or not (game.counts or game.result)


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
    blocked = section if any(other.name == section for other in event.sections) else None
    return Message(Level.INVALID, text, place, blocked, overridable=True, code=Code.DELETED_GAME)
