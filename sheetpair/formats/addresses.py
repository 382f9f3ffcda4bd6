"""Addresses such as `F17`."""

from functools import cache


@cache
def column_letters(column: int) -> str:
    """Columns count from 0 here; rows, as on screen, from 1."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def split_address(address: str) -> tuple[int, int]:
    """The row and the column of `F17`."""
    letters = address.rstrip("0123456789")
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]), column - 1
