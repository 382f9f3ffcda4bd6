"""What the Rating column can hold: a number, a Go rank or a label."""

import re
from functools import lru_cache
from math import floor
from typing import NamedTuple

_UNRATED = {"", "0", "-", "–", "—", "?", "unr", "unr.", "unrated", "nr", "n/a", "new", "none", "ur"}
_NUMBER = re.compile(r"(\d{1,4}|[1-3][,.'’ ]\d{3})(?:[.,]\d{1,2})? ?(?:[p*?e]\d*|/\d+|\(.*\))?")
_BAND = re.compile(r"(?i)^(?:[<>]|u|under|over|below|above) ?-?\d|\d{3} ?(?:[-–]|to) ?\d{3}")
"""A label that names a range of ratings, such as U1200 or 1000-1199."""
_PLAIN_RATING = re.compile("[1-9][0-9]{2,3}")
_RANK = re.compile(r"(\d{1,2})[ -]?(k|d|p)(?:yu|an|ro)?")
_AGA_RATING = re.compile(r"[-+]?\d{1,2}(?:\.\d+)?")
_GAMES_PLAYED = re.compile(r"(\d{1,3}) games?")
WEAKEST_KYU = 50
WEAKEST_RATED_RANK = -30
"""The federations' scales end at 30k."""
_FIRST_DAN = 2100
_PER_RANK = 100


class Strength(NamedTuple):
    rating: int | None = None
    """On the Elo scale; for Go the EGF's, where 1d is 2100 and a rank is 100."""
    rank: int | None = None
    """For Go: 1d is 0 and 1k is -1, so that ranks subtract to stones."""
    label: str = ""


def read_rating(typed: str) -> str:
    """The stored form of a rating. What is neither a number nor a rank is a label."""
    if _PLAIN_RATING.fullmatch(typed):
        return typed
    text = " ".join(typed.split())
    plain = text.lower().replace("−", "-")
    if plain in _UNRATED:
        return ""
    if rank := _RANK.fullmatch(plain):
        most = WEAKEST_KYU if rank[2] == "k" else 9
        if 1 <= int(rank[1]) <= most:
            return f"{int(rank[1])}{rank[2]}"
        if rank[2] != "p":
            raise ValueError("is not a Go rank. Ranks run from 50k to 1k and from 1d to 9d.")
    if re.fullmatch(r"([-+]\d\d?|\d)([.,]\d\d?)?|(-\d\d?|[4-9])\.\d+", plain):
        aga = float(plain.replace(",", "."))
        return f"{aga:g}" if aga else ""
    if number := _NUMBER.fullmatch(plain) or re.fullmatch(r"(\d{3,4})\.\d+", plain):
        return str(int(re.sub(r"\D", "", number[1])) or "")
    if re.fullmatch(r"[-+]?[\d.,]+", plain):
        raise ValueError("is not a rating. Type up to four digits, a rank such as 3k, or a label.")
    return text


def looks_mistyped(rating: str) -> bool:
    """Whether a label was probably meant as a number, as `12OO` and `1250 est.` are."""
    lookalikes = re.fullmatch(r"[\dOoIlS ]{3,5}", rating) and sum(map(str.isdigit, rating)) >= 1
    has_number = re.search(r"\d{3}|^\d\d?\D\d\d?$", rating) and not _BAND.search(rating)
    return bool(strength_of(rating, go=True).label and (lookalikes or has_number))


@lru_cache(maxsize=8192)
def strength_of(rating: str, *, go: bool) -> Strength:
    if not rating:
        return Strength()
    if rank := _RANK.fullmatch(rating):
        number = int(rank[1])
        if rank[2] == "p":
            # OpenGotha pairs 1p-3p as 7d, 4p-6p as 8d and 7p-9p as 9d.
            return Strength(2670 + 30 * number, 6 + (number - 1) // 3)
        return _at_rank(-number if rank[2] == "k" else number - 1)
    if go and (games := _GAMES_PLAYED.fullmatch(rating.lower())):
        return _at_rank(min(int(games[1]) - WEAKEST_KYU, -1))
    if go and _AGA_RATING.fullmatch(rating) and -WEAKEST_KYU - 1 < float(rating) < 11:
        # No AGA rating lies between -1 and +1: those two are the same strength.
        value = float(rating)
        steps = max(value - 1, 0) if value > 0 else min(value + 1, 0)
        index = min(floor(steps), 8) if value > 0 else min(int(value), -1)
        return Strength(round(_FIRST_DAN + _PER_RANK * (steps - 0.5)), index)
    if rating.isascii() and rating.isdigit():
        return Strength(int(rating), nearest_rank(int(rating)) if go else None)
    return Strength(label=rating)


def nearest_rank(rating: int) -> int:
    return min(max((rating - _FIRST_DAN + _PER_RANK // 2) // _PER_RANK, -WEAKEST_KYU), 8)


def rank_name(rank: int) -> str:
    return f"{-rank}k" if rank < 0 else f"{rank + 1}d"


def _at_rank(rank: int) -> Strength:
    return Strength(_FIRST_DAN + _PER_RANK * rank, rank)
