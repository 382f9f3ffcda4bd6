"""Folding text for comparison, and joining words for messages."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold_heading(name: str) -> str:
    """A sheet, column, setting or choice, whatever its case, spacing or spelling of colour."""
    letters = "".join(char for char in name.casefold() if char.isalnum())
    return letters.replace("color", "colour").replace("equaliz", "equalis")


def fold_name(text: str) -> str:
    """A name, team or section, whatever its case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def alphabetical(name: str) -> str:
    """A sort key that is the same on every machine, whatever its locale."""
    return unaccented(name).casefold()


def nearest(word: str, known: Iterable[str], most: int = 3, likeness: float = 0.6) -> list[str]:
    from difflib import get_close_matches

    by_text = {fold_name(name): name for name in known}
    return [by_text[text] for text in get_close_matches(fold_name(word), by_text, most, likeness)]


def suggestion(word: str, known: Iterable[str]) -> str:
    """A closing question such as ` Did you mean Open?`, or nothing."""
    close = nearest(word, known)
    return f" Did you mean {join_words(close, 'or')}?" if close else ""


def join_words(items: Sequence[object], joiner: str = "and", most: int = 12) -> str:
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most} more")
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def pluralise(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
