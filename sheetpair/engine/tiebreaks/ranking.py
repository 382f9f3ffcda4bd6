"""Applying a list: each tie-break works only inside a group that is still tied (C.07 4.2)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sheetpair.engine.tiebreaks.encounter import parts_by
from sheetpair.engine.tiebreaks.field import Field
from sheetpair.engine.tiebreaks.rule import Amount, ListedTieBreak

Values = Mapping[int, Amount | None]


class TiedGroup(NamedTuple):
    """Entrants who share a place."""

    members: Sequence[int]
    ahead_by: int | None = None
    """The index of the tie-break that put them ahead of the next group, if one did."""


def rank(
    field: Field, entries: Sequence[ListedTieBreak], level: Sequence[Sequence[int]]
) -> tuple[list[TiedGroup], list[Values]]:
    """Break the ties in these groups, which come best first. Also gives each tie-break's values."""
    groups = [TiedGroup(members) for members in level]
    everyone = [who for members in level for who in members]
    columns: list[Values] = []
    for index, entry in enumerate(entries):
        measure, scored = entry.tie_break.measure, field.on(entry.modifiers.score)
        if entry.lacks(scored):
            columns.append(dict.fromkeys(everyone))
        elif measure:
            columns.append({who: measure(scored, entry.modifiers, who).value for who in everyone})
        else:
            columns.append(_places_within(scored, entry, groups))
        groups = split_by(groups, columns[-1], index, lower_wins=entry.lower_wins or not measure)
    return groups, columns


def split_by(
    groups: Sequence[TiedGroup], values: Values, index: int, *, lower_wins: bool
) -> list[TiedGroup]:
    """Order each group by these values. Having no value comes last."""
    sign = -1 if lower_wins else 1
    merit = {who: float("-inf") if v is None else sign * v for who, v in values.items()}
    finer = []
    for members, ahead_by in groups:
        *ahead, last = parts_by(members, merit.__getitem__) if len(members) > 1 else [members]
        finer += [*(TiedGroup(part, index) for part in ahead), TiedGroup(last, ahead_by)]
    return finer


def places(groups: Iterable[TiedGroup]) -> Iterator[tuple[int, int, int, int | None]]:
    """Each entrant, the first and last of the places that they share, and `ahead_by`."""
    last = 0
    for members, ahead_by in groups:
        first, last = last + 1, last + len(members)
        yield from ((who, first, last, ahead_by) for who in members)


def _places_within(field: Field, entry: ListedTieBreak, groups: Sequence[TiedGroup]) -> Values:
    """1 for the best of a tied group; 0 for everyone in a group that stays whole."""
    split = entry.tie_break.split
    found = {who: 0 for group in groups for who in group.members}
    for members, _ in groups:
        if split and len(members) > 1 and len(parts := split(field, entry.modifiers, members)) > 1:
            found.update((who, first) for who, first, _, _ in places(map(TiedGroup, parts)))
    return found
