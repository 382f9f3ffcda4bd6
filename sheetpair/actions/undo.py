"""Undo: repairing damage, or else taking back the last action. What was typed since stays."""

from functools import partial
from typing import NamedTuple

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome
from sheetpair.actions.checks import seated_twice
from sheetpair.journal.describe import described
from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.losses import losses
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
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Code, Message, SheetPairError, note, refused, warning
from sheetpair.model.records import Game, Player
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
    last = inputs.history.state
    apply(state, dict.fromkeys(with_cells(_copied_rows(last, state), state)))
    _reseat(state, inputs.state)
    _restore_numbers(state, inputs)
    event = restored(state, inputs.event)
    removed = {p.place("ID") for p in inputs.event.players if p.id not in event.by_id}
    told = [
        note(damage.when_mended)
        for damage in inputs.damage
        if not (damage.message.code is Code.CHANGED_ID and damage.message.place in removed)
    ]
    # Reading has put the deleted players back already, but they were not on the sheet.
    deleted = {(PLAYER, player.id) for player in inputs.event.players if not player.row}
    on_sheets = {key: record for key, record in inputs.state.items() if key not in deleted}
    told += map(warning, losses(last, on_sheets, state))
    told += _unread_results(inputs, event)
    told.append(note("Nothing else was undone."))
    return Outcome(event, told, remember={"mended": len(inputs.damage)})


def _unread_results(inputs: CheckedInputs, repaired: Event) -> list[Message]:
    """The scores that had landed on a bye, where they could not be read, and are written over."""
    byes = {game.place() for game in inputs.event.games if not (game.black or game.result)}
    written = byes & {game.place() for game in repaired.games if game.result}
    return [
        warning(
            f"A bye is back in this cell, so see that this result is in its place: {m.text}",
            m.place,
        )
        for m in inputs.problems.cells
        if m.place in written
    ]


def _restore_numbers(state: Snapshot, inputs: CheckedInputs) -> None:
    """A starting rank that was pasted along with a wrong ID goes back too."""
    last = inputs.history.state
    wrong = {d.message.place for d in inputs.damage if d.message.code is Code.CHANGED_ID}
    for key in [(PLAYER, p.id) for p in inputs.event.players if p.place("ID") in wrong]:
        if key in last and key in state:
            state[key] = Player(*state[key])._replace(sno=Player(*last[key]).sno)[:-2]


def _copied_rows(last: Snapshot, state: Snapshot) -> set[Key]:
    """New players who are a known one's row over again, ID apart."""

    def details(key: Key) -> Player:
        return Player(*state[key])._replace(id=0, sno=0)

    players = [key for key in state if key[0] == PLAYER]
    known = {details(key) for key in players if key in last}
    return {key for key in players if key not in last and details(key) in known}


def _reseat(state: Snapshot, found: Snapshot) -> None:
    """A game that was typed for a row that the repair removes goes to the player of that name."""
    ids = {Player(*record).name: key[1] for key, record in state.items() if key[0] == PLAYER}
    for key in [key for key in state if key[0] == GAME]:
        if all(player in state for player in player_keys(key)):
            continue
        game = Game(*state.pop(key))
        seats = [
            player[1] if player in state else ids.get(Player(*found[player]).name, 0)
            for player in player_keys(key)
        ]
        if all(seats):
            white, black = (*seats, 0)[:2]
            game = game._replace(white=white, black=black)
            state.setdefault((GAME, game.round, white, black, key[4]), game[:-2])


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
