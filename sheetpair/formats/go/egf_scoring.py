"""How an EGF table was scored. It does not say, but its scores less its wins are the starts."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sheetpair.formats.go.egf_lines import EgfLine
from sheetpair.model.points import POINT
from sheetpair.model.strength import WEAKEST_RATED_RANK

_RANKS = range(WEAKEST_RATED_RANK, 9)
_MOST_COLUMNS, _MOST_CORRECTION = 4, 40


class Absences(NamedTuple):
    """What `0=` and `0-` are worth, in halves."""

    marked: int = 1
    unmarked: int = 0
    round_down: bool = True

    def points(self, line: EgfLine) -> int:
        played = sum("-=+".find(e.sign) for e in line.entries if e.opponent and e.sign != "?")
        worth = {"+": 2, "=": self.marked, "-": self.unmarked}
        unplayed = sum(worth.get(entry.sign, 0) for entry in line.entries if not entry.opponent)
        return (played + unplayed - unplayed % 2 * self.round_down) * POINT // 2


_USUAL_ABSENCES = (
    Absences(),
    Absences(round_down=False),
    Absences(marked=0),
    Absences(unmarked=1),
    Absences(unmarked=1, round_down=False),
)


class StartingRanks(NamedTuple):
    """McMahon's ranks: the one that starts on 0, the floor and the bar."""

    zero: int
    floor: int
    bar: int

    def of(self, rank: int | None) -> int:
        return (self.floor if rank is None else min(max(rank, self.floor), self.bar)) - self.zero


class GoScoring(NamedTuple):
    absences: Absences = Absences(round_down=False)
    totals: Sequence[int] = ()
    """Each line's score, if a column has it."""
    starts: StartingRanks | None = None
    """None where everyone starts on 0."""
    corrections: Sequence[int] = ()
    misfits: int = 0
    column: int = 0
    """Which of a line's scores it is."""


def scoring_of(lines: Sequence[EgfLine], ranks: Sequence[int | None]) -> GoScoring:
    """By the first column that falls down the table, and that wins and ranks mostly explain."""
    for column in range(min(_MOST_COLUMNS, *(len(line.scores) for line in lines))):
        totals = [score for line in lines if (score := line.scores[column]) is not None]
        rises = sum(upper < lower for upper, lower in pairwise(totals))
        if len(totals) < len(lines) or rises > len(lines) // 10:
            continue
        fits = [fit for rule in _USUAL_ABSENCES for fit in _fits(lines, ranks, totals, rule)]
        # A bar and a floor can be made to fit a line each, so they must explain more than that.
        best = min(fits, key=lambda fit: fit.misfits + 1.5 * (fit.starts is not None))
        is_informative = len(set(totals)) > 1 or not best.misfits
        if is_informative and 2 * best.misfits <= len(lines):
            return best._replace(column=column)
    return GoScoring()


def _fits(
    lines: Sequence[EgfLine], ranks: Sequence[int | None], totals: Sequence[int], rule: Absences
) -> list[GoScoring]:
    gaps = [total - rule.points(line) for total, line in zip(totals, lines, strict=True)]
    swiss = GoScoring(rule, totals, misfits=sum(map(bool, gaps)))
    # A slip or two in a table of wins is not to be explained away as a McMahon.
    if 10 * swiss.misfits <= len(lines) + 10 and swiss.misfits < len(lines) / 2:
        return [swiss]
    levels = [-(-gap // POINT) for gap in gaps]
    starts = _likeliest_starts(Counter(zip(ranks, levels, strict=True)))
    corrections = [level - starts.of(rank) for rank, level in zip(ranks, levels, strict=True)]
    if max(map(abs, corrections)) > _MOST_CORRECTION:
        return [swiss]
    misfits = sum(bool(gap % POINT or fix) for gap, fix in zip(gaps, corrections, strict=True))
    return [swiss, GoScoring(rule, totals, starts, corrections, misfits)]


def _likeliest_starts(seen: Counter[tuple[int | None, int]]) -> StartingRanks:
    """`seen` counts the players by rank and starting score."""

    def explained(starts: StartingRanks) -> int:
        return sum(count for (rank, level), count in seen.items() if starts.of(rank) == level)

    zeros = Counter(rank - level for rank, level in seen if rank is not None)
    likely = [zero for zero, _ in zeros.most_common() if zero in _RANKS][:3]
    levels = {level for _, level in seen}
    found = []
    for zero in dict.fromkeys([WEAKEST_RATED_RANK, *likely]):
        limits = sorted(zero + level for level in levels if zero + level in _RANKS) or [zero]
        starts = max((StartingRanks(zero, limits[0], bar) for bar in limits[::-1]), key=explained)
        floors = (starts._replace(floor=floor) for floor in limits if floor <= starts.bar)
        found.append(max(floors, key=explained))
    return max(found, key=explained)
