"""What a reader of another program's event file gives back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.event import Event
from sheetpair.engine.messages import Message, SheetPairError


class Imported(NamedTuple):
    event: Event
    messages: Sequence[Message] = ()
    """Each repair that was needed, with its line. None is made silently."""
    findings: Sequence[Message] = ()
    """Where the file contradicts itself, for the audit."""
    totals: Mapping[int, int] = {}
    """The scores that the file states, by player ID."""


class NotAnEventError(SheetPairError):
    """The file can be read but holds no event: a roster, say, or a list of standings."""
