"""What a reader of another program's event file gives back."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sheetpair.model.event import Event
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import Level, Message, SheetPairError, invalid
from sheetpair.model.text import join_words

_MOST_LINES = 5 * MAX_PLAYERS
_MOST_ADDRESSES = 10


class Imported(NamedTuple):
    """The file's own places are each player's `published_place`, and its date the Date setting."""

    event: Event
    messages: Sequence[Message] = ()
    """Each repair that was needed, with its line. None is made silently."""
    findings: Sequence[Message] = ()
    """Where the file contradicts itself, for the audit."""
    totals: Mapping[int, int] = {}
    """The scores that the file states, by player ID."""
    updated: date | None = None
    """When the file was last updated, which dates an event that states no Date."""
    date_is_inferred: bool = False


class NotAnEventError(SheetPairError):
    """The file can be read but holds no event: a roster, say, or a list of standings."""


def not_an_event(text: str) -> NotAnEventError:
    return NotAnEventError(Message(Level.INVALID, text))


def require_few_lines(text: str) -> None:
    """Refuse a text that has too many lines to read."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise invalid(f"The file is over the limit of {_MOST_LINES:,} lines. Split it up.")


class Remarks:
    """Collects the repairs, notes and findings of reading one file."""

    def __init__(self) -> None:
        self.findings: list[Message] = []
        self._repairs: list[Message] = []
        self._frequent: dict[str, dict[str, None]] = {}

    def repair(self, text: str, address: str = "") -> None:
        self._repairs.append(Message(Level.WARNING, text, address=address))

    def repair_often(self, clause: str, address: str) -> None:
        """A repair that is the same wherever it is made, and so is listed once with its lines."""
        self._frequent.setdefault(clause, {})[address] = None

    def note(self, text: str, address: str = "") -> None:
        self._repairs.append(Message(Level.NOTE, text, address=address))

    def find(self, text: str, address: str) -> None:
        self.findings.append(Message(Level.REFUSED, text, address=address))

    @property
    def messages(self) -> list[Message]:
        frequent = []
        for clause, (first, *others) in self._frequent.items():
            lines = [address.removeprefix("line ") for address in others]
            also = f" (also {join_words(lines, most=_MOST_ADDRESSES)})" if others else ""
            frequent.append(Message(Level.WARNING, f"{clause}{also}.", address=first))
        return frequent + self._repairs
