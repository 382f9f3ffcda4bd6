"""What the Result column can hold, and the ways people type it."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from sheetpair.model.parsing import without_zero_decimals


class Result(StrEnum):
    NONE = ""
    WHITE_WINS = "1-0"
    BLACK_WINS = "0-1"
    DRAW = "½-½"
    WHITE_BY_FORFEIT = "1F-0F"
    BLACK_BY_FORFEIT = "0F-1F"
    DOUBLE_FORFEIT = "0F-0F"
    BOTH_LOSE = "0-0"
    WHITE_HALF = "½-0"
    BLACK_HALF = "0-½"
    BYE = "bye"
    HALF_BYE = "half bye"
    ZERO_BYE = "zero bye"
    FULL_BYE = "full bye"
    ADJOURNED = "adj"
    JIGO = "jigo"
    BOTH_WIN = "both win"
    """A referee's ruling in Go."""
    LONE_B = "B"
    """Never stored: `result_for` makes it a bye in chess, and Black's win in Go."""
    TOTAL_WHITE_BOTH = "2-0"
    TOTAL_WHITE_AHEAD = "1½-½"
    TOTAL_LEVEL = "1-1"
    TOTAL_BLACK_AHEAD = "½-1½"
    TOTAL_BLACK_BOTH = "0-2"
    TOTAL_WHITE_BY_FORFEIT = "2F-0F"
    TOTAL_BLACK_BY_FORFEIT = "0F-2F"

    @classmethod
    def _missing_(cls, value: object) -> "Result | None":
        """A win at Go carries its margin, as in `B+R` or `W+6.5`, so those cannot be listed."""
        if not (isinstance(value, str) and value[:2] in ("B+", "W+")):
            return None
        win = str.__new__(cls, value)
        win._name_ = win._value_ = value
        return win


BYES = (Result.BYE, Result.HALF_BYE, Result.ZERO_BYE, Result.FULL_BYE)
AWARDED_BYES = (Result.ZERO_BYE, Result.HALF_BYE, Result.FULL_BYE)
"""Indexed by their worth in half points."""


class Verdict(NamedTuple):
    """Each side's share of a decided game, in halves: 2 for a win."""

    white: int
    black: int
    played: bool = True


_VERDICTS = {
    Result.WHITE_WINS: Verdict(2, 0),
    Result.BLACK_WINS: Verdict(0, 2),
    Result.DRAW: Verdict(1, 1),
    Result.WHITE_BY_FORFEIT: Verdict(2, 0, played=False),
    Result.BLACK_BY_FORFEIT: Verdict(0, 2, played=False),
    Result.DOUBLE_FORFEIT: Verdict(0, 0, played=False),
    Result.BOTH_LOSE: Verdict(0, 0),
    Result.WHITE_HALF: Verdict(1, 0),
    Result.BLACK_HALF: Verdict(0, 1),
}
RESULTS = (*_VERDICTS, *BYES, Result.ADJOURNED)
GAME_RESULTS = tuple(_VERDICTS)

TOTALS = {
    Result.TOTAL_WHITE_BOTH: Result.WHITE_WINS,
    Result.TOTAL_WHITE_AHEAD: Result.WHITE_WINS,
    Result.TOTAL_LEVEL: Result.DRAW,
    Result.TOTAL_BLACK_AHEAD: Result.DRAW,
    Result.TOTAL_BLACK_BOTH: Result.BLACK_WINS,
    Result.TOTAL_WHITE_BY_FORFEIT: Result.WHITE_BY_FORFEIT,
    Result.TOTAL_BLACK_BY_FORFEIT: Result.BLACK_BY_FORFEIT,
}
"""The scores of a round's two games together, each with the share that its row stands for.

Both rows hold the total, each from its own White's side, so the two shares add up to it.
"""
OPEN_TOTALS = frozenset((Result.TOTAL_WHITE_AHEAD, Result.TOTAL_LEVEL, Result.TOTAL_BLACK_AHEAD))
"""Those that do not say how each game ended. Their shares are right only as a sum."""

