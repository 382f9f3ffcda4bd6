"""From earlier rounds: colour preferences (articles 1.7 and 5.2), floats (1.4) and the bye."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.engine.systems.swiss.field import FREE_POINTS, MET, NO_COLOUR, pairing_score
from sheetpair.model.event import Section
from sheetpair.model.records import OPPOSITE, Colour
from sheetpair.model.scorecard import ResultKind, Scorecard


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


def allocate(higher: Preference, lower: Preference, initial: Colour) -> tuple[Colour, str]:
    """The higher-ranked player's colour and the rule that decides it."""
    if higher.colour != lower.colour:
        return higher.colour or OPPOSITE[lower.colour], "no preference had to give way (5.2.1)"
    if not higher.colour:
        return initial, "neither has played, so colours alternate from the first colour (5.2.5)"
    claims = [
        (side.strength, abs(side.difference) * (side.strength == PreferenceStrength.ABSOLUTE))
        for side in (higher, lower)
    ]
    if claims[0] != claims[1]:
        colour = higher.colour if claims[0] > claims[1] else OPPOSITE[higher.colour]
        return colour, "the stronger preference wins (5.2.2)"
    for own, other in zip(reversed(higher.history), reversed(lower.history), strict=False):
        if own != other:
            return Colour(
                other
            ), "they swap the colours of the last time that these differed (5.2.3)"
    return higher.colour, "the higher-ranked player's preference wins (5.2.4)"


class Float(IntEnum):
    NONE = 0
    DOWN = 1
    UP = 2


def floats_in(section: Section, number: int, cards: Mapping[int, Scorecard]) -> dict[int, Float]:
    """By player ID, from the pairing scores as they stood before that round."""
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
            scored = result.kind is ResultKind.BYE or result.points > settings.loss
            floats[player] = down if scored else none
    return floats


def c2_may_take_bye(card: Scorecard) -> bool:
    """Not after a bye from the pairing, nor after a win's points without playing."""
    return not any(result.kind in FREE_POINTS for result in card)


def unplayed_rounds(card: Scorecard) -> int:
    return sum(result.kind not in MET for result in card)
