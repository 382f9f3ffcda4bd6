"""Which tables make each computed sheet."""

from collections.abc import Sequence

from sheetpair.engine.event import Event
from sheetpair.engine.model import PRIZE_LIST
from sheetpair.engine.systems import Family
from sheetpair.tables.catalogue import build
from sheetpair.tables.table import Table, View

PAGES = {
    "Pairings": ("pairings", "play-now"),
    "Standings": ("team-standings", "standings"),
    "Crosstable": ("crosstable",),
    # On a sheet of its own, or its width would shrink the printed crosstable.
    "Grid": ("grid",),
    "Ratings": ("ratings",),
    "Teams": ("teams", "matches"),
    "Prizes": ("prizes",),
    "Bracket": ("bracket", "still-in", "schedule"),
}
ALWAYS_THERE = ("Pairings", "Standings", "Crosstable", "Grid", "Ratings")
"""The others are added when they have something to show."""


def _tables_without_cause(event: Event) -> set[str]:
    """Those that would come out empty, so that a click need not even load their code."""
    settings = [section.settings for section in event.sections]
    causes = {
        ("teams",): any(player.team for player in event.players),
        ("prizes",): bool(event.list_rows(PRIZE_LIST)),
        ("team-standings", "matches"): any(each.team_boards for each in settings),
        PAGES["Bracket"]: any(each.system.family == Family.KNOCK_OUT for each in settings),
    }
    return {name for names, applies in causes.items() if not applies for name in names}


def page_tables(event: Event, view: View) -> dict[str, Sequence[Table]]:
    """Each sheet's tables, a section at a time."""
    order = {section.name: index for index, section in enumerate(event.sections)}
    idle = _tables_without_cause(event)
    return {
        sheet: sorted(
            (table for name in names if name not in idle for table in build(name, event, view)),
            key=lambda table: order.get(table.section, 0),
        )
        for sheet, names in PAGES.items()
    }
