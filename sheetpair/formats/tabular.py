"""Rows of cells from text or a spreadsheet, however it was saved."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from sheetpair.engine.limits import MAX_TEXT_BYTES, MAX_UNPACKED_BYTES
from sheetpair.engine.messages import invalid

Cell = str | int | float | bool | date | time | timedelta | None
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


class Line(NamedTuple):
    number: int
    cells: Sequence[Cell]


def cell_text(cell: Cell) -> str:
    """A cell as its owner sees it, with spaces tidied."""
    if isinstance(cell, str):
        return " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split())
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(cell, time):
        return cell.isoformat("minutes")
    return "" if cell is None else str(cell)


def read_bytes(path: Path) -> bytes:
    spreadsheet = path.suffix.lower() in SPREADSHEET_SUFFIXES
    limit = MAX_UNPACKED_BYTES if spreadsheet else MAX_TEXT_BYTES
    try:
        if path.stat().st_size > limit:
            raise invalid(f"{path.name} is over the limit of {limit >> 20} MB. Split it up.")
        return path.read_bytes()
    except FileNotFoundError:
        raise invalid(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise invalid(f"{path} cannot be read: {error.strerror}.") from None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or, failing those, Windows-1252."""
    if len(data) > MAX_TEXT_BYTES:
        raise invalid(f"The text is over the limit of {MAX_TEXT_BYTES >> 20} MB. Split it up.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    head = data[:2000]
    if 4 * head.count(0) > len(head):
        return data.decode(
            "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be", "replace"
        )
    try:
        return data.decode("utf-8-sig").rstrip("\x1a")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace").rstrip("\x1a")


def text_lines(text: str, delimiter: str = "") -> list[Line]:
    """The non-empty lines of CSV, TSV or pasted text. The delimiter is found unless given."""
    if "\x00" in text:
        raise invalid("This is not a text file. Save it as CSV or as an Excel workbook.")
    skipped = 0
    if declared := re.match(r'"?sep=(.)"?[\r\n]+', text):
        delimiter, text, skipped = declared[1], text[declared.end() :], 1
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter or _delimiter(text),
        skipinitialspace=True,
    )
    lines, start = [], 1
    try:
        for cells in reader:
            if reader.line_num - start > 4:
                raise csv.Error("a quotation mark is never closed")
            if any(cell.strip() for cell in cells):
                lines.append(Line(start + skipped, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        problem = f"This cannot be read as CSV: {error}. Save the file again from a spreadsheet."
        raise invalid(problem, address=f"line {start + skipped}") from None
    return lines


def _delimiter(text: str) -> str:
    """The one that splits most lines. A comma comes last, as names and decimals hold commas."""
    sample = re.split(r"[\r\n]+", re.sub(r'"[^"\n]*"', "", text[:100_000]))
    lines = Counter(mark for line in sample for mark in "\t;|," if mark in line.strip(" "))
    most = max(lines.values(), default=0)
    return next((mark for mark in "\t;|" if 2 * lines[mark] > most), ",")


def file_lines(path: Path) -> list[list[Line]]:
    """The non-empty rows of each sheet of a spreadsheet, or of a text file as its one sheet."""
    data = read_bytes(path)
    if path.suffix.lower() not in SPREADSHEET_SUFFIXES and not data.startswith(b"PK\x03\x04"):
        return [text_lines(decode(data))]
    from sheetpair.formats.spreadsheet import Spreadsheet

    book = Spreadsheet(data, path.name)
    return [book.lines(name) for name in book.sheet_names]
