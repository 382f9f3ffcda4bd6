"""The quality criteria C9 to C21 (article 2.4), as the digits of one cost.

C1 to C5 are in `round.py`; C6 to C8 rank above all these, in `swiss/score_brackets.py`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sheetpair.engine.systems.swiss.dutch.history import (
    Float,
    Preference,
    PreferenceStrength,
    allocate,
)
from sheetpair.engine.systems.swiss.score_brackets import BracketCosts
from sheetpair.model.records import OPPOSITE, Colour


class Profile(NamedTuple):
    """All that the criteria ask of a player. Players with one profile are interchangeable."""

    preference: Preference
    topscorer: bool
    above: int
    """0 for a resident; for a moved-down player, the rank of the score from the lowest, 1."""
    last_float: Float
    earlier_float: Float
    unplayed: int
    """0 unless the player could take the bye."""


class Criteria:
    """Each criterion is a unit of cost that outweighs any number of all later ones.

    A criterion that is a list of score differences has a unit for each moved-down score.
    """

    def __init__(self, size: int, moved_down_scores: int, rounds: int) -> None:
        self._base, self._next = max(size, rounds) + 1, 1
        self.c21_earlier_upfloat_differences = self.units(moved_down_scores)
        self.c20_earlier_downfloat_differences = self.units(moved_down_scores)
        self.c19_last_upfloat_differences = self.units(moved_down_scores)
        self.c18_last_downfloat_differences = self.units(moved_down_scores)
        self.c17_earlier_upfloat_repeated = self._unit()
        self.c16_earlier_downfloat_repeated = self._unit()
        self.c15_last_upfloat_repeated = self._unit()
        self.c14_last_downfloat_repeated = self._unit()
        self.c13_strong_preference_denied = self._unit()
        self.c12_preference_denied = self._unit()
        self.c11_third_colour_running = self._unit()
        self.c10_colour_difference_beyond_two = self._unit()
        self.c9_bye_taker_unplayed_round = self._unit()

    def costs(self, profile: Callable[[int], Profile], *, c9_applies: bool) -> BracketCosts:
        unit = self.c9_bye_taker_unplayed_round if c9_applies else 0
        return BracketCosts(
            profile, self.pair, self.floating, lambda p: p.unplayed * unit, self._next
        )

    def pair(self, one: Profile, other: Profile) -> int:
        cost = self.colours(one, other)
        if level := one.above or other.above:
            cost += self.floating_up(other if one.above else one, level - 1)
        return cost

    def colours(self, one: Profile, other: Profile) -> int:
        cost = 0
        first, second = one.preference, other.preference
        if first.colour and first.colour == second.colour:
            cost += self.c12_preference_denied
            if first.strength >= PreferenceStrength.STRONG <= second.strength:
                cost += self.c13_strong_preference_denied
        if one.topscorer or other.topscorer:
            beyond_two, third_running = _colour_breaches(first, second)
            cost += beyond_two * self.c10_colour_difference_beyond_two
            cost += third_running * self.c11_third_colour_running
        return cost

    def floating_up(self, player: Profile, difference: int) -> int:
        """`difference` is the place of the pair's score difference among them all."""
        cost = 0
        if player.last_float == Float.UP:
            cost += self.c15_last_upfloat_repeated + self.c19_last_upfloat_differences[difference]
        if player.earlier_float == Float.UP:
            cost += self.c17_earlier_upfloat_repeated
            cost += self.c21_earlier_upfloat_differences[difference]
        return cost

    def floating(self, player: Profile) -> int:
        last, earlier = self.c14_last_downfloat_repeated, self.c16_earlier_downfloat_repeated
        if player.above:
            # A moved-down player who stays unpaired has the largest score difference of all.
            last = self.c18_last_downfloat_differences[player.above - 1]
            earlier = self.c20_earlier_downfloat_differences[player.above - 1]
        return last * (player.last_float == Float.DOWN) + earlier * (
            player.earlier_float == Float.DOWN
        )

    def units(self, count: int) -> Sequence[int]:
        """Each outweighs all that were made before it."""
        return [self._unit() for _ in range(count)]

    def _unit(self) -> int:
        unit, self._next = self._next, self._next * self._base
        return unit


@lru_cache(maxsize=4096)
def _colour_breaches(one: Preference, other: Preference) -> tuple[int, int]:
    """How many of the two end beyond a difference of two, and on a third colour running."""
    colour, _ = allocate(one, other, Colour.WHITE)
    sides = ((one, colour), (other, OPPOSITE[colour]))
    return (
        sum(abs(side.difference + (1 if got == Colour.WHITE else -1)) > 2 for side, got in sides),
        sum(side.history.endswith(2 * got) for side, got in sides),
    )
