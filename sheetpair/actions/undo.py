"""Undo: mending damage, or else taking back the last action. What was typed since stays."""

from sheetpair.actions.checks import seated_twice
from sheetpair.actions.describe import described
from sheetpair.actions.intake import Intake
from sheetpair.actions.outcome import Outcome
from sheetpair.actions.snapshot import (
    CELL,
    GAME,
    PLAYER,
    Changes,
    Snapshot,
    apply,
    changes,
    restored,
)
from sheetpair.engine.messages import SheetPairError, note, refused
from sheetpair.engine.text import listed

_MOST_TOLD = 10


def undo(intake: Intake, *, force: bool = False) -> Outcome:
    if intake.damage:
        return _mended(intake)
    history, undone = intake.history, intake.history.undone
    candidates = [
        index
        for index, entry in enumerate(history.entries)
        if entry.own and entry.action not in ("new", "undo") and entry.id not in undone
    ]
    if not candidates:
        raise refused("There is nothing to undo. What was typed by hand is changed by hand.")
    entry = history.entries[candidates[-1]]
    state = dict(intake.state)
    apply(state, _reverted(history.state_found_by(candidates[-1]), entry.own, intake.state))
    orphans: Changes = {
        key: None
        for key in state
        if key[0] == GAME and any(seat and (PLAYER, seat) not in state for seat in key[2:4])
    }
    apply(state, orphans)
    if (lost := _typed_since(entry.own, intake.state, state)) and not force:
        raise refused(
            f"Undoing {entry.action} would discard what was typed since: {listed(lost, most=3)}.",
            overridable=True,
        )
    event = restored(state, intake.event)
    if clashes := list(seated_twice(event)):
        blocked = refused(f"Undoing {entry.action} would clash with rows typed since.")
        raise SheetPairError(*blocked.messages, *clashes)
    said = next((what for who, what in entry.log if who == entry.action.capitalize()), "")
    told = note(f"Undid {entry.action} of {entry.when[:16]}{f' ({said})' * bool(said)}.")
    return Outcome(event, [told], remember={"undoes": entry.id})


def _mended(intake: Intake) -> Outcome:
    state = dict(intake.state)
    for damage in intake.damage:
        apply(state, damage.repair)
    lines = described(changes(intake.state, state), intake.state, state, _MOST_TOLD)
    told = [note("The damage is mended, and nothing else was undone."), *map(note, lines)]
    return Outcome(restored(state, intake.event), told)


def _reverted(before: Snapshot, own: Changes, now: Snapshot) -> Changes:
    """Field by field, so that a later edit of the same row survives."""
    reverted: Changes = {}
    for key, after in own.items():
        old, current = before.get(key), now.get(key)
        if old and after and current:
            fields = zip(old, after, current, strict=True)
            reverted[key] = tuple(was if made == value else value for was, made, value in fields)
        elif current == after or (old is None and key[0] in (GAME, PLAYER)):
            reverted[key] = old
    return reverted


def _typed_since(own: Changes, now: Snapshot, then: Snapshot) -> list[str]:
    """The edits to rows that are about to go."""
    doomed = {key for key in now if key not in then and key[0] in (GAME, PLAYER)}
    doomed |= {key for key in now if key[0] == CELL and key[2] == PLAYER and key[2:] in doomed}
    edited: Changes = {key: now[key] for key in now if key in doomed and now[key] != own.get(key)}
    as_made = {key: record for key, record in own.items() if record is not None}
    return described(edited, as_made, now)
