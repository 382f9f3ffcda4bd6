"""A team's colour preference (article 1.7), and who has White in a match (article 4)."""

from functools import lru_cache

from sheetpair.engine.systems.swiss.dutch.history import (
    Preference,
    PreferenceStrength,
    preference,
    since_last_difference,
)
from sheetpair.model.records import OPPOSITE, Colour
from sheetpair.model.settings.knockout import NO_PREFERENCES, TYPE_B


@lru_cache(maxsize=8192)
def team_preference(colours: str, kind: str, *, last_round: bool) -> Preference:
    """Type A's only preference is Type B's strong one."""
    wish = preference(colours)
    difference, history = wish.difference, wish.history
    for colour, behind in ((Colour.WHITE, -difference), (Colour.BLACK, difference)):
        is_due = behind > 1 or (behind >= 0 and history.endswith(2 * OPPOSITE[colour]))
        if is_due and kind != NO_PREFERENCES:
            return wish._replace(colour=colour, strength=PreferenceStrength.STRONG)
    if kind == TYPE_B and history and (difference or not last_round):
        evens_out = Colour.BLACK if difference > 0 else Colour.WHITE
        colour = evens_out if difference else OPPOSITE[history[-1]]
        return wish._replace(colour=colour, strength=PreferenceStrength.MILD)
    return wish._replace(colour=Colour.NONE, strength=PreferenceStrength.NONE)


def first_teams_colour(first: Preference, other: Preference, initial: Colour) -> tuple[Colour, str]:
    """With the rule that decides it."""
    if not (first.history or other.history):
        return (
            initial,
            "neither has played, so the team's number and the first colour decide (4.3.1)",
        )
    if first.colour != other.colour:
        colour = first.colour or OPPOSITE[other.colour]
        return colour, "no preference had to give way (4.3.2, 4.3.3)"
    if first.strength != other.strength:
        colour = first.colour if first.strength > other.strength else OPPOSITE[first.colour]
        return colour, "the strong preference wins (4.3.4)"
    if first.difference != other.difference:
        colour = Colour.WHITE if first.difference < other.difference else Colour.BLACK
        return colour, "its Whites minus its Blacks are fewer (4.3.5)"
    if colour := since_last_difference(first, other):
        return colour, "they swap the colours of the last time that these differed (4.3.6)"
    if first.colour:
        return first.colour, "the higher-ranked team's preference wins (4.3.7)"
    if first.history:
        return OPPOSITE[first.history[-1]], "the higher-ranked team changes colour (4.3.8)"
    return Colour(other.history[-1]), "the team that has played changes colour (4.3.9)"
