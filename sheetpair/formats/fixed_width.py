"""People's text in a file whose columns are counted."""

from anyascii import anyascii


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def plain(text: str, width: int) -> str:
    """ASCII, cut to fit. Programs disagree on whether any other letter takes one column or two."""
    return one_line(anyascii(one_line(text)))[:width].rstrip()
