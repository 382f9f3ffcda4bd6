"""A list without headings, and names that a comma has cut in two."""

import re
from collections.abc import Mapping, Sequence

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.roster_columns import (
    OWN,
    ColumnsError,
    RosterColumn,
    chosen_uses,
    is_heading,
    values_under,
)
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.messages import Message, note
from sheetpair.model.strength import read_rating

_ORDER = ("Name", "Rating", "FIDE rating", "Tag", "Section", "Byes")
_NUMBERING = re.compile(r"(?:\d{1,5}[.)]|[-*•]) (?=\S)")
_TRAILING_RATING = re.compile(r"(?i)(\D{1,100}?)[ :-]+\(?(\d{3,4}|\d\d?[kd]|unr|unrated)\)?")
_WORDS = re.compile(r"[^\W\d]\D+")
_LEVELS = re.compile(
    r"(?i)beginner|novice|intermediate|advanced|expert|master|class .*|n/?an?|null"
)
_MOST_LABELS = 12
_NO_RATING = re.compile(r"\S+@\S+|[\d ()+-]{7,}|\d+[-/.:]\d+[-/.:]\d+.*|[$€£].*")
_ADD_HEADINGS = "Add a first line of headings, such as Last name, First name, Rating or Name, Team."


def unknown_header(lines: Sequence[Line]) -> Line | None:
    """The first line, if it has words over a column of numbers and does not start with a name."""
    first, rest = lines[0], lines[1:]
    if len(rest) < 2 or any(char.isdigit() for cell in first.cells for char in cell_text(cell)):
        return None
    is_over_numbers = any(
        _could_be_a_name(first, at)
        and contents.most(values_under(rest, at), lambda text: not _WORDS.search(text), 1)
        for at in range(len(first.cells))
    )
    is_name = contents.is_full_name(cell_text(first.cells[0]))
    return first if is_over_numbers and not is_name else None


def unheaded_columns(rows: Sequence[Line], chosen: Mapping[str, str]) -> list[RosterColumn]:
    """In the fixed order, unless the director has said what some are."""
    width = max((len(row.cells) for row in rows), default=0)
    uses = chosen_uses(chosen, [""] * width) or dict(enumerate(_ORDER))
    if not any("name" in use.lower() for use in uses.values()):
        uses.setdefault(0, "Name")
    if "Rating" not in uses.values():
        rated = (at for at in range(width) if contents.guess(values_under(rows, at)) == "Rating")
        uses.setdefault(next(rated, 0), "Rating")
    examples = ("".join(values_under(rows, at)[:1]) for at in range(width))
    return [
        RosterColumn(at, "", uses.get(at, OWN) if example else "", example)
        for at, example in enumerate(examples)
    ]


def require_the_order(rows: Sequence[Line], source: str) -> None:
    """Refuse a list whose columns are not those of the fixed order."""
    columns = unheaded_columns(rows, {})
    for column in columns:
        values = values_under(rows, column.position)
        misfits = {
            "Rating": contents.most(values, lambda text: _NO_RATING.fullmatch(text)),
            "FIDE rating": contents.most(values, lambda text: not contents.is_rating(text)),
            "Tag": contents.most(values, contents.is_us_chess_id),
            "Section": contents.most(values, lambda text: "@" in text or len(text) > 40),
            OWN: True,
        }
        if misfits.get(column.use):
            where = "has no place" if column.use == OWN else f"stands where the {column.use} goes"
            raise ColumnsError(
                f"'{column.example}' {where} in a list without headings. {_ADD_HEADINGS}",
                f"{source}line {rows[0].number}",
                columns,
            )


def in_columns(
    rows: Sequence[Line], source: str, *, commas: bool
) -> tuple[list[Line], list[Message]]:
    """A list without headings, with each name in the first cell and each rating in the second."""
    rows = _ratings_apart(_unnumbered(rows)) if rows else rows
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
    raise ColumnsError(
        f"'{cell_text(split[0].cells[1])}' stands where the rating goes. {_ADD_HEADINGS}",
        f"{source}line {split[0].number}",
        unheaded_columns(rows, {}),
    )


def with_whole_names(rows: Sequence[Line], columns: Sequence[RosterColumn]) -> list[Line]:
    """Under headings, a comma too many is the name's if no column of text follows the name."""
    at = next((column.position for column in columns if column.use == "Name"), None)
    if at is None:
        return list(rows)
    if at + 1 < len(columns) and columns[at + 1].use not in ("Rating", "FIDE rating"):
        return list(rows)
    return [
        _rejoined(row, at)
        if len(row.cells) > len(columns) and _could_be_a_name(row, at + 1)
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
