"""Changing single cells of a sheet, and the merged areas, filter and tables over them.

Every other cell keeps its exact text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice

from sheetpair.model.cells import column_letters, split_address
from sheetpair.xlsx.edits import Area, Edits, Position
from sheetpair.xlsx.stylesheet import Styles
from sheetpair.xlsx.xml import (
    attributes,
    cell_tail,
    child,
    element,
    escaped,
    rows_span,
    sheet_frame,
    tags,
    with_attribute,
    with_child,
    with_element,
)

_ROW_NUMBER = re.compile(rb"""[^>]*?\br=["'](\d+)""")
_CELL = re.compile(r"<c(?=[\s/>])([^>]*?)(?:/>|>(.*?)</c>)", re.DOTALL)
_FORMULA, _ERROR = re.compile(rb"<f[\s/>]"), re.compile(rb"""t=["']e["']""")
_TRUE_OR_FALSE = re.compile(r">(?:TRUE|FALSE)\(\)</f><v>")
"""How LibreOffice saves a plain TRUE."""
_STORED_VALUE = re.compile(r"<v(?:\s[^>/]*)?>([^<]+)|<is>")
_FORMULA_TEXT = re.compile(r"<f(?=[\s/>])([^>]*?)(?:/>|>(.*?)</f>)", re.DOTALL)
_MOST_SPILLED = 1_000_000


def numbered_rows(rows: bytes) -> Iterator[tuple[int, bytes]]:
    """Each row's number and its text after `<row`, which is given the number if it lacks it."""
    number = 0
    for text in rows.split(b"<row")[1:]:
        given = _ROW_NUMBER.match(text)
        number = int(given[1]) if given else number + 1
        yield number, text if given else b' r="%d"%b' % (number, text)


def _cells(row: str) -> Iterator[tuple[int, dict[str, str], re.Match[str]]]:
    column = -1
    for cell in _CELL.finditer(row):
        found = attributes(cell[1])
        column = split_address(found["r"])[1] if "r" in found else column + 1
        yield column, found, cell


def special_cells(sheet: bytes) -> tuple[set[Position], dict[Position, str]]:
    """The formulas, and the cells that calamine would read as empty though they are not."""
    formulas: set[Position] = set()
    unreadable: dict[Position, str] = {}
    if not _is_special(sheet):
        return formulas, unreadable
    for number, row in numbered_rows(sheet[rows_span(sheet)]):
        for column, found, cell in _cells(row.decode()) if _is_special(row) else ():
            content = cell[2] or ""
            stored = _STORED_VALUE.search(content)
            if is_formula := "<f" in content and not _TRUE_OR_FALSE.search(content):
                formulas.update([(number, column)], _spilled(content))
            if found.get("t") == "e":
                unreadable[number, column] = (stored and stored[1]) or "#VALUE!"
            elif is_formula and not stored and found.get("t") != "str":
                unreadable[number, column] = ""
    return formulas, unreadable


def formula_texts(sheet: bytes) -> dict[Position, tuple[str, Position]]:
    """Each formula as stored, and the cell for which that text is written."""
    texts: dict[Position, tuple[str, Position]] = {}
    shared: dict[str, tuple[str, Position]] = {}
    for number, row in numbered_rows(sheet[rows_span(sheet)]) if _FORMULA.search(sheet) else ():
        for column, _, cell in _cells(row.decode()) if _FORMULA.search(row) else ():
            if found := _FORMULA_TEXT.search(cell[2] or ""):
                formula = found[2] or "", (number, column)
                if group := attributes(found[1]).get("si"):
                    formula = shared.setdefault(group, formula)
                texts[number, column] = formula
                texts |= {at: (formula[0], at) for at in _spilled(cell[2])}
    return texts


def _is_special(xml: bytes) -> bool:
    return bool(_FORMULA.search(xml) or _ERROR.search(xml))


def _spilled(content: str) -> list[Position]:
    """An array formula stands in its first cell only, though it fills them all."""
    formula = tags(content, "f")[0] if "ref=" in content else {}
    if formula.get("t") not in ("array", "dataTable"):
        return []
    return list(islice(Area.of(formula["ref"]).cells(), _MOST_SPILLED))


def spliced(sheet: bytes, edits: Edits, styles: Styles) -> tuple[str, memoryview, bytes]:
    """The frame, the rows above the first edit, and the rest with the edits made."""
    frame, span = _with_new_columns(sheet_frame(sheet), edits, styles), rows_span(sheet)
    start = _start_of_row(sheet, span, min(edits.values))
    rows = dict(numbered_rows(sheet[start : span.stop]))
    writer = _RowWriter(frame, edits, styles)
    for number in edits.values:
        old = rows[number].decode() if number in rows else f' r="{number}"/>'
        rows[number] = writer.row(number, old).encode()
    last_column = max(max(cells) for cells in edits.values.values())
    for stated in tags(child(frame, "dimension"), "dimension"):
        last_column = max(last_column, Area.of(stated["ref"]).right)
    extent = f'<dimension ref="{Area(1, 0, max(rows), last_column)}"/>'
    changed = b"".join(b"<row" + row for _, row in sorted(rows.items()))
    return with_element(frame, "dimension", extent), memoryview(sheet)[span.start : start], changed


def _start_of_row(sheet: bytes, rows: slice, number: int) -> int:
    """Where the rows from this one on begin. Most edits are near the end, so look from there."""
    start: int = rows.stop
    while (before := sheet.rfind(b"<row", rows.start, start)) >= 0:
        given = _ROW_NUMBER.match(sheet, before)
        if not given:
            return int(rows.start)
        if int(given[1]) < number:
            break
        start = before
    return start


