"""Rows of cells from text or a spreadsheet, however it was saved."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sheetpair.formats.code_pages import CODE_PAGES, Decoding, decodings
from sheetpair.model.cells import Line
from sheetpair.model.limits import (
    MAX_LIST_CELLS,
    MAX_LIST_LINES,
    MAX_TEXT_BYTES,
    MAX_UNPACKED_BYTES,
    too_long,
)
from sheetpair.model.messages import Message, SheetPairError, invalid, warning
from sheetpair.model.text import join_words
from sheetpair.xlsx.values import OLE_SIGNATURE

SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
HEADING_LINES = 30
"""How far down a list its headings may stand."""

_NOT_TEXT = "This is not a text file. Save it as CSV or as an Excel workbook."
_NAME_THE_ENCODING = "(in a command: name its encoding with --encoding)"
_DELIMITERS = "\t;|,"
"""A comma comes last, as names and decimals hold commas."""
_PLAIN_ASCII = re.compile(rb"[\t\n\f\r -~]*")
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", *CODE_PAGES),
)


class Listing(NamedTuple):
    """The non-empty lines of a text or of one sheet."""

    lines: Sequence[Line]
    sheet: str = ""
    """Its name, in a workbook that has several."""
    delimiter: str = ""


def read_bytes(path: Path) -> bytes:
    spreadsheet = path.suffix.lower() in SPREADSHEET_SUFFIXES
    limit = MAX_UNPACKED_BYTES if spreadsheet else MAX_TEXT_BYTES
    try:
        if path.stat().st_size > limit:
            raise invalid(f"{path.name} is over the limit of {limit >> 20} MB. Split it up.")
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError) -> SheetPairError:
    if isinstance(error, FileNotFoundError):
        return invalid(f"There is no file {path}. Check the name and the folder.")
    return invalid(f"{path} cannot be read: {error.strerror}.")


def encodings_of(data: bytes) -> list[Decoding]:
    """How the bytes may be read, the likeliest way first. There is none if they are not text."""
    if len(data) > MAX_TEXT_BYTES:
        raise invalid(f"The text is over the limit of {MAX_TEXT_BYTES >> 20} MB. Split it up.")
    if data.startswith(codecs.BOM_UTF8):
        return [Decoding("utf-8", "")]
    if _PLAIN_ASCII.fullmatch(data):
        return [Decoding("ascii", "")]
    import chardet  # It takes longer to load than a round does to pair.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_TEXT_BYTES)["encoding"]
    if found and not found.lower().startswith(("ascii", "utf")):
        return [Decoding("ascii", "")] if data.isascii() else decodings(data)
    return [Decoding(found, "")] if found else []


def doubt_about(possible: Sequence[Decoding]) -> list[Message]:
    """A warning if the text can be read in several ways."""
    if len(possible) < 2:
        return []
    others = [
        f"{other.example} (in a command: --encoding {other.encoding})" for other in possible[1:]
    ]
    text = (
        f"The file does not say which letters it uses, so its names are ambiguous. Read as "
        f"{CODE_PAGES[possible[0].encoding].region}, it has {possible[0].example}. If that should "
        f"be {join_words(others, 'or')}, save the file as UTF-8 and read it again."
    )
    return [warning(text)]


def decode(data: bytes, encoding: str | None = None) -> str:
    """The bytes as text, in the given encoding or else in the likeliest."""
    if not encoding or len(data) > MAX_TEXT_BYTES:
        encoding = next((each.encoding for each in encodings_of(data)), None)
    if encoding is None:
        raise invalid(f"{_NOT_TEXT} If it is text, save it as UTF-8 {_NAME_THE_ENCODING}.")
    try:
        # DOS programs end a file with Ctrl-Z.
        return data.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise invalid(
            f"This is not {encoding} text. Save the file as UTF-8 {_NAME_THE_ENCODING}.",
            address=f"line {line}",
        ) from None


def text_and_encodings(data: bytes, encoding: str | None) -> tuple[str, list[Decoding]]:
    """The decoded text and, unless the encoding is given, the ways in which it may be read."""
    possible = [] if encoding else encodings_of(data)
    return decode(data, possible[0].encoding if possible else encoding), possible


def text_lines(text: str, delimiter: str = "") -> list[Line]:
    """The non-empty lines of CSV, TSV or pasted text. The delimiter is found unless given."""
    return list(text_listing(text, delimiter=delimiter).lines)


def text_listing(
    text: str, is_heading: Callable[[str], bool] = lambda _: False, delimiter: str = ""
) -> Listing:
    if "\x00" in text:
        raise invalid(_NOT_TEXT)
    first = 1
    if declared := re.match(r'"?sep=([^"\s]|\t)"?(?:\r\n?|\n)', text):
        delimiter, text, first = declared[1], text[declared.end() :], 2
    delimiter = delimiter or _between_headings(text, is_heading) or _most_common_delimiter(text)
    text = _without_empty_tail(text, delimiter)
    if text.count(delimiter) + max(text.count("\n"), text.count("\r")) > MAX_LIST_CELLS:
        raise too_long()
    lines = list(islice(_records(text, delimiter, first), MAX_LIST_LINES + 1))
    if len(lines) > MAX_LIST_LINES:
        raise too_long()
    return Listing(lines, delimiter=delimiter)


def _without_empty_tail(text: str, delimiter: str) -> str:
    """Drop the empty lines at the end, which spreadsheets export if they are formatted."""
    last_value = len(text.rstrip(f"\r\n{delimiter}"))
    line_end = re.compile(r"[\r\n]").search(text, last_value)
    return text[: line_end.start()] if line_end else text


def _records(text: str, delimiter: str, first_line: int) -> Iterator[Line]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(iter(source.readline, ""), delimiter=delimiter, skipinitialspace=True)
    lines_read = start = 0
    try:
        for cells in reader:
            if reader.line_num > lines_read + 1:
                # A stray quotation mark would silently swallow the lines after it.
                record = io.StringIO(text[start : source.tell()], newline="")
                next(csv.reader(record, reader.dialect, strict=True))
            if "".join(cells).strip():
                yield Line(first_line + lines_read, cells)
            lines_read, start = reader.line_num, source.tell()
    except csv.Error:
        raise invalid(
            "A quotation mark here is never closed, or a value is far too long. Mend the line.",
            address=f"line {first_line + lines_read}",
        ) from None


def _between_headings(text: str, is_heading: Callable[[str], bool]) -> str:
    top = text[:20_000].splitlines()[:HEADING_LINES]
    headings = {
        mark: max((sum(map(is_heading, line.split(mark))) for line in top), default=0)
        for mark in _DELIMITERS
    }
    best = max(headings, key=headings.__getitem__)
    if headings[best] > 1:
        return best
    # Under a lone heading, a semicolon or a bar is part of a value.
    is_lone = top and is_heading(top[0]) and not set(top[0]) & set(_DELIMITERS)
    return "," if is_lone else ""


def _most_common_delimiter(text: str) -> str:
    sample = re.sub(r'"[^"\n]*"', "", text[:100_000]).splitlines()
    lines = Counter(mark for line in sample for mark in _DELIMITERS if mark in line)
    # A tab is never part of a name, but one name in a long list may hold another mark.
    needed = max(lines.values(), default=0) // 2
    common = (mark for mark in _DELIMITERS if lines[mark] > max(needed, len(sample) // 5))
    return "\t" if lines["\t"] > needed else next(common, ",")


def is_text(path: Path, data: bytes) -> bool:
    """Whether the file, which starts with these bytes, is no spreadsheet."""
    suffix = path.suffix.lower()
    # Many a web site's .xls is tab-separated text.
    may_be = suffix not in SPREADSHEET_SUFFIXES or (suffix == ".xls" and b"\t" in data[:200])
    return may_be and not data.startswith((b"PK\x03\x04", OLE_SIGNATURE))


def file_listings(
    path: Path, is_heading: Callable[[str], bool] = lambda _: False, encoding: str | None = None
) -> Iterator[Listing]:
    """Each sheet of a spreadsheet, read lazily, or a text file as its one sheet."""
    data = read_bytes(path)
    if is_text(path, data):
        yield text_listing(decode(data, encoding), is_heading)
        return
    from sheetpair.xlsx.reader import Spreadsheet

    book = Spreadsheet(data, path.name)
    for name in book.sheet_names:
        yield Listing(book.lines(name, is_list=True), name if len(book.sheet_names) > 1 else "")


def file_lines(path: Path, encoding: str | None = None) -> list[list[Line]]:
    """The non-empty rows of each sheet of a spreadsheet, or of a text file as its one sheet."""
    return [list(listing.lines) for listing in file_listings(path, encoding=encoding)]
