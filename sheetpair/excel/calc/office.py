"""LibreOffice's services and structures, from plain Python values."""

from collections.abc import Iterable
from typing import Any

import uno

from sheetpair.xlsx.edits import Area, Position

UnoObject = Any
"""UNO has no type stubs."""


def service(name: str, *arguments: object) -> UnoObject:
    context = uno.getComponentContext()
    return context.ServiceManager.createInstanceWithArgumentsAndContext(
        f"com.sun.star.{name}", arguments, context
    )


def struct(name: str, **fields: object) -> UnoObject:
    made = uno.createUnoStruct(f"com.sun.star.{name}")
    for field, value in fields.items():
        setattr(made, field, value)
    return made


def constant(name: str) -> int:
    return int(uno.getConstantByName(f"com.sun.star.{name}"))


def enum(name: str) -> UnoObject:
    kind, _, value = name.rpartition(".")
    return uno.Enum(f"com.sun.star.{kind}", value)


def arguments(**values: object) -> tuple[UnoObject, ...]:
    return tuple(struct("beans.PropertyValue", Name=name, Value=v) for name, v in values.items())


def set_properties(target: UnoObject, **values: object) -> None:
    """All in one call, which wants the names in order."""
    names = tuple(sorted(values))
    target.setPropertyValues(names, tuple(values[name] for name in names))


def dispatch(document: UnoObject, command: str) -> None:
    """Run one of Calc's own menu commands, for what its API lacks."""
    frame = document.CurrentController.Frame
    service("frame.DispatchHelper").executeDispatch(frame, f".uno:{command}", "", 0, ())


def turn_to(
    document: UnoObject, sheet: UnoObject, cursor: Position | None, top_row: int | None = None
) -> None:
    if not sheet.IsVisible:
        return
    view = document.CurrentController
    view.setActiveSheet(sheet)
    if cursor:
        view.select(sheet.getCellByPosition(cursor[1], cursor[0] - 1))
        # Selecting nothing leaves the cursor there, with no highlight.
        view.select(document.createInstance("com.sun.star.sheet.SheetCellRanges"))
        # The last pane is the one below the frozen rows.
        pane = view.getByIndex(view.Count - 1)
        if top_row is not None:
            pane.setFirstVisibleRow(max(top_row - 1, view.SplitRow))
        _scroll_back(pane, view.SplitColumn, cursor[1])


def _scroll_back(pane: UnoObject, leftmost: int, column: int) -> None:
    """As far left as keeps the column in sight. Calc centres it, which hides the row's names."""
    for first in range(leftmost, pane.FirstVisibleColumn + 1):
        pane.setFirstVisibleColumn(first)
        if pane.VisibleRange.EndColumn >= column:
            return


def cell_range(sheet: UnoObject, area: Area) -> UnoObject:
    return sheet.getCellRangeByPosition(area.left, area.top - 1, area.right, area.bottom - 1)


def range_address(sheet_index: int, area: Area) -> UnoObject:
    kind = uno.getClass("com.sun.star.table.CellRangeAddress")
    return kind(sheet_index, area.left, area.top - 1, area.right, area.bottom - 1)


def area_of(address: UnoObject) -> Area:
    return Area(address.StartRow + 1, address.StartColumn, address.EndRow + 1, address.EndColumn)


def positions(addresses: Iterable[UnoObject]) -> list[Position]:
    return [position for address in addresses for position in area_of(address).cells()]
