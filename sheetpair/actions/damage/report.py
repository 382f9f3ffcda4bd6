"""What a search for damage is given, and what it gives back."""

from typing import NamedTuple

from sheetpair.actions.snapshot import GAME, Changes, Key, Snapshot
from sheetpair.engine.event import Event
from sheetpair.engine.messages import Message
from sheetpair.engine.model import Game

WAY_BACK = "Undo puts it back."


class Edited(NamedTuple):
    """The inputs as the last action left them, and as people have left them since."""

    before: Snapshot
    now: Snapshot
    changed: Changes
    event: Event

    def games_gone(self) -> dict[Key, Game]:
        keys = (key for key, record in self.changed.items() if record is None and key[0] == GAME)
        return {key: Game(*self.before[key]) for key in keys}

    def games_added(self) -> dict[Key, Game]:
        keys = (key for key in self.changed if key[0] == GAME and key not in self.before)
        return {key: Game(*self.now[key]) for key in keys}


class Damage(NamedTuple):
    message: Message
    repair: Changes
    """Empty where reading the cells has already put the event right."""
    when_mended: str
    """What Undo says."""
