"""A sheet's columns, found by their headings wherever they are, and what is amiss with those."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from sheetpair.excel.backend import WorkbookBackend
from sheetpair.excel.header import (
    SHEET_HEADINGS,
    heading_key,
    headings_in,
    likeliest_header,
    meaning,
    name_parts,
)
from sheetpair.excel.list_areas import refuse_total_rows
from sheetpair.model.cells import Line, cell_text, column_letters
from sheetpair.model.headings import FIRST_NAME
from sheetpair.model.messages import Code, Level, Message, fault, invalid, warning
from sheetpair.model.records import PLAYERS
from sheetpair.model.text import join_words
from sheetpair.xlsx.edits import Cells, address


class HeadedSheet:
    def __init__(
        self, backend: WorkbookBackend, role: str, tab: str | None, journalled: Iterable[str] = ()
    ) -> None:
        """`role` is our name for the sheet. `journalled` are headings that the journal has taken
        as they stand, and which therefore never become another name for a column of ours."""
        self.role, self.name = role, tab or role
        self.cells = backend.read(tab) if tab else Cells([])
        self._expected = expected = SHEET_HEADINGS[role]
        self._journalled = {heading_key(heading) for heading in journalled}
        self._list_areas = backend.list_areas(tab) if tab else []
        header = likeliest_header(self.cells.lines, expected)
        refuse_total_rows(self.name, self._list_areas, header.number)
        self.header_row = header.number
        self.lines = _below(header, self.cells.lines)
        self._by_row = dict(self.cells.lines)
        self._titles = {i: cell_text(c) for i, c in enumerate(header.cells) if cell_text(c)}
        self.headings = dict(self._titles)
        """By column, with our heading where the director has given the column another."""
        self._columns = {heading_key(text): i for i, text in reversed(self.headings.items())}
        self._rivals: list[Message] = []
        self.has_given_names = False
        """Whether the column that stands for Name holds only those."""
        self.first_names: int | None = None
        """The column of given names, where there is one beside Name."""
        if role == PLAYERS:
            self._recognise_name_parts()
        self.recognise(expected.known)
        self._require(header)
        used = filter(self._is_used, reversed(range(len(header.cells))))
        self._free_column = next(used, -1) + 1

    def _recognise_name_parts(self) -> None:
        has_name = self.column("Name") is not None
        # Of our own headings, only Surname can be the one column of names.
        ours = {heading_key(heading) for heading in self._expected.known} - {"surname"}
        taken = self._journalled | ours
        titles = {c: title for c, title in self._titles.items() if heading_key(title) not in taken}
        parts = name_parts(titles, has_name)
        for column, heading in parts.items():
            if self.column(heading) is None:
                self._stand_for(column, heading)
        self.first_names = self.column(FIRST_NAME) if FIRST_NAME in parts.values() else None
        self.has_given_names = {*parts.values()} == {"Name", "Surname"}

    def _stand_for(self, column: int, ours: str) -> None:
        if self._columns.get(key := heading_key(self.headings[column])) == column:
            del self._columns[key]
        self.headings[column] = ours
        self._columns[heading_key(ours)] = column

    def recognise(self, known: Collection[str]) -> None:
        """Find these columns under their other headings. Our own heading always wins."""
        exact = {heading_key(heading) for heading in (*known, *self._expected.known, FIRST_NAME)}
        for column, title in self.headings.items():
            key = heading_key(title)
            if key in exact or key in self._journalled:
                continue
            if not (ours := meaning(title, known, self._texts(column))):
                continue
            first = self.column(ours)
            if first is None and self._is_worked_out(ours, column):
                continue
            if first is None:
                self._stand_for(column, ours)
            elif rival := self._rival(ours, first, column):
                self._rivals.append(rival._replace(address=self._heading_cell(column)))

    def _is_worked_out(self, ours: str, column: int) -> bool:
        """Whether it is formulas alone, under another name for an optional column. The journal
        keeps no formulas, so it cannot tell that such a column has always been the user's."""
        is_optional = ours in self._expected.known and ours not in self._expected.standard
        return is_optional and any(self._texts(column)) and not any(self._texts(column, typed=True))

    def _rival(self, ours: str, first: int, second: int) -> Message | None:
        """What to say of two columns that both stand for one of ours."""
        one, other = (f"'{self._titles[c]}' in column {column_letters(c)}" for c in (first, second))
        if heading_key(self._titles[first]) != heading_key(ours):
            text = (
                f"{one} and {other} both stand for {ours}. Head the right one {ours}, or join "
                "them in one column."
            )
            return fault(text, None, Code.SECOND_COLUMN, self.role, second)
        # Told once: after the next action the journal knows the column as the user's.
        if any(self._texts(second, typed=any(self._texts(first)))):
            text = (
                f"{other} could stand for {ours}, but {one} is the one that counts. To use it "
                f"instead, head it {ours} and give the other a heading of your own."
            )
            return warning(text, None, Code.SECOND_COLUMN, self.role, second)
        return None

    def _texts(self, column: int, *, typed: bool = False) -> Iterator[str]:
        for row, cells in self.lines:
            if not (typed and (row, column) in self.cells.formulas):
                yield cell_text(cells[column])

    def _require(self, header: Line) -> None:
        missing = [heading for heading in self._expected.required if self.column(heading) is None]
        if not (missing and self.cells.lines):
            return
        if len(headings_in(header, self._expected)) > 1:
            raise invalid(
                f"The row of headings has no {join_words(missing)}. Type the heading over its "
                "column again, or put the column back.",
                address=self._heading_cell(next(iter(self._new_headings()), 0)),
            )
        raise invalid(
            f"The sheet has no row of headings with {join_words(self._expected.required)}. Put it "
            "back, above the first row of the list.",
            address=address(self.name, self.cells.lines[0].number, 0),
        )

    def _heading_cell(self, column: int) -> str:
        return address(self.name, self.header_row, column)

    def _new_headings(self) -> list[int]:
        """The columns that hold values, and that neither we nor the journal know."""
        known = self._journalled | {*map(heading_key, (*self._expected.known, FIRST_NAME))}
        return [
            column
            for column in range(len(self._by_row.get(self.header_row, ())))
            if heading_key(self.headings.get(column, "")) not in known and any(self._texts(column))
        ]

    def retitled(self, told: Collection[str]) -> list[Message]:
        """A warning if a sheet of our making lacks a column and has a new one, which may be the
        same with values that the journal has not seen. `told` are the columns known to be lost."""
        standard = self._expected.standard
        absent = [heading for heading in standard if self.column(heading) is None]
        if told or not absent or 3 * len(absent) > len(standard):
            return []
        return [
            warning(
                f"Column {column_letters(column)} is kept as one of your own, and the sheet "
                f"had no {join_words(absent)}. If that is what it holds, its values belong under "
                "that heading.",
                None,
                Code.LOST_COLUMN,
                self.role,
                column,
            )._replace(address=self._heading_cell(column))
            for column in self._new_headings()
        ]

    def lost_column(self, heading: str, values: Collection[str]) -> Message:
        """The problem of a column that held these values, at the heading that it may have now."""
        shared = {c: len({*self._texts(c)}.intersection(values)) for c in self._new_headings()}
        column = max(shared, key=shared.__getitem__, default=None)
        way_out = "Undo puts it back"
        if column is None or not shared[column]:
            column = self._free_column
            way_out = f"If it has another heading now, head it {heading} again. If not, {way_out}"
        else:
            way_out = f"If this is it, head it {heading} again. If not, {way_out}"
        text = f"The column {heading} held values and is gone from {self.name}. {way_out}."
        return Message(
            Level.INVALID,
            text,
            overridable=True,
            address=self._heading_cell(column),
            code=Code.LOST_COLUMN,
            about=(self.role, heading),
        )

    def _is_used(self, column: int) -> bool:
        return column in self.headings or any(line.cells[column] != "" for line in self.lines)

    def column(self, heading: str) -> int | None:
        return self._columns.get(heading_key(heading))

    def address_of(self, row: int, heading: str) -> str:
        return address(self.name, row or self.header_row + 1, self.column(heading) or 0)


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
