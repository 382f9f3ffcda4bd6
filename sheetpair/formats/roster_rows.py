"""A player from each line of a roster. An odd cell is a warning, and stays empty."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.roster_columns import (
    BYE_IN_ROUND,
    NAME_PARTS,
    SURNAME_PARTS,
    RosterColumn,
    own_headings,
)
from sheetpair.model.cells import Cell, Line, cell_text
from sheetpair.model.columns import PLAYER_COLUMNS, complaint
from sheetpair.model.messages import Level, Message, warning
from sheetpair.model.names import find_words, leading_surname, with_surname, without_suffix
from sheetpair.model.parsing import day_comes_first
from sheetpair.model.records import TITLES, Player
from sheetpair.model.strength import looks_mistyped
from sheetpair.model.text import fold_heading, unaccented
from sheetpair.tables.flat import unguarded

_SPECS = {spec.heading: spec for spec in PLAYER_COLUMNS}
_SPLIT_THOUSANDS = re.compile(r"[12],\d{3}")
_MAY_GO_UNANSWERED = (
    *("Rating", "FIDE rating", "FIDE ID", "National ID", "NWSRS ID", "Byes", "Avoid", "Expires"),
    *("Born", "Title"),
)
_NO_TEAM = re.compile(r"(?i)[-–—?.]+|n/a|none|no (team|school|club)")
_DRESSED = {
    "Grade": re.compile(r"(?i)(?:grade|year|gr\.?)? ?0?(\d\d?|k)(?:st|nd|rd|th|[º°])?(?: grade)?"),
    "Section": re.compile(r"(.+?)[ :-]*\(?[$€£|] ?\d[\d.,]*\)?"),
    "Byes": re.compile(r"(?i)(?:yes\b[-,.: ]*+(?:please\b[, ]*+)?)?([^()]+?)(?: \([^()]*\))?"),
    # France marks whose rating it is, and Germany adds how often it has been worked out.
    "Rating": re.compile(r"(\d{3,4})(?: ?[FN]| ?- ?\d\d?)"),
    **dict.fromkeys(("FIDE ID", "National ID"), re.compile(r"(?i)(?:uscf|id|[ :#])+(\d+)")),
}
"""Values as forms and federations write them, with the part that counts."""
_SEXES = dict.fromkeys(
    ("weiblich", "madchen", "fille", "feminin", "femenino", "feminino", "mujer", "ж", "жен", "女"),
    "F",
) | dict.fromkeys(
    ("mannlich", "junge", "garcon", "masculin", "masculino", "hombre", "м", "муж", "男"), "M"
)
_ROUNDED_ID = re.compile(r"(\d)[.,](\d+)[eE]\+?(\d\d?)")
_TITLE = "|".join(TITLES)
_TITLED = re.compile(rf"({_TITLE}) (\S+ .+)|(\S+ .+) \(({_TITLE})\)")
_NOT_COMING = re.compile(r"(?i)cancell?ed|refunded|not attending|withdrawn?|wait ?list(ed)?")
_DATED_ROWS = 500


class RowReader:
    def __init__(
        self, columns: Sequence[RosterColumn], rows: Sequence[Line], *, commas: bool = False
    ) -> None:
        """`commas` says that the lines were cut at commas, which may have been part of a value."""
        self._columns, self._commas = columns, commas
        self._own = own_headings(columns)
        self._at = {column.use: column.position for column in columns}
        details = [use for use in self._at if use in _SPECS and use != "Name"]
        self._readers = {use: self._reader(use, rows) for use in details}

    def _reader(self, use: str, rows: Sequence[Line]) -> Callable[[Cell], Any]:
        """Any date on the list, such as a form's timestamp, may show that the month comes first."""
        cells = [self._cell(row, use) for row in rows]
        if use in ("Born", "Expires") and day_comes_first(map(cell_text, cells)) is None:
            cells = [cell for row in rows[:_DATED_ROWS] for cell in row.cells]
        return _SPECS[use].reader(cells)

    def _cell(self, row: Line, use: str) -> Cell:
        at = self._at.get(use, len(row.cells))
        cell = row.cells[at] if at < len(row.cells) else ""
        if not isinstance(cell, str):
            return cell
        return _with_century(cell, use) if use in ("Born", "Expires") else unguarded(cell)

    def name(self, row: Line) -> tuple[str, str]:
        """The whole name, and the surname if the list shows which it is."""
        name, first, _, turned = (cell_text(self._cell(row, part)) for part in NAME_PARTS)
        last = " ".join(filter(None, (cell_text(self._cell(row, part)) for part in SURNAME_PARTS)))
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

    def player(
        self, row: Line, under: Mapping[str, str] = {}
    ) -> tuple[Player | None, list[Message]]:
        """`under` is what subheadings say of the line, by our headings."""
        name, surname = self.name(row)
        is_filled = any(cell_text(self._cell(row, use)) for use in self._readers)
        if not name or contents.is_summary(name) or (contents.is_remark(name) and not is_filled):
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
        for use, said in under.items():
            field = _SPECS[use].attribute
            values[field] = values.get(field) or _value(use, said, _SPECS[use].read)[0]
        if titled := _TITLED.fullmatch(name):
            name, values["title"] = titled[2] or titled[3], titled[1] or titled[4]
        odd += [
            f"{title}: '{text}'. Withdraw the player if that means not coming."
            for title, text in own
            if _NOT_COMING.fullmatch(text)
        ]
        player = Player(0, name, own=own, **values)
        remarks = [warning(f"{name}, {text}") for text in odd]
        return with_surname(player, without_suffix(surname)) if surname else player, remarks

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

    def reserve_rating(self, row: Line) -> tuple[str, str]:
        """The first rating in a further column of ratings, and that column's heading."""
        for column in self._columns[: len(row.cells)]:
            cell = row.cells[column.position] if column.is_reserve else ""
            if cell and (rating := _value("Rating", cell, _SPECS["Rating"].read)[0]):
                return rating, column.label
        return "", ""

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


