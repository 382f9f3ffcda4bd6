"""Names in their usual spellings, and names that may be one person's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sheetpair.model.names import plain_words

Words = tuple[str, ...]

_LONG_ENOUGH_FOR_TYPOS = 9


@lru_cache(maxsize=65536)
def words_of(name: str) -> Words:
    """In the order First Last, without case, accents or punctuation."""
    last, _, first = name.partition(",")
    return plain_words(f"{first} {last}") or (name,)


def name_keys(names: Iterable[str]) -> dict[str, Words]:
    """The same key for each spelling of a name.

    `Wang Hao` is also `Wang, Hao`, as some programs drop the comma, unless there is a `Hao, Wang`.
    """
    keys = {name: words_of(name) for name in names}
    marked = sorted(name for name in keys if "," in name)
    readings = {plain_words(name): keys[name] for name in marked}
    readings |= {keys[name]: keys[name] for name in marked}
    return {name: key if "," in name else readings.get(key, key) for name, key in keys.items()}


def share_a_word(one: Words, other: Words) -> bool:
    return any(len(word) > 1 and word in other for word in one) or one == other


def lookalikes(keys: Iterable[Words]) -> set[tuple[Words, Words]]:
    """Pairs that differ by word order, a middle name, an initial or one letter."""
    full: dict[tuple[object, ...], set[Words]] = defaultdict(set)
    short: list[tuple[tuple[object, ...], Words]] = []
    for key in set(keys):
        full["order", "".join(sorted(key))].add(key)
        full["joined", "".join(key)].add(key)
        if len(key) > 1:
            short.append((("initial", key[0], key[-1]), key))
            full["initial", key[0][0], key[-1]].add(key)
        short.append((("fewer", tuple(sorted(key))), key))
        for fewer in _less_a_word(key):
            full["fewer", fewer].add(key)
        for slip in _less_a_letter(" ".join(key)):
            full["slip", slip].add(key)
    pairs = {(key, other) for shape, key in short for other in full.get(shape, ())}
    for shape, alike in full.items():
        if len(alike) > 1 and shape[0] in ("order", "joined", "slip"):
            pairs.update((key, other) for key in alike for other in alike)
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}


def _less_a_word(key: Words) -> Iterator[Words]:
    for index in range(len(key)) if len(key) > 2 else ():
        yield tuple(sorted(key[:index] + key[index + 1 :]))


def _less_a_letter(text: str) -> Iterator[str]:
    """Two texts one slip apart have one of these in common. Numbered names are no slips."""
    if len(text) >= _LONG_ENOUGH_FOR_TYPOS and not any(map(str.isdigit, text)):
        yield text
        yield from (text[:index] + text[index + 1 :] for index in range(len(text)))
