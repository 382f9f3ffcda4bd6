"""Running one action on inputs that have been read: check, act, check again, record."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome
from sheetpair.actions.checks import check_event
from sheetpair.actions.consequences import consequences
from sheetpair.actions.departures import settled
from sheetpair.actions.problems import Problems, unless_forced
from sheetpair.engine.systems.registry import new_event
from sheetpair.journal.describe import described
from sheetpair.journal.history import JournalEntry
from sheetpair.journal.snapshot import Snapshot, changes, keep_sections, restored, snapshot
from sheetpair.model.event import Event
from sheetpair.model.messages import Message, SheetPairError
from sheetpair.model.text import pluralise

_LOGGED_LINES = 40


class Transaction(NamedTuple):
    """What is to be written."""

    outcome: Outcome
    entry: JournalEntry | None
    """None if no input has changed."""
    repairs_damage: bool


def run_transaction(action: Action, inputs: CheckedInputs) -> Transaction:
    """Run the action. Raises SheetPairError if nothing is to be written."""
    # Check: the problems that this action cannot correct block their sections.
    repairing = action.corrects is Corrects.DAMAGE and bool(inputs.damage)
    obstacles = _obstacles(action, inputs.problems, repairing)
    inputs = inputs._replace(event=obstacles.block(inputs.event))
    obstacles = Problems() if repairing else obstacles.for_section(inputs.event, action.section)
    obstacles.stop_if_all_blocked(inputs.event, action.section)

    # Act.
    try:
        outcome = action.run(inputs)
    except SheetPairError as error:
        raise SheetPairError(*obstacles.errors, *error.messages) from None
    if not outcome.done and (obstacles.errors or any(m.is_problem for m in outcome.messages)):
        raise SheetPairError(*obstacles.on_refusal, *outcome.messages)

    # Check again: a problem that the action has caused cancels it.
    event = settled(outcome.event)
    state = snapshot(event)
    has_changed = repairing or state != inputs.state
    is_checked_again = has_changed or action.corrects is not Corrects.NOTHING
    after = Problems()
    if is_checked_again:
        event, state, after = _check_again(action, inputs, event, state)
    known = {error.key for error in inputs.problems.errors}
    caused = [error for error in after.errors if error.key not in known]
    if caused and action.corrects is not Corrects.DAMAGE:
        raise SheetPairError(*caused)

    # Record.
    before = Problems() if repairing else _still_true(action, inputs, is_checked_again)
    if action.corrects is Corrects.NOTHING:
        # Its remaining problems are all in `before`, and are not told twice.
        after = Problems(checks=[message for message in after.messages if not message.is_problem])
    said = {message.key for message in outcome.messages}
    found = after.for_section(inputs.event, action.section).messages
    later = [message for message in found if message.is_problem or message.key not in said]
    messages = list(dict.fromkeys([*before.messages, *outcome.messages, *later]))
    logged = _worth_logging(messages, outcome.messages, inputs.problems.checks, has_changed)
    outcome = outcome._replace(event=event, messages=messages)
    return Transaction(outcome, _entry(action.name, inputs, state, outcome, logged), repairing)


def _obstacles(action: Action, found: Problems, repairing: bool) -> Problems:
    """The problems that stand whatever the action does."""
    if action.corrects is Corrects.NOTHING:
        return found
    return Problems(damage=() if repairing else found.damage, cells=found.cells)


def _check_again(
    action: Action, inputs: CheckedInputs, event: Event, state: Snapshot
) -> tuple[Event, Snapshot, Problems]:
    """The event with the consequences of the action's changes, its snapshot, and its problems."""
    remarks: Sequence[Message] = ()
    # A refused change by hand is judged again, together with what the action made of it.
    was_refused = bool(_refused_sections(inputs))
    start = inputs.history.state if was_refused else inputs.state
    if action.has_consequences and (changed := changes(start, state)):
        before = restored(start, new_event()) if was_refused else inputs.event
        event, state, remarks = consequences(
            before, event, state, changed, inputs.history, inputs.force
        )
    checks = unless_forced(check_event(event), inputs.force)
    return event, state, Problems(changes=unless_forced(remarks, inputs.force), checks=checks)


def _refused_sections(inputs: CheckedInputs) -> frozenset[str]:
    """The sections in which a change by hand is not allowed, such as that of a locked setting."""
    return Problems(changes=inputs.problems.changes).blocked_sections


def _still_true(action: Action, inputs: CheckedInputs, is_checked_again: bool) -> Problems:
    """What was found before the action, less what the second check has replaced."""
    found = inputs.problems
    if is_checked_again:
        # The second check passes over blocked sections, so their problems are kept.
        found = replace(found, checks=[message for message in found.checks if message.is_problem])
    found = found.for_section(inputs.event, action.section)
    if action.corrects is Corrects.NOTHING:
        return found
    return replace(found, changes=[m for m in found.changes if not m.is_problem], checks=())


def _worth_logging(
    messages: Sequence[Message], own: Sequence[Message], checks: Sequence[Message], changed: bool
) -> list[Message]:
    """The action's own messages if it changed anything, then the others.

    Problems are left out, and so are the warnings that every action would repeat.
    """
    left_out = {message.key for message in (*checks, *own)}
    others = [message for message in messages if message.key not in left_out]
    return [m for m in dict.fromkeys([*own, *others] if changed else others) if not m.is_problem]


def _entry(
    name: str, inputs: CheckedInputs, state: Snapshot, outcome: Outcome, logged: Sequence[Message]
) -> JournalEntry | None:
    history, found = inputs.history, inputs.state
    # The journal keeps blocked sections as they last were, so that Undo can still restore them.
    if history and (blocked := inputs.event.blocked_sections | _refused_sections(inputs)):
        found = keep_sections(found, history.state, blocked)
    by_hand, own = changes(history.state, found), changes(inputs.state, state)
    kept = outcome.remember
    if history and not (by_hand or own or kept):
        return None
    lines = [message.text for message in logged[:_LOGGED_LINES]]
    if left_out := len(logged) - len(lines):
        lines.append(f"And {pluralise(left_out, 'more line')}.")
    log = [[name.capitalize(), line] for line in lines]
    if history:
        typed = described(by_hand, history.state, found, _LOGGED_LINES)
        log += [["By hand", line] for line in typed]
    # Where each section's part of the log starts, for Undo of one section to quote.
    sections = [message.section for message in logged[:_LOGGED_LINES]]
    if own and any(sections):
        kept = {**kept, "first_lines": {s: sections.index(s) for s in sections if s}}
    parent = history.entries[-1].id if history else ""
    when = datetime.now().isoformat(" ", "seconds")
    return JournalEntry(f"a{os.urandom(6).hex()}", parent, when, name, by_hand, own, log, kept)
