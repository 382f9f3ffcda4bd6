"""A co-organizer's workbook, as read for a merge."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.actions.history import History
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Message


class Copy(NamedTuple):
    event: Event
    history: History
    is_identified: bool
    """False for a hand-made workbook that was mailed before SheetPair first wrote to it."""
    problems: Sequence[Message] = ()
    """Each keeps its own section out of the merge."""
