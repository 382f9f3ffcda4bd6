"""The columns of Players and Rounds: each one's heading, and how its cells are read."""

import re
from collections.abc import Callable, Iterable
from datetime import date, time, timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sheetpair.model.cells import Cell, Value, cell_text
from sheetpair.model.limits import MAX_CELL_LENGTH, MAX_NAME_LENGTH, MAX_ROUNDS
from sheetpair.model.messages import invalid
from sheetpair.model.parsing import (
    day_comes_first,
    read_date,
    read_number,
    read_rounds,
    read_whole,
    without_zero_decimals,
)
from sheetpair.model.records import GAME_KINDS, STATUSES, TITLES, GameKind, Status
from sheetpair.model.results import GAME_RESULTS, RESULTS, Result, read_result
from sheetpair.model.settings.declare import Choice
from sheetpair.model.strength import read_rating, strength_of
from sheetpair.model.text import fold_heading, suggestion

T = TypeVar("T")
SUMMARY = re.compile(r"(?i)(grand )?totals?(:.*)?|average")
"""Matches a line of totals under a list of names."""
_AS_TEXT = "Format the column as Text and type it again."
_NO_MARKS = ("", "no", "n", "false", "0", "-", "–", "—", "☐")
_NOT_HERE = re.compile(r"(no|not|absent|away|missing|left|gone)\b")
ERROR_VALUES = frozenset(("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"))
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d?")
_SEXES = dict.fromkeys(("f", "w", "g", "female", "woman", "girl"), "F") | dict.fromkeys(
    ("m", "b", "male", "man", "boy"), "M"
)
_status = Choice(
    {status: status for status in STATUSES}
    | {
        "WD": Status.WITHDRAWN,
        "Withdrew": Status.WITHDRAWN,
        "Away": Status.ABSENT,
        "Active": Status.PLAYING,
        "Playing": Status.PLAYING,
    },
    shown=len(STATUSES),
)


def _plain(value: str | int) -> Value:
    return value or None


class ColumnSpec(NamedTuple):
    heading: str
    attribute: str
    read: Callable[[Cell], Any]
    """Raises ValueError with the rest of a sentence that starts with the cell's value."""
    help: str
    width: int = 9
    is_text: bool = True
    """Whether the column is formatted as Text, so that Excel converts nothing typed in it."""
    show: Callable[[Any], Value] = _plain
    choices: tuple[str, ...] = ()
    standard: bool = True
    """False for a column that a workbook gets only when it is needed."""

    def reader(self, column: Iterable[Cell]) -> Callable[[Cell], Any]:
        """`read` for one column, in which a date such as 25/12/2010 settles what 03/04/2011 is."""
        for read in (_born, _expires):
            if self.read is read:
                return partial(read, day_first=day_comes_first(map(cell_text, column)))
        return self.read


def text(cell: Cell) -> str:
    if not isinstance(cell, str) and isinstance(cell, date | time | timedelta):
        raise ValueError(f"is a date or time that Excel made of what was typed. {_AS_TEXT}")
    typed = cell_text(cell)
    if typed in ERROR_VALUES:
        raise ValueError("is a spreadsheet's error. Type the value instead, or clear it.")
    if len(typed) > MAX_CELL_LENGTH:
        raise ValueError("is longer than a cell can hold. Shorten it.")
    return typed


def _figure(cell: Cell) -> str:
    """The text of a number column, in which a spreadsheet may have saved 1250 as 1.25E+03."""
    typed = text(cell)
    return cell_text(float(typed.replace(",", "."))) if _SCIENTIFIC.fullmatch(typed) else typed


def _code(cell: Cell) -> str:
    """Text that is often a whole number, such as a grade or a federation's ID."""
    return without_zero_decimals(text(cell))


def _is_marked(cell: Cell) -> bool:
    mark = without_zero_decimals(cell_text(cell)).casefold()
    return mark not in _NO_MARKS and not _NOT_HERE.match(mark)


def _whole(most: int, least: int = 0, blank: int | None = 0) -> Callable[[Cell], int | None]:
    def read(cell: Cell) -> int | None:
        if type(cell) is float and cell.is_integer() and least <= cell <= most:
            return int(cell)
        return read_whole(typed, least, most) if (typed := _figure(cell)) else blank

    return read


def _chosen(choice: Choice[T], blank: T) -> Callable[[Cell], T]:
    return lambda cell: choice(typed) if (typed := text(cell)) else blank


def _name(cell: Cell) -> str:
    name = text(cell)
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"is longer than {MAX_NAME_LENGTH} characters. Shorten it.")
    if SUMMARY.fullmatch(name):
        raise ValueError("would be paired as a player. Move totals to a sheet of your own.")
    return name


_id_number = _whole(10**12 - 1, least=1)


def _id(cell: Cell) -> int | None:
    try:
        return _id_number(cell)
    except ValueError:
        raise ValueError(
            "is not an ID. SheetPair fills this column with whole numbers, so clear the cell; "
            "a federation's ID goes under National ID."
        ) from None


