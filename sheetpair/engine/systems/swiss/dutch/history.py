"""From earlier rounds: colour preferences (articles 1.7 and 5.2), floats (1.4) and the bye."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.engine.systems.swiss.field import FREE_POINTS, MET, NO_COLOUR, pairing_score
from sheetpair.model.event import Section
from sheetpair.model.records import OPPOSITE, Colour
from sheetpair.model.scorecard import RoundResult, Scorecard


class PreferenceStrength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    colour: Colour
    strength: PreferenceStrength
    difference: int
    """Whites minus Blacks."""
    history: str
    """Played games only, the gaps closed (C.04.2 article 3.4)."""


@lru_cache(maxsize=8192)
def preference(colours: str) -> Preference:
    history = colours.replace(NO_COLOUR, "")
    difference = history.count(Colour.WHITE) - history.count(Colour.BLACK)
    evens_out = Colour.BLACK if difference > 0 else Colour.WHITE
    if abs(difference) > 1:
        return Preference(evens_out, PreferenceStrength.ABSOLUTE, difference, history)
    if history.endswith((2 * Colour.WHITE, 2 * Colour.BLACK)):
        return Preference(OPPOSITE[history[-1]], PreferenceStrength.ABSOLUTE, difference, history)
    if difference:
        return Preference(evens_out, PreferenceStrength.STRONG, difference, history)
    return Preference(OPPOSITE[history[-1:]], PreferenceStrength(bool(history)), 0, history)


COLOUR_STEPS = {
    1: "no preference had to give way",
    2: "the stronger preference wins",
    3: "they swap the colours of the last time that these differed",
    4: "the higher-ranked player's preference wins",
    5: "neither has played, so colours alternate from the first colour",
}


def allocate(higher: Preference, lower: Preference, initial: Colour) -> tuple[Colour, int]:
    """The higher-ranked player's colour and the step that decides it."""
    if higher.colour != lower.colour:
        return higher.colour or OPPOSITE[lower.colour], 1
    if not higher.colour:
        return initial, 5
    claims = [
        (side.strength, abs(side.difference) * (side.strength == PreferenceStrength.ABSOLUTE))
        for side in (higher, lower)
    ]
    if claims[0] != claims[1]:
        colour = higher.colour if claims[0] > claims[1] else OPPOSITE[higher.colour]
        return colour, 2
    if colour := since_last_difference(higher, lower):
        return colour, 3
    return higher.colour, 4


def since_last_difference(one: Preference, other: Preference) -> Colour:
    """The colour that `other` had when the two last had different ones, if they ever did."""
    both = zip(reversed(one.history), reversed(other.history), strict=False)
    return Colour(next((theirs for own, theirs in both if own != theirs), ""))


class Float(IntEnum):
    NONE = 0
    DOWN = 1
    UP = 2


def floats_in(
    section: Section,
    number: int,
    cards: Mapping[int, Scorecard],
    is_downfloat: Callable[[RoundResult], bool],
) -> dict[int, Float]:
    """By ID, from the pairing scores before that round. `is_downfloat` judges an unplayed one."""
    if number < 1:
        return dict.fromkeys(cards, Float.NONE)
    settings, virtual = section.settings, virtual_points(section, number)
    before = {
        player: pairing_score(card[: number - 1], settings.draw) + virtual.get(player, 0)
        for player, card in cards.items()
    }
    floats, (none, down, up) = {}, Float
    for player, card in cards.items():
        result = card[number - 1]
        if result.kind in MET:
            lead = before[player] - before[result.opponent]
            floats[player] = none if not lead else down if lead > 0 else up
        else:
            floats[player] = down if is_downfloat(result) else none
    return floats


def c2_may_take_bye(card: Scorecard) -> bool:
    """Not after a bye from the pairing, nor after a win's points without playing."""
    return not any(result.kind in FREE_POINTS for result in card)


def unplayed_rounds(card: Scorecard) -> int:
    return sum(result.kind not in MET for result in card)