_SPELLINGS = {
    Result.WHITE_WINS: "1 w win white",
    Result.BLACK_WINS: "0 l loss black",
    Result.DRAW: "= ½ d draw drawn =-= remis",
    Result.WHITE_BY_FORFEIT: "+/- +- +-- 1-0f 1f-0 x-f 1f 1-0ff",
    Result.BLACK_BY_FORFEIT: "-/+ -+ --+ 0-1f 0f-1 f-x 0f 0-1ff",
    Result.DOUBLE_FORFEIT: "-/- -- --- 0-0f f-f 0-0ff",
    Result.BYE: "pab",
    Result.HALF_BYE: "h ½bye half-bye half-pointbye",
    Result.ZERO_BYE: "z 0bye zero-bye zero-pointbye",
    Result.FULL_BYE: "1bye full-bye full-pointbye",
    Result.ADJOURNED: "adj. adjourned",
    Result.JIGO: Result.JIGO,
    Result.BOTH_WIN: "bothwin",
    Result.LONE_B: "b",
    Result.TOTAL_WHITE_BOTH: "2",
    Result.TOTAL_WHITE_AHEAD: "1½",
}
_TYPED = {result.lower().replace(" ", ""): result for result in (*RESULTS, *TOTALS)} | {
    typed: result for result, spellings in _SPELLINGS.items() for typed in spellings.split()
}
_PLAIN_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—―−:－", "-") | {"⁄": "/", ",": "."})
_GO_RESULT = re.compile(r"([bw])\+(|r|res|resign|resignation|t|time|f|forfeit|\d{1,3}(?:\.5)?)")
_BYE_FOR = {
    Result.NONE: Result.NONE,
    Result.WHITE_WINS: Result.FULL_BYE,
    Result.DRAW: Result.HALF_BYE,
    Result.BLACK_WINS: Result.ZERO_BYE,
}


@lru_cache(maxsize=1024)
def read_result(typed: str) -> Result:
    """A typed result, for `result_for` to fit to its row. Raises ValueError for anything else."""
    text = "".join(typed.lower().split()).translate(_PLAIN_MARKS)
    text = without_zero_decimals(text)
    if go := _GO_RESULT.fullmatch(text):
        winner, margin = go.groups()
        return Result(f"{winner}+{margin[:1] if margin.isalpha() else margin}".upper())
    text = re.sub(r"1/2|(?<!\d)0\.50?|\.50?", "½", text)
    if text and text not in _TYPED:
        raise ValueError(
            "is not a result. Type 1-0, 0-1 or ½-½ (or 1, 0, = for White's score), "
            "1F-0F or 0F-1F for a forfeit, or adj for an unfinished game."
        )
    return _TYPED.get(text, Result.NONE)


@cache
def is_go_result(result: Result) -> bool:
    return result in (Result.JIGO, Result.BOTH_WIN) or result[1:2] == "+"


def result_for(result: Result, *, has_opponent: bool, go: bool, two_games: bool = False) -> Result:
    """A result as its row can hold it: a plain score with no opponent is a bye of that worth."""
    if result in TOTALS and not two_games:
        raise ValueError(
            "is not a result of one game. Type 1-0, 0-1 or ½-½; a score for two games needs "
            "Games per match set to 2 in a Swiss or a round robin."
        )
    if result == Result.LONE_B:
        if has_opponent and not go:
            raise ValueError(
                "means a bye in chess, and this row has two players. Type 0-1 if Black won, or "
                "clear Black."
            )
        return Result("B+") if has_opponent else Result.BYE
    if is_go_result(result) and not go:
        raise ValueError(
            "is a result in Go, and this is chess. Type 1-0, 0-1 or ½-½, or set Game to Go."
        )
    if has_opponent:
        if result in BYES:
            raise ValueError("is for a row with no Black. Clear Black, or type the game's result.")
        return result
    if result in (*BYES, Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT):
        return result
    if result not in _BYE_FOR:
        raise ValueError("needs an opponent. Name Black, or type bye, half bye or zero bye.")
    return _BYE_FOR[result]


@lru_cache(maxsize=1024)
def verdict_of(result: Result) -> Verdict | None:
    """None for a blank, a bye and an adjourned game."""
    if result == Result.JIGO:
        return _VERDICTS[Result.DRAW]
    if result == Result.BOTH_WIN:
        return Verdict(2, 2)
    if result[1:2] == "+":
        white = 2 * (result[0] == "W")
        return Verdict(white, 2 - white, played=not result.endswith("F"))
    return _VERDICTS.get(TOTALS.get(result, result))


def is_forfeit(result: Result) -> bool:
    verdict = verdict_of(result)
    return verdict is not None and not verdict.played


def from_halves(white: int, black: int, *, played: bool = True) -> Result:
    """The result that gives each side this share. Raises KeyError if none does."""
    return {verdict: result for result, verdict in _VERDICTS.items()}[Verdict(white, black, played)]


def reversed_result(result: Result) -> Result:
    """The same outcome for the same people after they change colours."""
    if result[1:2] == "+":
        return Result(("B" if result[0] == "W" else "W") + result[1:])
    if result in TOTALS:
        return Result("-".join(reversed(result.split("-"))))
    verdict = _VERDICTS.get(result)
    return from_halves(verdict.black, verdict.white, played=verdict.played) if verdict else result
