"""The values in a spreadsheet file, read by calamine behind guards for damaged and huge files."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from posixpath import dirname, join, normpath

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

from sheetpair.engine.messages import SheetPairError, invalid
from sheetpair.formats.addresses import column_letters
from sheetpair.formats.archive import Archive, damaged, pack, zipped
from sheetpair.formats.sheet_size import far_cell, far_cell_of_ods, is_too_long
from sheetpair.formats.tabular import OLE_SIGNATURE, Line, too_long

WORKBOOK = "xl/workbook.xml"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def attributes(tag: str) -> dict[str, str]:
    """An XML tag's attributes, without their namespace prefixes."""
    found = _ATTRIBUTE.findall(tag)
    return {name.rpartition(":")[2]: _unescaped(one or other) for name, one, other in found}


def _unescaped(text: str) -> str:
    if "&" not in text:
        return text
    from html import unescape

    return unescape(text)


def tags(xml: str, name: str) -> list[dict[str, str]]:
    """The attributes of each tag of this name."""
    return [
        attributes(tag) for tag in re.findall(rf"""<(?:\w+:)?{name}\s(?:[^>"]|"[^"]*")*>""", xml)
    ]


def relationships_part(part: str) -> str:
    return join(dirname(part), "_rels", part.rpartition("/")[2] + ".rels")


def related_part(part: str, target: str) -> str:
    return normpath(join("/", dirname(part), target)).lstrip("/")


class Spreadsheet:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        if data.startswith(OLE_SIGNATURE) and _ENCRYPTED in data:
            raise self._protected()
        self.parts = Archive(data if data.startswith(b"PK") else zipped({}), name)
        """The files inside an .xlsx, .xlsm or .ods."""
        with self._clear_errors():
            self.sheet_parts = self._sheet_parts()
            if "content.xml" in self.parts:
                _refuse_far(far_cell_of_ods(self.parts["content.xml"]), f"{name}, ")
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheet_names = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]

    def lines(self, sheet: str, *, is_list: bool = False) -> list[Line]:
        """The rows that hold a value, each starting at column A. A list has tighter limits."""
        with self._clear_errors():
            book = self._book
            if part := self.sheet_parts.get(sheet):
                if is_list and is_too_long(self.parts[part]):
                    raise too_long(f"{self.name}, {sheet}")
                _refuse_far(far_cell(self.parts[part]), f"{sheet}!")
                if self.parts.is_shortened(part):
                    book = self._with_only(part)
            rows = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        blank = [""] * len(rows[0]) if rows else []
        return [Line(number, row) for number, row in enumerate(rows, 1) if row != blank]

    def _sheet_parts(self) -> dict[str, str]:
        if WORKBOOK not in self.parts:
            return {}
        links = tags(self.parts[relationships_part(WORKBOOK)].decode(), "Relationship")
        targets = {link["Id"]: related_part(WORKBOOK, link["Target"]) for link in links}
        sheets = tags(self.parts[WORKBOOK].decode(), "sheet")
        return {sheet["name"]: targets[sheet["id"]] for sheet in sheets}

    def _with_only(self, sheet_part: str) -> CalamineWorkbook:
        """The workbook with just this sheet, as shortened."""
        parts = {
            part: self.parts.packed(part)
            for part in self.parts
            if dirname(part) in ("", "_rels", "xl", "xl/_rels")
        }
        parts[sheet_part] = pack(self.parts[sheet_part])
        return CalamineWorkbook.from_filelike(io.BytesIO(zipped(parts)))

    def _protected(self) -> SheetPairError:
        return invalid(f"{self.name} has a password, so save a copy without one and use that.")

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except PasswordError:
            raise self._protected() from None
        except BaseException as error:
            damage = CalamineError, ValueError, LookupError, OSError, OverflowError
            # A panic in calamine's Rust is no Exception and has no class to import.
            if isinstance(error, damage) or "Panic" in type(error).__name__:
                raise damaged(self.name) from None
            raise


def _refuse_far(cell: tuple[int, int] | None, sheet: str) -> None:
    if cell:
        raise invalid(
            "This cell holds a value far outside the table. Delete it, then try again.",
            address=f"{sheet}{column_letters(cell[1])}{cell[0]}",
        )
