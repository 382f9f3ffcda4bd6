"""The parts of a workbook's zip file, and the lists that tie them together."""

import io
import re
import zipfile
from itertools import count
from posixpath import dirname, relpath

from sheetpair.excel.file.xml import DECLARATION, MAIN, RELATIONSHIPS, escaped, unprefixed
from sheetpair.formats.spreadsheet import related_part, relationships_part, tags

WORKBOOK = "xl/workbook.xml"
_CONTENT_TYPES = "[Content_Types].xml"
_NO_RELATIONSHIPS = (
    f"{DECLARATION}<Relationships "
    'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>'
)
_WORKSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
_EMPTY_SHEET = f'{DECLARATION}<worksheet xmlns="{MAIN}"><sheetData/></worksheet>'
_AFTER_CALC_PR = (
    "oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|"
    "fileRecoveryPr|webPublishObjects|extLst"
)


class Package:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self.parts = dict(parts)
        self._original = parts

    @property
    def is_changed(self) -> bool:
        return self.parts != self._original

    def text(self, part: str) -> str:
        return unprefixed(self.parts[part].decode("utf-8-sig"))

    def put(self, part: str, xml: str) -> None:
        self.parts[part] = xml.encode()

    def add(self, pattern: str, xml: str, content_type: str) -> str:
        """Store a new part under the first free name like `xl/charts/chart{}.xml`."""
        taken = {name.lower() for name in self.parts}
        part = next(name for n in count(1) if (name := pattern.format(n)).lower() not in taken)
        self.put(part, xml)
        self._forget_type(part)
        override = f'<Override PartName="/{part}" ContentType="{content_type}"/>'
        self._append(_CONTENT_TYPES, "Types", override)
        return part

    def remove(self, part: str) -> None:
        del self.parts[part]
        self.parts.pop(relationships_part(part), None)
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
        link = next(f"rId{n}" for n in count(1) if not re.search(f"[\"']rId{n}[\"']", xml))
        self.put(relationships_part(part), xml)
        self._append(
            relationships_part(part),
            "Relationships",
            f'<Relationship Id="{link}" Type="{RELATIONSHIPS}/{kind}" '
            f'Target="{relpath("/" + target, "/" + dirname(part))}"/>',
        )
        return link

    def unrelate(self, part: str, link: str) -> None:
        pattern = rf'<Relationship\s[^>]*\bId="{re.escape(link)}"[^>]*/>'
        self.put(relationships_part(part), re.sub(pattern, "", self._relationships(part)))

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

    def drop_calculation_chain(self) -> None:
        """Excel calls a file damaged if its chain lists a formula that is gone; it needs none."""
        for link, part in self.related(WORKBOOK, "calcChain").items():
            self.unrelate(WORKBOOK, link)
            if part in self.parts:
                self.remove(part)

    def recalculate_on_load(self) -> None:
        """The user's formulas may read cells that changed."""
        xml = self.text(WORKBOOK)
        if re.search(r'fullCalcOnLoad="(?:1|true)"', xml):
            return
        xml = re.sub(r'\sfullCalcOnLoad="\w+"', "", xml)
        if "<calcPr" not in xml:
            head, sheets, tail = xml.partition("</sheets>")
            following = rf"(?=<(?:{_AFTER_CALC_PR})\b|</workbook>)"
            xml = head + sheets + re.sub(following, "<calcPr/>", tail, count=1)
        self.put(WORKBOOK, xml.replace("<calcPr", '<calcPr fullCalcOnLoad="1"', 1))

    def zipped(self) -> bytes:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as archive:
            for name, data in self.parts.items():
                # Harder compression would take longer than pairing a large event does.
                level = 1 if len(data) > 200_000 else 6
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, level)
        return out.getvalue()

    def _relationships(self, part: str) -> str:
        name = relationships_part(part)
        return self.text(name) if name in self.parts else _NO_RELATIONSHIPS

    def _forget_type(self, part: str) -> None:
        pattern = rf'<Override\s[^>]*PartName="/{re.escape(part)}"[^>]*/>'
        self.put(_CONTENT_TYPES, re.sub(pattern, "", self.text(_CONTENT_TYPES)))

    def _append(self, part: str, parent: str, markup: str) -> None:
        xml = re.sub(rf"(<{parent}\b[^>]*?)\s*/>", rf"\1></{parent}>", self.text(part))
        self.put(part, xml.replace(f"</{parent}>", f"{markup}</{parent}>", 1))
