"""Noticing what was typed on a computed sheet, before refilling it would wipe that out."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from sheetpair.excel.backend import WorkbookBackend, ensure_sheet, find_sheet
from sheetpair.model.cells import Cell, cell_text
from sheetpair.model.messages import Level, Message
from sheetpair.xlsx.edits import Cells, Edits, Position, address
from sheetpair.xlsx.page import Page, PageRow
from sheetpair.xlsx.style import Style

CHECKSUMS = "SheetPair checksums"
NOT_FILLED = "SheetPair fills this sheet. Type on Players, Rounds and Settings, not here."
_TOLD, _STYLES, _NOTE = "Warnings/told", "{}/styles", "{}/sections"
"""No sheet can have a slash in its name."""
_WIDTH = 6
_ROWS_PER_CELL = 1000
_MOST_NAMED = 5
_ESCAPES = re.compile(r"_x[0-9A-Fa-f]{4}_|x005F_|[\x00-\x20\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class _Spellings(dict[Cell, str]):
    """Values in a form that no program changes in saving: programs differ in how many digits they
    keep, and in what they make of spaces, line ends and control characters."""

    def __missing__(self, value: Cell) -> str:
        if isinstance(value, str):
            is_plain = value.isprintable() and "_" not in value
            text = value.replace(" ", "") if is_plain else _ESCAPES.sub("", value)
        elif isinstance(value, (int, float)):
            text = f"{value + 0.0:.10g}"
        else:
            text = "" if value is None else str(value)
        spelling = self[value] = text and text + "|"
        return spelling

    def learn(self, values: Iterable[Cell]) -> None:
        """Many values at once, which is faster where none has anything to escape."""
        texts = [value for value in values if type(value) is str and value.strip()]
        joined = "".join(texts)
        if joined.isprintable() and "_" not in joined:
            spelt = "|\n".join([*texts, ""]).replace(" ", "").split("\n")
            self.update(zip(texts, spelt, strict=False))

    def checksum(self, values: Iterable[Cell]) -> str:
        """Empty cells do not count, so a column may be inserted."""
        return f"{zlib.crc32(''.join(map(self.__getitem__, values)).encode()) >> 8:06x}"


class Checksums:
    """A hidden sheet with a checksum of every computed row. Sorting rows does not upset it."""

    def __init__(self, backend: WorkbookBackend) -> None:
        self._backend = backend
        self._spellings = _Spellings()
        self._checksum = self._spellings.checksum
        found = find_sheet(backend, CHECKSUMS)
        self._lines = backend.read(found).lines if found else []
        self._touched: dict[str, Cells] = {}
        self._known: dict[str, set[str]] = {}
        self._stored: dict[str, str] = {}
        self._refilled: dict[str, str] = {}
        for _, cells in self._lines:
            self._stored[str(cells[0])] = self._stored.get(str(cells[0]), "") + str(cells[-1])[1:]
        self.told = self._stored.get(_TOLD, "").split()
        """The memory of the warnings that have been told."""

    def is_ours(self, name: str) -> bool:
        return name in self._stored and find_sheet(self._backend, name) is not None

    def is_the_users(self, name: str) -> bool:
        sheet = find_sheet(self._backend, name)
        if sheet is None or name in self._stored:
            return False
        return bool(_unknown_sheet(sheet, self._backend.read(sheet)))

    @property
    def sheets(self) -> list[str]:
        """The computed sheets that have been filled."""
        return [name for name in self._stored if "/" not in name]

    def touched(self, name: str) -> Cells:
        """A computed sheet's cells, or none if it is known that nobody has touched it."""
        sheet = find_sheet(self._backend, name)
        if sheet is None or self._backend.is_as_filled(sheet):
            return Cells([])
        if name not in self._touched:
            self._touched[name] = self._backend.read(sheet)
        return self._touched[name]

    def is_known(self, name: str, values: Iterable[Cell]) -> bool:
        """Whether the sheet was filled with such a row."""
        if name not in self._known:
            text = self._stored.get(name, "")
            rows = (text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH))
            self._known[name] = {*rows, self._checksum([])}
        return self._checksum(values) in self._known[name]

    def typing_on(self, name: str, page: Page, taken: Mapping[Position, str]) -> list[Message]:
        """The problems of refilling this sheet. `taken` is as for `typed_cells`."""
        if name not in self._stored:
            return _unknown_sheet(find_sheet(self._backend, name) or name, self.touched(name))
        typed = self.typed_cells(name, page.rows, taken)
        return [_typed(what, where) for where, what in islice(typed, _MOST_NAMED)]

    def typed_cells(
        self, name: str, fresh: Sequence[PageRow], taken: Mapping[Position, str]
    ) -> Iterator[tuple[str, str]]:
        """An address, and what stands there, for each row that is not as it was filled.

        `taken` has the cells whose typing is accounted for, each with what it showed before.
        """
        cells, sheet = self.touched(name), find_sheet(self._backend, name) or name
        # The first formula is our own warning of new results.
        warning, *formulas = sorted(cells.formulas) or [(2, 0)]
        formulas = [position for position in formulas if position not in taken]
        yield from ((address(sheet, *position), "A formula") for position in formulas)
        passed_over = {row: (column, shown) for (row, column), shown in taken.items()}
        passed_over[warning[0]] = warning[1], ""
        for number, values in cells.lines:
            if number in passed_over:
                column, shown = passed_over[number]
                values = [*values[:column], shown, *values[column + 1 :]]
            if not self.is_known(name, values):
                expected = fresh[number - 1].values if number <= len(fresh) else ()
                column = self._typed_column(name, values, expected)
                if (number, column) not in formulas:
                    yield address(sheet, number, column), f"'{cell_text(values[column])}'"

    def _typed_column(self, name: str, cells: Sequence[Cell], fresh: Sequence[Cell]) -> int:
        """The cell without which the row is known, or else the first that we would not write."""
        filled = [column for column, cell in enumerate(cells) if cell != ""]
        added = (c for c in filled if self.is_known(name, [*cells[:c], *cells[c + 1 :]]))
        altered = (
            c for c in filled if self._checksum(fresh[c : c + 1]) != self._checksum([cells[c]])
        )
        return next(added, next(altered, filled[0]))

    def note_on(self, name: str) -> str:
        """What came with the sheet's last filling, if it is known to be just as it was then."""
        mark, _, note = self._stored.get(_NOTE.format(name), "").partition(" ")
        is_same = note and mark == _mark(self._stored.get(name, ""))
        sheet = find_sheet(self._backend, name)
        return note if is_same and sheet and self._backend.is_as_filled(sheet) else ""

    def fill(self, name: str, page: Page, note: str = "") -> None:
        """Refill a computed sheet, and keep its checksums for `save`."""
        self._spellings.clear()
        self._spellings.learn(page.distinct_values())
        styles, stored = _style_checksums(page), self._stored.get(_STYLES.format(name), "")
        values = [self._checksum(row.values) for row in page.rows]
        for key, sums in ((name, values), (_STYLES.format(name), styles)):
            for old, new, count in page.kept:
                start = (old - 1) * _WIDTH
                kept = self._stored[key][start : start + count * _WIDTH]
                sums[new - 1 : new - 1 + count] = [kept, *[""] * (count - 1)]
            self._refilled[key] = "".join(sums)
        self._refilled[_NOTE.format(name)] = note and f"{_mark(self._refilled[name])} {note}"
        same = {at + 1 for at, style in enumerate(styles) if stored.startswith(style, at * _WIDTH)}
        self._backend.fill(ensure_sheet(self._backend, name), page._replace(styled_rows=same))

    def save(self, told: Sequence[str]) -> None:
        stored = {key: text for key, text in (self._stored | self._refilled).items() if text}
        if told or self.told:
            stored[_TOLD] = " ".join(told)
        if stored == self._stored:
            return
        edits, length = Edits(), _WIDTH * _ROWS_PER_CELL
        edits.values = {row: {0: None, 1: None} for row, _ in self._lines}
        pieces = (
            (name, text[start : start + length])
            for name, text in stored.items()
            for start in range(0, len(text), length)
        )
        for row, (name, piece) in enumerate(pieces, 1):
            # The mark keeps a piece that is all digits from becoming a number.
            edits.values[row] = {0: name, 1: f"#{piece}"}
        self._backend.write(ensure_sheet(self._backend, CHECKSUMS, hidden=True), edits)


