"""The settings of the McMahon system."""

import re
from enum import StrEnum

from sheetpair.model.parsing import read_number
from sheetpair.model.settings.declare import Choice, InForce, Setting, Topic, switch, whole
from sheetpair.model.strength import WEAKEST_RATED_RANK, rank_name, read_rating, strength_of

_USUAL_FLOOR = -20


class Seeding(StrEnum):
    """Who meets whom within a score group."""

    FOLD = "Fold"
    SLIP = "Slip"
    RANDOM = "Random"


class Drawn(StrEnum):
    """The part of a score group that is first to play outside it."""

    TOP = "Top"
    MIDDLE = "Middle"
    BOTTOM = "Bottom"


_seeding = Choice({seeding.value: seeding for seeding in Seeding})
_drawn = Choice({part.value: part for part in Drawn})


def _rank(text: str) -> int:
    rank = strength_of(read_rating(text), go=True).rank
    if rank is None or rank < WEAKEST_RATED_RANK or not re.search("(?i)[kdp]", text):
        raise ValueError("does not fit here. Type a rank from 30k to 9d, such as 2d.")
    return rank


def _halves(text: str) -> int:
    if (amount := 2 * read_number(text)) not in (0, 1, 2):
        raise ValueError("does not fit here. Type ½, 0 or 1.")
    return int(amount)


def _seedings(text: str) -> list[Seeding]:
    words = re.findall(r"\w+", re.sub(r"(?i)split\W*(and)?|\bthen\b", " ", text))
    return [_seeding(word) for word in words or [text]]


def usual_floor(bar: int | None) -> int:
    return WEAKEST_RATED_RANK if bar is not None and bar <= _USUAL_FLOOR else _USUAL_FLOOR


def _usual_floor(settings: InForce) -> str:
    return rank_name(usual_floor(settings.bar))


class McMahonSettings(Topic, heading="McMahon"):
    bar = Setting(
        "Bar",
        lambda text: _rank(text) if text else None,
        "",
        "Everyone of this rank or stronger starts level. Default: the first pairing fills in the "
        "highest rank that takes in more players than there are rounds.",
        locked=True,
        aliases=("McMahon bar", "Top bar", "MM bar"),
    )
    floor = Setting(
        "Floor",
        _rank,
        _usual_floor,
        "Everyone of this rank or weaker starts level. Default: 20k, or 30k under a bar that low.",
        locked=True,
        aliases=("McMahon floor", "Bottom bar", "MM floor"),
    )
    mms_zero = Setting(
        "MMS zero",
        _rank,
        "30k",
        "The rank that starts on 0. It moves every score alike; British events use 1d.",
        aliases=("McMahon zero", "Zero rank"),
    )
    absence_halves = Setting(
        "Absence points",
        _halves,
        "½",
        "What a round missed adds to the MMS, also before a late entry and after a withdrawal.",
        aliases=("Absence", "Absences"),
    )
    round_down = Setting(
        "Round absences down",
        switch,
        lambda settings: "Yes" if settings.is_mcmahon else "No",
        "Yes counts only whole points from rounds without a game: two half byes make 1, one none. "
        "Default: Yes in McMahon.",
        aliases=("Round down",),
    )
    seedings = Setting(
        "Seeding",
        _seedings,
        "Random, Random, Slip",
        "In a score group of eight: Fold (1-8, 2-7), Slip (1-5, 2-6) or Random (top half against "
        "bottom half). Round by round; the last one repeats.",
        aliases=("McMahon seeding",),
    )
    drawn_down = Setting(
        "Draw-down", _drawn, "Middle", "Who in a score group is first to meet a lower one."
    )
    drawn_up = Setting(
        "Draw-up", _drawn, "Middle", "Who in a score group is first to meet a higher one."
    )
    club_gap = Setting(
        "Club gap",
        whole(0, 99),
        "3",
        "The gap in MMS that is better than a game between two players of one Team.",
    )
    country_gap = Setting(
        "Country gap",
        whole(0, 99),
        "1",
        "The gap in MMS that is better than a game between two players of one Federation.",
    )
    handicap_by_rank = Setting(
        "Handicap by",
        Choice({"MMS": False, "Rank": True}),
        "MMS",
        "Whether the gap in MMS before the round, or the gap in rank, gives the stones.",
    )
    handicap_bar = Setting(
        "Handicap bar",
        _rank,
        "1d",
        "Nobody counts as stronger than this for a handicap, so the top plays even games.",
        aliases=("No-handicap threshold", "Handicap threshold"),
    )
