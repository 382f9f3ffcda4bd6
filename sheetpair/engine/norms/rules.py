"""The tests that a set of games must pass to be a norm."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from sheetpair.engine.ratings.fide import rating_difference, rounded_mean

TITLED = ("GM", "IM", "WGM", "WIM", "FM", "WFM")
"""1.4.5: CM and WCM do not count."""
UNRATED = 1400
NO_FLAG = "FID"
"""Its players are opponents, but of no federation (1.4.2)."""
_LEAST_PERCENT = 35


class Norm(NamedTuple):
    title: str
    performance: int
    average: int
    floor: int
    seniors: tuple[str, ...]
    """The titles that a third of the opponents must hold. Their holders need no such norm."""


NORMS = (
    Norm("GM", 2600, 2380, 2200, TITLED[:1]),
    Norm("IM", 2450, 2230, 2050, TITLED[:2]),
    Norm("WGM", 2400, 2180, 2000, TITLED[:3]),
    Norm("WIM", 2250, 2030, 1850, TITLED[:4]),
)


class NormGame(NamedTuple):
    """A game that counts, from the candidate's side."""

    round: int
    halves: int
    rating: int
    title: str = ""
    federation: str = ""


class NormTerms(NamedTuple):
    """What the tests need to know besides the games."""

    norm: Norm
    federation: str
    """The candidate's."""
    games: int = 9
    any_federations: bool = False
    """Whether 1.4.3 and 1.4.4 are waived."""


class Check(Enum):
    """Each test's heading, its name in full and its article."""

    GAMES = ("Games", "Games that count", "1.4.1")
    PERCENT = ("Percent", "Score in per cent", "1.4.8")
    TITLED = ("Titled", "Opponents with a title above CM and WCM", "1.4.5")
    SENIOR = ("Senior", "Opponents with this title or a higher one", "1.4.5")
    FEDERATIONS = ("Federations", "Other federations met", "1.4.3")
    OWN = ("From own", "Opponents from the player's federation", "1.4.4")
    ONE = ("From one", "Opponents from any one federation", "1.4.4")
    AVERAGE = ("Average", "Opponents' average rating", "1.4.7")
    PERFORMANCE = ("Performance", "Performance", "1.4.8")

    def __init__(self, heading: str, words: str, article: str) -> None:
        self.heading, self.words, self.article = heading, words, article

    @property
    def is_ceiling(self) -> bool:
        return self in (Check.OWN, Check.ONE)


MIX = (Check.TITLED, Check.SENIOR, Check.FEDERATIONS, Check.OWN, Check.ONE)
"""The tests of who the opponents were, which no result changes."""


class Finding(NamedTuple):
    check: Check
    has: int
    limit: int | None
    """None where the test is waived."""

    @property
    def passes(self) -> bool:
        if self.limit is None:
            return True
        return self.has <= self.limit if self.check.is_ceiling else self.has >= self.limit


def average_and_performance(norm: Norm, games: Sequence[NormGame]) -> tuple[int, int]:
    """Only the lowest opponent is lifted to the floor (1.4.6)."""
    ratings = [game.rating for game in games]
    average = rounded_mean(sum(ratings) + max(norm.floor - min(ratings), 0), len(games))
    percent = rounded_mean(50 * sum([game.halves for game in games]), len(games))
    return average, average + rating_difference(percent)


def findings(terms: NormTerms, games: Sequence[NormGame]) -> list[Finding]:
    """For at least one game. Least numbers are rounded up, and greatest ones down."""
    norm, count = terms.norm, len(games)
    flags = Counter(game.federation for game in games if game.federation not in ("", NO_FLAG))
    average, performance = average_and_performance(norm, games)
    mix = [
        Finding(Check.FEDERATIONS, len(flags.keys() - {terms.federation}), 2),
        Finding(Check.OWN, flags[terms.federation], 3 * count // 5),
        Finding(Check.ONE, max(flags.values(), default=0), 2 * count // 3),
    ]
    return [
        Finding(Check.GAMES, count, terms.games),
        Finding(Check.PERCENT, 50 * sum(game.halves for game in games) // count, _LEAST_PERCENT),
        Finding(Check.TITLED, sum(game.title in TITLED for game in games), -(-count // 2)),
        Finding(Check.SENIOR, sum(g.title in norm.seniors for g in games), max(-(-count // 3), 3)),
        *(each._replace(limit=None) if terms.any_federations else each for each in mix),
        Finding(Check.AVERAGE, average, norm.average),
        Finding(Check.PERFORMANCE, performance, norm.performance),
    ]
