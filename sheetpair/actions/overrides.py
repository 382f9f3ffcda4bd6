"""Overriding an event's settings for one reading, and the places that its file published."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sheetpair.model.event import Event
from sheetpair.model.lists import PUBLISHED_PLACE
from sheetpair.model.settings import Settings, read_assignment


def overridden(event: Event, assignments: Iterable[str]) -> Event:
    """The event with these settings in every section, whatever a section's own column says."""
    texts = dict(map(read_assignment, assignments))
    if not texts:
        return event
    if Settings.tie_breaks.name in texts:
        event = without_published_places(event)
    others = {key: text for key, text in event.typed_settings.items() if key[1] not in texts}
    return replace(event, typed_settings=others).with_settings(texts)


def without_published_places(event: Event, sections: Sequence[str] | None = None) -> Event:
    """The same object, if these sections have none."""
    placed = [
        player._replace(published_place=0)
        for player in event.players
        if player.published_place and (sections is None or player.section in sections)
    ]
    lists = tuple(
        row._replace(cells={h: text for h, text in row.cells.items() if h != PUBLISHED_PLACE})
        if sections is None or any(map(row.is_for, sections))
        else row
        for row in event.lists
    )
    return (
        replace(event.with_players(placed), lists=lists)
        if placed or lists != event.lists
        else event
    )
