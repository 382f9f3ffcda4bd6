"""Due colours, and who gets one that both players are due (29E)."""

from functools import lru_cache
from typing import NamedTuple

from sheetpair.engine.systems.swiss.field import NO_COLOUR
from sheetpair.model.records import OPPOSITE, Colour

THIRD_IN_A_ROW, UNEQUAL, NOT_ALTERNATING = 10_000, 100, 1
"""The faults of a board; each outweighs any number that one switch can change of the next."""


class Due(NamedTuple):
    colour: Colour
    """Blank before the first game."""
    imbalance: int
    """By how many games the other colour leads."""
    run: str
    """The colour of the last two games, if they had the same."""
    insists: bool
    """Whether a third of that colour is out of the question."""


@lru_cache(maxsize=8192)
def due(colours: str, never_three: bool) -> Due:
    """29E3: the colour played less, or else the opposite of the last."""
    played = colours.replace(NO_COLOUR, "")
    balance = played.count(Colour.WHITE) - played.count(Colour.BLACK)
    run = played[-1] if played.endswith((2 * Colour.WHITE, 2 * Colour.BLACK)) else ""
    insists = bool(run) and never_three
    colour = (
        OPPOSITE[played[-1:]]
        if insists or not balance
        else Colour.BLACK
        if balance > 0
        else Colour.WHITE
    )
    return Due(colour, balance if colour == Colour.BLACK else -balance, run, insists)


def _claim(player: Due) -> tuple[bool, int, bool]:
    return player.insists, player.imbalance, player.run == OPPOSITE[player.colour]


def by_claims(one: Due, other: Due) -> tuple[Colour, str] | None:
    """The first player's colour and the reason, where the due colours alone decide."""
    if one.colour != other.colour:
        return one.colour or OPPOSITE[other.colour], "nobody was denied a due colour (29E3)"
    if _claim(one) == _claim(other):
        return None
    colour = one.colour if _claim(one) > _claim(other) else OPPOSITE[one.colour]
    if one.insists == other.insists and one.imbalance != other.imbalance:
        return colour, "the greater imbalance is evened out first (29E4)"
    return colour, "that avoids one colour three times running (29E5f)"


def by_history(one: str, other: str) -> tuple[Colour, str] | None:
    """29E4, steps 3 and 4. A round with no game differs from either colour."""
    for own, theirs in zip(reversed(one), reversed(other), strict=True):
        if own != theirs:
            colour = Colour(theirs) if own == NO_COLOUR else OPPOSITE[own]
            return colour, "they reverse the last round in which their colours differed (29E4)"
    return None


@lru_cache(maxsize=4096)
def faults(one: Due, other: Due) -> int:
    """What a board of these two costs in colours."""
    if not one.colour and not other.colour:
        return 0
    colour, _ = by_claims(one, other) or (one.colour, "")
    cost = 0
    for player, given in ((one, colour), (other, OPPOSITE[colour])):
        if player.colour and given != player.colour:
            cost += UNEQUAL if player.imbalance > 0 else NOT_ALTERNATING
            cost += THIRD_IN_A_ROW * (player.run == given)
    return cost
