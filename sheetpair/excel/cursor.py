"""After pairing, the cursor waits in the first Result to be typed, on Rounds and on Pairings."""

from sheetpair.excel.backend import WorkbookBackend, ensure_sheet
from sheetpair.excel.book import Book
from sheetpair.excel.input_sheet import InputSheet
from sheetpair.excel.typed_results import PAIRINGS
from sheetpair.xlsx.edits import Position
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.view import SheetView


def first_open_result(rounds: InputSheet) -> Position | None:
    results, blacks = rounds.as_written("Result"), rounds.as_written("Black ID")
    waiting = [row for row, black in blacks.items() if black and not results.get(row)]
    return (min(waiting), rounds.ensure_column("Result")) if waiting else None


def wait_on_rounds(grid: WorkbookBackend, rounds: InputSheet, cursor: Position) -> None:
    grid.set_view(ensure_sheet(grid, rounds.name), SheetView(cursor=cursor))


def turn_to_pairings(grid: WorkbookBackend, book: Book, pairings: Page) -> None:
    view = SheetView(cursor=_first_open_on(pairings), in_front=True, may_leave=book.own_sheets)
    grid.set_view(ensure_sheet(grid, PAIRINGS), view)


def _first_open_on(page: Page) -> Position | None:
    result = black = 0
    for number, row in enumerate(page.rows, 1):
        cells = row.values
        if "Result" in cells and "Black" in cells:
            result, black = cells.index("Result"), cells.index("Black")
        elif len(cells) > max(result, black) > 0 and cells[black] and not cells[result]:
            return number, result
    return None
