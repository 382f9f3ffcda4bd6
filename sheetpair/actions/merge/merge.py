"""Merge: every change that the copy made comes in, ours stay, and no conflict is guessed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetpair.actions.describe import described, heading_of, shown, subject
from sheetpair.actions.intake import Intake
from sheetpair.actions.merge.copy import Copy, EarlierMerge, Parting
from sheetpair.actions.merge.newcomers import earlier_merge_of, newcomers, renumbered
from sheetpair.actions.merge.three_way import Conflict, Side, Sides, merged
from sheetpair.actions.outcome import Outcome
from sheetpair.actions.snapshot import (
    CELL,
    GAME,
    PLAYER,
    SETTING,
    Key,
    Snapshot,
    apply,
    changes,
    keyed_rows,
    restored,
    section_of,
    snapshot,
)
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Level, Message, Place, SheetPairError, invalid, note
from sheetpair.engine.model import SETTINGS, Game
from sheetpair.engine.text import counted, listed

_MOST_TOLD = 500
_SETTLING = (
    "Nothing was merged. Type the right value in one of the two workbooks so that they agree, or "
    "settle them all for one side (--prefer ours, --prefer theirs)."
)


class ConflictError(SheetPairError):
    """Only the director can say which side is right."""


def merge(
    intake: Intake, copy: Copy, prefer: Side | None = None, section: str | None = None
) -> Outcome:
    event, parting = intake.event, Parting(intake.history, copy.history)
    theirs = _of_this_event(event, copy)
    arrivals = newcomers(intake, theirs, parting)
    moved = {n.their_id: n.our_id for n in arrivals if n.their_id != n.our_id}
    their_state = snapshot(renumbered(theirs, moved))
    earlier, base = earlier_merge_of(arrivals, parting), dict(parting.base)
    apply(base, earlier.seen if earlier else {})
    their_past = {
        k: past for k, past in parting.past(parting.theirs).items() if not _names(k, moved)
    }
    sides = Sides(
        intake.state,
        their_state,
        base if parting.is_known else None,
        parting.already_seen(),
        parting.past(parting.ours),
        their_past,
    )
    keys = _keys(event, sides, section)
    state, conflicts = merged(sides, keys, prefer)
    problems = [*_conflicts(event, sides, conflicts), *_settle_rounds(event, sides, state, prefer)]
    if problems and not prefer:
        raise ConflictError(*problems, Message(Level.REFUSED, _SETTLING))
    taken = changes(intake.state, state)
    if not taken and not problems:
        return Outcome(event, [note("The copy has nothing new.")])
    told = [note(line) for line in described(taken, intake.state, state, _MOST_TOLD)]
    told += [
        note(f"{theirs.by_id[old].name}, ID {old} in the copy, is ID {new} here.")
        for old, new in moved.items()
        if (PLAYER, new) in taken and new not in event.by_id
    ]
    considered = set(keys)
    seen = {k: r for k, r in changes(parting.base, their_state).items() if k in considered}
    last_entry = parting.theirs[-1].id if parting.theirs else ""
    return Outcome(
        _without_collisions(event, restored(state, event)),
        [
            note(
                f"Merged {counted(len(described(taken, intake.state, state)), 'change')} from the copy."
            ),
            *told,
        ],
        remember=EarlierMerge(last_entry, arrivals, seen if parting.is_known else {}).remembered(),
    )


def _of_this_event(event: Event, copy: Copy) -> Event:
    identity = {"Seed": event.settings.seed, "Event ID": event.settings.event_id}
    if not copy.is_identified:
        return copy.event.with_settings(identity)
    if copy.event.settings.event_id != event.settings.event_id:
        raise invalid("The copy is of a different event: its Event ID is another. Check the file.")
    return copy.event


def _names(key: Key, ids: dict[int, int]) -> bool:
    """Whether a key of the copy's journal means someone else under our IDs."""
    row = key[2:] if key[0] == CELL else key
    players = row[1:2] if row[0] == PLAYER else row[2:4] if row[0] == GAME else ()
    return any(player in ids or player in ids.values() for player in players)


