"""What an action gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sheetpair.engine.systems.base import PairingChange
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, SheetPairError
from sheetpair.tables.table import Table


class Outcome(NamedTuple):
    event: Event
    messages: Sequence[Message] = ()
    """A problem here held up its own section only. To stop everything, raise SheetPairError."""
    show: str | None = None
    """The sheet to which Excel should turn."""
    sheets: Mapping[str, Sequence[Table]] = {}
    """Computed sheets that only this action fills."""
    remember: Mapping[str, Any] = {}
    """What the journal keeps with this action, beyond its changes."""
    advice: Sequence[Message] = ()
    """What to do next. It is told last, and not logged."""


Action = Callable[[Event], Outcome]


def in_section(section: Section, messages: Iterable[Message]) -> list[Message]:
    """These messages as being about one section, and saying so."""
    prefix = f"{section.name}: " if section.name else ""
    return [m._replace(text=prefix + m.text, section=section.name) for m in messages]


def each_section(
    event: Event, name: str | None, act: Callable[[Event, Section], Outcome]
) -> Outcome:
    """Act on each chosen section in turn. A problem in one does not hold up another."""
    messages: list[Message] = []
    for section in event.chosen_sections(name):
        if section.name in event.blocked_sections:
            continue
        try:
            outcome = act(event, section)
        except SheetPairError as error:
            messages += in_section(section, error.messages)
        else:
            event = outcome.event
            messages += in_section(section, outcome.messages)
    return Outcome(event, messages)


def applied(event: Event, draw: PairingChange) -> Event:
    if draw.games or draw.removed:
        event = event.with_games(draw.games, draw.removed)
    return event.with_players(draw.players) if draw.players else event


def in_turn(actions: Sequence[Action]) -> Action:
    """One action that does these, each on what the last one left."""

    def action(event: Event) -> Outcome:
        messages: list[Message] = []
        for act in actions:
            outcome = act(event)
            event = outcome.event
            messages += outcome.messages
        return outcome._replace(messages=messages)

    return action
