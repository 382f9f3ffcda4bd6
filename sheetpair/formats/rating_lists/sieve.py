"""Picking a few hundred records out of millions without looking at each line in Python.

The wanted IDs and the starts of the wanted names become one regular expression, shaped as a tree
so that most lines fail at their first letter or two. It may let too much through, never too little.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from sheetpair.formats.rating_lists.layout import ListLayout
from sheetpair.model.member_ids import member_ids
from sheetpair.model.messages import invalid
from sheetpair.model.names import transliterations
from sheetpair.model.records import Player

_GAP, _END = " ", "$"
_PATTERNS = {_GAP: r"[-, _.]++", _END: r"(?![0-9a-z])"}
_GIVEN_LETTERS = 3
_LONGEST_RECORD = 2**20
_ACCENTED = r"[\x20-\x7e]{0,40}+[\x80-\xff]"


def _tree(texts: Collection[str], depth: int = 0) -> str:
    """A pattern for whatever starts with one of the texts."""
    if "" in texts:
        return ""
    rests = defaultdict(list)
    for text in texts:
        rests[text[0]].append(text[1:])
    branches = [_letter(c, depth, len(rests)) + _tree(rest, depth + 1) for c, rest in rests.items()]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"


def _letter(char: str, depth: int, choices: int) -> str:
    if not char.isalpha():
        return _PATTERNS.get(char) or re.escape(char)
    # The engine passes over a branch at once if it starts with a set, but not with a folded letter.
    letter = f"(?-i:[{char}{char.upper()}])" if choices > 2 else char
    return letter + "['`]?" * (depth == 0)


def _starts(name: str, *, is_whole: bool) -> Iterator[str]:
    """Any word may be the one that the list puts first."""
    for words in transliterations(name):
        for at, word in enumerate(words):
            others = (*words[:at], *words[at + 1 :]) if is_whole else ()
            starts = [f"{word}{_GAP}{other[:_GIVEN_LETTERS]}" for other in others]
            yield from (start for start in starts or [word + _END] if start.isascii())


def sieves(layout: ListLayout, players: Sequence[Player]) -> tuple[bytes, ...]:
    """One pattern for plain ASCII, and one that also lets every name with an accent through."""
    held = [member_ids(player) for player in players]
    choices = []
    for column, before in layout.before_ids.items():
        if numbers := {ids[column].lower() + _END for ids in held if column in ids}:
            padding = "[a-z0-9]{4}" if column == "NWSRS ID" else "0*+"
            choices.append(before + padding + _tree(numbers, depth=1))
    names = [p.name for p, ids in zip(players, held, strict=True) if needs_name(ids, layout)]
    starts = {start for name in names for start in _starts(name, is_whole=layout.has_whole_names)}
    by_name = [_tree(starts)] if starts else []
    variants = [choices]
    if names and layout.before_name is not None:
        endings = ("|".join(by_name) or "(?!)", "|".join([*by_name, _ACCENTED]))
        variants = [[*choices, f"{layout.before_name}(?:{ending})"] for ending in endings]
    return tuple(f"{layout.start}(?i:{'|'.join(each) or '(?!)'})".encode() for each in variants)


def needs_name(ids: Collection[str], layout: ListLayout) -> bool:
    return not any(column in ids for column in layout.before_ids)


def sifted(blocks: Iterable[bytes], layout: ListLayout, players: Sequence[Player]) -> list[bytes]:
    """The records that may be these players'."""
    patterns, end = sieves(layout, players), layout.end
    found: dict[bytes, None] = {}
    rest = end
    for block in blocks:
        first, last = block.find(end), block.rfind(end)
        if first < 0:
            rest += block
            if len(rest) > _LONGEST_RECORD:
                raise invalid("This is no rating list: its lines are far too long.")
            continue
        pattern = re.compile(patterns[0 if len(patterns) < 2 or block.isascii() else 1])
        # The record that two blocks share is kept unseen, which saves copying them together.
        found[(rest + block[:first]).removeprefix(end)] = None
        for hit in pattern.finditer(block, first, last):
            start = block.rfind(end, 0, hit.start() + len(end)) + len(end)
            found[block[start : block.find(end, start)]] = None
        rest = block[last:]
    found[rest.removeprefix(end)] = None
    return list(found)
