"""One action from the inputs as found to the inputs to be stored, with its journal entry."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sheetpair.actions.checks import check_event
from sheetpair.actions.consequences import consequences
from sheetpair.actions.describe import described
from sheetpair.actions.history import Entry, History
from sheetpair.actions.intake import Intake, forced, held_up
from sheetpair.actions.outcome import Action, Outcome
from sheetpair.actions.snapshot import GAME, Snapshot, changes, section_of, snapshot
from sheetpair.engine.messages import Level, Message, SheetPairError
from sheetpair.engine.text import counted

_LOGGED_LINES = 40


class Step(NamedTuple):
    name: str
    act: Callable[[Intake], Outcome]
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


def take(
    step: Step, intake: Intake, unreadable: Sequence[Message], *, force: bool
) -> tuple[Outcome, Entry | None]:
    """Raises SheetPairError if nothing is to be written. There is no entry if no input changed.

    `unreadable` are the problems in cells, which no action can mend.
    """
    found = lasting = _narrowed(intake.messages, step, intake)
    if step.repairs and intake.damage:
        found = lasting = []
        intake = intake._replace(event=held_up(intake.event, unreadable))
    elif step.mends:
        beyond_mending = {*unreadable, *(damage.message for damage in intake.damage)}
        obstacles = [message for message in intake.messages if message in beyond_mending]
        lasting = _narrowed(obstacles, step, intake)
        intake = intake._replace(event=held_up(intake.event, obstacles))
    _stop_if_all_held_up(lasting, intake, step)
    outcome = _acted(step, intake, lasting)
    said, state = outcome.messages, intake.state
    checks = {message.text for message in intake.checks}
    if outcome.event is not intake.event:
        outcome, state = _followed(step, intake, outcome, force=force)
        outdated = {message for message in intake.checks if not message.is_problem}
        lasting = [message for message in lasting if message not in outdated]
    remarks = [m for m in found if not m.is_problem and m.text not in checks]
    messages = list(dict.fromkeys([*remarks * step.mends, *lasting, *outcome.messages]))
    own = set(said)
    logged = [m for m in messages if m.text not in checks and m not in own]
    if state is not intake.state or outcome.remember:
        logged = [*said, *logged]
    entry = _entry(step.name, intake, state, logged, outcome.remember)
    return outcome._replace(messages=messages), entry


def _acted(step: Step, intake: Intake, lasting: Sequence[Message]) -> Outcome:
    """Raises, with all the problems together, if they let the action do nothing."""
    try:
        outcome = step.act(intake)
    except SheetPairError as error:
        raise SheetPairError(*(m for m in lasting if m.is_problem), *error.messages) from None
    messages = [*lasting, *outcome.messages]
    if outcome.event is intake.event and not outcome.show and any(m.is_problem for m in messages):
        raise SheetPairError(*messages)
    return outcome


def _narrowed(messages: Sequence[Message], step: Step, intake: Intake) -> list[Message]:
    if step.section is None:
        return list(messages)
    chosen = (None, intake.event.section(step.section).name)
    return [
        m._replace(level=Level.WARNING) if m.is_problem and m.section not in chosen else m
        for m in messages
    ]


def _stop_if_all_held_up(messages: Sequence[Message], intake: Intake, step: Step) -> None:
    stopped = {message.section for message in messages if message.is_problem}
    sections = {section.name for section in intake.event.sections}
    if None in stopped or (stopped and (step.section is not None or stopped >= sections)):
        raise SheetPairError(*messages)


def _followed(
    step: Step, intake: Intake, outcome: Outcome, *, force: bool
) -> tuple[Outcome, Snapshot]:
    """An action's changes are judged like a person's, and undone by any problem that they cause."""
    state = snapshot(outcome.event)
    found: list[Message] = []
    if not step.makes_rounds and (own := changes(intake.state, state)):
        followed = consequences(intake.event, outcome.event, own)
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
    name: str, intake: Intake, state: Snapshot, said: Sequence[Message], kept: Mapping[str, Any]
) -> Entry | None:
    history = intake.history
    own = changes(intake.state, state) if state is not intake.state else {}
    found = _with_last_sound(intake.state, history, intake.event.held_up)
    by_hand = intake.by_hand if found is intake.state else changes(history.state, found)
    if history and not (by_hand or own or kept):
        return None
    texts = list(dict.fromkeys(message.text for message in said if not message.is_problem))
    log = [[name.capitalize(), text] for text in texts[:_LOGGED_LINES]]
    if len(texts) > _LOGGED_LINES:
        log.append([name.capitalize(), f"And {counted(len(texts) - _LOGGED_LINES, 'more line')}."])
    if history:
        lines = described(by_hand, history.state, found, _LOGGED_LINES)
        log += [["By hand", line] for line in lines]
    parent = history.entries[-1].id if history else ""
    when = datetime.now().isoformat(" ", "seconds")
    return Entry(f"a{os.urandom(6).hex()}", parent, when, name, by_hand, own, log, kept)


def _with_last_sound(state: Snapshot, history: History, unsound: frozenset[str]) -> Snapshot:
    """The journal keeps a held-up section as it last was, which is the way back."""
    if not unsound:
        return state
    last = history.state
    kept = {key: record for key, record in last.items() if section_of(key, last) in unsound}
    sound = {k: r for k, r in state.items() if k[0] != GAME or section_of(k, state) not in unsound}
    return sound | kept
