"""Money is whole cents, so that a fund adds up exactly."""

import re
from typing import NamedTuple

CENTS = 100
_SIGN = r"[A-Z]{0,2}[$€£¥₹₽₩]|[A-Z]{3}|kr\.?|zł|Kč"
_AMOUNT = re.compile(
    rf"({_SIGN})? ?([1-9]\d{{0,2}}(?:[,.'’ ]\d{{3}}){{1,2}}|\d{{1,9}})(?:[.,](\d\d?))? ?({_SIGN})?"
)


class Money(NamedTuple):
    cents: int
    currency: str = ""


def read_money(text: str) -> Money:
    """`200`, `$1,250.50` or `12,50 €`. Raises ValueError with the rest of a sentence."""
    found = _AMOUNT.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError("is not an amount. Type one like 200 or 12.50.")
    before, units, fraction, after = found.groups("")
    if units.count(".") == 1 and not fraction and "€" not in (before, after):
        raise ValueError(
            f"could be thousands or decimals. Type {units.replace('.', '')} or {units[:-1]}."
        )
    cents = int(re.sub(r"\D", "", units)) * CENTS + int(fraction.ljust(2, "0"))
    return Money(cents, before or after)


def as_money(cents: int, currency: str = "") -> str:
    """`$1,250` or `12.50 CHF`."""
    units, rest = divmod(cents, CENTS)
    amount = f"{units:,}.{rest:02}" if rest else f"{units:,}"
    return f"{amount} {currency}" if currency.rstrip(".").isalpha() else currency + amount
