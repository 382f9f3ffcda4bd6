"""One action from the inputs as found to the inputs to be stored, with its journal entry."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sheetpair.actions.checks import check_event
from sheetpair.actions.consequences import consequences
from sheetpair.actions.inputs import CheckedInputs, forced, with_blocked_sections
from sheetpair.actions.outcome import Action, Outcome
from sheetpair.engine.systems.registry import new_event
from sheetpair.journal.describe import described
from sheetpair.journal.history import History, JournalEntry
from sheetpair.journal.snapshot import (
    GAME,
    SETTING,
    Snapshot,
    changes,
    restored,
    section_of,
    snapshot,
)
from sheetpair.model.messages import Level, Message, SheetPairError
from sheetpair.model.text import pluralise

_LOGGED_LINES = 40


class Step(NamedTuple):
    name: str
    act: Callable[[CheckedInputs], Outcome]
    section: str | None = None
    """Problems in other sections are then only mentioned."""
    mends: bool = False
    """Whether it may run despite problems, which are judged again afterwards."""
    makes_rounds: bool = False
    """Whether its changes already follow the rules, and are not to be judged like a person's."""
    repairs: bool = False
    """Whether it puts damage right, and so runs whatever problems the damage has caused."""


def step(name: str, action: Action, section: str | None = None, *, mends: bool = False) -> Step:
    """For an action that needs only the event."""
    return Step(name, lambda intake: action(intake.event), section, mends)


def run_transaction(
    step: Step, intake: CheckedInputs, unreadable: Sequence[Message], *, force: bool
) -> tuple[Outcome, JournalEntry | None]:
    """Raises SheetPairError if nothing is to be written. There is no entry if no input changed.

    `unreadable` are the problems in cells, which no action can mend.
    """
    found = _narrowed(intake.messages, step, intake)
    lasting, intake = _obstacles(step, intake, unreadable)
    _stop_if_all_held_up(lasting, intake, step)
    outcome = _acted(step, intake, lasting)
    said, state = outcome.messages, intake.state
    if outcome.event is not intake.event:
        outcome, state = _followed(step, intake, outcome, force=force)
        outdated = {message for message in intake.checks if not message.is_problem}
        lasting = [message for message in lasting if message not in outdated]
    checks = {message.text for message in intake.checks}
    tells_remarks = step.mends and not (step.repairs and intake.damage)
    remarks = [m for m in found if tells_remarks and not m.is_problem and m.text not in checks]
    messages = list(dict.fromkeys([*remarks, *lasting, *outcome.messages]))
    logged = _worth_logging(messages, said, checks, is_deed=state is not intake.state)
    entry = _entry(step.name, intake, state, logged, outcome.remember)
    return outcome._replace(messages=messages), entry


def _obstacles(
    step: Step, intake: CheckedInputs, unreadable: Sequence[Message]
) -> tuple[list[Message], CheckedInputs]:
    """What stands whatever the step does, and the event with only those sections held up."""
    if not step.mends:
        return _narrowed(intake.messages, step, intake), intake
    if step.repairs and intake.damage:
        return [], intake._replace(event=with_blocked_sections(intake.event, unreadable))
    beyond_mending = {*unreadable, *(damage.message for damage in intake.damage)}
    lasting = [message for message in intake.messages if message in beyond_mending]
    return _narrowed(lasting, step, intake), intake._replace(
        event=with_blocked_sections(intake.event, lasting)
    )


def _worth_logging(
    messages: Sequence[Message], said: Sequence[Message], checks: Collection[str], *, is_deed: bool
) -> list[str]:
    """The action's own words first, if it did anything. Standing warnings are no history."""
    own = [message.text for message in said if not message.is_problem]
    others = (m.text for m in messages if not m.is_problem and m.text not in checks)
    texts = list(dict.fromkeys([*own, *others]))
    return texts if is_deed else texts[len(set(own)) :]


