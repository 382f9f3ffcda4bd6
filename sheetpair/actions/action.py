"""How an action is declared. Commands, buttons and the API all run the same declaration."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sheetpair.actions.outcome import Outcome
from sheetpair.actions.problems import Problems
from sheetpair.journal.damage import Damage
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import Snapshot
from sheetpair.model.event import Event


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
    section: str | None = None
    """If given, problems in other sections are only warnings."""
    corrects: Corrects = Corrects.NOTHING
    has_consequences: bool = True
    """Whether its changes are followed up like a person's. Pairing needs no such second look."""
