"""What SheetPair tells the director, and where in the workbook it applies."""

from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    NOTE = 0
    WARNING = 1
    REFUSED = 2
    """Understood but not done, or not clean: exit status 1."""
    INVALID = 3
    """Bad input: exit status 2."""


class Place(NamedTuple):
    """A cell, by its row and its column's heading. On Settings the row is the setting's name."""

    sheet: str
    row: int | str
    column: str


class Message(NamedTuple):
    level: Level
    text: str
    """Whole sentences: what was found and the way out."""
    place: Place | None = None
    section: str | None = None
    """The one section that a problem holds up. None holds up the whole event."""
    overridable: bool = False
    """Whether `--force`, or a Yes in Excel, goes ahead all the same."""
    address: str = ""
    """`Rounds!F17` or `line 12`. The workbook layer derives it from `place`."""

    @property
    def is_problem(self) -> bool:
        return self.level >= Level.REFUSED

    def __str__(self) -> str:
        return f"{self.address}: {self.text}" if self.address else self.text


class SheetPairError(Exception):
    """Something the director can put right. Nothing was changed."""

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = messages

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))

    @property
    def exit_status(self) -> int:
        return 2 if any(message.level == Level.INVALID for message in self.messages) else 1


def note(text: str, place: Place | None = None) -> Message:
    return Message(Level.NOTE, text, place)


def warning(text: str, place: Place | None = None) -> Message:
    return Message(Level.WARNING, text, place)


def refused(text: str, place: Place | None = None, *, overridable: bool = False) -> SheetPairError:
    return SheetPairError(Message(Level.REFUSED, text, place, overridable=overridable))


def invalid(text: str, place: Place | None = None, *, address: str = "") -> SheetPairError:
    return SheetPairError(Message(Level.INVALID, text, place, address=address))


def finding(text: str, place: Place | None = None) -> Message:
    """A fault that the audit or a system's check has found."""
    return Message(Level.REFUSED, text, place)
