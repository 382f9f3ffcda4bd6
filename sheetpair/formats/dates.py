"""Reading an event's dates from files that do not say whether day or month comes first."""

import re
from contextlib import suppress
from datetime import date

from sheetpair.model.parsing import names_the_month, read_date

_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST = (0, 1, 2), (2, 1, 0), (2, 0, 1)


def _in_order(text: str, order: tuple[int, int, int]) -> date | None:
    with suppress(ValueError):
        return read_date(text)
    parts = re.findall(r"[0-9]{1,8}", text)
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if len(parts) != 3 or names_the_month(text):
        return None
    year, month, day = (int(parts[index]) for index in order)
    with suppress(ValueError):
        if year < 100 or year > 999:
            return date(year + (0 if year > 999 else 2000 if year < 70 else 1900), month, day)
    return None


def possible_dates(text: str) -> list[date]:
    """Each date that this could be, the likeliest first."""
    days = (_in_order(text, order) for order in (_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST))
    return list(dict.fromkeys(day for day in days if day))


def month_first(text: str) -> str:
    """An American date as `2026-05-31`, or blank. In `31.05.2026` the day is always first."""
    days = (_in_order(text, order) for order in (_MONTH_FIRST, _YEAR_FIRST, _DAY_FIRST))
    return next((day.isoformat() for day in days if day), "")


def first_and_last(first: str, last: str) -> tuple[date | None, date | None]:
    """Read both in the order that gives the shortest event, month first only as a last resort."""
    for orders in ((_YEAR_FIRST, _DAY_FIRST), (_MONTH_FIRST,)):
        pairs = ((_in_order(first, order), _in_order(last, order)) for order in orders)
        if spans := [(start, end) for start, end in pairs if start and end and start <= end]:
            return min(spans, key=lambda span: span[1] - span[0])
    starts, ends = possible_dates(first), possible_dates(last)
    return (starts[0], None) if starts else (ends[0], ends[0]) if ends else (None, None)
