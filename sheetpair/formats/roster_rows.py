"""A player from each line of a roster. An odd cell is a warning, and stays empty."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.roster_columns import BYE_IN_ROUND, NAME_PARTS, RosterColumn, own_headings
from sheetpair.model.cells import Cell, Line, cell_text
from sheetpair.model.columns import PLAYER_COLUMNS, SUMMARY, complaint
from sheetpair.model.messages import Level, Message, warning
from sheetpair.model.names import find_words, leading_surname, with_surname
from sheetpair.model.parsing import day_comes_first
from sheetpair.model.records import Player
from sheetpair.model.strength import looks_mistyped
from sheetpair.tables.flat import unguarded

_SPECS = {spec.heading: spec for spec in PLAYER_COLUMNS}
_SPLIT_THOUSANDS = re.compile(r"[12],\d{3}")
_MAY_GO_UNANSWERED = (
    *("Rating", "FIDE rating", "FIDE ID", "National ID", "NWSRS ID", "Byes", "Avoid", "Expires"),
    *("Born", "Title"),
)
_NO_TEAM = re.compile(r"(?i)[-–—?.]+|n/a|none|no (team|school|club)")
_ORDINAL = re.compile(r"(?i)(?:grade )?(\d\d?)(?:st|nd|rd|th)?(?: grade)?")
_DATED_ROWS = 500


class RowReader:
    def __init__(
        self, columns: Sequence[RosterColumn], rows: Sequence[Line], *, commas: bool = False
    ) -> None:
        """`commas` says that the lines were cut at commas, which may have been part of a value."""
        self._columns, self._commas = columns, commas
        self._own = own_headings(columns)
        self._at = {c.use: c.position for c in columns if c.use in _SPECS or c.use in NAME_PARTS}
        self._readers = {use: self._reader(use, rows) for use in self._at if use not in NAME_PARTS}

    def _reader(self, use: str, rows: Sequence[Line]) -> Callable[[Cell], Any]:
        """Any date on the list, such as a form's timestamp, may show that the month comes first."""
        cells = [self._cell(row, use) for row in rows]
        if use in ("Born", "Expires") and day_comes_first(map(cell_text, cells)) is None:
            cells = [cell for row in rows[:_DATED_ROWS] for cell in row.cells]
        return _SPECS[use].reader(cells)

    def _cell(self, row: Line, use: str) -> Cell:
        at = self._at.get(use, len(row.cells))
        cell = row.cells[at] if at < len(row.cells) else ""
        return unguarded(cell) if isinstance(cell, str) else cell

    def name(self, row: Line) -> tuple[str, str]:
        """The whole name, and the surname if the list shows which it is."""
        name, first, last, turned = (cell_text(self._cell(row, part)) for part in NAME_PARTS)
        if turned:
            return turned, "" if "," in turned else leading_surname(turned)
        if not (first or last):
            return name, ""
        # Beside a first or a last name, a column headed Name holds the other one or the whole.
        if set(f"{first} {last}".split()) <= set(name.replace(",", " ").split()):
            return name, last
        if first and (surname := last or name):
            return first if find_words(surname, first).start else f"{first} {surname}", surname
        return f"{name} {last}".strip() or first, last if name else ""

    def player(self, row: Line) -> tuple[Player | None, list[Message]]:
        name, surname = self.name(row)
        is_filled = any(cell_text(self._cell(row, use)) for use in self._readers)
        if not name or SUMMARY.fullmatch(name) or (contents.is_prose(name) and not is_filled):
            shown = f"'{name[:40]}'" if name else "This line"
            skipped = warning(f"{shown} names no player and was left out.")
            return None, [skipped] if name or is_filled else []
        if problems := [Message(Level.INVALID, text) for text in self._stray_commas(row)]:
            return None, problems
        try:
            name = _SPECS["Name"].read(name)
        except ValueError as error:
            return None, [warning(f"{complaint(name, error)} The line was left out.")]
        values, odd = self.details(row)
        cells = ((title, row.cells[at]) for at, title in self._own.items() if at < len(row.cells))
        own = tuple((title, text) for title, cell in cells if (text := unguarded(cell_text(cell))))
        player = Player(0, name, own=own, **values)
        remarks = [warning(f"{name}, {text}") for text in odd]
        return with_surname(player, surname) if surname else player, remarks

    def details(self, row: Line) -> tuple[dict[str, Any], list[str]]:
        """The player's fields other than the name, and what was odd about any."""
        values, odd = {}, []
        for use, read in self._readers.items():
            value, remark = _value(use, self._cell(row, use), read)
            values[_SPECS[use].attribute] = value
            odd += [f"{use}: {remark}"] if remark else []
        if ticked := [*self._ticked_rounds(row)]:
            values["byes"] = _SPECS["Byes"].read(", ".join([values.get("byes", ""), *ticked]))
        return values, odd

    def _ticked_rounds(self, row: Line) -> Iterator[str]:
        for column in self._columns[: len(row.cells)]:
            is_bye = column.use == BYE_IN_ROUND
            if is_bye and _SPECS["Checked in"].read(row.cells[column.position]):
                yield from re.findall(r"[1-9]\d?", column.heading)[:1]

    def _stray_commas(self, row: Line) -> Iterator[str]:
        at = self._at.get("Rating", len(row.cells))
        pair = ",".join(map(cell_text, row.cells[at : at + 2]))
        if self._commas and _SPLIT_THOUSANDS.fullmatch(pair):
            yield f"The comma cuts the rating {pair} in two. Type it without."
        elif any(map(cell_text, row.cells[len(self._columns) :])):
            yield "This line has more values than there are columns. Quote any value with a comma."


def _value(use: str, cell: Cell, read: Callable[[Cell], Any]) -> tuple[Any, str]:
    """What the cell gives, and a remark if that is less than it says."""
    text = cell_text(cell)
    if use in _MAY_GO_UNANSWERED and contents.is_no_answer(text):
        return read(""), ""
    if (use == "Team" and _NO_TEAM.fullmatch(text)) or (use.endswith(" ID") and text == "0"):
        return "", ""
    if use == "Grade":
        grade = _ORDINAL.fullmatch(text)
        cell = grade[1] if grade else "K" if text.lower().startswith("kinder") else cell
    try:
        value = read(cell)
    except ValueError as error:
        return _salvaged(use, text, read, complaint(cell, error))
    if use == "Rating" and (looks_mistyped(value) or contents.is_prose(value)):
        salvage = _salvaged(use, text, read, f"'{text[:50]}' is not a rating.")
        return salvage if salvage[0] or contents.is_prose(value) else (value, "")
    return value, ""


def _salvaged(use: str, text: str, read: Callable[[Cell], Any], why: str) -> tuple[Any, str]:
    """The year of an unclear date, or the one number in `about 800`."""
    numbers = re.findall(r"\b\d{3,4}(?![\d.,]*\d|[OoIl])", text)
    why = why.partition(". ")[0].removesuffix(".")
    if use in ("Born", "Rating", "FIDE rating") and len(numbers) == 1 and text[0] not in "-−":
        with suppress(ValueError):
            return read(numbers[0]), f"{why}. It was read as {numbers[0]}."
    return read(""), f"{why}. It was left empty."
