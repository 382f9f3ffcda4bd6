"""Finding what each column of a roster holds, from its headings or else from its values."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.formats.tabular import HEADING_LINES
from sheetpair.model.cells import Line, cell_text
from sheetpair.model.columns import PLAYER_COLUMNS
from sheetpair.model.headings import ALIASES, FIRST_NAME, LAST_NAME, holds_go_ranks, without_note
from sheetpair.model.messages import Message, invalid, note
from sheetpair.model.records import STATUSES, TITLES
from sheetpair.model.strength import read_rating
from sheetpair.model.text import fold_heading

_NAME_PARTS = {"name", FIRST_NAME, LAST_NAME}
_BY_HEADING = {
    spec.heading: spec.attribute for spec in PLAYER_COLUMNS if spec.attribute not in ("id", "sno")
}
_ATTRIBUTES = {fold_heading(heading): attribute for heading, attribute in _BY_HEADING.items()} | {
    other: _BY_HEADING.get(ours, ours)
    for other, ours in ALIASES.items()
    if ours in _BY_HEADING or ours in _NAME_PARTS
}
_PREFERENCE = {name: place for place, name in enumerate(_ATTRIBUTES)}
_OUR_HEADINGS = {fold_heading(spec.heading) for spec in PLAYER_COLUMNS}
_OF_ANOTHER_EVENT = re.compile(
    r"(no|nr|sno|pts|points|total|score|rk|rank|place|tb\d+|\d+(rd)?|r(ou)?n?d?\d+)?"
)
_NUMBERING = re.compile(r"(?:\d{1,5}[.)]|[-*•]) (?=\S)")
_TRAILING_RATING = re.compile(r"(?i)(\D{1,100}?)[ :-]+\(?(\d{3,4}|\d\d?[kd]|unr|unrated)\)?")
_WORDS = re.compile(r"[^\W\d]\D+")
_LEVELS = re.compile(
    r"(?i)beginner|novice|intermediate|advanced|expert|master|class .*|n/?an?|null"
)
_MOST_LABELS = 12


class Columns(NamedTuple):
    width: int
    attributes: Mapping[int, str]
    own: Mapping[int, str] = {}
    """The headings under which the user's own columns are kept."""
    left_out: Sequence[str] = ()

    def index_of(self, attribute: str) -> int | None:
        return next((i for i, found in self.attributes.items() if found == attribute), None)


UNHEADED = Columns(6, dict(enumerate(("name", "rating", "fide_rating", "tag", "section", "byes"))))


def is_heading(text: str) -> bool:
    return fold_heading(text) in _ATTRIBUTES


def _key(heading: str) -> str:
    """Folded, and without a note in brackets unless the note is part of a known heading."""
    whole, bare = fold_heading(heading), fold_heading(without_note(heading))
    return whole if whole in _ATTRIBUTES or not bare else bare


def find_header(lines: Sequence[Line]) -> Line | None:
    """The line among the first that names most columns."""
    best, most = None, 0
    for line in lines[:HEADING_LINES]:
        keys = {_key(cell_text(cell)) for cell in line.cells}
        named = {_ATTRIBUTES[name] for name in keys if name in _ATTRIBUTES}
        # On a line with a rating, a lone Student or Last is a tag or a name.
        is_rated = "name" not in keys and any(len(k) > 2 and k.isdecimal() for k in keys)
        is_likely = named & _NAME_PARTS or (line is lines[0] and len(line.cells) > 1)
        if len(named) > most and (len(named) > 1 or (is_likely and not is_rated)):
            best, most = line, len(named)
    return best


def headed_columns(header: Line, rows: Sequence[Line], source: str) -> Columns:
    headings = [cell_text(cell) for cell in header.cells]
    attributes: dict[int, str] = {}
    own: dict[int, str] = {}
    left_out, taken = [], set()
    # Rating wins over Elo, and Elo over Level, wherever each stands.
    rank = [_PREFERENCE.get(fold_heading(heading), len(_PREFERENCE)) for heading in headings]
    for index in sorted(range(len(headings)), key=rank.__getitem__):
        heading = headings[index]
        values = {cell_text(row.cells[index]) for row in rows if index < len(row.cells)} - {""}
        attribute = _attribute(_key(heading), values)
        if attribute and attribute not in attributes.values() and (values or attribute == "name"):
            attributes[index] = attribute
        elif values and _OF_ANOTHER_EVENT.fullmatch(fold_heading(heading)):
            left_out.append(heading or f"column {index + 1}")
        elif values:
            name = f"Roster {heading}" if fold_heading(heading) in _OUR_HEADINGS else heading
            own[index] = f"{name} {index + 1}" if fold_heading(name) in taken else name
            taken.add(fold_heading(name))
    if rows and not _NAME_PARTS & set(attributes.values()):
        text = "No column is headed Name. Add that heading."
        raise invalid(text, address=f"{source}line {header.number}")
    return Columns(len(headings), attributes, dict(sorted(own.items())), left_out)


def _attribute(heading: str, values: set[str]) -> str:
    """What a column holds decides where its heading is missing or can mean several things."""
    if not heading and values and 2 * len(values & set(TITLES)) >= len(values):
        return "title"
    if holds_go_ranks(heading, values):
        return "rating"
    if heading == "status" and not {*map(fold_heading, values)} & {
        *map(fold_heading, STATUSES),
        "wd",
    }:
        return ""
    return _ATTRIBUTES.get(heading, "")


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
