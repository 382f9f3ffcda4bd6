"""The declaration of a tie-break, its modifiers, and the sums that give its value."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.match_side import Figures, MatchSide
from sheetpair.model.points import POINT, as_number
from sheetpair.model.scorecard import Scorecard

Amount = int | Fraction
Terms = Sequence[Amount | None]
"""One for each round; None where the round gives no term."""


class Modifiers(NamedTuple):
    """C.07 article 14."""

    low: int = 0
    high: int = 0
    forfeits: bool = False
    fore: bool = False
    reverse: bool = False
    limit: int = 0
    divisor: int = 0
    score: str = ""
    """MP or GP, for a team; blank for the score that ranks the teams."""


class TieBreakValue(NamedTuple):
    """A value with its working, so that an explanation cannot differ from the standings."""

    value: Amount | None
    terms: Terms = ()
    cut: Sequence[int] = ()
    """Indexes of the terms that were left out."""
    is_mean: bool = False


Measure = Callable[[Field, Modifiers, int], TieBreakValue]
Split = Callable[[Field, Modifiers, Sequence[int]], list[list[int]]]


class TieBreak(NamedTuple):
    """Either it gives each entrant a figure, or it splits a tied group, best part first."""

    code: str
    name: str
    rule: str
    meaning: str
    """One sentence, for a parent."""
    measure: Measure | None = None
    split: Split | None = None
    scale: int = POINT
    """How many units of the figure make 1."""
    modifiers: str = ""
    """The letters of those that it takes."""
    aliases: tuple[str, ...] = ()
    lower_wins: bool = False
    lacks: Callable[[Field], str] | None = None
    """Why it cannot be applied to a field, if so."""
    term_note: Callable[[Field, Modifiers, int, int], str] | None = None
    """How an entrant's term came about, by its index, where that is not plain."""
    arithmetic: Callable[[TieBreakValue, Scorecard], str] | None = None
    """How the terms give the value, where it is neither their sum nor their mean."""
    cuts: str = "weakest"
    """Which rounds its cut leaves out."""
    uses_stand_ins: bool = False
    """Whether the Tie-break rules setting bears on it."""
    suits_round_robins: bool = True
    for_players: bool = True
    """False for one that only teams have. Teams may use them all."""
    in_match: Callable[[MatchSide], Figures] | None = None
    """Its measure in a level knock-out match, if it can decide one."""


class ListedTieBreak(NamedTuple):
    """A tie-break as it stands in a list."""

    tie_break: TieBreak
    modifiers: Modifiers = Modifiers()

    @lru_cache(maxsize=256)  # noqa: B019 - entries are few and hold nothing of an event
    def _changes(self) -> list[tuple[str, str, str]]:
        """The code, name and meaning of each modifier in use."""
        low, high, forfeits, fore, reverse, limit, divisor, _ = self.modifiers
        count = "round is" if low == 1 else f"{low} rounds are"
        cut = self.tie_break.cuts
        changes = [
            (divisor, f"K{divisor}", "", ""),
            (low and not high, f"C{low}", f"cut {low}", f"The {cut} {count} left out."),
            (high, f"M{high}", f"median {high}", f"The weakest {count} left out, and the best."),
            (forfeits, "P", "with forfeits", "Forfeits count as games."),
            (fore, "F", "(Fore)", "The last round's games count as draws."),
            (reverse, "R", "reversed", "The order is reversed."),
            (limit, f"L{limit:+}", f"limit {limit:+}", f"The limit moves by {limit / 2:+g}."),
        ]
        return [(code, name, meaning) for used, code, name, meaning in changes if used]

    @property
    def code(self) -> str:
        stem = ":".join(filter(None, (self.tie_break.code, self.modifiers.score)))
        return "/".join([stem, *(code for code, _, _ in self._changes())])

    @property
    def name(self) -> str:
        stem = " on ".join(filter(None, (self.tie_break.name, self.modifiers.score)))
        return " ".join([stem, *(name for _, name, _ in self._changes() if name)])

    @property
    def meaning(self) -> str:
        return " ".join([self.tie_break.meaning, *(meaning for _, _, meaning in self._changes())])

    @property
    def lower_wins(self) -> bool:
        return self.tie_break.lower_wins != self.modifiers.reverse

    def lacks(self, field: Field) -> str:
        return self.tie_break.lacks(field) if self.tie_break.lacks else ""

    def figure(self, field: Field, who: int) -> TieBreakValue:
        measure = self.tie_break.measure
        return measure(field, self.modifiers, who) if measure else TieBreakValue(None)

    def shown(self, value: Amount | None) -> int | float | None:
        return None if value is None else as_number(value, self.tie_break.scale)


def total(terms: Terms, cut: Sequence[int] = ()) -> TieBreakValue:
    value = sum(filter(None, terms))
    for index in cut:
        value -= terms[index] or 0
    return TieBreakValue(value, terms, cut)


def kept(terms: Terms, cut: Sequence[int] = ()) -> list[Amount]:
    return [term for index, term in enumerate(terms) if term is not None and index not in cut]


def mean(terms: Terms, cut: Sequence[int] = (), *, whole: bool = False) -> TieBreakValue:
    """Exact, or to a whole number with halves up. No terms give no value."""
    amounts = kept(terms, cut)
    if not amounts:
        return TieBreakValue(None, terms, cut)
    added, count = sum(amounts), len(amounts)
    value = (2 * added + count) // (2 * count) if whole else Fraction(added, count)
    return TieBreakValue(value, terms, cut, is_mean=True)


def extremes(terms: Terms, low: int, high: int) -> list[int]:
    """The indexes of the lowest terms, then of the highest of the rest."""
    if not (low or high):
        return []
    order = sorted([(term, index) for index, term in enumerate(terms) if term is not None])
    return [index for _, index in order[:low] + order[low:][::-1][:high]]