def _acted(step: Step, intake: CheckedInputs, lasting: Sequence[Message]) -> Outcome:
    """Raises, with all the problems together, if they let the action do nothing."""
    try:
        outcome = step.act(intake)
    except SheetPairError as error:
        raise SheetPairError(*(m for m in lasting if m.is_problem), *error.messages) from None
    messages = [*lasting, *outcome.messages]
    if outcome.event is intake.event and not outcome.show and any(m.is_problem for m in messages):
        raise SheetPairError(*messages)
    return outcome


def _narrowed(messages: Sequence[Message], step: Step, intake: CheckedInputs) -> list[Message]:
    if step.section is None:
        return list(messages)
    chosen = (None, intake.event.section(step.section).name)
    return [
        m._replace(level=Level.WARNING) if m.is_problem and m.section not in chosen else m
        for m in messages
    ]


def _stop_if_all_held_up(messages: Sequence[Message], intake: CheckedInputs, step: Step) -> None:
    stopped = {message.section for message in messages if message.is_problem}
    sections = {section.name for section in intake.event.sections}
    if None in stopped or (stopped and (step.section is not None or stopped >= sections)):
        raise SheetPairError(*messages)


def _followed(
    step: Step, intake: CheckedInputs, outcome: Outcome, *, force: bool
) -> tuple[Outcome, Snapshot]:
    """An action's changes are judged like a person's, and undone by any problem that they cause."""
    state = snapshot(outcome.event)
    found: list[Message] = []
    # A change by hand that was refused is judged again, together with what the action made of it.
    start = intake.history.state if intake.refused else intake.state
    if not step.makes_rounds and (changed := changes(start, state)):
        before = restored(start, new_event()) if intake.refused else intake.event
        followed = consequences(before, outcome.event, changed)
        found += followed.messages
        if followed.event is not outcome.event:
            outcome, state = outcome._replace(event=followed.event), snapshot(followed.event)
    found += check_event(outcome.event)
    found = forced(found) if force else found
    known = {message.text for message in intake.messages}
    caused = [m for m in found if m.is_problem and m.text not in known]
    if caused and not step.repairs:
        raise SheetPairError(*caused)
    told = [m for m in found if step.mends or not m.is_problem or m.text not in known]
    told = _narrowed(told, step, intake)
    return outcome._replace(messages=[*outcome.messages, *told]), state


def _entry(
    name: str, intake: CheckedInputs, state: Snapshot, texts: Sequence[str], kept: Mapping[str, Any]
) -> JournalEntry | None:
    history = intake.history
    own = changes(intake.state, state) if state is not intake.state else {}
    found = _with_last_sound(intake.state, history, intake.event.blocked_sections | intake.refused)
    by_hand = intake.by_hand if found is intake.state else changes(history.state, found)
    if history and not (by_hand or own or kept):
        return None
    log = [[name.capitalize(), text] for text in texts[:_LOGGED_LINES]]
    if len(texts) > _LOGGED_LINES:
        log.append(
            [name.capitalize(), f"And {pluralise(len(texts) - _LOGGED_LINES, 'more line')}."]
        )
    if history:
        lines = described(by_hand, history.state, found, _LOGGED_LINES)
        log += [["By hand", line] for line in lines]
    parent = history.entries[-1].id if history else ""
    when = datetime.now().isoformat(" ", "seconds")
    return JournalEntry(f"a{os.urandom(6).hex()}", parent, when, name, by_hand, own, log, kept)


def _with_last_sound(state: Snapshot, history: History, unsound: frozenset[str]) -> Snapshot:
    """The journal keeps a held-up section and its settings as they last were: the way back."""
    if not (unsound and history):
        return state
    last = history.state
    kept = {k: r for k, r in last.items() if k[0] == SETTING or section_of(k, last) in unsound}
    sound = {
        key: record
        for key, record in state.items()
        if key[0] != SETTING and (key[0] != GAME or section_of(key, state) not in unsound)
    }
    return sound | kept
