"""The settings of a Swiss pairing desk."""

import re
from enum import IntEnum
from typing import NamedTuple

from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.parsing import read_whole, without_zero_decimals
from sheetpair.model.settings.declare import Choice, Setting, Topic, one_of, points, whole
from sheetpair.model.settings.systems import System
from sheetpair.model.text import fold_heading

NO_LIMIT = 9999
_IDS = r"\d{1,5}(?:-\d{1,5})?"
_ID_GROUP = re.compile(
    rf"(?P<ids>{_IDS}(?:[, ]+{_IDS})*)(?: gets? (?P<points>[\d.,½]+))?"
    r"(?: in rounds? (?P<first>\d{1,3})(?:-(?P<last>\d{1,3}))?)?"
)


class CheckIn(IntEnum):
    NO = 0
    YES = 1
    EVERY_ROUND = 2


_check_in = Choice(
    {"Yes": CheckIn.YES, "No": CheckIn.NO, "Every round": CheckIn.EVERY_ROUND}
    | dict.fromkeys(("Each round", "Every night", "Every week", "Weekly"), CheckIn.EVERY_ROUND)
    | dict.fromkeys(("Y", "True", "On", "1", "X"), CheckIn.YES)
    | dict.fromkeys(("N", "False", "Off", "0"), CheckIn.NO),
    shown=len(CheckIn),
)


class Apart(NamedTuple):
    """When players who share a tag or a team may not meet (28N)."""

    last_round: int = MAX_ROUNDS
    below_score: int | None = None
    below_plus: int | None = None
    """A threshold in wins minus losses."""


def _apart(text: str) -> Apart:
    words = " ".join(without_zero_decimals(text).lower().split()).replace("two", "2")
    if fold_heading(words) in ("always", "yes"):
        return Apart()
    if fold_heading(words) in ("never", "no"):
        return Apart(last_round=0)
    if found := re.fullmatch(r"(?:up to|until|through) (?:round )?(\d+)", words):
        return Apart(last_round=read_whole(found[1], 1, MAX_ROUNDS))
    if found := re.fullmatch(r"below (?:plus ?|\+)(\d{1,2})", words):
        return Apart(below_plus=int(found[1]))
    if found := re.fullmatch(r"below (?:score )?([\d.,½]+)(?: points?)?", words):
        return Apart(below_score=points(found[1]))
    raise ValueError(
        "does not fit here. Type Always, Never, Up to round 3, Below score 2.5 or Below plus 2."
    )


class IdGroup(NamedTuple):
    ids: frozenset[int]
    points: int
    rounds: range


def _id_groups(text: str, *, with_points: bool) -> list[IdGroup]:
    groups = []
    text = without_zero_decimals(text)
    for clause in filter(str.strip, text.lower().replace("–", "-").split(";")):
        found = _ID_GROUP.fullmatch(re.sub(" ?- ?", "-", " ".join(clause.split())))
        group = _id_group(found) if found and bool(found["points"]) == with_points else None
        if not group or len(group.ids) < (1 if with_points else 2):
            example = "1-20 get 1 in rounds 1-2" if with_points else "4 9, or 2 5 7 in rounds 1-3"
            raise ValueError(f"has a part, '{clause.strip()}', that is not like {example}.")
        groups.append(group)
    return groups


def _id_group(found: re.Match[str]) -> IdGroup | None:
    """None where a range runs backwards or starts at 0."""
    spans = [
        range(int(low), int(high or low) + 1)
        for low, high in re.findall(r"(\d+)(?:-(\d+))?", found["ids"])
    ]
    rounds = range(int(found["first"] or 1), int(found["last"] or found["first"] or MAX_ROUNDS) + 1)
    if not all(span and span.start for span in (*spans, rounds)):
        return None
    return IdGroup(frozenset().union(*spans), points(found["points"] or "0"), rounds)


def _switch_limit(text: str) -> int:
    return NO_LIMIT if fold_heading(text) in ("none", "nolimit") else read_whole(text, 0, NO_LIMIT)


_APART_HELP = "Always, Never, Up to round 3, Below score 2.5 or Below plus 2."


class DeskSettings(Topic, heading="Swiss pairing"):
    family_apart = Setting(
        "Keep family apart",
        _apart,
        "Always",
        f"For players who share an Avoid tag: {_APART_HELP}",
        aliases=("Avoid", "Keep Avoid apart", "Keep siblings apart"),
    )
    team_apart = Setting(
        "Keep team apart",
        _apart,
        lambda settings: "Always" if settings.is_mcmahon else "Never",
        f"For players who share a Team: {_APART_HELP} Default: Never, or Always in McMahon.",
        aliases=("Keep teams apart",),
    )
    check_in = Setting(
        "Check-in",
        _check_in,
        "No",
        "Yes pairs only the players marked in Checked in; the others can join later. Every round "
        "also clears the marks after each pairing, for a club night.",
    )
    after_forfeit = Setting(
        "After a forfeit",
        one_of("Flag", "Leave out"),
        "Flag",
        "A no-show is pointed out, or also left out of the next round.",
    )
    re_entry_score = Setting(
        "Re-entry score",
        one_of("Better", "New entry"),
        "Better",
        "For the rounds before a re-entry: the better of the earlier entry's points and the new "
        "entry's byes (28S), or always the new entry's.",
    )
    rating_limit = Setting(
        "Rating limit",
        whole(1, 9999),
        "",
        "Players rated this or more are pointed out. Default: the number in a name like U1200.",
    )
    acceleration = Setting(
        "Acceleration",
        one_of("None", "Baku", "Added score", "Adjusted rating"),
        "None",
        "For a field too big for its rounds: FIDE's Baku, or US Chess 28R1 or 28R2.",
        locked=True,
    )
    forbidden_pairs = Setting(
        "Forbidden pairs",
        lambda text: _id_groups(text, with_points=False),
        "",
        "IDs who may not meet: 4 9; 2 5 7 in rounds 1-3.",
    )
    virtual_points = Setting(
        "Virtual points",
        lambda text: _id_groups(text, with_points=True),
        "",
        "An acceleration of your own, by ID: 1-20 get 1 in rounds 1-2; 1-20 get 0.5 in round 3.",
        locked=True,
    )


class UsChessSettings(Topic, heading="Swiss and US Chess variations"):
    alternation_limit = Setting(
        "Alternation limit",
        _switch_limit,
        "80",
        "The rating points that a switch may cost to alternate colours (29E5a), or None.",
    )
    equalisation_limit = Setting(
        "Equalisation limit",
        _switch_limit,
        "200",
        "The rating points that a switch may cost to even out colours (29E5b), or None (29E5h).",
    )
    same_colour_due = Setting(
        "Same colour due",
        one_of(
            "Higher rank", "Lower rank below 50%", "Alternate", "Last two rounds", "Last round lot"
        ),
        "Higher rank",
        "Who gets a colour that both are due: rule 29E4, or its variation a, b, d or c.",
    )
    neighbours = Setting(
        "Opponents",
        Choice({"Halves": False, "Neighbours": True}),
        "Halves",
        "In a score group the top half meets the bottom half, or 1 meets 2, 3 meets 4 (29L1).",
    )
    never_three = Setting(
        "Third colour",
        Choice({"Never": True, "If needed": False}),
        lambda settings: "If needed" if settings.system is System.US_CHESS else "Never",
        "One colour three times running: Never, even if a score group must break, or If needed "
        "(29E5f). Default: If needed in US Chess, else Never.",
    )
