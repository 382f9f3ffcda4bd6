"""What an action is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from sheetpair.actions.problems import Problems
from sheetpair.actions.sight import More
from sheetpair.engine.systems.base import PairingChange
from sheetpair.journal.damage import Damage
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import Snapshot
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Message, SheetPairError
from sheetpair.tables.table import Table


class Outcome(NamedTuple):
    event: Event
    messages: Sequence[Message] = ()
    """A problem here blocked its own section only. To stop everything, raise SheetPairError."""
    show: str | None = None
    """The sheet to which Excel should turn."""
    sheets: Mapping[str, Sequence[Table]] = {}
    """Computed sheets that only this action fills."""
    remember: Mapping[str, Any] = {}
    """What the journal keeps with this action, beyond its changes."""
    advice: Sequence[Message] = ()
    """What to do next. It is told last, and not logged."""
    done: bool = True
    """False if the action found nothing that it could do. Any problem then stops everything."""


Operation = Callable[[Event], Outcome]
"""The work of an action that needs only the event."""


def in_section(section: Section, messages: Iterable[Message]) -> list[Message]:
    """The messages, tied to the section and prefixed with its name."""
    prefix = f"{section.name}: " if section.name else ""
    return [m._replace(text=prefix + m.text, section=section.name) for m in messages]


def each_section(
    event: Event, name: SectionChoice, act: Callable[[Event, Section], Outcome]
) -> Outcome:
    """Act on each chosen section that is not blocked. A problem in one does not stop another."""
    messages: list[Message] = []
    done = False
    for section in open_sections(event, name):
        try:
            outcome = act(event, section)
        except SheetPairError as error:
            outcome = Outcome(event, error.messages, done=False)
        event, done = outcome.event, done or outcome.done
        messages += in_section(section, outcome.messages)
    return Outcome(event, messages, done=done)


def open_sections(event: Event, name: SectionChoice) -> list[Section]:
    """The chosen sections that no problem blocks."""
    return [s for s in event.chosen_sections(name) if s.name not in event.blocked_sections]


def applied(event: Event, change: PairingChange) -> Event:
    if change.games or change.removed:
        event = event.with_games(change.games, change.removed)
    return event.with_players(change.players) if change.players else event


class CheckedInputs(NamedTuple):
    """What an action starts from."""

    event: Event
    """As read, with the consequences of the changes by hand, and its blocked sections marked."""
    state: Snapshot
    """The snapshot of `event`."""
    history: History
    """Empty for a new event."""
    problems: Problems
    damage: Sequence[Damage]
    """Each accident with its repair, even if its message was overridden."""
    force: bool
    """Whether the director has chosen to go ahead despite the problems that allow it."""


class Corrects(Enum):
    """The problems that an action may be needed for, and which therefore do not stop it."""

    NOTHING = auto()
    CHECKS = auto()
    """Failed checks and refused changes. Bad cells and damage still stop it."""
    DAMAGE = auto()
    """Damage as well, and whatever problems the damage has caused."""


class Action(NamedTuple):
    name: str
    """As the journal records it."""
    run: Callable[[CheckedInputs], Outcome]
    section: SectionChoice = None
    """If given, problems in other sections are only warnings."""
    corrects: Corrects = Corrects.NOTHING
    has_consequences: bool = True
    """Whether its changes are followed up like a person's. Pairing needs no such second look."""
    more: More | None = None
    """What the director asks to see."""
