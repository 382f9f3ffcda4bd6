"""Our charts on a sheet of a closed workbook. Whatever else is drawn there stays."""

import re
from collections.abc import Sequence
from itertools import count

from sheetpair.xlsx.chart_plan import NAME, WIDTH_IN_POINTS
from sheetpair.xlsx.chart_xml import CHART, DRAWING, EMU_PER_POINT, chart_xml
from sheetpair.xlsx.package import Package
from sheetpair.xlsx.page import PlacedChart
from sheetpair.xlsx.reader import WORKBOOK
from sheetpair.xlsx.xml import (
    DECLARATION,
    RELATIONSHIPS,
    element,
    escaped,
    joined_sheet,
    split_sheet,
    tags,
    with_element,
)

_ON_SHEETS = "http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"
_EMPTY_DRAWING = f'{DECLARATION}<xdr:wsDr xmlns:xdr="{_ON_SHEETS}"></xdr:wsDr>'
_TYPE = "application/vnd.openxmlformats-officedocument.{}+xml"
_ANCHOR = re.compile(r"<((?:\w+:)?(?:twoCell|oneCell|absolute)Anchor)\b.*?</\1>", re.DOTALL)
_POINTS_PER_CHARACTER, _USUAL_CHARACTERS = 5.25, 9.14


def place_charts(package: Package, part: str, charts: Sequence[PlacedChart]) -> None:
    """Replace our charts on the worksheet `part` with these."""
    drawing = next(iter(package.related(part, "drawing").values()), None)
    if drawing:
        _remove_ours(package, drawing)
    if not charts:
        return
    frame, rows = split_sheet(package.xml(part))
    if not drawing:
        drawing = package.add("xl/drawings/drawing{}.xml", _EMPTY_DRAWING, _TYPE.format("drawing"))
        link = package.relate(part, "drawing", drawing)
        reference = f'<drawing xmlns:r="{RELATIONSHIPS}" r:id="{link}"/>'
        package.put(part, joined_sheet(with_element(frame, "drawing", reference), rows))
    xml = re.sub(r"<((?:\w+:)?wsDr)\b([^>]*)/>", r"<\1\2></\1>", package.text(drawing))
    last_id = max(map(int, re.findall(r'cNvPr\b[^>]*?\sid="(\d+)"', xml)), default=1)
    sheet, right = _sheet_name(package, part), _right_edge(frame)
    head, closing, root = xml.rpartition("</")
    for number, placed in enumerate(charts, 1):
        chart = package.add(
            "xl/charts/chart{}.xml", chart_xml(placed, sheet), _TYPE.format("drawingml.chart")
        )
        link = package.relate(drawing, "chart", chart)
        head += _anchor(placed, right, last_id + number, f"{NAME} {number}", link)
    package.put(drawing, head + closing + root)


def _remove_ours(package: Package, drawing: str) -> None:
    charts = package.related(drawing, "chart")

    def unless_ours(anchor: re.Match[str]) -> str:
        names = re.findall(r'cNvPr\b[^>]*?\sname="([^"]*)"', anchor[0])
        link = re.search(r'[<:]chart\b[^>]*?:id="([^"]+)"', anchor[0])
        # A group has a name of its own, so a chart that the user put in one has become theirs.
        if not (link and len(names) == 1 and names[0].startswith(NAME)):
            return anchor[0]
        chart = charts[link[1]]
        for kind in ("chartStyle", "chartColorStyle", "chartUserShapes", "themeOverride"):
            for added_by_excel in package.related(chart, kind).values():
                package.remove(added_by_excel)
        package.unrelate(drawing, link[1])
        package.remove(chart)
        return ""

    if charts and NAME in (xml := package.text(drawing)):
        package.put(drawing, _ANCHOR.sub(unless_ours, xml))


def _sheet_name(package: Package, part: str) -> str:
    parts = package.related(WORKBOOK, "worksheet")
    for sheet in tags(package.text(WORKBOOK), "sheet"):
        if part in (parts.get(value) for name, value in sheet.items() if name.endswith("id")):
            return sheet["name"]
    raise LookupError(part)


def _right_edge(frame: str) -> tuple[int, int]:
    """The column in which a chart ends, and how far into it."""
    widths = [float(column["width"]) for column in tags(element(frame, "cols"), "col")]
    left = float(WIDTH_IN_POINTS)
    for column in count():
        characters = widths[column] if column < len(widths) else _USUAL_CHARACTERS
        if left < characters * _POINTS_PER_CHARACTER:
            break
        left -= characters * _POINTS_PER_CHARACTER
    return column, round(left * EMU_PER_POINT)


def _anchor(placed: PlacedChart, right: tuple[int, int], shape: int, name: str, link: str) -> str:
    def corner(tag: str, column: int, inset: int, row: int) -> str:
        return (
            f"<xdr:{tag}><xdr:col>{column}</xdr:col><xdr:colOff>{inset}</xdr:colOff>"
            f"<xdr:row>{row}</xdr:row><xdr:rowOff>{6 * EMU_PER_POINT}</xdr:rowOff></xdr:{tag}>"
        )

    # The drawing may be another program's, with prefixes of its own.
    return (
        f'<xdr:twoCellAnchor xmlns:xdr="{_ON_SHEETS}" xmlns:a="{DRAWING}">'
        f"{corner('from', 0, 0, placed.top_row - 1)}{corner('to', *right, placed.header_row - 2)}"
        f'<xdr:graphicFrame macro=""><xdr:nvGraphicFramePr><xdr:cNvPr id="{shape}" name="{name}" '
        f'descr="{escaped(placed.table.title)} Its numbers are in the table below."/>'
        "<xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>"
        '<xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>'
        f'<a:graphic><a:graphicData uri="{CHART}">'
        f'<c:chart xmlns:c="{CHART}" xmlns:r="{RELATIONSHIPS}" r:id="{link}"/>'
        "</a:graphicData></a:graphic></xdr:graphicFrame><xdr:clientData/></xdr:twoCellAnchor>"
    )
