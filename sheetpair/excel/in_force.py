"""The In force column of Settings: what each setting comes to, typed or by default."""

from collections.abc import Mapping
from typing import Any

from sheetpair.actions.setting_scopes import sections_using
from sheetpair.engine.tiebreaks.catalogue import team_tie_break_text
from sheetpair.excel.settings_sheet import IN_FORCE, SettingsSheet
from sheetpair.model.cells import cell_text
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Level, Message
from sheetpair.model.settings import ALL_SETTINGS, Settings
from sheetpair.model.settings.declare import Setting

_NOT_USED = "Not used in this event"
_IF_BLANK: dict[Setting[Any], str] = {
    Settings.date: "The day of round 1",
    Settings.rounds: "Not fixed yet",
    Settings.first_board: "The next free ones",
    Settings.bar: "Chosen in round 1",
    Settings.top_value: "1½ times the players",
    Settings.most_absences: "All",
}
"""Defaults that are no value which could be typed."""


def show_in_force(
    settings: SettingsSheet, event: Event, last: Mapping[str, str]
) -> tuple[dict[str, str], list[Message]]:
    """Fill the column, if the sheet has it. Returns its texts by setting, and a problem for each
    cell that holds neither its text nor the `last` one."""
    sheet = settings.sheet
    if (column := sheet.column(IN_FORCE)) is None:
        return {}, []
    texts, typed = {}, []
    for setting in ALL_SETTINGS:
        row, text = settings.row_of(setting.name), _in_force(setting, event)
        texts[setting.name], found = text, cell_text(sheet.raw(row, column))
        if found == text:
            continue
        if found not in ("", last.get(setting.name)):
            problem = (
                f"'{found}' was typed under {IN_FORCE}, which SheetPair fills. To change "
                f"{setting.name}, type it under Value, and clear this cell."
            )
            where = sheet.address_of(row, IN_FORCE)
            typed.append(Message(Level.INVALID, problem, overridable=True, address=where))
        sheet.edits.text_columns.add(column)
        sheet.put(row, column, text or None, needed=False)
    return texts, typed


def _in_force(setting: Setting[Any], event: Event) -> str:
    """For the sections that have no value of their own beside it."""
    if not (sections := sections_using(setting, event)):
        return _NOT_USED
    others = [s for s in sections if setting.name not in s.settings.overridden]
    texts = {s.name: _text(setting, s) for s in others or sections}
    if len(set(texts.values())) == 1:
        return cell_text(next(iter(texts.values())))
    return cell_text("; ".join(f"{name}: {text}" for name, text in texts.items()))


def _text(setting: Setting[Any], section: Section) -> str:
    if setting is Settings.tie_breaks and section.features.pairs_teams:
        return team_tie_break_text(section)
    return setting.text_in(section.settings) or _IF_BLANK.get(setting, "")
