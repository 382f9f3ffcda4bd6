"""Finding our cell styles in a workbook's list, and appending those that it lacks."""

import re
from functools import cached_property

from sheetpair.xlsx.package import Package
from sheetpair.xlsx.reader import WORKBOOK
from sheetpair.xlsx.style import FONT, TEXT_FORMAT, Style
from sheetpair.xlsx.xml import (
    DECLARATION,
    MAIN,
    attributes,
    element,
    escaped,
    tags,
    with_attribute,
    with_child,
)

_BUILT_IN_FORMATS = {"": 0, "0": 1, "0.00": 2, "#,##0": 3, "#,##0.00": 4, "0%": 9, "@": 49}
_BUILT_IN_DATES = frozenset((*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)))
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|General', re.IGNORECASE)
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
        self._entries: dict[str, list[str]] = {}

    def index(self, style: Style) -> int:
        if style not in self._known:
            self._known[style] = self._entry("cellXfs", "xf", self._format(style))
        return self._known[style]

    def as_text(self, index: int) -> int:
        """The same look, in which Excel converts nothing that is typed."""
        return self._reformatted(index, _BUILT_IN_FORMATS[TEXT_FORMAT])

    def without_date(self, index: int) -> int:
        """The same look, in which a number reads back as a number."""
        number = self._format_of(index)
        code = next((code for code, known in self._custom_formats().items() if known == number), "")
        is_date = number in _BUILT_IN_DATES or re.search("(?i)[dmyhs]", _LITERALS.sub("", code))
        return self._reformatted(index, 0) if is_date else index

    @cached_property
    def _part(self) -> str:
        if not self._package.related(WORKBOOK, "styles"):
            part = self._package.add("xl/styles{}.xml", _NO_STYLES, _STYLES_TYPE)
            self._package.relate(WORKBOOK, "styles", part)
        return next(iter(self._package.related(WORKBOOK, "styles").values()))

    def _format_of(self, index: int) -> int:
        return int(attributes(self._list("cellXfs", "xf")[index]).get("numFmtId", 0))

    def _reformatted(self, index: int, number_format: int) -> int:
        if self._format_of(index) == number_format:
            return index
        markup = with_attribute(self._list("cellXfs", "xf")[index], "numFmtId", number_format)
        return self._entry("cellXfs", "xf", with_attribute(markup, "applyNumberFormat", 1))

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
        horizontal += ' indent="1"' if style.align in ("left", "right") else ""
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
        if code not in self._custom_formats():
            xml = self._package.text(self._part)
            if "<numFmts" not in xml:
                self._package.put(self._part, xml.replace("<fonts", "<numFmts/><fonts", 1))
            # Conditional formats number theirs in the same series.
            taken = [int(found["numFmtId"]) for found in tags(xml, "numFmt")]
            number = max([_FIRST_CUSTOM_FORMAT - 1, *taken]) + 1
            markup = f'<numFmt numFmtId="{number}" formatCode="{escaped(code)}"/>'
            self._entry("numFmts", "numFmt", markup)
        return self._custom_formats()[code]

    def _custom_formats(self) -> dict[str, int]:
        listed = map(attributes, self._list("numFmts", "numFmt"))
        return {found["formatCode"]: int(found["numFmtId"]) for found in listed}

    def _list(self, list_name: str, name: str) -> list[str]:
        if list_name not in self._entries:
            whole = element(self._package.text(self._part), list_name)
            entry = rf"<{name}\b[^>]*/>|<{name}\b.*?</{name}>"
            self._entries[list_name] = re.findall(entry, whole, re.DOTALL)
        return self._entries[list_name]

    def _entry(self, list_name: str, name: str, markup: str) -> int:
        entries = self._list(list_name, name)
        if markup not in entries:
            entries.append(markup)
            xml = self._package.text(self._part)
            whole = element(xml, list_name)
            grown = with_attribute(with_child(whole, list_name, markup), "count", len(entries))
            self._package.put(self._part, xml.replace(whole, grown, 1))
        return entries.index(markup)


def _line(side: str, colour: str) -> str:
    return f'<{side} style="thin"><color rgb="FF{colour}"/></{side}>' if colour else f"<{side}/>"
