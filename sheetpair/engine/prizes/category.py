"""Who a prize is for: `U1600`, `Girls, Grade K-3`, `U1200 or unrated`, `Tag Local`, `Team`."""

import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from sheetpair.model.parsing import read_number, without_zero_decimals
from sheetpair.model.points import POINT
from sheetpair.model.strength import strength_of
from sheetpair.model.text import fold_name

_UNBOUNDED = 9999
_OLDEST = 99
_CLASSES = {
    "senior master": (2400, _UNBOUNDED),
    "master": (2200, _UNBOUNDED),
    "expert": (2000, 2199),
} | {letter: (1800 - 200 * n, 1999 - 200 * n) for n, letter in enumerate("abcdefghij")}
"""33C."""
_EVERYONE = ("", "all", "open", "overall", "everyone", "place", "champion", "winner")
_SEXES = {"F": "f|girls?|wom[ae]n|females?|lady|ladies", "M": "m|boys?|m[ae]n|males?"}
_RANK = r"\d\d? ?(?:k|d|kyu|dan)"
_PRECEDENCE = (
    "board", "rating", "rank", "unrated", "age", "grade", "sex", "tag", "team", "score", "upset",
)  # fmt: skip
"""Between equal amounts: place, then rating class, then the rest (32B4)."""
_HELP = (
    "is not a kind of prize. Under For type All, U1600, 1400-1599, Class B, Unrated, Grade K-3, "
    "Age under 12, Girls, Tag Local, Upset, Team or Board 1; join conditions with commas."
)


class Traits(NamedTuple):
    """What a prize may ask of a player. None is unknown, and meets no condition."""

    rating: int | None = None
    rank: int | None = None
    age: int | None = None
    grade: int | None = None
    score: int | None = None
    sex: str = ""
    tag: str = ""
    team: str = ""
    upset: int | None = None
    """The rating gap of the player's best upset."""
    board: int | None = None


class Condition(NamedTuple):
    trait: str
    low: int = 0
    high: int = _UNBOUNDED
    text: str = ""

    def admits(self, traits: Traits) -> bool:
        if self.trait == "unrated":
            return traits.rating is None
        value: int | str | None = getattr(traits, self.trait)
        if isinstance(value, str):
            return self.text in _spellings(value)
        return value is not None and self.low <= value <= self.high

    def excludes(self, other: "Condition") -> bool:
        """Whether no player can meet both."""
        if self.trait != other.trait:
            return {self.trait, other.trait} in (
                {"unrated", t} for t in ("rating", "rank", "upset")
            )
        if self.trait == "sex":
            return self.text != other.text
        return self.high < other.low or other.high < self.low


class Category(NamedTuple):
    """Every clause must hold, and a clause holds if any of its conditions does."""

    clauses: tuple[tuple[Condition, ...], ...] = ()
    for_teams: bool = False

    def admits(self, traits: Traits) -> bool:
        return all(any(c.admits(traits) for c in clause) for clause in self.clauses)

    def asks(self, trait: str) -> bool:
        return any(c.trait == trait for clause in self.clauses for c in clause)

    @property
    def board(self) -> int:
        """The highest board number that it names, or 0."""
        return max((c.low for one in self.clauses for c in one if c.trait == "board"), default=0)

    @property
    def is_extra(self) -> bool:
        """Whether its prizes come on top of any other."""
        return self.asks("score") or self.asks("upset")

    @property
    def precedence(self) -> list[tuple[int, int, int, str]]:
        """Lower is the more senior prize: the higher class, the older age, the top board."""
        return [
            (_PRECEDENCE.index(c.trait), c.high if c.trait == "board" else -c.high, c.low, c.text)
            for clause in self.clauses
            for c in clause
        ]


@lru_cache(maxsize=4096)
def _spellings(cell: str) -> frozenset[str]:
    """A cell may list several tags."""
    return frozenset(map(fold_name, [cell, *re.split("[,;]", cell)]))


@lru_cache(maxsize=256)
def grade_of(text: str) -> int | None:
    """`3`, `3rd`, `Grade 3`; kindergarten is 0."""
    plain = re.sub(r"grade|year|gr\.?|\s|(?<=\d)(st|nd|rd|th)", "", text.lower())
    named = {"k": 0, "kg": 0, "kindergarten": 0, "pk": -1, "pre-k": -1, "prek": -1, "tk": -1}
    return int(plain) if re.fullmatch(r"\d\d?", plain) else named.get(plain)


def age_on(day: date, born: str) -> int | None:
    """With only a year of birth, the birthday is taken to be still ahead."""
    if not born[:4].isdigit():
        return None
    return day.year - int(born[:4]) - (f"{day:%m-%d}" < (born[5:] or "13"))