def _with_century(text: str, use: str) -> str:
    """`3/14/16` as `3/14/2016`. Nobody is born in the future."""
    short = re.fullmatch(r"(\d\d?[/.]\d\d?[/.])(\d\d)", text.strip())
    if not short:
        return unguarded(text)
    year = 2000 + int(short[2])
    return f"{short[1]}{year - 100 * (use == 'Born' and year > date.today().year)}"


def _value(use: str, cell: Cell, read: Callable[[Cell], Any]) -> tuple[Any, str]:
    """What the cell gives, and a remark if that is less than it says."""
    text = cell_text(cell)
    if use in _MAY_GO_UNANSWERED and contents.is_no_answer(text):
        return read(""), ""
    if (use == "Team" and _NO_TEAM.fullmatch(text)) or (use.endswith(" ID") and text == "0"):
        return "", ""
    if use.endswith(" ID") and (rounded := _ROUNDED_ID.fullmatch(text)):
        if len(rounded[2]) == int(rounded[3]):
            return rounded[1] + rounded[2], ""
        return "", f"'{text}' has lost digits in a spreadsheet. It was left empty."
    try:
        value = read(_plain(use, text) or cell)
    except ValueError as error:
        return _salvaged(use, text, read, complaint(cell, error))
    if use == "Rating" and (looks_mistyped(value) or contents.is_prose(value)):
        salvage = _salvaged(use, text, read, f"'{text[:50]}' is not a rating.")
        return salvage if salvage[0] or contents.is_prose(value) else (value, "")
    return value, ""


def _plain(use: str, text: str) -> str:
    """As Players has it, or blank if the text needs no change."""
    if use in _DRESSED and (dressed := _DRESSED[use].fullmatch(text)):
        return dressed[1].upper() if use == "Grade" else dressed[1]
    if use == "Grade" and text.lower().startswith(("kinder", "kg")):
        return "K"
    if use == "Sex":
        return _SEXES.get(fold_heading(unaccented(text)), "")
    return contents.title_of(text) if use == "Title" else ""


def _salvaged(use: str, text: str, read: Callable[[Cell], Any], why: str) -> tuple[Any, str]:
    """The year of an unclear date, or the one number in `about 800`."""
    numbers = re.findall(r"\b\d{3,4}(?![\d.,]*\d|[OoIl])", text)
    why = why.partition(". ")[0].removesuffix(".")
    if use in ("Born", "Rating", "FIDE rating") and len(numbers) == 1 and text[0] not in "-−":
        with suppress(ValueError):
            return read(numbers[0]), f"{why}. It was read as {numbers[0]}."
    return read(""), f"{why}. It was left empty."
