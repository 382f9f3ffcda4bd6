"""The cells of a sheet in Calc, as the closed file would give them."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sheetpair.excel.calc.office import UnoObject, area_of, cell_range, constant, enum, positions
from sheetpair.model.cells import Cell, Line
from sheetpair.xlsx.edits import Area, Cells, Position
from sheetpair.xlsx.reader import is_sparse, refuse_far_cell

_FORMULA = constant("sheet.CellFlags.FORMULA")
CONTENTS = _FORMULA + sum(
    constant(f"sheet.CellFlags.{kind}") for kind in ("VALUE", "DATETIME", "STRING")
)
_ERROR = constant("sheet.FormulaResult.ERROR")
MOMENT = constant("util.NumberFormat.DATETIME")
"""A date, a time of day, or both."""
_LOGICAL = constant("util.NumberFormat.LOGICAL")


def used_area(sheet: UnoObject) -> Area:
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    return area_of(cursor.RangeAddress)._replace(top=1, left=0)


def read_cells(document: UnoObject, sheet: UnoObject) -> Cells:
    block = _used_range(sheet)
    rows = _values(document, block)
    errors = {
        (row, column): sheet.getCellByPosition(column, row - 1).String
        for row, column in positions(block.queryFormulaCells(_ERROR).RangeAddresses)
    }
    formulas = set(positions(block.queryContentCells(_FORMULA).RangeAddresses))
    # Calc holds a typed TRUE as a formula if it came from an .xlsx.
    formulas -= {
        (row, column)
        for row, column in formulas
        if isinstance(rows[row - 1][column], bool)
        and sheet.getCellByPosition(column, row - 1).Formula in ("=TRUE()", "=FALSE()")
    }
    blank = [""] * len(rows[0])
    lines = [Line(number, row) for number, row in enumerate(rows, 1) if row != blank]
    return Cells(lines, formulas, errors)


def read_rows(document: UnoObject, sheet: UnoObject) -> list[list[Cell]]:
    return _values(document, _used_range(sheet))


def _used_range(sheet: UnoObject) -> UnoObject:
    area = used_area(sheet)
    block, size = cell_range(sheet, area), area.bottom * (area.right + 1)
    if is_sparse(size, lambda: block.computeFunction(enum("sheet.GeneralFunction.COUNT"))):
        filled = map(area_of, block.queryContentCells(CONTENTS).RangeAddresses)
        refuse_far_cell(
            max(((a.bottom, a.right) for a in filled), key=lambda cell: cell[0] * (cell[1] + 1)),
            f"{sheet.Name}!",
        )
    return block


def _values(document: UnoObject, block: UnoObject) -> list[list[Cell]]:
    """Calc gives dates, times and TRUE as numbers, and an error as None."""
    rows: list[list[Cell]] = list(map(list, block.getDataArray()))
    for row, column in positions(block.queryFormulaCells(_ERROR).RangeAddresses):
        rows[row - 1][column] = ""
    null = document.NullDate
    day_zero = datetime(null.Year, null.Month, null.Day)
    for (row, column), kind in formatted_as(document, block, MOMENT | _LOGICAL):
        if isinstance(number := rows[row - 1][column], float):
            rows[row - 1][column] = bool(number) if kind & _LOGICAL else _moment(day_zero, number)
    return rows


def formatted_as(
    document: UnoObject, block: UnoObject, kinds: int
) -> Iterator[tuple[Position, int]]:
    """The block's cells that have one of these kinds of number format, each with its kind."""
    formats, alike = document.NumberFormats, block.UniqueCellFormatRanges
    for ranges in map(alike.getByIndex, range(alike.Count)):
        if (kind := formats.getByKey(ranges.NumberFormat).Type) & kinds:
            yield from ((position, kind) for position in positions(ranges.RangeAddresses))


def _moment(day_zero: datetime, days: float) -> Cell:
    try:
        moment = day_zero + timedelta(seconds=round(days * 86400))
    except OverflowError:
        return days
    return moment.time() if 0 <= days < 1 else moment


def for_writing(cell: Cell) -> str | float:
    """Calc writes None as #N/A, and raises on a large int. Text stays text as it is."""
    return "" if cell is None else float(cell) if isinstance(cell, int | float) else str(cell)
