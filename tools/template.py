"""The template's sheets, from the declarations of their columns and settings."""

import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from xlsxwriter import Workbook

from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.excel.checksums import NOT_FILLED
from sheetpair.excel.computed_sheets import ALWAYS_THERE
from sheetpair.excel.settings_sheet import HELP, help_text
from sheetpair.model.cells import column_letters
from sheetpair.model.columns import GAME_COLUMNS, PLAYER_COLUMNS, ColumnSpec, text
from sheetpair.model.limits import MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS
from sheetpair.model.settings import TOPICS, Settings
from sheetpair.model.settings.event import FORMAT
from sheetpair.xlsx import style
from sheetpair.xlsx.style import Style
from tools.macros import macro_name

_HEADER_ROW = 4
"""From 0, as XlsxWriter counts: below the title, two lines of hints and the buttons."""
_LAST_ROW = MAX_PLAYERS * MAX_ROUNDS // 2
_FILLED_IN = ("ID", "SNo", "White ID", "Black ID")
_LEFT = ("Name", "Section", "Team", "Avoid", "Tag", "White", "Black", "Note", "Winner")
_RARE = ("fide_k", "rated_games", "surname", "nwsrs_id", "state", "expires")
_CELL = Style(line_below=style.RULE)
_BANNER = style.NOTE._replace(fill=style.WHITE)
"""The fill hides the gridlines behind the hints."""
_HELP_WIDTH = 100
_WINDOW_PIXELS = 1280, 720
_BUTTON_WIDTH, _BUTTON_GAP = 128, 6

_HINTS = {
    PLAYERS: (
        "To start: type or paste the players below (only Name is needed), look over Settings, "
        "then click Pair round{where}.",
        "Green sheets are for you to type on; blue ones fill themselves in. Sort, filter and add "
        "columns as you like.",
    ),
    ROUNDS: (
        "Pair round{where} writes the games here. Type each Result in its yellow cell, then "
        "pair the next round.",
        "1-0, 0-1 or ½-½, or just White's score: 1, 0, =. A forfeit is 1F-0F or 0F-1F; an "
        "unfinished game is adj. In Go also B+R, W+6.5 or jigo.",
    ),
    SETTINGS: (
        "Most events need only Event, System and Rounds. A blank Value means the default.",
        "A value under a section's name, to the right, holds for that section alone.",
    ),
}


