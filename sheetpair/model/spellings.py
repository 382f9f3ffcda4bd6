"""Finding names that may be two spellings of one section or team."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations

from sheetpair.model.text import alphabetical

_FILLERS = frozenset({"the", "school", "section", "club", "chess", "go", "team", "academy", "cc"})
_LEVELS = frozenset({"elementary", "elem", "primary", "es"})
"""A school's short name usually leaves these out. Middle and High tell two schools apart."""


def alike(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each two that differ only by punctuation, an abbreviation, a filler word or one slip."""
    buckets: dict[Hashable, list[tuple[str, list[str]]]] = defaultdict(list)
    for name in names:
        words = re.findall(r"[^\W\d_]+|\d+|[+<>]", re.sub("['’]", "", alphabetical(name)))
        if bare := [word for word in words if word not in _FILLERS] or words:
            # Numbers must agree: U1200 is no misspelling of U1400.
            numbers = tuple(filter(str.isdecimal, words))
            buckets[bare[0][0], numbers].append((name, bare))
            # A filler word that is misspelt stays in, so the whole names are compared too.
            buckets[words[0][0], words[-1][0], numbers].append((name, words))
    pairs = (pair for bucket in buckets.values() for pair in combinations(bucket, 2))
    found = ((one, other) for (one, its), (other, others) in pairs if _same_words(its, others))
    return list(dict.fromkeys(found))


def _same_words(one: Sequence[str], other: Sequence[str]) -> bool:
    if "".join(one) == "".join(other):
        return True
    if len(one) != len(other):
        return [w for w in one if w not in _LEVELS] == [w for w in other if w not in _LEVELS]
    differing = [sorted(pair, key=len) for pair in zip(one, other, strict=True) if len({*pair}) > 1]
    is_numbered = any(map(str.isdecimal, one))
    return all(
        _one_slip_apart(short, long, among_others=len(one) > 1)
        # One letter is a team's own, as in Alder B, unless a number follows, as in U1200.
        or (len(one) > 1 and (len(short) > 1 or is_numbered) and _abbreviates(short, long))
        or {short, long} <= _LEVELS
        for short, long in differing
    )


def _abbreviates(short: str, long: str) -> bool:
    """Such as Elem for Elementary, or St for Saint. Roman numerals abbreviate nothing."""
    letters = iter(long)
    is_within = short[0] == long[0] and all(letter in letters for letter in short)
    return is_within and len(long) > len(short) + 1 and not _is_roman(long)


def _is_roman(word: str) -> bool:
    return set(word) <= set("ivx")


def _one_slip_apart(short: str, long: str, *, among_others: bool) -> bool:
    """A letter added, replaced or swapped with the next, in a word of four letters or more.

    Among other words, as in Oak Hil, the slip may have left only three.
    """
    if len(long if among_others else short) < 4 or _is_roman(long):
        return False
    at = next((n for n, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    short, long = short[at:], long[at:]
    return long[1:] in (short, short[1:]) or short == long[1::-1] + long[2:]
