"""Applying a list: each entry works only inside a group that is still tied (C.07 4.2)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.tiebreaks.encounter import parts_by
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.rule import Amount, ListedTieBreak

Values = Mapping[int, Amount | None]


class Tier(NamedTuple):
    """Entrants who share a place."""

    members: Sequence[int]
    ahead_by: int | None = None
    """The index of the entry that put them ahead of the next tier, if one did."""


class Ranking(NamedTuple):
    tiers: list[Tier]
    values: list[Values]
    """For each entry, by entrant."""


def rank(
    field: Field, entries: Sequence[ListedTieBreak], groups: Sequence[Sequence[int]]
) -> Ranking:
    """Break the ties in these groups, which come best first."""
    tiers = [Tier(group) for group in groups]
    everyone = [who for group in groups for who in group]
    columns: list[Values] = []
    for index, entry in enumerate(entries):
        measure, modifiers = entry.tie_break.measure, entry.modifiers
        values: Values
        if entry.lacks(field):
            values = dict.fromkeys(everyone)
        elif measure:
            values = {who: measure(field, modifiers, who).value for who in everyone}
        else:
            values = _places_within(field, entry, tiers)
        columns.append(values)
        tiers = split_tiers(tiers, values, index, lower_wins=entry.lower_wins or not measure)
    return Ranking(tiers, columns)


def split_tiers(
    tiers: Sequence[Tier], values: Values, index: int, *, lower_wins: bool = False
) -> list[Tier]:
    """Order each tier by these values. Having no value comes last."""
    sign = -1 if lower_wins else 1
    merit = {who: float("-inf") if v is None else sign * v for who, v in values.items()}
    finer = []
    for tier in tiers:
        if len(tier.members) == 1:
            finer.append(tier)
            continue
        *ahead, last = parts_by(tier.members, merit.__getitem__)
        finer += [Tier(part, index) for part in ahead]
        finer.append(Tier(last, tier.ahead_by))
    return finer


def _places_within(field: Field, entry: ListedTieBreak, tiers: Sequence[Tier]) -> Values:
    """1 for the best of a tied group; 0 for everyone in a group that stays whole."""
    split = entry.tie_break.split
    places = {who: 0 for tier in tiers for who in tier.members}
    for members, _ in tiers:
        parts = split(field, entry.modifiers, members) if split and len(members) > 1 else []
        place = 1
        for part in parts if len(parts) > 1 else ():
            places.update(dict.fromkeys(part, place))
            place += len(part)
    return places
