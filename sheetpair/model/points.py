"""Scores are whole hundredths of a point, so that ties compare exactly."""

from fractions import Fraction

POINT = 100


def as_number(amount: int | Fraction, scale: int = POINT) -> int | float:
    """For a cell: 350 is 3.5 and 300 is 3."""
    whole, rest = divmod(amount, scale)
    return round(float(amount / scale), 4) if rest else int(whole)


def as_text(amount: int) -> str:
    """For a sentence: 350 is `3½`."""
    whole, rest = divmod(amount, POINT)
    return f"{whole or ''}½" if 2 * rest == POINT and amount > 0 else str(as_number(amount))
