"""Tables as CSV and JSON, and names for files, with users' text staying text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

from sheetpair.tables.flat import Flat

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*(?!-\d+(?:\.\d+)?$)[-+=@].)", re.DOTALL)
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that Excel would run as a formula gets an apostrophe in front."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def unguarded(text: str) -> str:
    """A cell without the apostrophe of `csv_text`, or the `="007"` of other programs."""
    if quoted := _QUOTED_FORMULA.fullmatch(text):
        return quoted[1]
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def json_text(flat: Flat) -> str:
    records = [dict(zip(flat.headings, row, strict=True)) for row in flat.rows]
    return json.dumps(records, ensure_ascii=False, indent=1) + "\n"


def safe_file_name(text: str) -> str:
    """One part of a path that is valid on Windows and macOS and safe in a link."""
    name = re.sub(r"[^\w.]+", "-", text).strip("-.")[:60].strip("-.") or "unnamed"
    return f"_{name}" if _DEVICES.fullmatch(name) else name
