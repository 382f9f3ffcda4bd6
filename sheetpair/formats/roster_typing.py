"""Rosters that were typed rather than exported: `Lee, Ann` unquoted, or `1. Ann Lee 1500`."""

import re
from collections.abc import Sequence

from sheetpair.engine.messages import Message, invalid, note
from sheetpair.engine.strength import read_rating
from sheetpair.formats.roster_columns import Columns, is_heading
from sheetpair.formats.tabular import Line, cell_text

_NUMBERING = re.compile(r"(?:\d{1,5}[.)]|[-*•]) (?=\S)")
_TRAILING_RATING = re.compile(r"(?i)(\D{1,100}?)[ :-]+\(?(\d{3,4}|\d\d?[kd]|unr|unrated)\)?")
_WORDS = re.compile(r"[^\W\d]\D+")
_LEVELS = re.compile(
    r"(?i)beginner|novice|intermediate|advanced|expert|master|class .*|n/?an?|null"
)
_MOST_LABELS = 12


def in_columns(
    rows: Sequence[Line], source: str, *, commas: bool
) -> tuple[list[Line], list[Message]]:
    """A list without headings, with each name in the first cell and each rating in the second."""
    rows = _ratings_apart(_unnumbered(rows))
    split = [row for row in rows if _could_be_a_name(row, 1)]
    words = {cell_text(row.cells[1]) for row in split}
    # Labels repeat; first names hardly do.
    if len(words) <= _MOST_LABELS and 4 * len(words) <= 3 * len(split):
        return list(rows), []
    one_word = sum(" " not in cell_text(row.cells[0]) for row in split)
    if commas and 2 * one_word >= len(split):
        example = _rejoined(split[0], 0).cells[0]
        told = note(f"Commas were read as part of the names, as in '{example}'.")
        return [_rejoined(row, 0) if _could_be_a_name(row, 1) else row for row in rows], [told]
    if 2 * len(split) <= len(rows) or len(split) == 1:
        return list(rows), []
    raise invalid(
        f"'{cell_text(split[0].cells[1])}' stands where the rating goes. Add a first line of "
        "headings, such as Last name, First name, Rating or Name, Team.",
        address=f"{source}line {split[0].number}",
    )


def with_whole_names(rows: Sequence[Line], columns: Columns) -> list[Line]:
    """Under headings, a comma too many is the name's if no column of text follows the name."""
    at = columns.index_of("name")
    if at is None:
        return list(rows)
    if at + 1 < columns.width and columns.attributes.get(at + 1) not in ("rating", "fide_rating"):
        return list(rows)
    return [
        _rejoined(row, at)
        if len(row.cells) > columns.width and _could_be_a_name(row, at + 1)
        else row
        for row in rows
    ]


def _could_be_a_name(row: Line, column: int) -> bool:
    text = cell_text(row.cells[column]) if column < len(row.cells) else ""
    return bool(_WORDS.fullmatch(text) and not _LEVELS.fullmatch(text) and read_rating(text))


def _rejoined(row: Line, at: int) -> Line:
    name = ", ".join(map(cell_text, row.cells[at : at + 2]))
    return Line(row.number, [*row.cells[:at], name, *row.cells[at + 2 :]])


def _unnumbered(rows: Sequence[Line]) -> Sequence[Line]:
    marks = [_NUMBERING.match(cell_text(row.cells[0])) for row in rows]
    if 2 * sum(map(bool, marks)) <= len(rows):
        return rows
    return [
        Line(row.number, [mark.string[mark.end() :], *row.cells[1:]]) if mark else row
        for row, mark in zip(rows, marks, strict=True)
    ]


def _ratings_apart(rows: Sequence[Line]) -> Sequence[Line]:
    """Where most lines end in a space and a rating. `Player 100`, `Player 101` are names."""
    ends = [_TRAILING_RATING.fullmatch(cell_text(row.cells[-1])) for row in rows]
    names = [end[1] for end in ends if end]
    if 2 * len(set(names)) <= len(rows) or max(len(row.cells) for row in rows) > 2:
        return rows
    apart = [
        Line(row.number, [*row.cells[:-1], *end.groups()]) if end else row
        for row, end in zip(rows, ends, strict=True)
    ]
    is_headed = all(map(is_heading, cell_text(rows[0].cells[0]).split(" ")))
    return apart[1:] if is_headed else apart
