"""The settings of what goes on the wall and on the web."""

import re
from enum import StrEnum
from typing import NamedTuple

from sheetpair.model.settings.declare import Choice, InForce, Setting, Topic, switch
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_heading, join_words

_USUAL = "Usual"


class Detail(StrEnum):
    """A column that the director may post or leave off."""

    RATING = "Rating"
    SCHOOL = "School"
    GRADE = "Grade"
    TITLE = "Title"
    FEDERATION = "Federation"
    NATIONAL_ID = "National ID"
    FIDE_ID = "FIDE ID"
    START_NUMBER = "Start number"
    TIE_BREAKS = "Tie-breaks"
    REASON = "Reason"
    PERFORMANCE = "Performance"
    RATING_CHANGE = "Rating change"
    FITTED = "Fitted"
    NOTE = "Note"


_OTHER_NAMES = {
    Detail.RATING: ("Elo", "Rank"),
    Detail.SCHOOL: ("Team", "Club"),
    Detail.FEDERATION: ("Fed", "Country"),
    Detail.NATIONAL_ID: ("US Chess ID", "USCF ID"),
    Detail.START_NUMBER: ("SNo", "Starting number", "Seed"),
    Detail.RATING_CHANGE: ("Change",),
}
_DETAILS = {
    fold_heading(name).removesuffix("s"): detail
    for detail in Detail
    for name in (detail, *_OTHER_NAMES.get(detail, ()))
}
_ALWAYS_POSTED = ("name", "board", "result", "point", "place", "none")


class PostedColumns(NamedTuple):
    usual: bool
    """Whether to start from those that suit the event."""
    added: frozenset[Detail]
    removed: frozenset[Detail]


def _posted_columns(text: str) -> PostedColumns:
    """`School, Grade`; `Usual, Title`; or `no Rating`, which is the usual ones but that."""
    added: set[Detail] = set()
    removed: set[Detail] = set()
    names_usual = names_others = False
    for part in filter(None, map(str.strip, re.split(r"(?i)[,;+&]|\s(?:and|but)\s", text))):
        name = re.sub(r"(?i)^(?:not? |without |-)", "", part)
        key = fold_heading(name).removesuffix("s")
        if key in _DETAILS:
            (added if name == part else removed).add(_DETAILS[key])
        elif name == part and key in (fold_heading(_USUAL), "default", "automatic"):
            names_usual = True
        elif name == part and key in _ALWAYS_POSTED:
            names_others = True
        else:
            raise ValueError(
                f"names '{part}', which is no choice. Choose from "
                f"{join_words([_USUAL, 'None', *Detail], most=99)}, with commas between."
            )
    usual = names_usual or not (added or names_others)
    return PostedColumns(usual, frozenset(added), frozenset(removed))


def _usual_wall_chart(settings: InForce) -> str:
    is_american = settings.system == System.US_CHESS or settings.scholastic != "N"
    return "US" if is_american else "International"


class PostingSettings(Topic, heading="On the wall"):
    posted_columns = Setting(
        "Posted columns",
        _posted_columns,
        _USUAL,
        f"Any of {', '.join(Detail)}. Usual suits the event; add to it or take from it, as in "
        "Usual, Title, no Rating.",
        aliases=("Columns", "Posted"),
    )
    us_wall_chart = Setting(
        "Wall chart",
        Choice({"US": True, "International": False, "US Chess": True, "FIDE": False}, shown=2),
        _usual_wall_chart,
        "A win against No 12 is W12 in the US form, and 12w1 in the other. Default: US for the "
        "system US Chess and where Scholastic is set.",
    )
    post_withdrawn = Setting(
        "Post withdrawn",
        switch,
        "No",
        "Whether those who withdrew from a Swiss stay in its posted standings. The wall chart "
        "always has their games.",
    )
    publish_analysis = Setting(
        "Publish analysis",
        switch,
        "No",
        "Whether the printouts include the analysis.",
        per_section=False,
    )
