"""Reading numbers, dates and lists of rounds as people type them.

Each reader raises ValueError with the rest of a sentence that starts with the typed value.
"""

import re
from collections.abc import Iterable
from datetime import date
from fractions import Fraction

from sheetpair.model.limits import MAX_ROUNDS

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TUESDAY = re.compile("mardi|marte")
"""In French, Spanish and Italian it starts as March does."""
_WORD_BETWEEN = re.compile(r"\d[\W_]*[^\W\d_]{3}\D*\d")


def without_zero_decimals(text: str) -> str:
    """`2.0, 4.00` as `2, 4`: a spreadsheet or a data frame writes whole numbers that way."""
    return re.sub(r"(?<![\d.])(\d+)\.0+(?!\.?\d)", r"\1", text)


def read_number(text: str) -> Fraction:
    """`1.5`, `1,5`, `1½`, `1 1/2` or `3/2`."""
    text = re.sub(r"(?<=\d) +1/2$", "½", text.strip())
    # A space between digits stays, so that `1 3/4` is not 13/4.
    plain = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))
    plain = plain.replace(",", ".").replace("½", ".5").replace("−", "-")
    if not re.fullmatch(r"[-+]?(\d{1,12}(\.\d{0,20})?|\.\d{1,20}|\d{1,3}/[1-9]\d?)", plain):
        raise ValueError("is not a number. Type one, such as 1 or 0.5.")
    return Fraction(plain)


def read_whole(text: str, least: int, most: int) -> int:
    """`12`, `12.0` or `1,200`."""
    plain = text.strip()
    if re.fullmatch(r"[1-9]\d{0,2}(?:[,'’ ]\d{3})+", plain):
        plain = re.sub(r"\D", "", plain)
    whole = re.fullmatch(r"([-+]?\d{1,12})(?:[.,]0?0?)?", plain)
    if not whole or not least <= int(whole[1]) <= most:
        raise ValueError(f"does not fit here. Type a whole number from {least:,} to {most:,}.")
    return int(whole[1])


def read_rounds(text: str) -> list[int]:
    """`3, 7`, `3 7`, `1-2` or `2.0`."""
    rounds: set[int] = set()
    # There is no round 0, so `2,0` has a decimal comma.
    text = without_zero_decimals(re.sub(r"(?<=\d),(?=0+\b)", ".", text))
    plain = re.sub(r"\s*[-–—]\s*", "-", re.sub(r"(?i)rounds?|rds?\.?|\br|and", " ", text))
    for part in re.split(r"[\s,;&+]+", plain):
        if not part:
            continue
        span = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MAX_ROUNDS:
            raise ValueError("is not a list of rounds. Type it like 3, 7 or 1-2.")
        rounds.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(rounds)


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """What a column of dates such as 25/12/2010 shows, if it shows one order only."""
    found = (re.match(r"(\d\d?)\D(\d\d?)\D\d{4}", text) for text in dates)
    orders = {int(d[1]) > 12 for d in found if d and max(int(d[1]), int(d[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def _months_in(text: str) -> list[int]:
    words = _TUESDAY.sub("", text.lower())
    return [number for number, name in enumerate(_MONTHS, 1) if name in words]


def names_the_month(text: str) -> bool:
    """In any language. If so, the 12 of `12-13 May 2026` is not December."""
    return bool(_months_in(text) or _WORD_BETWEEN.search(text))


def read_date(text: str, day_first: bool | None = None) -> date:
    """Any common order, but never a guess between day and month."""
    plain = re.sub(r"[T ]\d\d?:\d\d(:\d\d)?.*", "", text.strip())
    numbers = [int(digits) for digits in re.findall(r"\d{1,8}", plain)]
    named = _months_in(plain)
    if len(named) == 1 and len(numbers) == 2:
        year, month, day = max(numbers), named[0], min(numbers)
    elif names_the_month(plain):
        year = month = day = 0
    elif len(numbers) == 3 and numbers[0] > 999:
        year, month, day = numbers
    elif len(numbers) == 3 and numbers[2] > 999:
        day, month, year = numbers
        if month > 12 or day_first is False:
            day, month = month, day
        elif day <= 12 and day != month and "." not in plain and not day_first:
            raise ValueError("could be day/month or month/day. Type it like 2026-05-31.")
    else:
        year = month = day = 0
    try:
        return date(year if year > 999 else 0, month, day)
    except (ValueError, OverflowError):
        raise ValueError("is not a date. Type it like 2026-05-31.") from None