def _earlier_entry(cell: Cell) -> int | None:
    try:
        return _id_number(cell)
    except ValueError:
        raise ValueError(
            "is not an ID. Type the number in the earlier entry's ID column."
        ) from None


def _rating(cell: Cell) -> str:
    typed = _figure(cell)
    # These are how a program exports a missing number.
    return "" if typed.lower() in ("nan", "null", "na") else read_rating(typed)


def _fide_rating(cell: Cell) -> int:
    rating = _rating(cell)
    if rating and not rating.isdecimal():
        raise ValueError("is not a FIDE rating. Type a number, or leave it blank.")
    return strength_of(rating, go=False).rating or 0


def _byes(cell: Cell) -> str:
    if isinstance(cell, float) and not cell.is_integer():
        raise ValueError(f"is a number that Excel made of a list such as 3,10. {_AS_TEXT}")
    typed = "" if _code(cell).casefold() in (*_NO_MARKS, "none") else text(cell)
    return ", ".join(map(str, read_rounds(typed)))


def _born(cell: Cell, day_first: bool | None = None) -> str:
    typed = cell_text(cell)
    if year := re.fullmatch(r"((?:19|20)\d\d)(?:[-/.]00[-/.]00)?", typed):
        return year[1]
    return read_date(typed, day_first).isoformat() if typed else ""


def _expires(cell: Cell, day_first: bool | None = None) -> str:
    """Nothing is paired by it, so what is no clear date stays as it is."""
    try:
        return read_date(cell_text(cell), day_first).isoformat()
    except ValueError:
        return cell_text(cell)


def _title(cell: Cell) -> str:
    return text(cell).upper() if text(cell).upper() in TITLES else text(cell)


def _komi(cell: Cell) -> float | None:
    return float(read_number(text(cell))) if text(cell) else None


def read_rated_as(cell: Cell) -> Result:
    result = read_result(text(cell))
    if result and result not in GAME_RESULTS:
        raise ValueError("is not how one game ended. Type 1-0, 0-1, ½-½ or a forfeit, or clear it.")
    return result


def _number_or_text(rating: str) -> Value:
    return int(rating) if rating.isascii() and rating.isdigit() else rating or None


def _as_is(value: Value) -> Value:
    return value


def _count(
    heading: str, attribute: str, most: int, help: str, *, standard: bool = True
) -> ColumnSpec:
    width = max(len(heading) + 2, 7)
    return ColumnSpec(heading, attribute, _whole(most), help, width, False, standard=standard)


PLAYER_COLUMNS = (
    ColumnSpec("ID", "id", _id, "Filled in by SheetPair, and never changed or reused.", 6, False),
    _count("SNo", "sno", 99_999, "Starting rank, stored when round 1 is paired."),
    ColumnSpec("Name", "name", _name, "The only column that you must fill in.", 28),
    ColumnSpec(
        "Rating",
        "rating",
        _rating,
        "A number, a Go rank such as 3k, or a label such as A. Blank is unrated.",
        is_text=False,
        show=_number_or_text,
    ),
    ColumnSpec("Section", "section", text, "Blank in an event with one section.", 16),
    ColumnSpec("Team", "team", text, "School, club or team.", 28),
    ColumnSpec(
        "Avoid", "avoid", text, "Tags, between commas. Players who share one do not meet.", 12
    ),
    ColumnSpec("Byes", "byes", _byes, "Rounds asked off, like 3, 7 or 1-2."),
    ColumnSpec(
        "Status",
        "status",
        _chosen(_status, Status.PLAYING),
        "Absent until cleared, Withdrawn, House to even the field, or Visitor for extra games.",
        12,
        choices=STATUSES,
    ),
    ColumnSpec(
        "Checked in",
        "checked_in",
        _is_marked,
        "Any mark. It matters when the Check-in setting is Yes.",
        12,
        show=lambda marked: "x" if marked else None,
    ),
    ColumnSpec("Group", "group", _code, "The division, in systems that have them."),
    ColumnSpec(
        "FIDE rating", "fide_rating", _fide_rating, "Used where Rating gives none.", 12, False
    ),
    ColumnSpec("Title", "title", _title, "GM, IM and so on.", 7, standard=False),
    ColumnSpec("Federation", "federation", text, "Three letters.", 12, standard=False),
    ColumnSpec("FIDE ID", "fide_id", _code, "For FIDE's report.", 12, standard=False),
    ColumnSpec("National ID", "national_id", _code, "For a national report.", 13, standard=False),
    ColumnSpec(
        "Born", "born", _born, "Like 2014-05-31 or 2014. Never published.", 12, standard=False
    ),
    ColumnSpec(
        "Sex",
        "sex",
        lambda cell: _SEXES.get(fold_heading(text(cell)), text(cell)),
        "F or M, for prizes and reports.",
        6,
        standard=False,
    ),
    ColumnSpec("Grade", "grade", _code, "School grade, for prizes.", 8, standard=False),
    ColumnSpec("Tag", "tag", text, "Anything that a prize may ask for.", 10, standard=False),
    _count("Fixed board", "fixed_board", 99_999, "A board for every round.", standard=False),
    _count("Board order", "board_order", 999, "The place in a team's list.", standard=False),
    _count("FIDE K", "fide_k", 100, "For the estimate of the FIDE change.", standard=False),
    ColumnSpec(
        "Rated games",
        "rated_games",
        _whole(99_999, blank=None),
        "Games before this event, for the US Chess estimate.",
        13,
        False,
        _as_is,
        standard=False,
    ),
    _count(
        "Published place",
        "published_place",
        99_999,
        "From an imported event. It stands in place of the tie-breaks until it is cleared.",
        standard=False,
    ),
    ColumnSpec(
        "Surname", "surname", text, "Only where the Name does not show it.", 16, standard=False
    ),
    ColumnSpec("NWSRS ID", "nwsrs_id", _code, "For the NWSRS sheet.", 12, standard=False),
    ColumnSpec("State", "state", text, "Two letters, for US Chess.", 7, standard=False),
    ColumnSpec("Expires", "expires", _expires, "The membership's last day.", 12, standard=False),
    ColumnSpec(
        "Re-entry of",
        "re_entry_of",
        _earlier_entry,
        "The ID of the same person's earlier entry.",
        13,
        False,
        standard=False,
    ),
    ColumnSpec(
        "MMS correction",
        "mms_correction",
        _whole(40, least=-40),
        "Points added to the starting score in McMahon, such as 1 or -2.",
        16,
        False,
        standard=False,
    ),
)

