"""The optional input sheets. Only a merge, an undo or an import writes to them."""

from collections import defaultdict
from collections.abc import Sequence

from sheetpair.excel.input_sheet import InputSheet
from sheetpair.model.cells import cell_text
from sheetpair.model.lists import LIST_SHEETS
from sheetpair.model.records import ListRow
from sheetpair.model.text import fold_heading


class ListSheetCells:
    def __init__(self, sheet: InputSheet) -> None:
        self.sheet, name = sheet, sheet.role
        self.declared = declared = LIST_SHEETS[name]
        self.problems = sheet.faults(declared.columns)
        spelling = {fold_heading(heading): heading for heading in declared.columns}
        headings = {
            column: spelling.get(fold_heading(text), text)
            for column, text in sheet.headings.items()
        }
        rows = (
            ListRow(
                name,
                {h: cell_text(cells[c]) for c, h in headings.items() if cell_text(cells[c])},
                row,
            )
            for row, cells in sheet.lines
        )
        self.rows = [row for row in rows if row.cells]

    def with_lost_values(
        self, former: Sequence[ListRow]
    ) -> tuple[list[ListRow], dict[str, set[str]]]:
        """The rows with their former values for the columns that have gone, and those values."""
        absent = [h for h in self.declared.columns if self.sheet.column(h) is None]
        key = [heading for heading in self.declared.key if heading not in absent]
        alike = defaultdict(list)
        for old in reversed(former):
            alike[tuple(map(old.get, key))].append(old)
        rows, lost = [], defaultdict(set)
        for row in self.rows:
            old = found.pop() if (found := alike[tuple(map(row.get, key))]) else row
            cells = {heading: old.get(heading) for heading in absent if old.get(heading)}
            rows.append(row._replace(cells={**row.cells, **cells}))
            for heading, text in cells.items():
                lost[heading].add(text)
        return rows, lost

    def write(self, rows: Sequence[ListRow]) -> None:
        sheet = self.sheet
        if rows == self.rows:
            return
        for heading in () if sheet.headings else self.declared.columns:
            sheet.ensure_column(heading)
        read = {row.row: row for row in self.rows}
        kept = {row.row: row for row in rows if row.row in read}
        for number, old in read.items():
            cells = kept[number].cells if number in kept else {}
            for heading in {**old.cells, **cells}:
                if old.cells.get(heading) != cells.get(heading):
                    self._put(number, heading, cells.get(heading))
        free = sheet.free_rows(list(sheet.headings), read.keys() - kept.keys())
        for row, number in zip((r for r in rows if r.row not in read), free, strict=False):
            for heading, text in row.cells.items():
                self._put(number, heading, text)

    def _put(self, row: int, heading: str, text: str | None) -> None:
        column = self.sheet.ensure_column(heading)
        self.sheet.edits.text_columns.add(column)
        self.sheet.put(row, column, text)