class _RowWriter:
    def __init__(self, frame: str, edits: Edits, styles: Styles) -> None:
        self._edits, self._styles = edits, styles
        self._columns = tags(child(frame, "cols"), "col")
        self._style = cache(self._fitting_style)

    def row(self, number: int, old: str) -> str:
        edits = self._edits
        opening, _, content = old.rstrip().partition(">")
        opening = re.sub(r"""\sspans=["'][^"']*.|/$""", "", opening)
        if number in edits.new_rows:
            opening = re.sub(r"\shidden=.\w+.", "", opening)
        cells, old_styles = {}, {}
        for column, found, cell in _cells(content):
            addressed = f'<c r="{column_letters(column)}{number}"{cell[0][2:]}'
            cells[column] = cell[0] if "r" in found else addressed
            old_styles[column] = int(found.get("s", 0))
        for column, value in edits.values[number].items():
            if given := edits.styles.get((number, column)):
                style = self._styles.index(given)
            else:
                style = self._style(
                    column, old_styles.get(column, 0), isinstance(value, int | float)
                )
            cells[column] = f'<c r="{column_letters(column)}{number}" s="{style}"{cell_tail(value)}'
        return f"{opening}>{''.join(cells[column] for column in sorted(cells))}</row>"

    def _fitting_style(self, column: int, own: int, is_number: bool) -> int:
        """A cell keeps its look or takes its column's, with a number format that does no harm."""
        spans = (
            span for span in self._columns if int(span["min"]) <= column + 1 <= int(span["max"])
        )
        index = own or int(next(spans, {}).get("style", 0))
        if column in self._edits.text_columns:
            return self._styles.as_text(index)
        return self._styles.without_date(index) if is_number and index else index


def _with_new_columns(frame: str, edits: Edits, styles: Styles) -> str:
    """Each gets its width, and the Text format if it needs that."""

    def new(column: int, old: str) -> str:
        style = int(attributes(old).get("style", 0))
        style = styles.as_text(style) if column in edits.text_columns else style
        return f'<col width="{edits.widths[column]}" customWidth="1" style="{style}"/>'

    return with_columns_changed(frame, edits.widths, new) if edits.widths else frame


def with_columns_changed(
    frame: str, columns: Iterable[int], change: Callable[[int, str], str]
) -> str:
    """Each of these columns gets a `col` element of its own, made from the one that it had."""
    spans = {}
    for markup in re.findall(r"<col\s[^>]*>", child(frame, "cols")):
        found = attributes(markup)
        spans[int(found["min"]), int(found["max"])] = markup.rstrip("/>") + "/>"
    for column in columns:
        at = column + 1
        low, high = next(((low, high) for low, high in spans if low <= at <= high), (at, at))
        old = spans.pop((low, high), "<col/>")
        spans |= {span: old for span in ((low, at - 1), (at + 1, high)) if span[0] <= span[1]}
        spans[at, at] = change(column, old)
    listed = "".join(
        with_attribute(with_attribute(markup, "min", low), "max", high)
        for (low, high), markup in sorted(spans.items())
    )
    return with_element(frame, "cols", f"<cols>{listed}</cols>")


def without_hiding_merges(frame: str, edits: Edits) -> str:
    """Excel shows only the first cell of a merged area, so one that we write into comes apart."""
    merges = re.findall(r"<mergeCell\s[^>]*>", child(frame, "mergeCells"))
    kept = [merge for merge in merges if not _hides(Area.of(attributes(merge)["ref"]), edits)]
    if kept == merges:
        return frame
    listed = "".join(merge.rstrip("/>") + "/>" for merge in kept)
    markup = f'<mergeCells count="{len(kept)}">{listed}</mergeCells>' if kept else ""
    return with_element(frame, "mergeCells", markup)


def _hides(merged: Area, edits: Edits) -> bool:
    return any(
        merged.left <= column <= merged.right and (row, column) != merged[:2]
        for row in range(merged.top, min(merged.bottom, max(edits.values)) + 1)
        for column in edits.values.get(row, ())
    )


def filter_area(frame: str) -> Area | None:
    found = tags(child(frame, "autoFilter"), "autoFilter")
    return Area.of(found[0]["ref"]) if found else None


def with_filter_area(frame: str, area: Area) -> str:
    markup = with_attribute(child(frame, "autoFilter"), "ref", area)
    return with_element(frame, "autoFilter", markup)


def table_area(table: str) -> Area:
    return Area.of(tags(table, "table")[0]["ref"])


def has_total_row(table: str) -> bool:
    return tags(table, "table")[0].get("totalsRowCount", "0") != "0"


def resized_table(table: str, grown: Area, edits: Edits) -> str:
    """With a column for each heading that the edits add."""
    area = table_area(table)
    last_id = max(int(column["id"]) for column in tags(table, "tableColumn"))
    for number, column in enumerate(range(area.right + 1, grown.right + 1), last_id + 1):
        heading = escaped(str(edits.values[area.top][column]))
        table = with_child(table, "tableColumns", f'<tableColumn id="{number}" name="{heading}"/>')
    for name, attribute, value in (
        ("table", "ref", str(grown)),
        ("autoFilter", "ref", str(grown)),
        ("tableColumns", "count", str(grown.right - grown.left + 1)),
    ):
        if markup := element(table, name):
            table = table.replace(markup, with_attribute(markup, attribute, value), 1)
    return table
