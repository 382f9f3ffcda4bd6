"""Noticing what was typed on a computed sheet, before refilling it would wipe that out."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

from sheetpair.engine.messages import Level, Message
from sheetpair.excel.grid import Cells, Edits, Grid, address, ensure_sheet, find_sheet
from sheetpair.excel.page import Page
from sheetpair.formats.tabular import Cell, Line, cell_text

CHECKSUMS = "SheetPair checksums"
NOT_FILLED = "SheetPair fills this sheet. Type on Players, Rounds and Settings, not here."
_WIDTH = 6
_ROWS_PER_CELL = 1000
_MOST_NAMED = 5


def _checksum(values: Iterable[Cell]) -> str:
    """The same for a row as written and as read back, where 3 is 3.0 and None is ""."""
    text = ("|".join(map(str, values)) + "|").replace(".0|", "|").replace("None", "")
    return f"{zlib.crc32(text.rstrip('|').encode(errors='replace')) >> 8:06x}"


class Checksums:
    """A hidden sheet with a checksum of every computed row. Sorting rows does not upset it."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        found = find_sheet(grid, CHECKSUMS)
        self._lines = grid.read(found).lines if found else []
        self._stored: dict[str, str] = {}
        for _, cells in self._lines:
            self._stored[str(cells[0])] = self._stored.get(str(cells[0]), "") + str(cells[-1])[1:]

    def is_ours(self, name: str) -> bool:
        return name in self._stored and find_sheet(self._grid, name) is not None

    def is_the_users(self, name: str) -> bool:
        sheet = find_sheet(self._grid, name)
        if sheet is None or name in self._stored:
            return False
        return bool(_unknown_sheet(sheet, self._grid.read(sheet)))

    def typing_on(self, name: str, page: Page) -> list[Message]:
        sheet = find_sheet(self._grid, name)
        if sheet is None or self._grid.is_as_filled(sheet):
            return []
        cells = self._grid.read(sheet)
        if name not in self._stored:
            return _unknown_sheet(sheet, cells)
        text = self._stored[name]
        known = {text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH)}
        known.add(_checksum([]))
        lines = [
            Line(2, ["", *row[1:]]) if number == 2 else Line(number, row)
            for number, row in cells.lines
        ]
        typed = [line for line in lines if _checksum(line.cells) not in known]
        return [_typed(sheet, line, known, page) for line in typed[:_MOST_NAMED]]

    def save(self, pages: Mapping[str, Page]) -> None:
        stored = self._stored | {
            name: "".join([_checksum(row.values) for row in page.rows])
            for name, page in pages.items()
        }
        if stored == self._stored:
            return
        edits, length = Edits(), _WIDTH * _ROWS_PER_CELL
        edits.values = {row: {0: None, 1: None} for row, _ in self._lines}
        pieces = [
            {0: name, 1: "#" + text[start : start + length]}
            for name, text in stored.items()
            for start in range(0, len(text), length)
        ]
        edits.values.update(enumerate(pieces, 1))  # type: ignore[arg-type]
        self._grid.write(ensure_sheet(self._grid, CHECKSUMS, hidden=True), edits)


def _unknown_sheet(sheet: str, cells: Cells) -> list[Message]:
    """With no checksums, our own sheets are known by their second row."""
    second_row = next((row for number, row in cells.lines if number == 2), [""])
    if not cells.lines or (2, 0) in cells.formulas or second_row[0] == NOT_FILLED:
        return []
    text = f"SheetPair would refill the sheet {sheet}, which looks like one of yours. Rename it."
    return [
        Message(
            Level.INVALID, text, overridable=True, address=address(sheet, cells.lines[0].number, 0)
        )
    ]


def _typed(sheet: str, line: Line, known: set[str], page: Page) -> Message:
    cells = list(line.cells)
    filled = [column for column, cell in enumerate(cells) if cell != ""]
    fresh: Sequence[Cell] = (
        page.rows[line.number - 1].values if line.number <= len(page.rows) else ()
    )
    added = (c for c in filled if _checksum([*cells[:c], "", *cells[c + 1 :]]) in known)
    altered = (c for c in filled if c >= len(fresh) or cell_text(fresh[c]) != cell_text(cells[c]))
    column = next(added, next(altered, filled[0]))
    text = (
        f"'{cell_text(cells[column])}' was typed or changed on a computed sheet, and refilling it "
        "would wipe that out. Results go on Rounds and notes on a sheet of your own: move it "
        "there, and delete this row."
    )
    return Message(
        Level.INVALID, text, overridable=True, address=address(sheet, line.number, column)
    )
