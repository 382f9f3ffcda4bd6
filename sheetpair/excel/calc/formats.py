"""How cells and computed sheets look and print in Calc."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

from sheetpair.excel.calc.office import (
    UnoObject,
    cell_range,
    constant,
    dispatch,
    enum,
    range_address,
    set_properties,
    struct,
)
from sheetpair.xlsx.edits import Area
from sheetpair.xlsx.page import Page, row_heights
from sheetpair.xlsx.style import COMPUTED, FONT, Style
from sheetpair.xlsx.widths import MARGIN

# Calc measures in hundredths of a millimetre.
_POINT, _INCH = 2540 / 72, 2540
_CHARACTER, _INDENT, _THIN_LINE = 196, 265, 26
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')""")


def number_format(document: UnoObject, code: str) -> int:
    """The key of one of Excel's format codes, in whatever language Calc runs."""
    english, default = struct("lang.Locale", Language="en", Country="US"), struct("lang.Locale")
    # A format in a named language would be saved with that language in its code.
    return int(document.NumberFormats.addNewConverted(code, english, default)) if code else 0


def apply_styles(
    document: UnoObject, sheet: UnoObject, styles: Mapping[Style, Sequence[Area]]
) -> None:
    """One call for each style."""
    address = partial(range_address, sheet.RangeAddress.Sheet)
    for style, areas in styles.items():
        cells = document.createInstance("com.sun.star.sheet.SheetCellRanges")
        cells.addRangeAddresses(tuple(map(address, areas)), False)
        key = number_format(document, style.number_format)
        set_properties(cells, NumberFormat=key, **_properties(style))


def _properties(style: Style) -> dict[str, object]:
    weight = constant("awt.FontWeight.BOLD" if style.bold else "awt.FontWeight.NORMAL")
    properties: dict[str, object] = {
        "CharFontName": FONT,
        "CharColor": int(style.colour, 16),
        "HoriJustify": enum(f"table.CellHoriJustify.{(style.align or 'standard').upper()}"),
        "VertJustify": constant("table.CellVertJustify2.CENTER"),
        "ParaIndent": _INDENT if style.align in ("left", "right") else 0,
        "IsTextWrapped": style.wrapped,
    }
    for script in ("", "Asian", "Complex"):
        properties |= {f"CharHeight{script}": float(style.size), f"CharWeight{script}": weight}
    if style.fill:
        properties["CellBackColor"] = int(style.fill, 16)
    for side, colour in (("BottomBorder2", style.line_below), ("RightBorder2", style.line_right)):
        if colour:
            line = struct("table.BorderLine2", Color=int(colour, 16), LineWidth=_THIN_LINE)
            properties[side] = line
    return properties


def set_width(sheet: UnoObject, column: int, characters: float) -> None:
    target, width = sheet.Columns.getByIndex(column), round(characters * _CHARACTER)
    if abs(target.Width - width) > _CHARACTER / 4:
        target.Width = width


def calc_formula(formula: str) -> str:
    """Excel's formula in the notation of Calc's API."""
    parts = _QUOTED.split(formula)
    parts[::2] = [part.replace(",", ";").replace("!", ".") for part in parts[::2]]
    return f"={''.join(parts)}"


def set_heights(sheet: UnoObject, page: Page, areas: Sequence[Area]) -> None:
    heights = list(row_heights(page))
    for area in areas:
        top = area.top
        shown = heights[top - 1 : area.bottom]
        for points, alike in groupby([*shown, *[0] * (area.bottom - top + 1 - len(shown))]):
            count = len(list(alike))
            rows = cell_range(sheet, Area(top, 0, top + count - 1, 0)).Rows
            if points:
                rows.Height = round(points * _POINT)
            else:
                rows.OptimalHeight = True
            top += count


def set_up_page(document: UnoObject, sheet: UnoObject, page: Page) -> None:
    """Its widths and page breaks, and the way the paper lies."""
    for column, characters in enumerate(page.widths):
        set_width(sheet, column, characters + MARGIN)
    present = {found.Position for found in sheet.RowPageBreaks if found.ManualBreak}
    for row in present ^ set(page.page_breaks):
        sheet.Rows.getByIndex(row).IsStartOfNewPage = row in page.page_breaks
    if page.landscape:
        _turn(_own_page_style(document, sheet), sideways=True)


def _turn(paper: UnoObject, *, sideways: bool) -> None:
    if paper.IsLandscape != sideways:
        set_properties(paper, IsLandscape=sideways, Width=paper.Height, Height=paper.Width)


def set_up_window(document: UnoObject, sheet: UnoObject, frozen_rows: int, *, is_new: bool) -> None:
    if not sheet.IsVisible:
        return
    view = document.CurrentController
    view.setActiveSheet(sheet)
    if is_new:
        dispatch(document, "ToggleSheetGrid")
    if not (view.hasFrozenPanes() and view.SplitRow == frozen_rows):
        view.freezeAtPosition(0, 0)
        view.setFirstVisibleRow(0)
        view.freezeAtPosition(0, frozen_rows)


def set_up_new_sheet(document: UnoObject, sheet: UnoObject) -> None:
    """What the template's computed sheets have from the start."""
    sheet.TabColor = int(COMPUTED, 16)
    paper = _own_page_style(document, sheet)
    set_properties(paper, HeaderIsOn=False, FooterIsOn=True, ScaleToPagesX=1, ScaleToPagesY=0)
    sides, ends = round(0.5 * _INCH), round(0.6 * _INCH)
    set_properties(paper, LeftMargin=sides, RightMargin=sides, TopMargin=ends, BottomMargin=ends)
    _turn(paper, sideways=False)
    _set_footer(document, paper)


def _set_footer(document: UnoObject, paper: UnoObject) -> None:
    footer = paper.RightPageFooterContent
    for text in (footer.LeftText, footer.CenterText, footer.RightText):
        text.String = ""
    for text, words, field in (
        (footer.LeftText, "", "SheetName"),
        (footer.RightText, "Page ", "PageNumber"),
        (footer.RightText, " of ", "PageCount"),
    ):
        cursor = text.createTextCursor()
        cursor.gotoEnd(False)
        text.insertString(cursor, words, False)
        cursor.gotoEnd(False)
        content = document.createInstance(f"com.sun.star.text.TextField.{field}")
        text.insertTextContent(cursor, content, False)
        # Calc would save its automatic colour as white.
        cursor.gotoStart(True)
        cursor.CharColor = 0
    paper.RightPageFooterContent = footer


def _own_page_style(document: UnoObject, sheet: UnoObject) -> UnoObject:
    """A sheet from an .xlsx has one. A new sheet shares Calc's default until it gets its own."""
    styles = document.StyleFamilies.getByName("PageStyles")
    if not styles.getByName(sheet.PageStyle).isUserDefined():
        name = f"PageStyle_{sheet.Name}"
        if not styles.hasByName(name):
            styles.insertByName(name, document.createInstance("com.sun.star.style.PageStyle"))
        sheet.PageStyle = name
    return styles.getByName(sheet.PageStyle)
