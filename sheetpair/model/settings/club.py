"""The settings of a club's season: the Keizer system and the ladder."""

from enum import Enum
from fractions import Fraction

from sheetpair.model.limits import MAX_PLAYERS, MAX_ROUNDS
from sheetpair.model.parsing import read_number
from sheetpair.model.settings.declare import Choice, Setting, Topic, switch, whole

_SIGNS = str.maketrans({"⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅙": "1/6", "⁄": "/"})
_FINEST_SHARE = 1000


class Climb(Enum):
    """What a win over a higher rung does. The value says so, for the foot of the ladder."""

    TAKE = "takes that rung, and the loser and those between them step down one"
    SWAP = "changes places with the loser"
    HALFWAY = "climbs half the gap, rounded up, and those who are passed step down one"


def _share(text: str) -> Fraction:
    """`1/3`, `⅓`, `35%` or `0.35`. A cell that was formatted as a number holds 0.333333…"""
    plain = text.translate(_SIGNS).strip()
    try:
        share = read_number(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)
    except ValueError:
        share = Fraction(-1)
    if not 0 <= share <= 1:
        raise ValueError("is not a share. Type one from 0 to 1, such as 1/3 or 35%.")
    return share.limit_denominator(_FINEST_SHARE)


class KeizerSettings(Topic, heading="Keizer"):
    top_value = Setting(
        "Top value",
        whole(1, 2 * MAX_PLAYERS),
        "",
        "The value of first place; each place below is worth one less. Default: one and a half "
        "times the number of players.",
        aliases=("Highest value",),
    )
    rematch_gap = Setting(
        "Rematch gap",
        whole(0, MAX_ROUNDS),
        "4",
        "For how many rounds after a game the same two are not paired again.",
    )
    period_length = Setting(
        "Rounds per period",
        whole(1, MAX_ROUNDS),
        "",
        "Cuts the season into periods, within each of which nobody meets twice.",
    )
    bye_in_turn = Setting(
        "Odd player",
        Choice({"Lowest": False, "In turn": True}),
        "Lowest",
        "Who sits out in an odd field: the lowest, or in turn the lowest of those who have "
        "missed the fewest games.",
    )
    bye_share = Setting(
        "Bye share", _share, "2/3", "The share of their own value that the odd player gets."
    )
    absence_share = Setting(
        "Absence share",
        _share,
        "1/3",
        "The same for an absence with notice: a round in Byes, or the Status Absent.",
    )
    no_notice_share = Setting(
        "No-notice share",
        _share,
        lambda settings: str(settings.absence_share),
        "The same for someone who just is not checked in. Default: as Absence share.",
    )
    duty_share = Setting(
        "Club duty share",
        _share,
        "2/3",
        "The same for a team match or club duty, typed on Rounds as a full bye.",
    )
    most_absences = Setting(
        "Most absences",
        whole(1, MAX_ROUNDS),
        "",
        "How many of a player's absences earn their share. Default: all.",
    )
    loss_share = Setting(
        "Loss share", _share, "0", "The share of the opponent's value for a game played and lost."
    )
    own_value = Setting("Own value", switch, "Yes", "Whether a score includes the player's value.")
    revaluations = Setting(
        "Revaluations",
        whole(1, 20),
        "1",
        "How often, at most, the season is scored again after a round, each time with the values "
        "of the new ranking.",
        aliases=("Passes", "Iterations"),
    )
    newcomers_by_rating = Setting(
        "Newcomers start",
        Choice({"Last": False, "By rating": True}),
        "Last",
        "Where a newcomer enters the ranking on the first night.",
    )


class LadderSettings(Topic, heading="Ladder"):
    climb = Setting(
        "Ladder rule",
        Choice({"Take the rung": Climb.TAKE, "Swap": Climb.SWAP, "Halfway": Climb.HALFWAY}),
        "Take the rung",
        "Whoever beats a higher player takes that rung, swaps with the loser, or climbs half "
        "the gap.",
        locked=True,
    )
    challenge_range = Setting(
        "Challenge range",
        whole(1, MAX_PLAYERS),
        "",
        "A win over someone more rungs above than this moves nobody. Default: no limit.",
        locked=True,
    )
