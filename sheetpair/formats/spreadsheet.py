"""The values in a spreadsheet file, read by calamine behind guards for damaged and huge files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from posixpath import dirname, join, normpath

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from sheetpair.engine.limits import MAX_UNPACKED_BYTES
from sheetpair.engine.messages import SheetPairError, invalid
from sheetpair.formats.tabular import Line

_MOST_CELLS = 6_000_000
"""calamine holds the whole rectangle around a sheet's values, at 32 bytes a cell."""
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_FAR_CELL = re.compile(rb'c r="([A-Z]{2,3}\d+|[A-Z]\d{6,})"[^>/]*>(?!</)')
_ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def column_letters(column: int) -> str:
    """Columns count from 0 here; rows, as on screen, from 1."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def split_address(address: str) -> tuple[int, int]:
    """The row and the column of `F17`."""
    letters = address.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]), column - 1


def attributes(tag: str) -> dict[str, str]:
    """An XML tag's attributes, without their namespace prefixes."""
    found = _ATTRIBUTE.findall(tag)
    return {name.rpartition(":")[2]: unescape(one or other) for name, one, other in found}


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
        self.parts: dict[str, bytes] = {}
        """The unpacked files of an .xlsx, .xlsm or .ods."""
        self.sheet_parts: dict[str, str] = {}
        if data.startswith(_OLE_SIGNATURE) and _ENCRYPTED in data:
            raise self._protected()
        with self._clear_errors():
            if data.startswith(b"PK"):
                self._unpack(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheet_names: list[str] = self._book.sheet_names

    def lines(self, sheet: str) -> list[Line]:
        """The rows that hold a value, each starting at column A."""
        with self._clear_errors():
            self._refuse_far_cells(sheet)
            rows = self._book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        return [Line(number, row) for number, row in enumerate(rows, 1) if row.count("") < len(row)]

    def _unpack(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise invalid(
                    f"{self.name} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. "
                    "Move large sheets and pictures of your own to another workbook."
                )
            self.parts = {entry.filename: archive.read(entry) for entry in archive.infolist()}
        if (book := "xl/workbook.xml") in self.parts:
            links = tags(self.parts[relationships_part(book)].decode(), "Relationship")
            targets = {link["Id"]: related_part(book, link["Target"]) for link in links}
            sheets = tags(self.parts[book].decode(), "sheet")
            self.sheet_parts = {sheet["name"]: targets[sheet["id"]] for sheet in sheets}

    def _refuse_far_cells(self, sheet: str) -> None:
        xml = self.parts.get(self.sheet_parts.get(sheet, ""), b"")
        far = [split_address(address.decode()) for address in _FAR_CELL.findall(xml)]
        if not far:
            return
        last_row = max(xml.count(b"row>"), *(row for row, _ in far))
        if last_row * max(12, *(column for _, column in far)) > _MOST_CELLS:
            row, column = max(far, key=lambda cell: cell[0] * (cell[1] + 1))
            raise invalid(
                "This cell holds a value far outside the table. Delete it, then try again.",
                address=f"{sheet}!{column_letters(column)}{row}",
            )

    def _protected(self) -> SheetPairError:
        return invalid(f"{self.name} has a password, so save a copy without one and use that.")

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except PasswordError:
            raise self._protected() from None
        except BaseException as error:
            damage = CalamineError, zipfile.BadZipFile, zlib.error, ValueError, LookupError
            odd_archive = EOFError, OSError, OverflowError, RuntimeError
            # A panic in calamine's Rust is no Exception and has no class to import.
            if isinstance(error, damage + odd_archive) or "Panic" in type(error).__name__:
                text = f"{self.name} is not a workbook or is damaged, so get a fresh copy of it."
                raise invalid(text) from None
            raise
