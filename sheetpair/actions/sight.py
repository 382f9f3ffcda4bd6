"""Which settings, columns and sheets an event calls for. The rest stay out of sight."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any

from sheetpair.actions.kinds import EventKind
from sheetpair.actions.setting_scopes import applies
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.event import Event
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import LABELS, TEAM_LIST
from sheetpair.model.settings import ALL_SETTINGS, Settings
from sheetpair.model.settings.declare import Setting


class More(StrEnum):
    """What the director can ask to see."""

    SETTINGS = "settings"
    COLUMNS = "columns"
    SHEETS = "sheets"
    ALL = "all"
    LESS = "less"


MORE_WORDS = {
    More.SETTINGS: "every setting that applies to this event",
    More.COLUMNS: "every column of Players",
    More.SHEETS: "every sheet",
    More.ALL: "everything",
    More.LESS: "only what this event needs",
}

_EVERYDAY = (
    Settings.event,
    Settings.date,
    Settings.system,
    Settings.rounds,
    Settings.first_board,
    Settings.name_form,
    Settings.tie_breaks,
    Settings.check_in,
    Settings.posted_columns,
)
"""In sight wherever they apply. So is a setting for which an ordinary Swiss has no use."""
_RARE = (
    Settings.dutch_rules,
    Settings.quad_colours,
    Settings.numbering,
    Settings.adjusted_time,
    Settings.egf_class,
    Settings.go_rules,
)
"""Out of sight even where the system uses them."""

FIRST_COLUMNS = ("Name", "Rating", "Section")
LAST_COLUMNS = ("Byes", "Status", "ID")
"""The kind's columns stand between these two."""
OPTIONAL_SHEETS = (*LIST_SHEETS, "Crosstable", "Grid", "Ratings", "Log")
"""The others are always needed, or are only added when they have something to show."""


def hidden_settings(event: Event, kind: EventKind, more: Collection[More]) -> set[str]:
    filled = {name for _, name in event.typed_settings}
    ordinary = new_event()

    def is_wanted(setting: Setting[Any]) -> bool:
        if More.SETTINGS in more or setting in _EVERYDAY or setting.name in kind.settings:
            return True
        if setting is Settings.requested_byes:
            return any(section.features.pairs_by_score for section in event.sections_or_blank)
        return setting not in _RARE and not applies(setting, ordinary)

    return {
        setting.name
        for setting in (() if More.ALL in more else ALL_SETTINGS)
        if setting.name not in filled and not (is_wanted(setting) and applies(setting, event))
    }


def hidden_columns(event: Event, kind: EventKind, more: Collection[More]) -> set[str]:
    """Of Players, as long as they are empty."""
    if More.COLUMNS in more or More.ALL in more:
        return set()
    wanted = {*FIRST_COLUMNS, *kind.columns, *LAST_COLUMNS} - {"Byes"}
    for section in event.sections_or_blank:
        if section.features.pairs_by_score or section.features.pairs_teams:
            wanted.add("Byes")
        if section.settings.check_in:
            wanted.add("Checked in")
        if section.features.pairs_teams:
            wanted |= {"Team", "Board order"}
    return {spec.heading for spec in PLAYER_COLUMNS} - wanted


def hidden_sheets(event: Event, kind: EventKind, more: Collection[More]) -> set[str]:
    if More.SHEETS in more or More.ALL in more:
        return set()
    wanted = {*kind.sheets, *(row.sheet for row in event.lists)}
    for section in event.sections_or_blank:
        if section.features.writes_whole_schedule:
            wanted.add("Grid")
        if not section.features.has_bracket:
            wanted.add("Crosstable")
        if section.features.pairs_teams:
            wanted.add(TEAM_LIST)
        if section.settings.has_labels and not section.settings.is_go:
            wanted |= {LABELS, "Ratings"}
    return set(OPTIONAL_SHEETS) - wanted