def _keys(event: Event, sides: Sides, section: str | None) -> list[Key]:
    keys = list(sides.ours | sides.theirs | (sides.base or {}))
    if section is None:
        return keys
    name = event.section(section).name
    return [k for k in keys if name in (section_of(k, sides.ours), section_of(k, sides.theirs))]


def _conflicts(event: Event, sides: Sides, conflicts: Sequence[Conflict]) -> Iterator[Message]:
    rows = keyed_rows(event)
    for key, field, ours, theirs in conflicts:
        what, place = subject(key, sides.ours, sides.theirs), None
        if key[0] == SETTING:
            place = Place(SETTINGS, key[2], key[1] or "Value")
        elif row := rows.get(key[2:] if key[0] == CELL else key):
            place = row.place(key[1] if key[0] == CELL else heading_of(field))
        if key[0] in (SETTING, CELL) and not field:
            field, ours, theirs = "value", ours and ours[0], theirs and theirs[0]
        if field:
            label = "" if field == "value" else f" {heading_of(field)} is"
            text = f"{what}:{label} {shown(ours)} here and {shown(theirs)} in the copy."
        else:
            here, there = (_presence(key, record) for record in (ours, theirs))
            text = f"{what}: {here} here and {there} in the copy."
        yield Message(Level.REFUSED, text, place)


def _presence(key: Key, record: tuple[object, ...] | None) -> str:
    if record is None:
        return "missing"
    return (key[0] == GAME and Game._make((*record, (), 0)).result) or "present"


def _settle_rounds(
    event: Event, sides: Sides, state: Snapshot, prefer: Side | None
) -> list[Message]:
    """Rows that each side added may seat a player twice, or seat one whom the other removed."""
    seats: dict[tuple[int, int], list[Key]] = defaultdict(list)
    for key, record in state.items():
        if key[0] == GAME and key[1] and (game := Game(*record)).counts:
            for seat in game.seats:
                seats[game.round, seat].append(key)
    clashing: dict[tuple[str | None, int], dict[Key, None]] = defaultdict(dict)
    for (number, _), keys in seats.items():
        for key in keys if len(keys) > 1 else ():
            clashing[section_of(key, state), number][key] = None
    problems = [_two_pairings(event, sides, list(keys)) for keys in clashing.values()]
    winner = sides.theirs if prefer == "theirs" else sides.ours
    for where in clashing:
        apply(
            state,
            {
                k: None
                for k in state
                if k[0] == GAME and (section_of(k, state), k[1]) == where and k not in winner
            },
        )
    for key in [key for key in state if key[0] == GAME]:
        for player in ((PLAYER, seat) for seat in key[2:4] if seat and (PLAYER, seat) not in state):
            state[player] = (sides.ours | sides.theirs)[player]
            text = f"{subject(player, state)} is deleted on one side and has a game on the other."
            problems.append(Message(Level.REFUSED, text))
    return problems


def _two_pairings(event: Event, sides: Sides, keys: Sequence[Key]) -> Message:
    def games(side: Snapshot) -> str:
        return listed(
            [" - ".join(side[PLAYER, s][1] for s in k[2:4] if s) for k in keys if k in side], most=6
        )

    ours = next((row for key, row in keyed_rows(event).items() if key in keys), None)
    section = section_of(keys[0], sides.ours | sides.theirs)
    text = (
        f"{f'{section}: ' * bool(section)}Round {keys[0][1]} is paired in two ways. Here: "
        f"{games(sides.ours)}. In the copy: {games(sides.theirs)}."
    )
    return Message(Level.REFUSED, text, ours and ours.place("White"))


def _without_collisions(before: Event, event: Event) -> Event:
    """Each side may have given its own latecomers the same starting rank or board."""
    ranks = {(p.section, p.group, p.sno) for p in event.players if p.id in before.by_id}
    incoming = [p for p in event.players if p.id not in before.by_id and p.sno]
    event = event.with_players(
        p._replace(sno=0) for p in incoming if (p.section, p.group, p.sno) in ranks
    )
    boards = {(game.round, game.section, game.board) for game in event.games if game.row}
    games = list(event.games)
    for index, game in enumerate(games):
        if not game.row and game.board and (game.round, game.section, game.board) in boards:
            last = max(other.board for other in games if other.round == game.round)
            games[index] = game._replace(board=last + 1)
    return replace(event, games=tuple(games))
