"""Writing a dBASE III table whose fields are all text."""

import struct
from collections.abc import Mapping, Sequence
from datetime import date

from sheetpair.formats.fixed_width import plain

_VERSION, _END_OF_HEADER, _END_OF_FILE = 3, b"\r", b"\x1a"


def dbase_file(rows: Sequence[Mapping[str, tuple[int, object]]], written: date) -> bytes:
    """Each row gives, by field name, the field's width and its value."""
    widths = {name: width for name, (width, _) in rows[0].items()}
    day = (written.year - 1900) % 256, written.month, written.day
    sizes = len(rows), 33 + 32 * len(widths), 1 + sum(widths.values())
    header = struct.pack("<4BIHH20x", _VERSION, *day, *sizes)
    fields = (struct.pack("<11sc4xB15x", n.encode(), b"C", width) for n, width in widths.items())
    records = (
        " " + "".join(plain(str(value), width).ljust(width) for width, value in row.values())
        for row in rows
    )
    return header + b"".join(fields) + _END_OF_HEADER + "".join(records).encode() + _END_OF_FILE
