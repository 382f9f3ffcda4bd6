"""Small edits to a worksheet's XML that leave the rest of its text alone."""

import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator, Mapping
from html import unescape
from math import isfinite

from sheetpair.model.cells import Value
from sheetpair.model.limits import MAX_CELL_LENGTH

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

# The schema fixes this order, and Excel refuses a file that breaks it.
_WORKSHEET_ORDER = (
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr"),
    *("sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState"),
    *("dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting"),
    *("dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter"),
    *("rowBreaks", "colBreaks", "customProperties", "cellWatches", "ignoredErrors", "smartTags"),
    *("drawing", "legacyDrawing", "legacyDrawingHF", "drawingHF", "picture", "oleObjects"),
    *("controls", "webPublishItems", "tableParts", "extLst"),
)
_TAG = re.compile(r"""<!--.*?-->|<(/?)([\w:.-]+)(?:[^>"']|"[^"]*"|'[^']*')*+>""", re.DOTALL)
_ENCODING = re.compile(rb"""<\?xml[^>]*\sencoding=["']([\w.-]+)""")
_PREFIXED_ROOT = re.compile(
    rb"<(\w+):(?:worksheet|workbook|styleSheet|table|Types|Relationships)\s"
)
# `_x0041_` is the format's own way to write `A`, so its underscore needs the same treatment.
_SPECIAL = re.compile(r'[&<>"\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def escaped(text: str) -> str:
    return _SPECIAL.sub(_escape, text)


def _escape(special: re.Match[str]) -> str:
    return _ENTITIES.get(special[0]) or f"_x{ord(special[0]):04X}_"


def cell_tail(value: Value) -> str:
    """What follows a cell's address and style. Text is inline, so never a formula or a date."""
    if value is None or value == "":
        return "/>"
    if not isinstance(value, str):
        return f"><v>{value}</v></c>" if isfinite(value) else "/>"
    text = value[:MAX_CELL_LENGTH]
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return f' t="inlineStr"><is><t{space}>{escaped(text)}</t></is></c>'


def cell_tails(values: Collection[Value]) -> dict[Value, str]:
    """`cell_tail` of each. Plain texts, which most are, are known to be so all at once."""
    texts = [
        value
        for value in values
        if isinstance(value, str) and 0 < len(value) <= MAX_CELL_LENGTH and value == value.strip()
    ]
    if _SPECIAL.search("".join(texts)):
        texts = [text for text in texts if not _SPECIAL.search(text)]
    tails: dict[Value, str] = {t: f' t="inlineStr"><is><t>{t}</t></is></c>' for t in texts}
    return tails | {value: cell_tail(value) for value in values if value not in tails}


def in_utf8(xml: bytes) -> bytes:
    """We write UTF-8, which would spoil a part that declares another encoding."""
    xml = xml.removeprefix(BOM_UTF8)
    declared = _ENCODING.match(xml)
    if not declared or declared[1].upper() == b"UTF-8":
        return xml
    return xml.decode(declared[1].decode()).encode().replace(declared[1], b"UTF-8", 1)


def unprefixed(xml: bytes) -> bytes:
    """Some libraries write `<x:row>`; make the part's own namespace the default one."""
    root = _PREFIXED_ROOT.search(xml, 0, 1000)
    if not root:
        return xml
    prefix, tag = root[1], xml[root.start() : xml.index(b">", root.end())]
    if not re.search(rb"\sxmlns=", tag):
        xml = re.sub(rb"""\sxmlns:%b=(["'].*?["'])""" % prefix, rb" xmlns=\1\g<0>", xml, count=1)
    return xml.replace(b"<%b:" % prefix, b"<").replace(b"</%b:" % prefix, b"</")


def with_attribute(markup: str, name: str, value: object) -> str:
    """The element with this attribute of its opening tag set."""
    bare, closer, rest = without_attribute(markup, name).partition(">")
    slash = "/" * bare.endswith("/")
    return f'{bare.rstrip("/ ")} {name}="{value}"{slash}{closer}{rest}'


def without_attribute(markup: str, name: str) -> str:
    opening, closer, rest = markup.partition(">")
    return re.sub(rf"""\s{name}=(?:"[^"]*"|'[^']*')""", "", opening) + closer + rest


def with_child(xml: str, parent: str, markup: str) -> str:
    """The text with markup added at the end of the first `parent` element."""
    span = span_of(xml, parent)
    if span is None:
        raise ValueError(f"there is no {parent}")
    whole, closing = xml[span[0] : span[1]], f"</{parent}>"
    opened = f"{whole[:-2]}>" if whole.endswith("/>") else whole.removesuffix(closing)
    return xml[: span[0]] + opened + markup + closing + xml[span[1] :]


def span_of(xml: str, name: str) -> tuple[int, int] | None:
    """Where the first element of this name starts and ends."""
    opening = re.search(rf"<{name}(?:\s[^>]*?)?(/?)>", xml)
    if not opening:
        return None
    closing = f"</{name}>"
    end = opening.end() if opening[1] else xml.index(closing, opening.end()) + len(closing)
    return opening.start(), end


def element(xml: str, name: str) -> str:
    span = span_of(xml, name)
    return xml[span[0] : span[1]] if span else ""


def child(frame: str, name: str) -> str:
    """A child of the worksheet itself: custom views and rules nest others of the same names."""
    children = _children(frame) if f"<{name}" in frame else ()
    return next((frame[start:end] for tag, start, end in children if tag == name), "")


def with_element(frame: str, name: str, markup: str) -> str:
    """The worksheet with this child replaced, removed, or put in its place in the order."""
    return with_elements(frame, {name: markup})


def with_elements(frame: str, markups: Mapping[str, str]) -> str:
    children = list(_children(frame))
    # From the last to the first, so that the positions of those before it hold.
    places = [(_place_of(name, children), _WORKSHEET_ORDER.index(name), name) for name in markups]
    for (start, end), _, name in sorted(places, reverse=True):
        frame = frame[:start] + markups[name] + frame[end:]
    return frame


def _place_of(name: str, children: list[tuple[str, int, int]]) -> tuple[int, int]:
    """Where this child starts and ends, or would be put."""
    earlier = _WORKSHEET_ORDER[: _WORKSHEET_ORDER.index(name)]
    place = max((end for tag, _, end in children if tag in earlier), default=children[0][1])
    return next((found[1:] for found in children if found[0] == name), (place, place))


def _children(xml: str) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of each child of the root."""
    unclosed: list[re.Match[str]] = []
    for tag in _TAG.finditer(xml):
        if not tag[2]:
            continue
        if not tag[1]:
            unclosed.append(tag)
        if tag[1] or tag[0].endswith("/>"):
            opening = unclosed.pop()
            if opening[2] != tag[2]:
                raise ValueError(f"{opening[2]} is not closed")
            if len(unclosed) == 1:
                yield tag[2], opening.start(), tag.end()


def split_sheet(sheet: bytes) -> tuple[str, bytes]:
    """The worksheet with an empty sheetData, and its rows. Those may be many megabytes, so they
    are decoded only where they change."""
    return sheet_frame(sheet), sheet[rows_span(sheet)]


def rows_span(sheet: bytes) -> slice:
    return slice(*_sheet_data(sheet)[1:3])


def with_frame(sheet: bytes, frame: str) -> bytes:
    """The worksheet's rows in another frame."""
    return joined_sheet(frame, memoryview(sheet)[rows_span(sheet)])


def sheet_frame(sheet: bytes) -> str:
    """The worksheet with an empty sheetData."""
    start, _, _, after = _sheet_data(sheet)
    return f"{sheet[:start].decode()}<sheetData/>{sheet[after:].decode()}"


def _sheet_data(sheet: bytes) -> tuple[int, int, int, int]:
    """Where the element starts, where its rows start and end, and where it ends."""
    start = sheet.index(b"<sheetData")
    inside = end = after = sheet.index(b">", start) + 1
    if not sheet.endswith(b"/>", 0, inside):
        end = sheet.rindex(b"</sheetData>")
        after = end + len(b"</sheetData>")
    return start, inside, end, after


def joined_sheet(frame: str, *rows: bytes | memoryview) -> bytes:
    head, tail = frame.encode().split(b"<sheetData/>", 1)
    return b"".join((head, b"<sheetData>", *rows, b"</sheetData>", tail))


def attributes(tag: str) -> dict[str, str]:
    """An XML tag's attributes, without their namespace prefixes."""
    found = _ATTRIBUTE.findall(tag)
    return {name.rpartition(":")[2]: unescape(one or other) for name, one, other in found}


def tags(xml: str, name: str) -> list[dict[str, str]]:
    """The attributes of each tag of this name."""
    return [
        attributes(tag) for tag in re.findall(rf"""<(?:\w+:)?{name}\s(?:[^>"]|"[^"]*")*>""", xml)
    ]
