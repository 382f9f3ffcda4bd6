"""Finding our cell styles in a workbook's list, and appending those that it lacks."""

import re

from sheetpair.excel.file.package import WORKBOOK, Package
from sheetpair.excel.file.xml import DECLARATION, MAIN, element, escaped
from sheetpair.excel.style import FONT, Style
from sheetpair.formats.spreadsheet import tags

_BUILT_IN_FORMATS = {"": 0, "0": 1, "0.00": 2, "#,##0": 3, "#,##0.00": 4, "0%": 9, "@": 49}
_FIRST_CUSTOM_FORMAT = 164
_STYLES_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"
_NO_STYLES = (
    f'{DECLARATION}<styleSheet xmlns="{MAIN}"><fonts><font/></fonts><fills>'
    '<fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders>'
    "<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/></cellXfs></styleSheet>"
)


class Styles:
    """Excel renumbers styles when it saves, so an index is looked up afresh in every file."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._known: dict[Style, int] = {}

    def index(self, style: Style) -> int:
        if style not in self._known:
            part = self._part()
            self._xml = before = self._package.text(part)
            self._known[style] = self._entry("cellXfs", "xf", self._format(style))
            if self._xml != before:
                self._package.put(part, self._xml)
        return self._known[style]

    def _part(self) -> str:
        if not self._package.related(WORKBOOK, "styles"):
            part = self._package.add("xl/styles{}.xml", _NO_STYLES, _STYLES_TYPE)
            self._package.relate(WORKBOOK, "styles", part)
        return next(iter(self._package.related(WORKBOOK, "styles").values()))

    def _format(self, style: Style) -> str:
        font = (
            f'<font>{"<b/>" * style.bold}<sz val="{style.size}"/><color rgb="FF{style.colour}"/>'
            f'<name val="{FONT}"/><family val="2"/></font>'
        )
        fill = (
            f'<fill><patternFill patternType="solid"><fgColor rgb="FF{style.fill}"/>'
            '<bgColor indexed="64"/></patternFill></fill>'
        )
        right, bottom = _line("right", style.line_right), _line("bottom", style.line_below)
        border = f"<border><left/>{right}<top/>{bottom}<diagonal/></border>"
        horizontal = f' horizontal="{style.align}"' if style.align else ""
        wrap = ' wrapText="1"' if style.wrapped else ""
        return (
            f'<xf numFmtId="{self._number_format(style.number_format)}" '
            f'fontId="{self._entry("fonts", "font", font)}" '
            f'fillId="{self._entry("fills", "fill", fill) if style.fill else 0}" '
            f'borderId="{self._entry("borders", "border", border)}" xfId="0" applyNumberFormat="1" '
            'applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">'
            f'<alignment{horizontal} vertical="center"{wrap}/></xf>'
        )

    def _number_format(self, code: str) -> int:
        if code in _BUILT_IN_FORMATS:
            return _BUILT_IN_FORMATS[code]
        if "<numFmts" not in self._xml:
            self._xml = self._xml.replace("<fonts", "<numFmts/><fonts", 1)
        listed = {f["formatCode"]: int(f["numFmtId"]) for f in tags(self._xml, "numFmt")}
        own = {f["formatCode"] for f in tags(element(self._xml, "numFmts"), "numFmt")}
        if code not in own:
            listed[code] = max(_FIRST_CUSTOM_FORMAT - 1, *listed.values(), 0) + 1
            markup = f'<numFmt numFmtId="{listed[code]}" formatCode="{escaped(code)}"/>'
            self._entry("numFmts", "numFmt", markup)
        return listed[code]

    def _entry(self, list_name: str, name: str, markup: str) -> int:
        whole = element(self._xml, list_name)
        entries = re.findall(rf"<{name}\b[^>]*/>|<{name}\b.*?</{name}>", whole, re.DOTALL)
        if markup not in entries:
            entries.append(markup)
            opening = re.sub(r'\scount="\d+"|\s*/$', "", whole.partition(">")[0])
            grown = f'{opening} count="{len(entries)}">{"".join(entries)}</{list_name}>'
            self._xml = self._xml.replace(whole, grown, 1)
        return entries.index(markup)


def _line(side: str, colour: str) -> str:
    return f'<{side} style="thin"><color rgb="FF{colour}"/></{side}>' if colour else f"<{side}/>"
