"""Reading a list of tie-breaks as people write it."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from sheetpair.engine.tiebreaks.catalogue import OTHER_NAMES, PRESETS, TIE_BREAKS
from sheetpair.engine.tiebreaks.rule import ListedTieBreak, Modifiers, TieBreak
from sheetpair.model.text import fold_heading, join_words, suggestion

T = TypeVar("T")
_NAMES = {name: t for t in TIE_BREAKS for name in (t.name, *t.aliases, t.code)}
_BY_KEY = {fold_heading(name): tie_break for name, tie_break in _NAMES.items()}
_LISTS = {fold_heading(name): lists for name, lists in PRESETS.items()}
_LISTS |= {fold_heading(name): (text, text) for name, text in OTHER_NAMES.items()}
_ENDINGS = {
    "M": r"m(?:edian)?[ -]?([1-9])|median",
    "L": r"l(?:imit)? ?([-+]?\d\d?)",
    "C": r"c(?:ut)?[ -]?([1-9])|cut|(?<=-)([1-9])",
    "P": r"(?<=[/ -])(?:p|with forfeits)",
    "F": r"(?<=[/ -])f(?:ore)?",
    "R": r"(?<=[/ -])r(?:eversed?)?",
}
_LONGEST_NAME = 80


class TieBreakList(NamedTuple):
    entries: tuple[ListedTieBreak, ...]
    problems: tuple[str, ...] = ()
    """A sentence or two for each name that could not be read, and is left out."""


@lru_cache(maxsize=256)
def read_list(text: str, *, fixed: bool = False) -> TieBreakList:
    """Codes, names and presets. `fixed` picks a preset's list for a fixed schedule."""
    entries, problems = read_each(text, lambda part: _read_part(part, fixed))
    return TieBreakList(entries, problems)


def read_each(
    text: str, read: Callable[[str], Iterable[T]]
) -> tuple[tuple[T, ...], tuple[str, ...]]:
    """What `read` makes of each name in a list, and the ValueErrors of those it cannot read.

    Names may hold spaces and `and`, so those part them only where nothing else fits.
    """
    found: list[T] = []
    problems = []
    for part in filter(fold_heading, map(str.strip, re.split(r"(?i)[,;>\n]|\bthen\b", text))):
        errors = []
        for names in ([part], re.split(r"(?i)\band\b|&", part), part.split()):
            try:
                found += [
                    item for name in filter(fold_heading, names) for item in read(name.strip())
                ]
                break
            except ValueError as error:
                errors.append(str(error))
        else:
            problems.append(errors[0])
    return tuple(found), tuple(problems)


def _read_part(text: str, fixed: bool) -> tuple[ListedTieBreak, ...]:
    if lists := _LISTS.get(fold_heading(text)):
        return read_list(lists[fixed], fixed=fixed).entries
    return (read_entry(text),)


def read_entry(text: str) -> ListedTieBreak:
    """One tie-break with its modifiers. Raises ValueError with whole sentences."""
    rest = " ".join(re.sub(r"[()]", " ", re.sub("[–—−]", "-", text.lower())).split())
    rest = rest[:_LONGEST_NAME]
    found: dict[str, int] = {}
    while fold_heading(rest) not in _BY_KEY:
        for letter, pattern in _ENDINGS.items():
            if letter not in found and (ending := re.search(f"(?:{pattern})$", rest)):
                found[letter] = int(next(filter(None, ending.groups()), 1))
                rest = rest[: ending.start()].rstrip("/- ")
                break
        else:
            hint = suggestion(rest, [*_NAMES, *PRESETS])
            raise ValueError(
                f"'{text}' is not a tie-break."
                f"{hint or ' Type codes such as BH/C1, SB, DE, or one of ' + _presets()}"
            )
    return _modified(text, _BY_KEY[fold_heading(rest)], found)


def _presets() -> str:
    return f"{join_words(list(PRESETS), 'or')}."


def _modified(text: str, tie_break: TieBreak, found: dict[str, int]) -> ListedTieBreak:
    if not set(found) <= set(tie_break.modifiers) or {"C", "M"} <= set(found):
        examples = {"C": "C1", "M": "M1", "L": "L+1"}
        forms = [f"{tie_break.code}/{examples.get(m, m)}" for m in tie_break.modifiers]
        raise ValueError(
            f"'{text}' is not a form of {tie_break.name}. "
            f"Type {join_words([tie_break.code, *forms], 'or')}."
        )
    high = found.get("M", 0)
    flags = ("P" in found, "F" in found, "R" in found)
    return ListedTieBreak(
        tie_break, Modifiers(found.get("C", high), high, *flags, found.get("L", 0))
    )
