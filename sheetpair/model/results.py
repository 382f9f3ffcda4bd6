"""What the Result column can hold, and the ways people type it."""

import re
from functools import lru_cache
from typing import NamedTuple

WHITE_WINS, BLACK_WINS, DRAW = "1-0", "0-1", "½-½"
WHITE_BY_FORFEIT, BLACK_BY_FORFEIT, DOUBLE_FORFEIT = "1F-0F", "0F-1F", "0F-0F"
BYE, FULL_BYE, HALF_BYE, ZERO_BYE = "bye", "full bye", "half bye", "zero bye"
ADJOURNED, JIGO = "adj", "jigo"
BYES = (BYE, HALF_BYE, ZERO_BYE, FULL_BYE)
AWARDED_BYES = (ZERO_BYE, HALF_BYE, FULL_BYE)
"""Indexed by their worth in half points."""


class Verdict(NamedTuple):
    """Each side's share of a decided game, in halves: 2 for a win."""

    white: int
    black: int
    played: bool = True


_VERDICTS = {
    WHITE_WINS: Verdict(2, 0),
    BLACK_WINS: Verdict(0, 2),
    DRAW: Verdict(1, 1),
    WHITE_BY_FORFEIT: Verdict(2, 0, played=False),
    BLACK_BY_FORFEIT: Verdict(0, 2, played=False),
    DOUBLE_FORFEIT: Verdict(0, 0, played=False),
    "0-0": Verdict(0, 0),
    "½-0": Verdict(1, 0),
    "0-½": Verdict(0, 1),
}
RESULTS = (*_VERDICTS, *BYES, ADJOURNED)

_SPELLINGS = {
    WHITE_WINS: "1 w win white",
    BLACK_WINS: "0 l loss black",
    DRAW: "= ½ d draw drawn =-= remis",
    WHITE_BY_FORFEIT: "+/- +- +-- 1-0f 1f-0 x-f 1f 1-0ff",
    BLACK_BY_FORFEIT: "-/+ -+ --+ 0-1f 0f-1 f-x 0f 0-1ff",
    DOUBLE_FORFEIT: "-/- -- --- 0-0f f-f 0-0ff",
    BYE: "pab",
    HALF_BYE: "h ½bye half-bye half-pointbye",
    ZERO_BYE: "z 0bye zero-bye zero-pointbye",
    FULL_BYE: "1bye full-bye full-pointbye",
    ADJOURNED: "adj. adjourned",
    JIGO: JIGO,
}
_TYPED = {result.lower().replace(" ", ""): result for result in RESULTS} | {
    typed: result for result, spellings in _SPELLINGS.items() for typed in spellings.split()
}
_PLAIN_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—―−:－", "-") | {"⁄": "/", ",": "."})
_GO_RESULT = re.compile(r"([bw])\+(|r|res|resign|resignation|t|time|f|forfeit|\d{1,3}(?:\.5)?)")
_BYE_FOR = {"": "", WHITE_WINS: FULL_BYE, DRAW: HALF_BYE, BLACK_WINS: ZERO_BYE}


@lru_cache(maxsize=1024)
def read_result(typed: str) -> str:
    """The stored form of a typed result. Raises ValueError for anything else."""
    text = "".join(typed.lower().split()).translate(_PLAIN_MARKS)
    # A lone B is Go's win for Black. As 0-1 it would make a zero bye of US Chess's B, a full one.
    if go := _GO_RESULT.fullmatch("b+" if text == "b" else text):
        winner, margin = go.groups()
        return f"{winner}+{margin[:1] if margin.isalpha() else margin}".upper()
    text = re.sub(r"1/2|0?\.50?", "½", text)
    text = re.sub(r"(?<=[01])\.0+", "", text)
    if text and text not in _TYPED:
        raise ValueError(
            "is not a result. Type 1-0, 0-1 or ½-½ (or 1, 0, = for White's score), "
            "1F-0F or 0F-1F for a forfeit, or adj for an unfinished game."
        )
    return _TYPED.get(text, "")


def result_for(result: str, *, has_opponent: bool) -> str:
    """A result as its row can hold it: a plain score with no opponent is a bye of that worth."""
    if has_opponent:
        if result in BYES:
            raise ValueError("is for a row with no Black. Clear Black, or type the game's result.")
        return result
    if result in (*BYES, WHITE_BY_FORFEIT, BLACK_BY_FORFEIT):
        return result
    if result not in _BYE_FOR:
        raise ValueError("needs an opponent. Name Black, or type bye, half bye or zero bye.")
    return _BYE_FOR[result]


@lru_cache(maxsize=1024)
def verdict_of(result: str) -> Verdict | None:
    """None for a blank, a bye and an adjourned game."""
    if result == JIGO:
        return _VERDICTS[DRAW]
    if result[1:2] == "+":
        white = 2 * (result[0] == "W")
        return Verdict(white, 2 - white, played=not result.endswith("F"))
    return _VERDICTS.get(result)


def from_halves(white: int, black: int, *, played: bool = True) -> str:
    """The result that gives each side this share. Raises KeyError if none does."""
    return {verdict: result for result, verdict in _VERDICTS.items()}[Verdict(white, black, played)]


def reversed_result(result: str) -> str:
    """The same outcome for the same people after they change colours."""
    if result[1:2] == "+":
        return ("B" if result[0] == "W" else "W") + result[1:]
    verdict = _VERDICTS.get(result)
    return from_halves(verdict.black, verdict.white, played=verdict.played) if verdict else result
