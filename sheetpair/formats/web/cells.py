"""A web table's rows as plain cells, with what its markup says moved into columns."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from sheetpair.formats.web.page import Node, Row, WebTable, attribute, classes_of, inside, text_of
from sheetpair.model.cells import Line
from sheetpair.model.limits import MAX_ROUNDS

START, FIDE_ID, FEDERATION = "SNo", "FIDE ID", "Fed"
_BOXES = {"sort-num": START, "idn": START, "rating": "Rtg", "title": "Title", "title2": "Title"}
"""Vega packs these into the cell of the name, each in an element of its class."""
_NO_NAME = frozenset((*_BOXES, "notitle", "notitle2", "badge", "fed"))
_LINKS = {
    START: re.compile(r"(?:[?&]snr=|playercard\.\w+#)([0-9]{1,5})\b"),
    FIDE_ID: re.compile(r"fide\.com/(?:profile/|\S*[?&]event=)([0-9]{4,12})"),
}
_SEATS = {"cw": "w", "cb": "b", "cf": "f"}
"""The class of the opponent's number at Vega: with White, with Black, or not played."""
_FORFEITS = {"1": "+", "0": "-"}
_FLAG = re.compile(r"tn_([A-Z]{3})")
_WIDEST = 4 * MAX_ROUNDS


def table_lines(table: WebTable) -> list[tuple[Line, dict[str, str]]]:
    """Each row's cells, and by heading what else it says of its player."""
    held: dict[int, int] = {}
    # The first link of a row is its own player's, and later ones may be the opponents'.
    return [
        (Line(row.line, _cells(row, held)), dict(reversed(list(_details(row)))))
        for row in table.rows
    ]


def _cells(row: Row, held: dict[int, int]) -> list[str]:
    """A merged cell leaves blanks. `held` has how many more rows each column is merged over."""
    cells: list[str] = []
    taken = {column for column, rows in held.items() if rows}
    held.update({column: held[column] - 1 for column in taken})
    for cell in row.cells[:_WIDEST]:
        while len(cells) in taken:
            cells.append("")
        width = min(_span(cell, "colspan"), max(_WIDEST - len(cells), 1))
        if rows := _span(cell, "rowspan") - 1:
            held.update(dict.fromkeys(range(len(cells), len(cells) + width), rows))
        cells += [_text(cell), *[""] * (width - 1)]
    return cells


def _span(cell: Node, name: str) -> int:
    text = attribute(cell, name).strip()
    return max(int(text), 1) if text.isdecimal() and len(text) < 4 else 1


def _text(cell: Node) -> str:
    if len(cell.children) == 1 and cell.children[0].name == "#text":
        return text_of(cell)
    by_class = {name: node for node in inside(cell) for name in classes_of(node)}
    seats = [name for name in _SEATS if name in by_class]
    if "res" in by_class and seats:
        return _result(text_of(by_class["res"]), _SEATS[seats[0]], text_of(by_class[seats[0]]))
    return text_of(cell, _NO_NAME) or text_of(cell) or _flag(cell)


def _result(score: str, seat: str, opponent: str) -> str:
    if not opponent.isdecimal():
        return f"{opponent} {score}"
    if seat == "f":
        return f"{opponent}:{_FORFEITS.get(score, score)}"
    return f"{opponent}{seat}{score}"


def _flag(node: Node) -> str:
    """The federation that a picture of its flag shows."""
    for image in (child for child in inside(node) if child.name == "img"):
        names = attribute(image, "alt"), PurePosixPath(attribute(image, "src")).stem
        code = next((name for name in names if name.isalpha() and 1 < len(name) < 4), "")
        if code and "flag" in attribute(image, "src").lower():
            return code.upper()
    return ""


def _details(row: Row) -> Iterator[tuple[str, str]]:
    for node in inside(row.node):
        if node.name in ("#text", "td"):
            continue
        for heading, link in _LINKS.items():
            if found := link.search(attribute(node, "href")):
                yield heading, found[1]
        for name in classes_of(node):
            if name in _BOXES:
                yield _BOXES[name], text_of(node)
            elif name == "fed":
                yield FEDERATION, _flag(node)
            elif found := _FLAG.fullmatch(name):
                yield FEDERATION, found[1]
