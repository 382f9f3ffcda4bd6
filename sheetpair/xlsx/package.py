"""The parts of a workbook's zip file, and the lists that tie them together."""

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import count
from posixpath import dirname, relpath
from typing import TYPE_CHECKING

from sheetpair.xlsx.archive import Archive, Packed, pack, unpack, zipped
from sheetpair.xlsx.background import WORTH_A_THREAD, worker
from sheetpair.xlsx.reader import WORKBOOK, related_part, relationships_part
from sheetpair.xlsx.xml import (
    DECLARATION,
    MAIN,
    RELATIONSHIPS,
    attributes,
    element,
    escaped,
    in_utf8,
    tags,
    unprefixed,
    with_attribute,
    with_child,
    without_attribute,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_CONTENT_TYPES = "[Content_Types].xml"
_NO_RELATIONSHIPS = (
    f"{DECLARATION}<Relationships "
    'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>'
)
_WORKSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_EMPTY_SHEET = f'{DECLARATION}<worksheet xmlns="{MAIN}"><sheetData/></worksheet>'
_FILTER_NAME = re.compile(r"(<definedName\s[^>]*_xlnm\._FilterDatabase[^>]*>[^<]*!)[^<]*")
_AFTER_CALC_PR = (
    "oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|"
    "fileRecoveryPr|webPublishObjects|extLst"
)


class Package:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self._original = parts
        self._changes: dict[str, bytes | Future[Packed] | None] = {}
        """None for a part that was removed."""

    @property
    def is_changed(self) -> bool:
        return bool(self._changes)

    def __contains__(self, part: str) -> bool:
        return self._changes[part] is not None if part in self._changes else part in self._original

    def data(self, part: str) -> bytes:
        content = self._changes.get(part) or self._original[part]
        return content if isinstance(content, bytes) else unpack(content.result())

    def xml(self, part: str) -> bytes:
        return unprefixed(in_utf8(self.data(part)))

    def text(self, part: str) -> str:
        return self.xml(part).decode()

    def put(self, part: str, content: str | bytes | None) -> None:
        data = self._changes[part] = content.encode() if isinstance(content, str) else content
        if self._is_original(part, data):
            del self._changes[part]

    def _is_original(self, part: str, data: bytes | None) -> bool:
        if data and isinstance(self._original, Archive):
            return self._original.holds(part, data)
        return data == self._original.get(part)

    def add(self, pattern: str, xml: str, content_type: str) -> str:
        """Store a new part under the first free name like `xl/charts/chart{}.xml`."""
        taken = {name.lower() for name in self._names()}
        part = next(name for n in count(1) if (name := pattern.format(n)).lower() not in taken)
        self.put(part, xml)
        self._forget_type(part)
        override = f'<Override PartName="/{part}" ContentType="{content_type}"/>'
        self._append(_CONTENT_TYPES, "Types", override)
        return part

    def remove(self, part: str) -> None:
        self.put(part, None)
        self.put(relationships_part(part), None)
        self._forget_type(part)

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of this kind, such as `drawing`, by relationship ID."""
        return {
            link["Id"]: related_part(part, link["Target"])
            for link in tags(self._relationships(part), "Relationship")
            if link["Type"].endswith(f"/{kind}")
        }

    def relate(self, part: str, kind: str, target: str) -> str:
        """Link a part to another and return the relationship's ID."""
        xml = self._relationships(part)
        taken = set(re.findall(r"rId\d+", xml))
        link = next(name for n in count(1) if (name := f"rId{n}") not in taken)
        self.put(relationships_part(part), xml)
        self._append(
            relationships_part(part),
            "Relationships",
            f'<Relationship Id="{link}" Type="{RELATIONSHIPS}/{kind}" '
            f'Target="{relpath("/" + target, "/" + dirname(part))}"/>',
        )
        return link

    def unrelate(self, part: str, link: str) -> None:
        xml = _without(self._relationships(part), "Relationship", "Id", link)
        self.put(relationships_part(part), xml)

    def add_sheet(self, name: str, *, hidden: bool) -> str:
        """Last in the workbook, since names and views refer to sheets by position."""
        part = self.add("xl/worksheets/sheet{}.xml", _EMPTY_SHEET, _WORKSHEET)
        link = self.relate(WORKBOOK, "worksheet", part)
        number = max(int(sheet["sheetId"]) for sheet in tags(self.text(WORKBOOK), "sheet")) + 1
        state = ' state="hidden"' if hidden else ""
        declared = "xmlns:r=" in self.text(WORKBOOK).partition("<sheets")[0]
        namespace = "" if declared else f' xmlns:r="{RELATIONSHIPS}"'
        sheet = (
            f'<sheet{namespace} name="{escaped(name)}" sheetId="{number}"{state} r:id="{link}"/>'
        )
        self._append(WORKBOOK, "sheets", sheet)
        return part

    def hide_sheet(self, position: int, hidden: bool) -> None:
        xml = self.text(WORKBOOK)
        old = sheet_elements(xml)[position]
        new = with_attribute(old, "state", "hidden") if hidden else without_attribute(old, "state")
        self.put(WORKBOOK, xml.replace(old, new, 1))

    @property
    def active_tab(self) -> int | None:
        """The position of the sheet in front. None in a file that says nothing of its window."""
        views = tags(self.text(WORKBOOK), "workbookView")
        return int(views[0].get("activeTab", 0)) if views else None

    def activate_tab(self, position: int) -> None:
        xml = self.text(WORKBOOK)
        old = element(xml, "workbookView")
        new = with_attribute(without_attribute(old, "firstSheet"), "activeTab", position)
        self.put(WORKBOOK, xml.replace(old, new, 1))

    def name_filter_area(self, position: int, reference: str) -> None:
        """LibreOffice takes a sheet's filter from this hidden name, not from the sheet."""
        absolute = re.sub(r"([A-Z]+)(\d+)", r"$\1$\2", reference)

        def renamed(defined: re.Match[str]) -> str:
            is_this_sheets = attributes(defined[1]).get("localSheetId") == str(position)
            return defined[1] + absolute if is_this_sheets else defined[0]

        self.put(WORKBOOK, _FILTER_NAME.sub(renamed, self.text(WORKBOOK)))

    def drop_calculation_chain(self) -> None:
        """Excel calls a file damaged if its chain lists a formula that is gone; it needs none."""
        for link, part in self.related(WORKBOOK, "calcChain").items():
            self.unrelate(WORKBOOK, link)
            self.remove(part)

    def recalculate_on_load(self) -> None:
        """The user's formulas may read cells that changed."""
        xml = self.text(WORKBOOK)
        if any(found.get("fullCalcOnLoad") in ("1", "true") for found in tags(xml, "calcPr")):
            return
        xml = re.sub(r"\sfullCalcOnLoad=.\w+.", "", xml)
        if "<calcPr" not in xml:
            head, sheets, tail = xml.partition("</sheets>")
            following = rf"(?=<(?:{_AFTER_CALC_PR})\b|</workbook>)"
            xml = head + sheets + re.sub(following, "<calcPr/>", tail, count=1)
        self.put(WORKBOOK, xml.replace("<calcPr", '<calcPr fullCalcOnLoad="1"', 1))

    def pack_ahead(self) -> None:
        """Start compressing the large parts that have changed, and free their memory."""
        for part, content in self._changes.items():
            if isinstance(content, bytes) and len(content) > WORTH_A_THREAD:
                self._changes[part] = self._packer.submit(pack, content)
                self.forget_large(part)

    def forget_large(self, part: str) -> None:
        if isinstance(self._original, Archive):
            self._original.forget_large(part)

    @cached_property
    def _packer(self) -> "Executor":
        return worker()

    def zipped(self) -> bytes:
        return zipped({part: self._packed(part) for part in self._names()})

    def _packed(self, part: str) -> Packed:
        if isinstance(self._original, Archive) and part not in self._changes:
            return self._original.packed(part)
        content = self._changes.get(part) or self._original[part]
        return pack(content) if isinstance(content, bytes) else content.result()

    def _names(self) -> list[str]:
        return [part for part in dict.fromkeys((*self._original, *self._changes)) if part in self]

    def _relationships(self, part: str) -> str:
        name = relationships_part(part)
        return self.text(name) if name in self else _NO_RELATIONSHIPS

    def _forget_type(self, part: str) -> None:
        xml = _without(self.text(_CONTENT_TYPES), "Override", "PartName", f"/{part}")
        self.put(_CONTENT_TYPES, xml)

    def _append(self, part: str, parent: str, markup: str) -> None:
        self.put(part, with_child(self.text(part), parent, markup))


def sheet_elements(workbook: str) -> list[str]:
    """The opening tag of each sheet in the workbook's list."""
    return re.findall(r"""<sheet\s(?:[^>"]|"[^"]*")*>""", workbook)


def _without(xml: str, name: str, attribute: str, value: str) -> str:
    """The text without the childless element that has this value."""
    at = max(xml.find(f"{attribute}={quote}{value}{quote}") for quote in "\"'")
    if at < 0:
        return xml
    after = re.sub(rf"[^>]*>(?:\s*</{name}>)?", "", xml[at:], count=1)
    return xml[: xml.rindex("<", 0, at)] + after