def _mark(checksums: str) -> str:
    """Ties a note to one filling. An older release refills the sheet and leaves the note."""
    return f"{zlib.crc32(checksums.encode()):x}"


def _style_checksums(page: Page) -> list[str]:
    @cache
    def of_style(style: Style) -> bytes:
        return repr(style).encode()

    looks = {id(row.styles): row.styles for row in page.rows}
    sums = {key: zlib.crc32(b"".join(map(of_style, styles))) >> 8 for key, styles in looks.items()}
    return [f"{sums[id(row.styles)] ^ row.lines:06x}" for row in page.rows]


def looks_computed(cells: Cells) -> bool:
    """With no checksums, our own sheets are known by their second row."""
    second_row = next((row for number, row in cells.lines if number == 2), [""])
    is_alone = not any(second_row[1:])
    return ((2, 0) in cells.formulas and is_alone) or second_row[0] == NOT_FILLED


def _unknown_sheet(sheet: str, cells: Cells) -> list[Message]:
    if not cells.lines or looks_computed(cells):
        return []
    text = f"SheetPair would refill the sheet {sheet}, which looks like one of yours. Rename it."
    return [
        Message(
            Level.INVALID, text, overridable=True, address=address(sheet, cells.lines[0].number, 0)
        )
    ]


def _typed(what: str, where: str) -> Message:
    text = (
        f"{what} was typed or changed on a computed sheet, and refilling it would wipe that out. "
        "Results go on Rounds and notes on a sheet of your own: move it there, and delete this row."
    )
    return Message(Level.INVALID, text, overridable=True, address=where)