GAME_COLUMNS = (
    ColumnSpec("Section", "section", text, "The section in which the game is played.", 16),
    _count("Round", "round", MAX_ROUNDS, "The round's number."),
    _count("Board", "board", 99_999, "Blank for a bye."),
    ColumnSpec("White ID", "white", _id, "Filled in from the name.", 10, False),
    ColumnSpec("White", "white_name", text, "Type another name to change the player.", 28),
    ColumnSpec(
        "Result",
        "result",
        lambda cell: read_result(text(cell)),
        "1-0, 0-1 or ½-½; or just White's score: 1, 0, =. A forfeit is 1F-0F or 0F-1F.",
        10,
        choices=RESULTS,
    ),
    ColumnSpec("Black", "black_name", text, "Blank for a bye.", 28),
    ColumnSpec("Black ID", "black", _id, "Filled in from the name.", 10, False),
    ColumnSpec("Note", "note", text, "Why the pairing is unusual.", 44),
    ColumnSpec(
        "Kind",
        "kind",
        _chosen(Choice({kind: kind for kind in GAME_KINDS}), GameKind.ORDINARY),
        "Blank for an ordinary game.",
        14,
        choices=GAME_KINDS,
        standard=False,
    ),
    ColumnSpec("Match", "match", text, "Ties the games of a match together.", 12, standard=False),
    ColumnSpec("Winner", "winner", _code, "Who goes on after a tie: a name.", 22, standard=False),
    ColumnSpec(
        "Handicap", "handicap", _whole(99, blank=None), "Stones.", 10, False, _as_is, (), False
    ),
    ColumnSpec("Komi", "komi", _komi, "Points for White.", 7, False, _as_is, standard=False),
    ColumnSpec(
        "Rated as",
        "rated_as",
        read_rated_as,
        "After a ruling: the result for ratings and reports. The standings keep Result.",
        10,
        choices=GAME_RESULTS,
        standard=False,
    ),
)

TEXT_HEADINGS = frozenset(spec.heading for spec in (*PLAYER_COLUMNS, *GAME_COLUMNS) if spec.is_text)
NUMBER_HEADINGS = frozenset(
    spec.heading for spec in (*PLAYER_COLUMNS, *GAME_COLUMNS) if not spec.is_text
)


def complaint(cell: Cell, error: ValueError) -> str:
    shown = cell_text(cell)
    return f"'{shown if len(shown) < 60 else shown[:50] + '…'}' {error}"


_EDITABLE = {fold_heading(spec.heading): spec for spec in PLAYER_COLUMNS if spec.attribute != "id"}


def read_player_edits(assignments: Iterable[str]) -> dict[str, Any]:
    edits = {}
    for assignment in assignments:
        heading, equals, typed = assignment.partition("=")
        spec = _EDITABLE.get(fold_heading(heading))
        if not equals or spec is None:
            hint = suggestion(heading, [spec.heading for spec in _EDITABLE.values()])
            raise invalid(
                f"'{assignment}' sets no column that can change.{hint} "
                'Write it like "Status=Withdrawn".'
            )
        try:
            edits[spec.attribute] = spec.read(typed)
        except ValueError as error:
            raise invalid(f"{spec.heading}: {complaint(typed, error)}") from None
    return edits
