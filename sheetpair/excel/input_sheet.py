"""An input sheet's cells: read by column, and changed one by one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any

from sheetpair.excel.backend import WorkbookBackend, ensure_sheet
from sheetpair.excel.headed_sheet import HeadedSheet
from sheetpair.excel.header import heading_key
from sheetpair.excel.list_areas import grown_areas
from sheetpair.model.cells import Cell, Value, cell_text
from sheetpair.model.columns import NUMBER_HEADINGS, TEXT_HEADINGS, ColumnSpec, complaint
from sheetpair.model.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from sheetpair.model.messages import Code, Level, Message, Place, fault, invalid, warning
from sheetpair.model.records import OwnCells
from sheetpair.model.text import join_words
from sheetpair.xlsx.edits import Cells, Edits, Position, address
from sheetpair.xlsx.style import INPUT_HEADER, Style

_NEW_COLUMN_WIDTH = 16


class InputSheet(HeadedSheet):
    def __init__(
        self, backend: WorkbookBackend, role: str, tab: str | None, journalled: Iterable[str] = ()
    ) -> None:
        super().__init__(backend, role, tab, journalled)
        self.edits = Edits()
        self._backend = backend
        self._stale = self._stale_cells()
        self._spare_rows = self._rows_of_formulas_alone()
        self.lines = [line for line in self.lines if line.number not in self._spare_rows]

    def _rows_of_formulas_alone(self) -> set[int]:
        """Where formulas are filled down past the list. Whatever they show, it is no record."""
        required = [self.column(heading) for heading in self._expected.required]
        return {
            row
            for row in {row for row, _ in self.cells.formulas if row > self.header_row}
            if not any(
                self.raw(row, c) != "" or (row, c) in self.cells.unreadable for c in required
            )
            if all(
                cell == "" or (row, column) in self.cells.formulas
                for column, cell in enumerate(self._by_row.get(row, ()))
            )
        }

    def _stale_cells(self) -> Collection[Position]:
        if not self.cells.formulas:
            return ()
        columns = {title: column for column, title in self._titles.items()}
        return self._backend.stale_cells(self.name, columns)

    def stale_formulas(self, names: Mapping[int, str], known: Collection[str]) -> list[Message]:
        """A warning for each known column with values that no program has worked out since their
        inputs were written. `names` says whose each row is, where that helps."""
        if not (stale := sorted(self._stale_cells())):
            return []
        filled = {row for row, _ in self.lines} | self.edits.new_rows
        told = []
        for heading in known:
            column = self.column(heading)
            if rows := [row for row, at in stale if at == column and row in filled]:
                whose = join_words([names.get(row, f"row {row}") for row in rows])
                shown = cell_text(self.raw(rows[0], column))
                text = (
                    f"The {heading} of {whose} is a formula that has not been recalculated, so its "
                    f"old value counts ({shown or 'blank'} here). Open and save the workbook in "
                    "Excel before you pair, or type the value instead."
                )
                message = warning(text, None, Code.STALE_FORMULA, self.role, heading)
                told.append(message._replace(address=self.address_of(rows[0], heading)))
        return told

    def problem(self, row: int, heading: str, text: str) -> Message:
        return fault(text, Place(self.role, row, heading), Code.BAD_CELL)

    def raw(self, row: int, column: int | None) -> Cell:
        cells = self._by_row.get(row, ())
        return cells[column] if column is not None and column < len(cells) else ""

    def values(self, spec: ColumnSpec, problems: list[Message]) -> list[Any]:
        """One for each line. A cell that cannot be read is a problem, and counts as blank."""
        column, blank = self.column(spec.heading), spec.read("")
        if column is None or not self.lines:
            return [blank] * len(self.lines)
        cells = self._by_column[column]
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
        return list(map(read.__getitem__, cells))

    @cached_property
    def _by_column(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(cells for _, cells in self.lines), strict=True))

    def faults(self, known: Collection[str]) -> list[Message]:
        """Error values, formulas never calculated and headings given twice, in known columns."""
        keys = {heading_key(heading) for heading in known}
        ours = {column: text for column, text in self.headings.items() if heading_key(text) in keys}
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
            is_told = row in self._spare_rows or (row, column) in self._stale
            if row > self.header_row and column in ours and not is_told:
                text = f"The cell shows the error {error}. Type its value instead."
                uncalculated = (
                    "The cell has a formula with no stored value. Open and save the workbook in "
                    "Excel, or type the value instead."
                )
                problems.append(self.problem(row, ours[column], text if error else uncalculated))
        return [*self._rivals, *problems]

    def own_cells(self, known: Collection[str]) -> list[OwnCells]:
        """For each line, what the user keeps under other headings, formulas aside."""
        keys = {heading_key(heading) for heading in known}
        own = [
            (column, text)
            for column, text in self.headings.items()
            if heading_key(text) not in keys and self.column(text) == column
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

    def ensure_column(self, heading: str, width: int = _NEW_COLUMN_WIDTH, *, at: int = 0) -> int:
        """A new one goes after the last, unless it is given an empty column to go `at`."""
        column = self.column(heading)
        if column is None:
            column = self._columns[heading_key(heading)] = at or self._free_column
            self._free_column += not at
            look = INPUT_HEADER._replace(align="right" if heading in NUMBER_HEADINGS else "")
            self.edits.put(self.header_row, column, heading, look)
            self.edits.widths[column] = width
            if heading in TEXT_HEADINGS:
                self.edits.text_columns.add(column)
        return column

    def empty_columns(self, after: int) -> Iterator[int]:
        """Those that lie between this one and the last."""
        columns = (c for c in range(after + 1, self._free_column) if c not in self.edits.widths)
        return (column for column in columns if not self._is_used(column))

    def ensure_own_column(self, heading: str) -> int:
        """A column for the user's own values, which must not land in one of ours."""
        for column, title in self._titles.items():
            if heading_key(title) == heading_key(heading) and self.headings[column] != title:
                ours = self.headings[column]
                raise invalid(
                    f"'{title}' stands for {ours} here, so a second column '{heading}' cannot be "
                    f"added. Head this one {ours}, then try again.",
                    address=self._heading_cell(column),
                )
        return self.ensure_column(heading)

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
            if row not in cleared and row not in self._spare_rows
            if any(cell_text(self.raw(row, column)) for column in columns)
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
        held = self._by_column[column : column + 1]
        cells = dict(zip(map(itemgetter(0), self.lines), *held, strict=True)) if held else {}
        return cells | {
            row: values[column] or ""
            for row, values in self.edits.values.items()
            if column in values and row > self.header_row
        }

    def forget_rows(self) -> None:
        """Free the rows as read, unless `stale_formulas` will need them after saving."""
        if not self.cells.formulas:
            self.cells = Cells([])
            del self.lines, self._by_row
            vars(self).pop("_by_column", None)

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
