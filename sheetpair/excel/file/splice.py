"""Changing single cells of an input sheet. Every other cell keeps its exact text."""

import re
from collections.abc import Iterator

from sheetpair.excel.file.styles import Styles
from sheetpair.excel.file.xml import cell_tail, element, joined_sheet, split_sheet, with_element
from sheetpair.excel.grid import Edits, Position
from sheetpair.excel.style import TEXT
from sheetpair.formats.spreadsheet import attributes, column_letters, split_address, tags

_ROW_NUMBER = re.compile(r"""[^>]*?\br=["'](\d+)""")
_CELL = re.compile(r"<c(?=[\s/>])([^>]*?)(?:/>|>(.*?)</c>)", re.DOTALL)
_SPECIAL_CELL = re.compile(r"""<f[\s/>]|\st=["']e["']""")
_STORED_VALUE = re.compile(r"<v(?:\s[^>/]*)?>([^<]+)|<is>")


def _rows(rows: str) -> Iterator[tuple[int, str]]:
    """Each row's number and its text after `<row`."""
    number = 0
    for text in rows.split("<row")[1:]:
        given = _ROW_NUMBER.match(text)
        number = int(given[1]) if given else number + 1
        yield number, text


def _cells(row: str) -> Iterator[tuple[int, dict[str, str], re.Match[str]]]:
    column = -1
    for cell in _CELL.finditer(row):
        found = attributes(cell[1])
        column = split_address(found["r"])[1] if "r" in found else column + 1
        yield column, found, cell


def special_cells(sheet: str) -> tuple[set[Position], dict[Position, str]]:
    """The formulas, and the cells that calamine would read as empty though they are not."""
    formulas, unreadable = set(), {}
    if "<f" not in sheet.partition("</sheetData>")[0] and '="e"' not in sheet:
        return set(), {}
    for number, row in _rows(split_sheet(sheet)[1]):
        for column, found, cell in _cells(row) if _SPECIAL_CELL.search(row) else ():
            content = cell[2] or ""
            stored = _STORED_VALUE.search(content)
            if is_formula := "<f" in content:
                formulas.add((number, column))
            if found.get("t") == "e":
                unreadable[number, column] = (stored and stored[1]) or "#VALUE!"
            elif is_formula and not stored and found.get("t") != "str":
                unreadable[number, column] = ""
    return formulas, unreadable


def spliced(sheet: str, edits: Edits, styles: Styles) -> str:
    frame, old_rows = split_sheet(sheet)
    frame = _with_widths(frame, edits)
    column_styles = _column_styles(frame, edits, styles)
    rows = dict(_rows(old_rows))
    for number in edits.values:
        old = rows.get(number, f' r="{number}"/>')
        rows[number] = _spliced_row(number, old, edits, column_styles, styles)
    last_column = max(max(cells) for cells in edits.values.values())
    for corner in re.findall(r"[A-Z]+\d+", element(frame, "dimension")):
        last_column = max(last_column, split_address(corner)[1])
    extent = f'<dimension ref="A1:{column_letters(last_column)}{max(rows)}"/>'
    text = "".join(
        f"<row{row}" if _ROW_NUMBER.match(row) else f'<row r="{number}"{row}'
        for number, row in sorted(rows.items())
    )
    return joined_sheet(with_element(frame, "dimension", extent), text)


def _spliced_row(
    number: int, row: str, edits: Edits, column_styles: dict[int, str], styles: Styles
) -> str:
    opening, _, content = row.partition(">")
    opening = re.sub(r'\sspans="[^"]*"|/$', "", opening)
    if number in edits.new_rows:
        opening = re.sub(r'\shidden="\w+"', "", opening)
    cells, kept_styles = {}, {}
    for column, found, cell in _cells(content):
        addressed = f'<c r="{column_letters(column)}{number}"{cell[0][2:]}'
        cells[column] = cell[0] if "r" in found else addressed
        kept_styles[column] = found.get("s", "0")
    for column, value in edits.values[number].items():
        given = edits.styles.get((number, column))
        index = str(styles.index(given)) if given else kept_styles.get(column, "0")
        index = column_styles.get(column, "0") if index == "0" else index
        cells[column] = f'<c r="{column_letters(column)}{number}" s="{index}"{cell_tail(value)}'
    return f"{opening}>{''.join(cells[column] for column in sorted(cells))}</row>"


def _column_styles(frame: str, edits: Edits, styles: Styles) -> dict[int, str]:
    """A new cell looks like its column, or else is Text where typing would go wrong without."""
    edited = {column for cells in edits.values.values() for column in cells}
    found = {
        column: span["style"]
        for span in tags(element(frame, "cols"), "col")
        for column in edited
        if int(span["min"]) <= column + 1 <= int(span["max"]) and span.get("style", "0") != "0"
    }
    bare = (edits.text_columns & edited) - found.keys()
    return found | {column: str(styles.index(TEXT)) for column in bare}


def _with_widths(frame: str, edits: Edits) -> str:
    if not edits.widths:
        return frame
    spans = {
        (int(found["min"]), int(found["max"])): markup
        for markup in re.findall(r"<col\s[^>]*>", element(frame, "cols"))
        for found in [attributes(markup)]
    }
    for column, width in edits.widths.items():
        at = column + 1
        if not any(low <= at <= high for low, high in spans):
            spans[at, at] = f'<col min="{at}" max="{at}" width="{width}" customWidth="1"/>'
    listed = "".join(spans[span].rstrip("/>") + "/>" for span in sorted(spans))
    return with_element(frame, "cols", f"<cols>{listed}</cols>")
