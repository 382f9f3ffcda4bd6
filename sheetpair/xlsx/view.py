"""What is hidden on a sheet and where its cursor waits. No cell changes."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from sheetpair.model.cells import column_letters
from sheetpair.xlsx.edits import Position
from sheetpair.xlsx.splice import numbered_rows, with_columns_changed
from sheetpair.xlsx.xml import (
    attributes,
    child,
    element,
    joined_sheet,
    rows_span,
    sheet_frame,
    with_attribute,
    with_element,
    with_frame,
    without_attribute,
)

_ROWS_ON_SCREEN, _ROWS_ABOVE_CURSOR = 25, 2
_PLAIN_VIEW = '<sheetView workbookViewId="0"/>'
_PLAIN_WIDTH = 9


class SheetView(NamedTuple):
    """What to change in how a sheet is seen. What it does not name stays as it is."""

    hidden: bool | None = None
    """The whole sheet."""
    rows: Mapping[int, bool] = {}
    """Whether each is hidden. Rows count from 1, and columns from 0."""
    columns: Mapping[int, bool] = {}
    cursor: Position | None = None
    in_front: bool = False
    may_leave: Collection[str] = ()
    """A closed file turns away from these sheets alone, as that changes the sheet it leaves."""

    @property
    def top_row(self) -> int:
        """The row to scroll to for the cursor's sake, or 0 for the top of the sheet."""
        row = self.cursor[0] if self.cursor else 0
        return row - _ROWS_ABOVE_CURSOR if row > _ROWS_ON_SCREEN else 0


def viewed(sheet: bytes, view: SheetView) -> bytes:
    """The worksheet with the view's rows, columns and cursor."""
    frame = sheet_frame(sheet)
    if view.columns:
        frame = with_columns_changed(
            frame, view.columns, lambda column, old: _column(old, view.columns[column])
        )
    if cursor := view.cursor:
        frame = _with_view(frame, lambda old: _with_cursor(old, cursor, view.top_row))
    if not view.rows:
        return with_frame(sheet, frame)
    rows = (
        b"<row" + (_row(text, view.rows[number]) if number in view.rows else text)
        for number, text in numbered_rows(sheet[rows_span(sheet)])
    )
    return joined_sheet(frame, *rows)


def with_tab_selected(sheet: bytes, is_selected: bool) -> bytes:
    """Excel groups the sheets that are selected, and typing on one then writes on all."""
    frame = _with_view(sheet_frame(sheet), lambda old: _with_flag(old, "tabSelected", is_selected))
    return with_frame(sheet, frame)


def _with_flag(markup: str, name: str, is_set: bool) -> str:
    return with_attribute(markup, name, 1) if is_set else without_attribute(markup, name)


def _row(text: bytes, hidden: bool) -> bytes:
    return _with_flag(text.decode(), "hidden", hidden).encode()


def _column(markup: str, hidden: bool) -> str:
    # With no width, Excel gives a listed column none at all.
    if not float(attributes(markup).get("width", 0)):
        markup = with_attribute(markup, "width", _PLAIN_WIDTH)
    return _with_flag(markup, "hidden", hidden)


def _with_view(frame: str, change: Callable[[str], str]) -> str:
    views = child(frame, "sheetViews")
    if not (first := element(views, "sheetView")):
        views, first = f"<sheetViews>{_PLAIN_VIEW}</sheetViews>", _PLAIN_VIEW
    return with_element(frame, "sheetViews", views.replace(first, change(first), 1))


def _with_cursor(view: str, cursor: Position, top_row: int) -> str:
    opening = view.partition(">")[0].removesuffix("/") + ">"
    cell, pane = f"{column_letters(cursor[1])}{cursor[0]}", element(view, "pane")
    split = attributes(pane)
    if not split.get("state", "").startswith("frozen"):
        opening, pane = with_attribute(opening, "topLeftCell", f"A{top_row or 1}"), ""
        return f'{opening}<selection activeCell="{cell}" sqref="{cell}"/></sheetView>'
    rows, columns = (int(re.sub(r"\..*", "", split.get(s, "0"))) for s in ("ySplit", "xSplit"))
    corner = f"{column_letters(columns)}{max(top_row, rows + 1)}"
    active = split.get("activePane", "topLeft")
    return (
        f"{opening}{with_attribute(pane, 'topLeftCell', corner)}"
        f'<selection pane="{active}" activeCell="{cell}" sqref="{cell}"/></sheetView>'
    )
