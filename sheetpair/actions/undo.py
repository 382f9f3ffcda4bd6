"""Undo: mending damage, or else taking back the last action. What was typed since stays."""

from typing import NamedTuple

from sheetpair.actions.checks import seated_twice
from sheetpair.actions.inputs import CheckedInputs
from sheetpair.actions.outcome import Outcome
from sheetpair.journal.describe import described
from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.snapshot import (
    CELL,
    GAME,
    PLAYER,
    POSTING,
    Changes,
    Key,
    Snapshot,
    apply,
    player_keys,
    restored,
    row_key,
    section_of,
    with_cells,
)
from sheetpair.model.messages import SheetPairError, note, refused
from sheetpair.model.records import Game
from sheetpair.model.text import join_words

_MOST_TOLD = 5


class Deed(NamedTuple):
    """An action, or its part in one section, that has not been undone."""

    entry: JournalEntry
    before: Snapshot
    made: Changes
    sections: set[str | None]


def undo(intake: CheckedInputs, section: str | None = None, *, force: bool = False) -> Outcome:
    if intake.damage:
        return _mended(intake)
    chosen = None if section is None else intake.event.section(section).name
    deed = _last_deed(intake.history, chosen)
    action = deed.entry.action.capitalize()
    if unreadable := sorted(intake.event.blocked_sections & deed.sections):
        raise refused(f"{action} cannot be undone while {join_words(unreadable)} has a problem.")
    state = _without(deed, intake.state)
    if (lost := _typed_since(deed, intake.state, state)) and not force:
        text = f"Undoing {action} would discard what was typed since. {' '.join(lost)}"
        raise refused(text, overridable=True)
    event = restored(state, intake.event)
    if clashes := list(seated_twice(event)):
        blocked = refused(f"Undoing {action} would clash with rows typed since.")
        raise SheetPairError(*blocked.messages, *clashes)
    said = (what for who, what in deed.entry.log if who == action and what.startswith(chosen or ""))
    where = f" in {chosen}" if chosen else ""
    summary = f' ("{first}")' if (first := next(said, "")) else ""
    told = [note(f"Undid {action} of {deed.entry.when[:16]}{where}{summary}.")]
    told += [note(f"Discarded: {line}") for line in lost]
    return Outcome(event, told, remember={"undoes": deed.entry.id, "section": chosen})


def _mended(intake: CheckedInputs) -> Outcome:
    state = dict(intake.state)
    for damage in intake.damage:
        apply(state, damage.repair)
    told = [note(damage.when_mended) for damage in intake.damage]
    told.append(note("Nothing else was undone."))
    return Outcome(restored(state, intake.event), told, remember={"mended": len(intake.damage)})


def _last_deed(history: History, section: str | None) -> Deed:
    for index, entry in reversed(list(enumerate(history.entries))):
        undone = history.undone.get(entry.id, set())
        if not entry.own or entry.action in ("new", "undo") or None in undone:
            continue
        before = history.state_found_by(index)
        known = before | {key: record for key, record in entry.own.items() if record is not None}
        sections = {key: section_of(key, known) for key in entry.own}
        keys = [k for k, name in sections.items() if name not in undone and section in (None, name)]
        if keys:
            made = {key: entry.own[key] for key in keys}
            return Deed(entry, before, made, {sections[key] for key in keys})
    raise refused("There is nothing to undo. What was typed by hand is changed by hand.")


def _without(deed: Deed, now: Snapshot) -> Snapshot:
    """The inputs with the deed taken out, and with no game left that depends on it."""
    state = dict(now)
    apply(state, _reverted(deed, now))
    unposted = {key[1:] for key in now if key[0] == POSTING and key not in state}
    for key in [key for key in state if key[0] == GAME]:
        game = Game(*state[key])
        missing = {player for player in player_keys(key) if player not in state}
        repaired = (game.section, game.round) in unposted and key not in deed.before
        if missing - deed.before.keys() or (repaired and game.counts):
            del state[key]
        elif missing:
            state |= with_cells(missing, deed.before)
    return state


def _reverted(deed: Deed, now: Snapshot) -> Changes:
    """Field by field, so that a later edit of the same row survives."""
    reverted: Changes = {}
    for key, made in deed.made.items():
        old, current = deed.before.get(key), now.get(key)
        if old and made and current:
            fields = zip(old, made, current, strict=True)
            reverted[key] = tuple(was if put == value else value for was, put, value in fields)
        elif current == made or (old is None and key[0] in (GAME, PLAYER)):
            reverted[key] = old
    return reverted


def _typed_since(deed: Deed, now: Snapshot, then: Snapshot) -> list[str]:
    """The edits to rows that are about to go. The user's notes on a game stay on the sheet."""

    def goes(key: Key) -> bool:
        row = row_key(key)
        return row not in then and row[0] in ((PLAYER,) if key[0] == CELL else (PLAYER, GAME))

    edited: Changes = {k: r for k, r in now.items() if goes(k) and r != deed.made.get(k)}
    as_made = {key: record for key, record in deed.made.items() if record is not None}
    return described(edited, as_made, now, _MOST_TOLD)
