"""The template, laid out for a kind of event: its sheets and columns in the order of use."""

from sheetpair.actions.kinds import EventKind
from sheetpair.actions.sight import FIRST_COLUMNS, LAST_COLUMNS
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.excel.input_sheet import InputSheet
from sheetpair.excel.settings_sheet import HELP, IN_FORCE
from sheetpair.excel.sight import StoredSight
from sheetpair.excel.typed_results import PAIRINGS
from sheetpair.model.cells import cell_text
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import PLAYERS, ROUNDS, SETTINGS
from sheetpair.model.settings import find_setting
from sheetpair.xlsx import style
from sheetpair.xlsx.edits import Area
from sheetpair.xlsx.reorder import (
    add_filter,
    keep_buttons_in_place,
    order_columns,
    order_sheets,
    print_only,
)
from sheetpair.xlsx.style import Style
from sheetpair.xlsx.view import SheetView

_SHEETS = (PLAYERS, SETTINGS, *LIST_SHEETS, PAIRINGS, ROUNDS)
_SECTIONS_BESIDE = 20
"""Hidden columns wait for this many sections. Any more go to the right of the help."""
_UNFORMATTED = 41
"""The first column of the template's Settings that has no list of choices."""
_IN_FORCE_WIDTH = 24
_ROOM_FOR_FILTER = 6
"""Its arrow must not cover a heading that is centred."""
_PLAYERS_HINT = (
    "Green sheets are for you to type on; blue ones fill themselves in. More shows further "
    "columns, settings and sheets."
)
_SETTINGS_HINTS = (
    "Type under Value. In force is what counted at the last click, typed or by default.",
    "A value under a section's name holds for that section alone. More shows the other settings.",
)
_RULED = style.TEXT._replace(line_below=style.RULE, line_right=style.RULE)


def laid_out(template: bytes, name: str, kind: EventKind) -> bytes:
    grid = ClosedWorkbook(template, name)
    _lay_out_players(grid, kind)
    _lay_out_settings(grid)
    order_sheets(grid.package, _SHEETS)
    StoredSight(kind.name).save(grid)
    return grid.package.zipped()


def with_buttons_in_place(grid: ClosedWorkbook) -> None:
    for sheet in (PLAYERS, SETTINGS):
        keep_buttons_in_place(grid.package, grid.part_of(sheet))


def _lay_out_players(grid: ClosedWorkbook, kind: EventKind) -> None:
    """Name comes first, so that a list pasted at the start of a row lands under it."""
    sheet, part = InputSheet(grid, PLAYERS, PLAYERS), grid.part_of(PLAYERS)
    is_of_teams = "Team boards" in kind.values
    middle = (*("Team", "Board order") * is_of_teams, *kind.columns, "Checked in")
    leading = map(sheet.ensure_column, (*FIRST_COLUMNS, *middle, *LAST_COLUMNS))
    order = list(dict.fromkeys([*leading, *sheet.headings]))
    top = sheet.header_row
    for spec in PLAYER_COLUMNS:
        if (column := sheet.column(spec.heading)) is not None:
            sheet.edits.widths[column] = max(spec.width, len(spec.heading) + _ROOM_FOR_FILTER)
    sheet.edits.put(top - 2, 0, _PLAYERS_HINT)
    sheet.save(grid)
    order_columns(grid.package, part, order, top)
    add_filter(grid.package, part, PLAYERS, Area(top, 0, top, len(order) - 1))
    grid.set_view(PLAYERS, SheetView(cursor=(top + 1, 0)))


def _lay_out_settings(grid: ClosedWorkbook) -> None:
    """Setting, Value, In force, room for the sections, and the help."""
    sheet = InputSheet(grid, SETTINGS, SETTINGS)
    edits, help_ = sheet.edits, sheet.ensure_column(HELP)
    spare = range(help_ + 1, help_ + 1 + _SECTIONS_BESIDE)
    for row, hint in enumerate(_SETTINGS_HINTS, 2):
        edits.put(row, 0, hint)
    edits.put(sheet.header_row, _UNFORMATTED, IN_FORCE, style.INPUT_HEADER)
    edits.widths[_UNFORMATTED] = _IN_FORCE_WIDTH
    for row, cells in sheet.lines:
        in_force, own = _looks(cell_text(cells[0]))
        edits.put(row, _UNFORMATTED, None, in_force)
        for column in spare:
            edits.put(row, column, None, own)
    grid.write(SETTINGS, edits)
    grid.set_view(SETTINGS, SheetView(columns=dict.fromkeys(spare, True)))
    order = dict.fromkeys([*range(help_), _UNFORMATTED, *spare, *range(_UNFORMATTED)])
    order_columns(grid.package, grid.part_of(SETTINGS), list(order), sheet.header_row)
    # LibreOffice would shrink the page to take in the formatted columns beyond the help.
    print_only(grid.package, SETTINGS, sheet.lines[-1].number, list(order).index(help_))


def _looks(name: str) -> tuple[Style, Style]:
    """Of a row's cell under In force, and of those under the sections."""
    if not (setting := find_setting(name)):
        return style.TOPIC, style.TOPIC
    return _RULED._replace(bold=True), _RULED._replace(fill=style.INPUT_TINT * setting.per_section)
