"""Starting an event."""

from collections.abc import Iterable, Sequence

from sheetpair.actions.add import add_players
from sheetpair.actions.outcome import Action, Outcome
from sheetpair.actions.settings import change_settings
from sheetpair.engine.event import Event
from sheetpair.engine.model import Player


def start(
    players: Sequence[Player], assignments: Iterable[str], section: str | None = None
) -> Action:
    def action(blank: Event) -> Outcome:
        event = change_settings(blank, assignments).event
        return add_players(event, players, section) if players else Outcome(event)

    return action
