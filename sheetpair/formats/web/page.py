"""A web page as its title, its lines of text and its tables. It knows no chess."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from justhtml import JustHTML

from sheetpair.model.cells import Line
from sheetpair.model.limits import MAX_PAGE_TAGS
from sheetpair.model.messages import invalid

Node = Any
"""An element or a text of justhtml's tree."""

_UNSEEN = frozenset(("head", "script", "style", "nav", "select", "button", "svg", "#comment"))
_INLINE = frozenset(
    ("#text", "a", "abbr", "b", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u")
)


class Row(NamedTuple):
    line: int
    node: Node
    cells: list[Node]


class WebTable(NamedTuple):
    """One that holds data. A table with another inside is only layout."""

    rows: list[Row]


class Preformatted(NamedTuple):
    text: str


class WebPage(NamedTuple):
    title: str
    parts: list[Line | WebTable | Preformatted]
    links: list[Node]


def read_page(html: str) -> WebPage:
    if html.count("<") > MAX_PAGE_TAGS:
        raise invalid(f"The page is over the limit of {MAX_PAGE_TAGS:,} tags. Split it up.")
    root = JustHTML(html, sanitize=False, track_node_locations=True).root
    layout: set[int] = set()
    node: Node
    for node in root.query("table"):
        while (node := node.parent) is not None and id(node) not in layout:
            layout.add(id(node))
    titles = map(text_of, root.query("title")[:1])
    return WebPage(next(titles, ""), list(_parts(root, layout)), root.query("a"))


def _parts(root: Node, layout: set[int]) -> Iterator[Line | WebTable | Preformatted]:
    """No recursion, as unclosed tags nest without end. None marks the end of a block."""
    waiting: list[Node | None] = [None, root]
    words: list[str] = []
    line = 1
    while waiting:
        node = waiting.pop()
        if node is None or node.name not in _INLINE:
            if text := " ".join("".join(words).split()):
                yield Line(line, [text])
            words.clear()
        if node is None or node.name in _UNSEEN:
            continue
        line = node.origin_line or line
        if node.name == "#text":
            words.append(node.data)
        elif node.name == "pre":
            yield Preformatted(node.to_text(separator="", strip=False))
        elif node.name == "table" and id(node) not in layout:
            yield from (Line(line, [text_of(caption)]) for caption in node.query("caption"))
            yield WebTable([_row(row, line) for row in node.query("tr")])
        else:
            waiting += [None] * (node.name not in _INLINE) + list(node.children or ())[::-1]


def _row(node: Node, line: int) -> Row:
    cells = [cell for cell in node.children if cell.name in ("td", "th")]
    return Row(node.origin_line or line, node, cells)


def inside(node: Node, without: frozenset[str] = frozenset()) -> Iterator[Node]:
    """All that a node holds, in order, but for the contents of elements of these classes."""
    waiting = list(node.children or ())[::-1]
    while waiting:
        child = waiting.pop()
        if child.name not in _UNSEEN:
            yield child
            if child.name != "#text" and without.isdisjoint(classes_of(child)):
                waiting += list(child.children or ())[::-1]


def text_of(node: Node, without: frozenset[str] = frozenset()) -> str:
    pieces = (
        child.data if child.name == "#text" else " " * (child.name not in _INLINE)
        for child in inside(node, without)
    )
    return " ".join("".join(pieces).split())


def attribute(node: Node, name: str) -> str:
    return (getattr(node, "attrs", None) or {}).get(name) or ""


def classes_of(node: Node) -> list[str]:
    return attribute(node, "class").split()
