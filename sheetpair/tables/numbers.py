"""Cells as text, the way their column's Excel number format shows them."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from sheetpair.model.cells import Value

_PATTERN = re.compile(r'((?:"[^"]*"|[^#0"])*)([#,]*0+|#+)(?:\.(0*)(#*))?(.*)')
_MOST_DECIMALS = 4


def column_texts(values: Sequence[Value], number_format: str) -> list[str]:
    """With no format, all numbers get the same decimals, so that they line up."""
    distinct = {value for value in values if isinstance(value, int | float)}
    if number_format in ("", "@", "General"):
        decimals = max(map(_decimals, distinct), default=0)
        number_format = f"0.{'0' * decimals}" if decimals else "0"
    texts: dict[Value, str] = {number: _formatted(number, number_format) for number in distinct}
    return [value if isinstance(value, str) else texts.get(value, "") for value in values]


def _decimals(number: float) -> int:
    return len(f"{number:.{_MOST_DECIMALS}f}".rstrip("0").partition(".")[2])


@lru_cache(maxsize=16384)
def _formatted(number: float, number_format: str) -> str:
    """A format has parts for positive numbers, negative numbers and zero."""
    positive, *others = number_format.split(";")
    if number < 0:
        part = others[0] if others else "-" + positive
    else:
        part = others[1] if number == 0 and len(others) > 1 else positive
    found = _PATTERN.fullmatch(part)
    if not found:
        return _literal(part)
    before, whole, fixed, optional, after = found.groups("")
    amount = abs(Decimal(repr(number))) * (100 if "%" in after else 1)
    amount = amount.quantize(Decimal(10) ** -len(fixed + optional), ROUND_HALF_UP)
    units, _, decimals = format(amount, ",f" if "," in whole else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(len(fixed), "0")
    sign = _literal(before) if amount else _literal(before).lstrip("+−")
    return f"{sign}{units}{'.' * bool(decimals)}{decimals}{_literal(after)}"


def _literal(text: str) -> str:
    return re.sub(r'["\\]', "", text).replace("-", "−")
