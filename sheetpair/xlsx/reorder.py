"""Putting the sheets and columns of a fresh template in another order.

Formulas and other references to cells are not followed, so this is not for a user's workbook.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from sheetpair.model.cells import column_letters, split_address
from sheetpair.xlsx.edits import Area
from sheetpair.xlsx.package import Package, sheet_elements
from sheetpair.xlsx.reader import WORKBOOK
from sheetpair.xlsx.splice import numbered_rows, with_columns_changed
from sheetpair.xlsx.xml import (
    attributes,
    child,
    joined_sheet,
    sheet_frame,
    split_sheet,
    tags,
    with_child,
    with_element,
)

_CELL = re.compile(r'<c r="([A-Z]+\d+)"([^>]*?(?:/>|>.*?</c>))', re.DOTALL)
_BUTTON = re.compile(
    r"(margin-left:([\d.]+)pt;[^>]*?width:([\d.]+)pt.*?<x:Anchor>)([^<]*)", re.DOTALL
)
_PIXELS_PER_CHARACTER, _PIXELS_PER_POINT = 7, 4 / 3


def order_sheets(package: Package, first: Sequence[str]) -> None:
    """Those of these sheets that it has lead, and the others follow as they were."""
    xml = package.text(WORKBOOK)
    sheets = {attributes(tag)["name"]: tag for tag in sheet_elements(xml)}
    old, new = list(sheets), [name for name in dict.fromkeys([*first, *sheets]) if name in sheets]
    xml = xml.replace("".join(sheets.values()), "".join(sheets[name] for name in new))
    position = r'(?<=localSheetId=")\d+'
    package.put(WORKBOOK, re.sub(position, lambda at: str(new.index(old[int(at[0])])), xml))


def order_columns(package: Package, part: str, order: Sequence[int], first_row: int) -> None:
    """`order` has each column's old place. The rows above `first_row` stay as they are."""
    moved = {old: new for new, old in enumerate(order)}
    frame, rows = split_sheet(package.xml(part))
    former: dict[int, str] = {}
    frame = with_columns_changed(frame, order, former.setdefault)
    frame = with_columns_changed(frame, order, lambda column, _: former[order[column]])
    rules = re.sub(
        r'(?<=sqref=")[^"]*', lambda areas: _areas(areas[0], moved), child(frame, "dataValidations")
    )
    frame = with_element(frame, "dataValidations", rules)
    lines = (
        b"<row" + (_row(text.decode(), moved).encode() if number >= first_row else text)
        for number, text in numbered_rows(rows)
    )
    package.put(part, joined_sheet(frame, *lines))


def add_filter(package: Package, part: str, sheet: str, area: Area) -> None:
    frame, rows = split_sheet(package.xml(part))
    package.put(
        part, joined_sheet(with_element(frame, "autoFilter", f'<autoFilter ref="{area}"/>'), rows)
    )
    package.name_filter_area(_define(package, sheet, "_FilterDatabase", hidden=True), str(area))


def print_only(package: Package, sheet: str, last_row: int, last_column: int) -> None:
    _define(package, sheet, "Print_Area", f"$A$1:${column_letters(last_column)}${last_row}")


def _define(
    package: Package, sheet: str, name: str, cells: str = "", *, hidden: bool = False
) -> int:
    """Give a sheet one of Excel's own names. Returns the sheet's position."""
    xml = package.text(WORKBOOK)
    position = [found["name"] for found in tags(xml, "sheet")].index(sheet)
    element = (
        f'<definedName name="_xlnm.{name}" localSheetId="{position}" hidden="{hidden:d}">'
        f"'{sheet}'!{cells}</definedName>"
    )
    package.put(WORKBOOK, with_child(xml, "definedNames", element))
    return position


def keep_buttons_in_place(package: Package, part: str) -> None:
    """A button is tied to columns, so tie it to those that now lie where it was drawn."""
    widths = [
        0 if "hidden" in span else int(float(span["width"]) * _PIXELS_PER_CHARACTER)
        for span in tags(child(sheet_frame(package.xml(part)), "cols"), "col")
        for _ in range(int(span["min"]), int(span["max"]) + 1)
    ]
    edges = [0, *accumulate(widths)]

    def anchor(points: float) -> list[str]:
        pixels = round(points * _PIXELS_PER_POINT)
        column = max(column for column, edge in enumerate(edges) if edge <= pixels)
        return [str(column), str(pixels - edges[column])]

    def tied(button: re.Match[str]) -> str:
        left, width, corners = float(button[2]), float(button[3]), button[4].split(", ")
        corners[0:2], corners[4:6] = anchor(left), anchor(left + width)
        return button[1] + ", ".join(corners)

    for drawing in package.related(part, "vmlDrawing").values():
        package.put(drawing, _BUTTON.sub(tied, package.text(drawing)))


def _row(text: str, moved: Mapping[int, int]) -> str:
    cells = {}
    for address, rest in _CELL.findall(text):
        row, column = split_address(address)
        column = moved.get(column, column)
        cells[column] = f'<c r="{column_letters(column)}{row}"{rest}'
    opening = re.sub(r' spans="[^"]*"', "", text.partition(">")[0])
    return f"{opening}>{''.join(cells[c] for c in sorted(cells))}</row>" if cells else text


def _areas(references: str, moved: Mapping[int, int]) -> str:
    found = []
    for area in map(Area.of, references.split()):
        columns = sorted(moved.get(column, column) for column in range(area.left, area.right + 1))
        for _, run in groupby(enumerate(columns), lambda at: at[1] - at[0]):
            neighbours = [column for _, column in run]
            found.append(str(area._replace(left=neighbours[0], right=neighbours[-1])))
    return " ".join(found)
