"""The Settings sheet: a row for each setting, a column for all sections and one for each."""

from collections.abc import Sequence
from typing import Any

from sheetpair.excel.input_sheet import InputSheet
from sheetpair.model.cells import cell_text
from sheetpair.model.columns import complaint
from sheetpair.model.messages import Code, Message, Place, fault, invalid, warning
from sheetpair.model.records import SETTINGS
from sheetpair.model.settings import (
    TOPICS,
    Settings,
    TypedSettings,
    find_setting,
    stored_text,
    unknown_setting,
)
from sheetpair.model.settings.declare import Setting
from sheetpair.model.settings.event import FORMAT
from sheetpair.model.text import fold_heading, fold_name, suggestion
from sheetpair.xlsx.style import NOTE, TOPIC

HELP, IN_FORCE = "What it does", "In force"
_NARROWEST_SECTION = 12
_HELP_HEADINGS = (HELP, "Help", "Help text", "Notes", "Note", "Description", "Comment", "Default")
_NO_VALUES = ("Setting", IN_FORCE, *_HELP_HEADINGS)


def help_text(setting: Setting[Any]) -> str:
    default = setting.default
    return (
        f"{setting.help} Default: {default}."
        if default and isinstance(default, str)
        else setting.help
    )


class SettingsSheet:
    def __init__(self, sheet: InputSheet) -> None:
        self.sheet = sheet
        self.problems: list[Message] = []
        self.typed: dict[tuple[str, str], str] = {}
        self._rows: dict[str, list[int]] = {}
        names, values = self.sheet.column("Setting"), self.sheet.column("Value")
        for row, _ in self.sheet.lines:
            if setting := find_setting(cell_text(self.sheet.raw(row, names))):
                self._rows.setdefault(setting.name, []).append(row)
        for row in self._rows.get(Settings.format.name, ()):
            found = cell_text(self.sheet.raw(row, values))
            if found.isdecimal() and float(found) > FORMAT:
                raise invalid(
                    f"This workbook has Format {found}, from a newer SheetPair, so upgrade yours.",
                    address=self.sheet.address_of(row, "Value"),
                )

    def read(self, sections: Sequence[str]) -> None:
        self.sheet.recognise(sections)
        self.problems += self.sheet.faults(["Setting", "Value", *sections])
        for heading, section in self._value_columns(sections).items():
            problems = [
                fault(text, self._place(row, heading), Code.BAD_CELL)._replace(
                    section=section or None
                )
                for row, _ in self.sheet.lines
                if (text := self._read_cell(row, heading, section))
            ]
            # Any other column is the user's own, or that of a section with no players yet.
            if not section or section in sections:
                self.problems += problems
            elif sections and any(name == section for name, _ in self.typed):
                text = f"No player is in a section '{section}'.{suggestion(section, sections)}"
                self.problems.append(
                    warning(
                        text, Place(SETTINGS, self.sheet.header_row, heading), Code.UNKNOWN_NAME
                    )
                )

    def _value_columns(self, sections: Sequence[str]) -> dict[str, str]:
        """By heading, the section as Players spells it, or "" for all."""
        spelling = {fold_name(name): name for name in sections}
        passed_over = {fold_heading(heading) for heading in ("Value", *_NO_VALUES)}
        return {"Value": ""} | {
            heading: spelling.get(fold_name(heading), heading)
            for heading in self.sheet.headings.values()
            if fold_heading(heading) not in passed_over
        }

    def _place(self, row: int, heading: str) -> Place:
        name = next((name for name, rows in self._rows.items() if rows == [row]), None)
        return Place(SETTINGS, name or row, heading)

    def _read_cell(self, row: int, heading: str, section: str) -> str:
        """Store one setting's value. Returns what is wrong with it, or blank."""
        sheet = self.sheet
        cell = sheet.raw(row, sheet.column(heading))
        if not cell_text(cell):
            return ""
        name = cell_text(sheet.raw(row, sheet.column("Setting")))
        setting = find_setting(name)
        if setting is None:
            return unknown_setting(name) if name else "This value has no setting beside it."
        if section and not setting.per_section:
            return f"{setting.name} is for the whole event. Move it to the Value column."
        try:
            text = stored_text(setting, cell_text(cell))
        except ValueError as error:
            return f"{setting.name}: {complaint(cell, error)}"
        if self.typed.setdefault((section, setting.name), text) != text:
            return f"{setting.name} is set twice, to different values. Clear one of them."
        return ""

    def row_of(self, name: str) -> int:
        return self._rows.get(name, [0])[0]

    def filled_rows(self) -> set[str]:
        """The settings beside which anything was typed, be it only a remark."""
        sheet = self.sheet
        ours = {sheet.column(heading) for heading in ("Setting", IN_FORCE, HELP)}
        filled = {
            row
            for row, cells in sheet.lines
            if any(c != "" and i not in ours for i, c in enumerate(cells))
        }
        return {name for name, rows in self._rows.items() if filled.intersection(rows)}

    def write(self, typed: TypedSettings, sections: Sequence[str]) -> None:
        sheet = self.sheet
        self._add_missing_rows()
        for section in sections if len(sections) > 1 else ():
            sheet.edits.text_columns.add(self._section_column(section))
        for section, name in {**self.typed, **typed}:
            text = typed.get((section, name))
            if text != self.typed.get((section, name)):
                column = self._section_column(section) if section else sheet.ensure_column("Value")
                sheet.edits.text_columns.add(column)
                first, *repeats = self._rows[name]
                sheet.put(first, column, text)
                for row in repeats:
                    sheet.put(row, column, None)

    def _section_column(self, section: str) -> int:
        """Beside In force, where a sheet that has that column keeps room."""
        sheet, in_force = self.sheet, self.sheet.column(IN_FORCE)
        if in_force is None or sheet.column(section) is not None:
            return sheet.ensure_column(section)
        width = max(len(section) + 3, _NARROWEST_SECTION)
        return sheet.ensure_column(section, width, at=next(sheet.empty_columns(in_force), 0))

    def _add_missing_rows(self) -> None:
        sheet = self.sheet
        names, values = sheet.ensure_column("Setting", 24), sheet.ensure_column("Value", 24)
        sheet.edits.text_columns.add(values)
        free = sheet.free_rows([names, values], ())
        for topic, settings in TOPICS.items():
            missing = [setting for setting in settings if setting.name not in self._rows]
            if missing == settings:
                sheet.put(next(free), names, topic, style=TOPIC)
            for setting, row in zip(missing, free, strict=False):
                self._rows[setting.name] = [row]
                heading = next((h for h in _HELP_HEADINGS if sheet.column(h) is not None), HELP)
                sheet.put(row, names, setting.name)
                sheet.put(row, values, None)
                sheet.put(row, sheet.ensure_column(heading, 90), help_text(setting), style=NOTE)
