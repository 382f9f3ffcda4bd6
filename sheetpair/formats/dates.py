"""An event's days as other programs write them, where asking which was meant is not possible."""

import re
from contextlib import suppress
from datetime import date

from sheetpair.engine.typed import read_date


def readings(text: str) -> list[date]:
    """Each date that this could be, the likeliest first: year first, day first, month first."""
    with suppress(ValueError):
        return [read_date(text)]
    parts = re.findall(r"[0-9]{1,8}", text)
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if len(parts) != 3:
        return []
    orders = [(0, 1, 2), (2, 1, 0), (2, 0, 1)]
    found = []
    for year, month, day in ([int(parts[index]) for index in order] for order in orders):
        with suppress(ValueError):
            if year < 100 or year > 999:
                century = 0 if year > 999 else 2000 if year < 70 else 1900
                found.append(date(century + year, month, day))
    return list(dict.fromkeys(found))


def first_and_last(first: str, last: str) -> tuple[date | None, date | None]:
    """The readings that make the shortest event."""
    starts, ends = readings(first), readings(last)
    spans = [(start, end) for start in starts for end in ends if start <= end]
    if spans:
        return min(spans, key=lambda span: span[1] - span[0])
    return (starts[0], None) if starts else (ends[0], ends[0]) if ends else (None, None)
