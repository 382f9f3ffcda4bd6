"""Checking the inputs before an action: what people changed since the last one, and its effects."""

import os
from collections.abc import Sequence
from dataclasses import replace

from sheetpair.actions.action import CheckedInputs
from sheetpair.actions.checks import check_event, seated_twice
from sheetpair.actions.consequences import consequences
from sheetpair.actions.next_event import is_next_event, started_afresh
from sheetpair.actions.pair import with_paired_rounds
from sheetpair.actions.problems import Problems, unless_forced
from sheetpair.journal.damage import Damage, Edited, deleted_games, sorted_columns
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import SETTING, Snapshot, before_changes, changes, snapshot
from sheetpair.model.event import Event
from sheetpair.model.lots import lot
from sheetpair.model.messages import Message
from sheetpair.model.settings.event import FORMAT

_IDENTITY = ("Seed", "Event ID")


def check_inputs(
    event: Event, history: History, cells: Sequence[Message], mended: Sequence[Damage], force: bool
) -> CheckedInputs:
    """Look for damage, follow up the changes by hand, and check the event that results.

    `cells` are the messages from reading. `mended` is damage that reading has taken out of `event`.
    """
    # Nothing that was done in making a new event of an old one is damage, or a change to follow.
    previous = history.state
    if is_next_event(event, history):
        event, history, told = started_afresh(event, history)
        previous, cells = {}, [*cells, *told]
    event = with_paired_rounds(_with_identity(event, previous))
    state = snapshot(event)
    by_hand = changes(previous, state)
    edits = Edited(previous, state, by_hand, event)
    damage = [*(_damage(edits, Problems(cells=cells)) if previous and by_hand else ()), *mended]
    problems = Problems(
        unless_forced((each.message for each in damage), force), unless_forced(cells, force)
    )
    if by_hand and not problems.blocks_event:
        before = before_changes(event, previous, by_hand)
        event = replace(problems, checks=list(seated_twice(event))).block(event)
        event, state, remarks = consequences(before, event, state, by_hand, history, force)
        problems = replace(problems, changes=unless_forced(remarks, force))
    event = problems.block(event)
    problems = replace(problems, checks=unless_forced(check_event(event), force))
    return CheckedInputs(problems.block(event), state, history, problems, damage, force)


def _damage(edits: Edited, reading: Problems) -> list[Damage]:
    """Sorted columns, or else deleted games. A game in a row that cannot be read is not deleted."""
    if (sorts := sorted_columns(edits)) or reading.blocks_event:
        return sorts
    return [d for d in deleted_games(edits) if d.message.section not in reading.blocked_sections]


def _with_identity(event: Event, previous: Snapshot) -> Event:
    """The event with a Seed, an Event ID and a Format. One that was only cleared comes back.

    A first Seed follows from the roster, so that two copies of a hand-made workbook pair alike.
    """
    typed = event.typed_settings
    if all(("", name) in typed for name in (*_IDENTITY, "Format")):
        return event
    title = (typed.get(("", name)) for name in ("Event", "Date"))
    roster = lot("", "seed", *title, *sorted(event.names.values()))
    fresh = {
        "Seed": f"s{roster:x}"[:9] if event.players else _token(),
        "Event ID": _token(),
        "Format": str(FORMAT),
    }
    missing = {
        name: previous.get((SETTING, "", name), (text,))[0]
        for name, text in fresh.items()
        if ("", name) not in typed
    }
    return event.with_settings(missing)


def _token() -> str:
    """Random text that starts with a letter, so that no spreadsheet takes it for a number."""
    return f"s{os.urandom(6).hex()}"