class Template:
    def __init__(self, vba_project: bytes | None, *, buttons: bool) -> None:
        self._out = io.BytesIO()
        self._book = Workbook(self._out, {"in_memory": True})
        self._book.set_properties({"title": "SheetPair event", "created": datetime(2026, 1, 1)})
        self._book.set_size(*_WINDOW_PIXELS)
        self._book.set_tab_ratio(85)
        self._buttons = buttons
        self._records(PLAYERS, [f for f in PLAYER_COLUMNS if f.attribute not in _RARE])
        self._records(ROUNDS, [f for f in GAME_COLUMNS if f.standard or f.heading == "Kind"])
        self._settings()
        for name in ALWAYS_THERE:
            self._computed(name)
        for name in (name for name, sheet in LIST_SHEETS.items() if sheet.is_typed):
            self._list(name)
        if buttons:
            self._book.set_vba_name("ThisWorkbook")
            for number, sheet in enumerate(self._book.worksheets(), 1):
                sheet.set_vba_name(f"Sheet{number}")
        if vba_project:
            self._book.add_vba_project(io.BytesIO(vba_project), is_stream=True)

    def saved(self) -> bytes:
        self._book.close()
        return self._out.getvalue()

    def _format(self, look: Style) -> Any:  # noqa: ANN401 - XlsxWriter is untyped
        properties = {
            "font_size": look.size,
            "bold": look.bold,
            "font_color": f"#{look.colour}",
            "bg_color": look.fill and f"#{look.fill}",
            "align": look.align,
            "valign": "vcenter",
            "text_wrap": look.wrapped,
            "bottom": bool(look.line_below) and 1,
            "bottom_color": look.line_below and f"#{look.line_below}",
            "num_format": look.number_format,
        }
        return self._book.add_format({name: value for name, value in properties.items() if value})

    def _sheet(self, name: str, colour: str, hints: Sequence[str]) -> Any:  # noqa: ANN401
        sheet = self._book.add_worksheet(name)
        sheet.set_tab_color(f"#{colour}")
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(0.5, 0.5, 0.6, 0.6)
        sheet.set_footer(style.FOOTER)
        sheet.set_row(0, 26, self._format(_BANNER))
        sheet.write_string(
            0, 0, name, self._format(style.TITLE._replace(colour=colour, fill=style.WHITE))
        )
        where = "" if self._buttons else " on the SheetPair tab"
        for row, hint in enumerate(hints, 1):
            sheet.set_row(row, 15, self._format(_BANNER))
            sheet.write_string(row, 0, hint.replace("{where}", where), self._format(_BANNER))
        return sheet

    def _input_sheet(self, name: str, hints: Sequence[str], fields: Sequence[ColumnSpec]) -> Any:  # noqa: ANN401
        sheet = self._sheet(name, style.INPUT, hints)
        buttons = [button for button in BUTTONS if self._buttons and name in button.sheets]
        sheet.set_row(_HEADER_ROW - 1, 30 if buttons else 6, self._format(_BANNER))
        sheet.set_row(_HEADER_ROW, 20)
        sheet.freeze_panes(_HEADER_ROW + 1, 0)
        sheet.repeat_rows(_HEADER_ROW)
        sheet.set_landscape()
        for column, field in enumerate(fields):
            self._column(
                sheet,
                column,
                field,
                centred=name in (PLAYERS, ROUNDS) and field.heading not in _LEFT,
            )
        sheet.ignore_errors(
            {"number_stored_as_text": "A1:AZ1048576", "two_digit_text_year": "A1:AZ1048576"}
        )
        for index, button in enumerate(buttons):
            options = {
                "macro": macro_name(button),
                "caption": button.label,
                "description": button.tip,
            }
            place = {"x_offset": 2 + index * (_BUTTON_WIDTH + _BUTTON_GAP), "y_offset": 6}
            sheet.insert_button(
                _HEADER_ROW - 1, 0, options | place | {"width": _BUTTON_WIDTH, "height": 28}
            )
        first = next(
            (i for i, f in enumerate(fields) if f.heading in ("Name", "Result", "Value")), 0
        )
        row = _HEADER_ROW + (2 if name == SETTINGS else 1)
        sheet.set_selection(row, first, row, first)
        return sheet

    def _column(self, sheet: Any, column: int, field: ColumnSpec, *, centred: bool) -> None:  # noqa: ANN401
        align = "center" if centred else "left"
        look = Style(align=align, number_format=style.TEXT_FORMAT * field.is_text)
        if field.heading in _FILLED_IN:
            look = look._replace(colour=style.MUTED)
        sheet.set_column(column, column, field.width, self._format(look))
        sheet.write_string(
            _HEADER_ROW,
            column,
            field.heading,
            self._format(style.INPUT_HEADER._replace(align=align)),
        )
        if field.help:
            tip = {
                "validate": "any",
                "input_title": field.heading,
                "input_message": field.help[:255],
            }
            sheet.data_validation(_HEADER_ROW, column, _HEADER_ROW, column, tip)
        if field.choices:
            # Other spellings are read too, so the list offers and does not insist.
            offered = {"validate": "list", "source": list(field.choices), "show_error": False}
            sheet.data_validation(_HEADER_ROW + 1, column, _LAST_ROW, column, offered)

    def _records(self, name: str, fields: Sequence[ColumnSpec]) -> None:
        sheet = self._input_sheet(name, _HINTS[name], fields)
        if name == ROUNDS:
            self._mark_rounds(sheet, [field.heading for field in fields])

    def _mark_rounds(self, sheet: Any, headings: Sequence[str]) -> None:  # noqa: ANN401
        """Results still to be typed are yellow; an unfinished game stays flagged."""
        column, first = headings.index("Result"), _HEADER_ROW + 2
        result, black = (
            f"${column_letters(headings.index(h))}{first}" for h in ("Result", "Black")
        )
        rules = {
            f'=AND({black}<>"",{result}="")': {"bg_color": "#FFF2A8"},
            f'={result}="adj"': {"font_color": f"#{style.ALERT}", "bold": True},
        }
        for criteria, look in rules.items():
            rule = {"type": "formula", "criteria": criteria, "format": self._book.add_format(look)}
            sheet.conditional_format(_HEADER_ROW + 1, column, _LAST_ROW, column, rule)

    def _settings(self) -> None:
        widths = {"Setting": 26, "Value": 26, HELP: _HELP_WIDTH}
        fields = [ColumnSpec(heading, "", text, "", width) for heading, width in widths.items()]
        sheet = self._input_sheet(SETTINGS, _HINTS[SETTINGS], fields)
        sheet.hide_gridlines(2)
        sheet.set_column(3, 40, 16, self._format(style.TEXT))
        value = _CELL._replace(fill=style.INPUT_TINT, number_format=style.TEXT_FORMAT)
        note = style.NOTE._replace(wrapped=True, line_below=style.RULE)
        row = _HEADER_ROW
        for topic, settings in TOPICS.items():
            sheet.write_row(row := row + 1, 0, [topic, "", ""], self._format(style.TOPIC))
            for setting in settings:
                sheet.write_string(row := row + 1, 0, setting.name, self._format(_CELL))
                sheet.write(row, 1, str(FORMAT) * (setting is Settings.format), self._format(value))
                sheet.write_string(row, 2, help_text(setting), self._format(note))
                sheet.set_row(row, 4 + 14 * (1 + len(help_text(setting)) // (_HELP_WIDTH + 15)))
                if setting.choices:
                    offered = {
                        "validate": "list",
                        "source": list(setting.choices),
                        "show_error": False,
                    }
                    cells = {"multi_range": f"B{row + 1} D{row + 1}:AO{row + 1}"}
                    sheet.data_validation(row, 1, row, 1, offered | cells)

    def _computed(self, name: str) -> None:
        sheet = self._sheet(name, style.COMPUTED, [NOT_FILLED])
        sheet.hide_gridlines(2)
        if name in ("Standings", "Grid"):
            sheet.set_landscape()

    def _list(self, name: str) -> None:
        declared = LIST_SHEETS[name]
        fields = [
            ColumnSpec(
                heading,
                "",
                text,
                help,
                max(len(heading) + 4, 16 if index else 26),
                choices=declared.choices.get(heading, ()),
            )
            for index, (heading, help) in enumerate(declared.columns.items())
        ]
        self._input_sheet(
            name, [declared.hint, "Optional. Click a heading to see what goes under it."], fields
        )