@lru_cache(maxsize=1024)
def read_category(typed: str) -> Category:
    """Raises ValueError with the rest of a sentence."""
    text = re.sub("[–—−]", "-", fold_name(typed))
    if re.fullmatch("(team|school|club)s?", text):
        return Category(for_teams=True)
    clauses = [
        clause
        for part in re.split("[,;]", without_zero_decimals(text))
        for clause in _clauses(part.strip())
    ]
    for pair in combinations(clauses, 2):
        if all(one.excludes(other) for one, other in product(*pair)):
            raise ValueError(
                "asks for two things that no player is at once. For either of them, type it like "
                "U1200 or Unrated."
            )
    clauses.sort(key=lambda clause: (_PRECEDENCE.index(clause[0].trait), clause))
    return Category(tuple(clauses))


def _clauses(text: str) -> list[tuple[Condition, ...]]:
    """Conditions may also simply follow each other, as in `Girls U12`."""
    if text in _EVERYONE:
        return []
    words = text.split()
    for length in range(min(len(words), 12), 0, -1):
        if clause := _clause(" ".join(words[:length])):
            return [clause, *_clauses(" ".join(words[length:]).removeprefix("and "))]
    raise ValueError(_HELP)


def _clause(text: str) -> tuple[Condition, ...]:
    options = [_condition(option.strip()) for option in re.split(r" or |/", text)]
    if not all(options):
        options = [_condition(text)]
    return tuple(sorted(filter(None, options), key=lambda c: (_PRECEDENCE.index(c.trait), c)))


def _condition(text: str) -> Condition | None:
    if text in ("unrated", "unr"):
        return Condition("unrated")
    if re.fullmatch(r"(?:(?:biggest|largest|greatest) )?upsets?|giant[ -]?killers?", text):
        return Condition("upset", 1)
    if bounds := _CLASSES.get(text.removeprefix("class ").removesuffix(" class")):
        # A bare F is the sex, as on Players.
        return Condition("sex", text="f") if text == "f" else Condition("rating", *bounds)
    for sex, pattern in _SEXES.items():
        if re.fullmatch(f"(?:sex )?(?:{pattern})", text):
            return Condition("sex", text=sex.lower())
    if found := re.fullmatch(r"(tag|team)[ :=]+(.+)", text):
        return Condition(found[1], text=found[2])
    if found := re.fullmatch(r"(?:on )?(?:board|bd\.?) ?([1-9]\d?)", text):
        return Condition("board", int(found[1]), int(found[1]))
    if found := re.fullmatch(r"score (\d{0,3}(?:\.\d\d?|½)|\d{1,3})\+?", text):
        return Condition("score", int(read_number(found[1]) * POINT), _UNBOUNDED * POINT)
    return _measured(text)


def _measured(text: str) -> Condition | None:
    if found := re.fullmatch(r"grades? (.+)|(.+) grades?|(k(?:-\d\d?)?|kindergarten)", text):
        return _span("grade", next(filter(None, found.groups())), grade_of)
    if re.search(rf"{_RANK}\b", text):
        return _span("rank", text.removeprefix("rank "), _rank)
    named = re.match(r"(age|rat)(?:d|s|ing|ed)? ", text)
    rest = text[named.end() :] if named else text
    if not named and re.fullmatch(r"\d\d?(-\d\d?)?", rest):
        return None  # It could be ages, grades or places.
    young = all(int(digits) <= _OLDEST for digits in re.findall(r"\d{1,5}", rest))
    return _span("age" if (named[1] == "age" if named else young) else "rating", rest, _whole)


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\d{1,4}", text) else None


def _rank(text: str) -> int | None:
    found = re.fullmatch(r"(\d\d?) ?([kd])(?:yu|an)?", text)
    return strength_of(found[1] + found[2], go=True).rank if found else None


def _span(trait: str, text: str, read: Callable[[str], int | None]) -> Condition | None:
    """`under 12`, `12 and under`, `over 50`, `50+`, `8-10`, or one grade, age or rank."""
    forms: dict[str, Callable[[int], tuple[int, int]]] = {
        r"(?:under|below|u|<)[ -]?(.+)": lambda n: (-_UNBOUNDED, n - 1),
        r"(?:up to )(.+)|(.+) (?:and|or) (?:under|below|younger)": lambda n: (-_UNBOUNDED, n),
        r"(?:over|above|>) ?(.+)": lambda n: (n + 1, _UNBOUNDED),
        r"(.+?) ?(?:\+|(?:and|or) (?:over|above|up|older))": lambda n: (n, _UNBOUNDED),
    }
    for pattern, bounds in forms.items():
        found = re.fullmatch(pattern, text)
        if found and (number := read(next(filter(None, found.groups())))) is not None:
            return Condition(trait, *bounds(number))
    typed = [text] if read(text) is not None else re.split(r" ?- ?| to ", text)
    ends = [end for end in map(read, typed) if end is not None]
    if len(ends) == len(typed) and len(ends) in ((2,) if trait == "rating" else (1, 2)):
        return Condition(trait, min(ends), max(ends))
    return None
