"""An input sheet: found by its headings wherever they are, read by column, changed by cell."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from sheetpair.excel.backend import WorkbookBackend, ensure_sheet, find_sheet
from sheetpair.excel.list_areas import grown_areas, refuse_total_rows
from sheetpair.model.cells import Cell, Line, Value, cell_text
from sheetpair.model.columns import NUMBER_HEADINGS, TEXT_HEADINGS, ColumnSpec, complaint
from sheetpair.model.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from sheetpair.model.messages import Code, Level, Message, Place, fault, invalid
from sheetpair.model.records import OwnCells
from sheetpair.model.text import fold_heading, join_words
from sheetpair.xlsx.edits import Cells, Edits, address
from sheetpair.xlsx.style import INPUT_HEADER, Style

_NEW_COLUMN_WIDTH = 16


class InputSheet:
    def __init__(self, backend: WorkbookBackend, name: str, required: Sequence[str]) -> None:
        found = find_sheet(backend, name)
        self.role, self.name = name, found or name
        self.cells = backend.read(found) if found else Cells([])
        self._list_areas = backend.list_areas(found) if found else []
        self.edits = Edits()
        header = self._header(required)
        refuse_total_rows(self.name, self._list_areas, header.number)
        self.header_row = header.number
        self.lines = _below(header, self.cells.lines)
        self._by_row = dict(self.cells.lines)
        self.headings = {i: cell_text(c) for i, c in enumerate(header.cells) if cell_text(c)}
        self._columns = {_key(text): i for i, text in reversed(self.headings.items())}
        used = filter(self._is_used, reversed(range(len(header.cells))))
        self._free_column = next(used, -1) + 1

    def _header(self, required: Sequence[str]) -> Line:
        wanted = {fold_heading(heading) for heading in required}
        for line in self.cells.lines:
            if wanted <= {fold_heading(cell) for cell in line.cells if isinstance(cell, str)}:
                return line
        if self.cells.lines:
            raise invalid(
                f"The sheet has no row of headings with {join_words(required)}. Put it back, above "
                "the first row of the list.",
                address=address(self.name, self.cells.lines[0].number, 0),
            )
        return Line(1, [])

    def _is_used(self, column: int) -> bool:
        return column in self.headings or any(line.cells[column] != "" for line in self.lines)

    def column(self, heading: str) -> int | None:
        return self._columns.get(_key(heading))

    def address_of(self, row: int, heading: str) -> str:
        return address(self.name, row or self.header_row + 1, self.column(heading) or 0)

    def problem(self, row: int, heading: str, text: str) -> Message:
        return fault(text, Place(self.role, row, heading), Code.BAD_CELL)

    def raw(self, row: int, column: int | None) -> Cell:
        cells = self._by_row.get(row, ())
        return cells[column] if column is not None and column < len(cells) else ""

    def values(self, spec: ColumnSpec, problems: list[Message]) -> list[Any]:
        """One for each line. A cell that cannot be read is a problem, and counts as blank."""
        column, blank = self.column(spec.heading), spec.read("")
        if column is None:
            return [blank] * len(self.lines)
        cells = [cells[column] for _, cells in self.lines]
        distinct, read, errors = set(cells), {}, {}
        reader = spec.reader(distinct)
        for cell in distinct:
            try:
                read[cell] = reader(cell)
            except ValueError as error:
                read[cell], errors[cell] = blank, complaint(cell, error)
        for line, cell in zip(self.lines, cells, strict=True) if errors else ():
            if cell in errors:
                problems.append(self.problem(line.number, spec.heading, errors[cell]))
        return [read[cell] for cell in cells]

    def faults(self, known: Collection[str]) -> list[Message]:
        """Error values, formulas never calculated and headings given twice, in known columns."""
        keys = {_key(heading) for heading in known}
        ours = {column: text for column, text in self.headings.items() if _key(text) in keys}
        problems = [
            Message(
                Level.INVALID,
                f"There is a second column '{text}'. Give one of them another heading.",
                address=address(self.name, self.header_row, column),
                code=Code.SECOND_COLUMN,
                about=(self.role, column),
            )
            for column, text in ours.items()
            if self.column(text) != column
        ]
        for (row, column), error in self.cells.unreadable.items():
            if row > self.header_row and column in ours:
                text = f"The cell shows the error {error}. Type its value instead."
                uncalculated = (
                    "The cell has a formula with no stored value. Open and save the workbook in "
                    "Excel, or type the value instead."
                )
                problems.append(self.problem(row, ours[column], text if error else uncalculated))
        return problems

    def own_cells(self, known: Collection[str]) -> list[OwnCells]:
        """For each line, what the user keeps under other headings, formulas aside."""
        keys = {_key(heading) for heading in known}
        own = [
            (column, text)
            for column, text in self.headings.items()
            if _key(text) not in keys and self.column(text) == column
        ]
        if not own:
            return [()] * len(self.lines)
        return [
            tuple(
                (text, cell if type(cell) in (str, float) else cell_text(cell))  # type: ignore[misc]
                for column, text in own
                if (cell := cells[column]) != "" and (row, column) not in self.cells.formulas
            )
            for row, cells in self.lines
        ]

    def ensure_column(self, heading: str, width: int = _NEW_COLUMN_WIDTH) -> int:
        column = self.column(heading)
        if column is None:
            column = self._columns[_key(heading)] = self._free_column
            self._free_column += 1
            look = INPUT_HEADER._replace(align="right" if heading in NUMBER_HEADINGS else "")
            self.edits.put(self.header_row, column, heading, look)
            self.edits.widths[column] = width
            if heading in TEXT_HEADINGS:
                self.edits.text_columns.add(column)
        return column

    def put(
        self,
        row: int,
        column: int,
        value: Value,
        *,
        needed: bool = True,
        style: Style | None = None,
    ) -> None:
        """A formula is never overwritten: that is an error if the value is `needed`."""
        if (row, column) not in self.cells.formulas:
            self.edits.put(row, column, value, style)
        elif needed:
            raise invalid(
                f"SheetPair has to write '{cell_text(value)}' here, but the cell holds a formula. "
                "Replace the formula with its value, or clear it.",
                address=address(self.name, row, column),
            )

    def free_rows(self, ours: Collection[int | None], cleared: Collection[int]) -> Iterator[int]:
        """Rows for new records: after the last one, and past any that hold notes of the user's."""
        columns = [column for column in ours if column is not None]
        records = (
            row
            for row in reversed(self._by_row)
            if row not in cleared and any(cell_text(self.raw(row, column)) for column in columns)
        )
        for row in count(max(next(records, 0), self.header_row) + 1):
            wiped = self.edits.values.get(row, ())
            if not any(
                cell != "" and column not in columns and column not in wiped
                for column, cell in enumerate(self._by_row.get(row, ()))
                if (row, column) not in self.cells.formulas
            ):
                self.edits.new_rows.add(row)
                yield row

    def as_written(self, heading: str) -> dict[int, Cell]:
        """A column by row, with the edits made so far."""
        column = self.ensure_column(heading)
        cells = {row: cells[column] for row, cells in self.lines if column < len(cells)}
        return cells | {
            row: values[column] or ""
            for row, values in self.edits.values.items()
            if column in values and row > self.header_row
        }

    def save(self, backend: WorkbookBackend) -> None:
        if not self.edits.values:
            return
        if max(self.edits.values) > MAX_SHEET_ROWS or self._free_column > MAX_SHEET_COLUMNS:
            raise invalid(
                f"The {self.name} sheet has no room left. Delete any values far outside its "
                "table, or split the event into workbooks."
            )
        self.edits.resized = grown_areas(self._list_areas, self.edits)
        backend.write(ensure_sheet(backend, self.name), self.edits)


def of_sections(problems: Sequence[Message], section_at: Mapping[int, str]) -> list[Message]:
    """Limit each problem to its row's section, where that is known."""
    return [
        problem._replace(section=section_at.get(int(problem.place.row)))
        if problem.place
        else problem
        for problem in problems
    ]


def _below(header: Line, lines: Sequence[Line]) -> list[Line]:
    """Without the headings that come along when one list is pasted under another."""
    headings = set(header.cells) - {""}
    first = next((i for i, cell in enumerate(header.cells) if cell != ""), 0)
    return [
        line
        for line in lines
        if line.number > header.number
        and not (line.cells[first] in headings and set(line.cells) - {""} <= headings)
    ]


@lru_cache(maxsize=1024)
def _key(heading: str) -> str:
    """Sections such as `U12` and `U1.2`, or columns headed by a symbol, stay apart."""
    plain = re.sub(r"[-\s_]|[*:.]+$", "", heading).isalnum()
    return fold_heading(heading) if plain else heading.casefold()
