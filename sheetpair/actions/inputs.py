"""Taking stock before an action: what people changed since the last one, and what it means."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetpair.actions.checks import check_event, seated_twice
from sheetpair.actions.consequences import consequences
from sheetpair.actions.pair import with_known_postings
from sheetpair.engine.systems.registry import new_event
from sheetpair.journal.damage import Damage, Edited, deleted_games, sorted_columns
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import GAME, SETTING, Changes, Snapshot, changes, restored, snapshot
from sheetpair.model.event import Event
from sheetpair.model.lots import lot
from sheetpair.model.messages import Message, note
from sheetpair.model.settings.event import FORMAT

_IDENTITY = ("Seed", "Event ID")


class CheckedInputs(NamedTuple):
    event: Event
    """With what follows from the changes, and the sections that problems hold up."""
    history: History
    """Empty for a new event."""
    state: Snapshot
    by_hand: Changes
    """From the journal's last state to `state`."""
    messages: Sequence[Message]
    checks: Sequence[Message]
    """Those of the messages that are about the event as it stands, and not about a change."""
    damage: Sequence[Damage]
    refused: frozenset[str]
    """The sections in which a change by hand is not allowed, such as that of a locked setting."""


def check_inputs(
    event: Event,
    history: History,
    problems: Sequence[Message],
    mended: Sequence[Damage],
    *,
    force: bool,
) -> CheckedInputs:
    """`problems` were found in reading the cells; so was the `mended`, which `event` is free of."""
    messages = [*(damage.message for damage in mended), *problems]
    if _is_new_event(event, history):
        event, history = _started_afresh(event), History()
        messages.append(note("Rounds is empty and Date is new, so this copy is a new event."))
    event = with_known_postings(_with_identity(event, history.state))
    state = snapshot(event)
    by_hand = changes(history.state, state)
    edits = Edited(history.state, state, by_hand, event)
    found = _damage(edits, problems) if history and by_hand else []
    messages = _standing([*(damage.message for damage in found), *messages], force=force)
    remarks: list[Message] = []
    if by_hand and not any(m.is_problem and m.section is None for m in messages):
        sound = with_blocked_sections(event, [*messages, *seated_twice(event)])
        followed = consequences(restored(history.state, new_event()), sound, by_hand)
        remarks = _standing(followed.messages, force=force)
        if followed.event is not sound:
            event, state = followed.event, snapshot(followed.event)
            by_hand = changes(history.state, state)
    messages += remarks
    event = with_blocked_sections(event, messages)
    checks = check_event(event)
    messages += _standing(checks, force=force)
    event = with_blocked_sections(event, messages)
    return CheckedInputs(
        event, history, state, by_hand, messages, checks, [*found, *mended], _stopped(remarks)
    )


def _damage(edits: Edited, problems: Sequence[Message]) -> list[Damage]:
    """A sort explains every missing game. So may a row that could not be read."""
    if sorts := sorted_columns(edits):
        return sorts
    unread = {problem.section for problem in problems if problem.is_problem}
    return [d for d in deleted_games(edits) if not unread & {None, d.message.section}]


def _standing(messages: Sequence[Message], *, force: bool) -> list[Message]:
    return forced(messages) if force else list(messages)


def forced(messages: Sequence[Message]) -> list[Message]:
    """Without the problems that the director has chosen to override."""
    return [message for message in messages if not message.overridable]


def with_blocked_sections(event: Event, messages: Sequence[Message]) -> Event:
    names = _stopped(messages)
    return event if names == event.blocked_sections else replace(event, blocked_sections=names)


def _stopped(messages: Sequence[Message]) -> frozenset[str]:
    return frozenset(m.section for m in messages if m.is_problem and m.section is not None)


def _is_new_event(event: Event, history: History) -> bool:
    if event.games or not history:
        return False
    (date,) = history.state.get((SETTING, "", "Date"), ("",))
    changed = (key for entry in history.entries for key in (*entry.by_hand, *entry.own))
    return event.typed_settings.get(("", "Date"), "") != date and any(k[0] == GAME for k in changed)


def _started_afresh(event: Event) -> Event:
    event = event.with_players(player._replace(sno=0, group="") for player in event.players)
    return replace(event, paired_rounds=()).with_settings({name: _token() for name in _IDENTITY})


def _with_identity(event: Event, previous: Snapshot) -> Event:
    """A Seed or Event ID that was only cleared comes back. A first Seed follows from the roster,
    so that two copies of a hand-made workbook pair alike."""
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
    """It starts with a letter, so no spreadsheet takes it for a number."""
    return f"s{os.urandom(6).hex()}"
