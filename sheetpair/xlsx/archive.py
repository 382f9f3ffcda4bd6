"""The files inside a workbook's zip, each unpacked only when it is asked for."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from typing import IO, NamedTuple

from sheetpair.model.limits import MAX_UNPACKED_BYTES
from sheetpair.model.messages import SheetPairError, invalid

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_STRETCH_BYTES, _MOST_BYTES_KEPT = 2 * 2**20, 4 * 2**20
_NUMBERED_ROW = re.compile(rb'<(?:\w+:)?row r="')
_CONTENT = (b"v>", b"is>", b"f>", b"<f", b"sheetData")
_LOCAL_HEADER = struct.Struct("<4s22xHH")
_FILE_MARK, _DIRECTORY_MARK, _END_MARK = b"PK\x03\x04", b"PK\x01\x02", b"PK\x05\x06"
_ZIP_VERSION, _UTF8_NAMES, _FIRST_OF_1980 = 20, 0x800, 0x21


class Packed(NamedTuple):
    """One file as a zip stores it."""

    method: int
    checksum: int
    size: int
    data: bytes | memoryview


def damaged(name: str) -> SheetPairError:
    return invalid(f"{name} is not a workbook or is damaged, so get a fresh copy of it.")


class Archive(Mapping[str, bytes]):
    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._unpacked: dict[str, bytes] = {}
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise damaged(name) from None
        self._entries = {entry.filename: entry for entry in self._zip.infolist()}
        if sum(entry.file_size for entry in self._entries.values()) > MAX_UNPACKED_BYTES:
            raise invalid(
                f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. "
                "Move large sheets and pictures of your own to another workbook."
            )

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, part: object) -> bool:
        return part in self._entries

    def __getitem__(self, part: str) -> bytes:
        """A worksheet comes without its long stretches of empty rows."""
        if part not in self._unpacked:
            try:
                with self._zip.open(self._entries[part]) as stream:
                    is_sheet = "worksheets/" in part
                    self._unpacked[part] = (
                        _without_empty_rows(stream) if is_sheet else stream.read()
                    )
            except _DAMAGE:
                raise damaged(self._name) from None
        return self._unpacked[part]

    def forget_large(self, part: str) -> None:
        """Free an unpacked part, if its memory counts for more than the time to unpack it again."""
        if len(self._unpacked.get(part, b"")) > _MOST_BYTES_KEPT:
            del self._unpacked[part]

    def holds(self, part: str, data: bytes) -> bool:
        """Whether the part is this data. One of another size is not unpacked to find out."""
        return part in self and self._entries[part].file_size == len(data) and self[part] == data

    def is_shortened(self, part: str) -> bool:
        return len(self[part]) < self._entries[part].file_size

    def packed(self, part: str) -> Packed:
        """For copying a part without unpacking it."""
        entry = self._entries[part]
        start = entry.header_offset + _LOCAL_HEADER.size
        header = self._data[entry.header_offset : start]
        if len(header) < _LOCAL_HEADER.size or not header.startswith(_FILE_MARK):
            raise damaged(self._name)
        start += sum(_LOCAL_HEADER.unpack(header)[1:])
        data = memoryview(self._data)[start : start + entry.compress_size]
        return Packed(entry.compress_type, entry.CRC, entry.file_size, data)


def _without_empty_rows(sheet: IO[bytes]) -> bytes:
    """Formatting a sheet to its last row makes hundreds of megabytes that hold nothing."""
    kept, stretch = io.BytesIO(), sheet.read(_STRETCH_BYTES)
    while more := sheet.read(_STRETCH_BYTES):
        next_row = _NUMBERED_ROW.search(more)
        cut = next_row.start() if next_row else len(more)
        stretch += more[:cut]
        is_whole_rows = next_row and _NUMBERED_ROW.match(stretch)
        if not is_whole_rows or any(mark in stretch for mark in _CONTENT):
            kept.write(stretch)
        stretch = more[cut:]
    kept.write(stretch)
    return kept.getvalue()


def pack(data: bytes) -> Packed:
    # Harder compression would take longer than pairing a large event does.
    level = 1 if len(data) > 200_000 else 6
    deflated = zlib.compress(data, level, -zlib.MAX_WBITS)
    return Packed(zipfile.ZIP_DEFLATED, zlib.crc32(data), len(data), deflated)


def unpack(packed: Packed) -> bytes:
    return zlib.decompress(packed.data, -zlib.MAX_WBITS)


def zipped(parts: Mapping[str, Packed]) -> bytes:
    """A zip file (PKWARE's APPNOTE 4.3). zipfile cannot take what is packed already."""
    out, directory = io.BytesIO(), b""
    for part, (method, checksum, size, data) in parts.items():
        name = part.encode()
        flags = 0 if part.isascii() else _UTF8_NAMES
        facts = struct.pack("<5H", _ZIP_VERSION, flags, method, 0, _FIRST_OF_1980)
        facts += struct.pack("<3L2H", checksum, len(data), size, len(name), 0)
        listing = struct.pack("<4sH26s10xL", _DIRECTORY_MARK, _ZIP_VERSION, facts, out.tell())
        directory += listing + name
        out.write(_FILE_MARK + facts + name)
        out.write(data)
    end = struct.pack("<4s4x2H2L2x", _END_MARK, len(parts), len(parts), len(directory), out.tell())
    out.write(directory + end)
    return out.getvalue()
