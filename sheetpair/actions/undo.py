"""Undo: repairing damage, or else taking back the last action. What was typed since stays."""

from functools import partial
from typing import NamedTuple

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome
from sheetpair.actions.checks import seated_twice
from sheetpair.journal.describe import described
from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.snapshot import (
    CELL,
    GAME,
    PAIRED_ROUND,
    PLAYER,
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
from sheetpair.model.event import SectionChoice
from sheetpair.model.messages import SheetPairError, note, refused
from sheetpair.model.records import Game
from sheetpair.model.text import join_words

_MOST_TOLD = 5


class _PastAction(NamedTuple):
    """An action, or its part in one section, that has not been undone."""

    entry: JournalEntry
    before: Snapshot
    made: Changes
    sections: set[str | None]


def undo_action(section: SectionChoice = None) -> Action:
    return Action("undo", partial(_undo, section), section, Corrects.DAMAGE, has_consequences=False)


def _undo(section: SectionChoice, inputs: CheckedInputs) -> Outcome:
    if inputs.damage:
        return _repair(inputs)
    chosen = None if section is None else inputs.event.chosen_names(section)
    past = _last_action(inputs.history, chosen)
    action = past.entry.action.capitalize()
    if blocked := sorted(inputs.event.blocked_sections & past.sections):
        raise refused(f"{action} cannot be undone while {join_words(blocked)} has a problem.")
    state = _without(past, inputs.state)
    if (lost := _typed_since(past, inputs.state, state)) and not inputs.force:
        text = f"Undoing {action} would discard what was typed since. {' '.join(lost)}"
        raise refused(text, overridable=True)
    event = restored(state, inputs.event)
    if clashes := list(seated_twice(event)):
        error = refused(f"Undoing {action} would clash with rows typed since.")
        raise SheetPairError(*error.messages, *clashes)
    undone = [name for name in chosen or () if name in past.sections]
    line = past.entry.first_line(undone[0] if undone else None)
    where = f" in {join_words(undone)}" if any(undone) else ""
    summary = f' ("{line}")' if line else ""
    told = [note(f"Undid {action} of {past.entry.when[:16]}{where}{summary}.")]
    told += [note(f"Discarded: {line}") for line in lost]
    return Outcome(event, told, remember={"undoes": past.entry.id, "sections": undone})


def _repair(inputs: CheckedInputs) -> Outcome:
    state = dict(inputs.state)
    for damage in inputs.damage:
        apply(state, damage.repair)
    told = [note(damage.when_mended) for damage in inputs.damage]
    told.append(note("Nothing else was undone."))
    return Outcome(restored(state, inputs.event), told, remember={"mended": len(inputs.damage)})


def _last_action(history: History, chosen: list[str] | None) -> _PastAction:
    for index, entry in reversed(list(enumerate(history.entries))):
        undone = history.undone.get(entry.id, set())
        if not entry.own or entry.action in ("new", "undo") or None in undone:
            continue
        before = history.state_found_by(index)
        known = before | {key: record for key, record in entry.own.items() if record is not None}
        sections = {key: section_of(key, known) for key in entry.own}
        left = {key: name for key, name in sections.items() if name not in undone}
        keys = [key for key, name in left.items() if chosen is None or name in chosen]
        if keys:
            made = {key: entry.own[key] for key in keys}
            return _PastAction(entry, before, made, {sections[key] for key in keys})
    raise refused("There is nothing to undo. What was typed by hand is changed by hand.")


def _without(past: _PastAction, now: Snapshot) -> Snapshot:
    """The inputs with the action taken out, and with no game left that depends on it."""
    state = dict(now)
    apply(state, _reverted(past, now))
    unposted = {key[1:] for key in now if key[0] == PAIRED_ROUND and key not in state}
    for key in [key for key in state if key[0] == GAME]:
        game = Game(*state[key])
        missing = {player for player in player_keys(key) if player not in state}
        repaired = (game.section, game.round) in unposted and key not in past.before
        if missing - past.before.keys() or (repaired and game.counts):
            del state[key]
        elif missing:
            state |= with_cells(missing, past.before)
    return state


def _reverted(past: _PastAction, now: Snapshot) -> Changes:
    """The changes that reverse the action, field by field, so that a later edit survives."""
    reverted: Changes = {}
    for key, made in past.made.items():
        old, current = past.before.get(key), now.get(key)
        if old and made and current:
            fields = zip(old, made, current, strict=True)
            reverted[key] = tuple(was if put == value else value for was, put, value in fields)
        elif current == made or (old is None and key[0] in (GAME, PLAYER)):
            reverted[key] = old
    return reverted


def _typed_since(past: _PastAction, now: Snapshot, then: Snapshot) -> list[str]:
    """The edits to rows that are about to go. The user's notes on a game stay on the sheet."""

    def goes(key: Key) -> bool:
        row = row_key(key)
        return row not in then and row[0] in ((PLAYER,) if key[0] == CELL else (PLAYER, GAME))

    edited: Changes = {k: r for k, r in now.items() if goes(k) and r != past.made.get(k)}
    as_made = {key: record for key, record in past.made.items() if record is not None}
    return described(edited, as_made, now, _MOST_TOLD)
