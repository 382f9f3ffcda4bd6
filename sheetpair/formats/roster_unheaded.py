"""A list without headings, and names that a comma has cut in two."""

import re
from collections.abc import Mapping, Sequence

from sheetpair.formats import roster_contents as contents
from sheetpair.formats.roster_columns import (
    LEFT_OUT,
    OWN,
    ColumnsError,
    RosterColumn,
    chosen_uses,
    is_heading,
    values_under,
)
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.strength import read_rating

_ORDER = ("Name", "Rating", "FIDE rating", "Tag", "Section", "Byes")
_NUMBERING = re.compile(r"(?:\d{1,5}[.)]|[-*•]) (?=\S)")
_TRAILING_RATING = re.compile(r"(?i)(\D{1,100}?)[ :-]+\(?(\d{3,4}|\d\d?[kd]|unr|unrated)\)?")
_WORDS = re.compile(r"[^\W\d]\D+")
_LEVELS = re.compile(
    r"(?i)beginner|novice|intermediate|advanced|expert|master|class .*|n/?an?|null"
)
_TITLE = re.compile(r"(?i)\b(chess|roster|list|open|20\d\d)\b")
_MOST_LABELS = 12
_LONGEST_SIGNATURE = 5
_NO_RATING = re.compile(
    r"(?i)(\d+(st|nd|rd|th)|k)( grade)?|grade \d+|"
    r"\S+@\S+|[\d ()+-]{7,}|\d+[-/.:]\d+[-/.:]\d+.*|[$€£].*|\d\d?:\d\d.*"
)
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


def columns_by_values(rows: Sequence[Line]) -> list[RosterColumn]:
    """For a list that is not in the fixed order. There are none unless the values show one column
    of names and some other of ours."""
    columns: list[RosterColumn] = []
    for at in range(max(len(row.cells) for row in rows)):
        values = values_under(rows, at)
        looks = {
            LEFT_OUT: at == 0 and contents.is_numbering(values),
            contents.guess(values): True,
            "National ID": contents.most(values, contents.is_us_chess_id),
            "Name": contents.looks_like("Name", values) and 4 * len({*values}) > 3 * len(values),
            "Grade": contents.looks_like("Grade", values),
        }
        taken = {column.use for column in columns} | {""}
        use = next((use for use, fits in looks.items() if fits and use not in taken), OWN)
        columns.append(RosterColumn(at, "", use * bool(values), "".join(values[:1]), use != OWN))
    uses = {column.use for column in columns} - {"", OWN}
    return columns if "Name" in uses and len(uses) > 1 else []


def without_email(rows: Sequence[Line], source: str) -> tuple[list[Line], list[Message]]:
    """A list that was pasted with the message around it: a greeting, remarks and a signature."""
    lone = {r.number: cell_text(r.cells[0]) for r in rows if not any(map(cell_text, r.cells[1:]))}
    closings = (number for number, text in lone.items() if contents.is_closing(text))
    end = max(closings, default=rows[-1].number if rows else 0)
    signature = [row for row in rows if row.number > end]
    left_out = {number for number, text in lone.items() if contents.is_remark(text)}
    left_out |= {row.number for row in signature if len(signature) <= _LONGEST_SIGNATURE}
    titles = [n for n, text in lone.items() if contents.is_school(text) or _TITLE.search(text)]
    left_out |= {rows[0].number} if rows and titles == [rows[0].number] else set()
    kept = [row for row in rows if row.number not in left_out]
    names = [cell_text(row.cells[0]) for row in _ratings_apart(_unnumbered(kept))] if kept else []
    is_list = len(kept) > len(left_out) or 2 * len(kept) >= max(len(left_out), 6)
    if not (is_list and contents.most(names, contents.is_full_name, 0.8)):
        return list(rows), []
    text = "'{}' names no player and was left out."
    return kept, [
        warning(text.format(cell_text(row.cells[0])[:40]))._replace(address=f"{source}line {n}")
        for row in rows
        if (n := row.number) in left_out
    ]


def require_the_order(rows: Sequence[Line], source: str) -> None:
    """Refuse a list whose columns are not those of the fixed order."""
    columns = unheaded_columns(rows, {})
    for column in columns:
        values = values_under(rows, column.position)
        misfits = {
            "Rating": contents.most(
                values, lambda v: _NO_RATING.fullmatch(v) or contents.is_school(v)
            ),
            "FIDE rating": contents.most(values, lambda text: not contents.is_rating(text))
            or (values and _are_grades(values_under(rows, 1))),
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


def _are_grades(values: Sequence[str]) -> bool:
    """A 1 or a 2 may be what a comma has cut off `1,250`."""
    return contents.looks_like("Grade", values) and not {*values} <= {"1", "2"}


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
