"""Which tables make each computed sheet."""

from collections.abc import Sequence

from sheetpair.engine.event import Event
from sheetpair.tables.catalogue import build
from sheetpair.tables.table import Table

PAGES = {
    "Pairings": ("pairings", "play-now"),
    "Standings": ("team-standings", "standings"),
    "Crosstable": ("crosstable", "grid"),
    "Ratings": ("ratings",),
    "Teams": ("teams", "matches"),
    "Prizes": ("prizes",),
    "Bracket": ("bracket", "still-in", "schedule"),
}
ALWAYS_THERE = ("Pairings", "Standings", "Crosstable", "Ratings")
"""The others are added when they have something to show."""


def page_tables(event: Event) -> dict[str, Sequence[Table]]:
    """Each sheet's tables, a section at a time."""
    order = {section.name: index for index, section in enumerate(event.sections)}
    return {
        sheet: sorted(
            (table for name in names for table in build(name, event)),
            key=lambda table: order.get(table.section, 0),
        )
        for sheet, names in PAGES.items()
    }
