"""Small edits to a worksheet's XML that leave the rest of its text alone."""

import re

from sheetpair.tables.table import Value

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

# The schema fixes this order, and Excel refuses a file that breaks it.
_WORKSHEET_ORDER = [
    "sheetPr",
    "dimension",
    "sheetViews",
    "sheetFormatPr",
    "cols",
    "sheetData",
    "sheetCalcPr",
    "sheetProtection",
    "protectedRanges",
    "scenarios",
    "autoFilter",
    "sortState",
    "dataConsolidate",
    "customSheetViews",
    "mergeCells",
    "phoneticPr",
    "conditionalFormatting",
    "dataValidations",
    "hyperlinks",
    "printOptions",
    "pageMargins",
    "pageSetup",
    "headerFooter",
    "rowBreaks",
    "colBreaks",
    "customProperties",
    "cellWatches",
    "ignoredErrors",
    "smartTags",
    "drawing",
    "legacyDrawing",
    "legacyDrawingHF",
    "picture",
    "oleObjects",
    "AlternateContent",
    "controls",
    "webPublishItems",
    "tableParts",
    "extLst",
]
_SPECIAL = re.compile(r'[&<>"\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda m: _ENTITIES.get(m[0]) or f"_x{ord(m[0]):04X}_", text)


def cell_tail(value: Value) -> str:
    """What follows a cell's address and style. Text is inline, so never a formula or a date."""
    if value is None or value == "":
        return "/>"
    if isinstance(value, str):
        space = ' xml:space="preserve"' if value != value.strip() else ""
        return f' t="inlineStr"><is><t{space}>{escaped(value)}</t></is></c>'
    return f"><v>{value}</v></c>"


def unprefixed(xml: str) -> str:
    """Some libraries write `<x:row>`; make the spreadsheet namespace the default one."""
    root = re.search(r"<(\w+):(?:worksheet|workbook|styleSheet)\b[^>]*>", xml[:4000])
    if not root:
        return xml
    prefix = root[1]
    if not re.search(r"\sxmlns=", root[0]):
        xml = xml.replace(f"xmlns:{prefix}=", "xmlns=", 1)
    return xml.replace(f"<{prefix}:", "<").replace(f"</{prefix}:", "</")


def span_of(xml: str, name: str) -> tuple[int, int] | None:
    """Where the first element of this name starts and ends."""
    opening = re.search(rf"<{name}(?:\s[^>]*?)?(/?)>", xml)
    if not opening:
        return None
    closing = f"</{name}>"
    return opening.start(), opening.end() if opening[1] else xml.index(closing) + len(closing)


def element(xml: str, name: str) -> str:
    span = span_of(xml, name)
    return xml[span[0] : span[1]] if span else ""


def with_element(sheet: str, name: str, markup: str) -> str:
    """The worksheet with this child replaced, removed, or put in its place in the order."""
    span = span_of(sheet, name)
    if span is None:
        later = "|".join(_WORKSHEET_ORDER[_WORKSHEET_ORDER.index(name) + 1 :])
        following = re.search(rf"<(?:mc:)?(?:{later})[\s/>]|</worksheet>", _without_views(sheet))
        assert following is not None
        span = following.start(), following.start()
    return sheet[: span[0]] + markup + sheet[span[1] :]


def _without_views(sheet: str) -> str:
    """The text with the insides of sheetViews hidden, as those can hold an extLst of their own."""
    span = span_of(sheet, "sheetViews")
    if span is None:
        return sheet
    start = span[0] + len("<sheetViews>")
    return sheet[:start] + " " * (span[1] - start) + sheet[span[1] :]


def split_sheet(sheet: str) -> tuple[str, str]:
    """The worksheet with an empty sheetData, and the rows that were in it."""
    start = sheet.index("<sheetData")
    inside = sheet.index(">", start) + 1
    if sheet[inside - 2] == "/":
        return f"{sheet[:start]}<sheetData/>{sheet[inside:]}", ""
    end = sheet.rindex("</sheetData>")
    return f"{sheet[:start]}<sheetData/>{sheet[end + len('</sheetData>') :]}", sheet[inside:end]


def joined_sheet(frame: str, rows: str) -> str:
    return frame.replace("<sheetData/>", f"<sheetData>{rows}</sheetData>", 1)
