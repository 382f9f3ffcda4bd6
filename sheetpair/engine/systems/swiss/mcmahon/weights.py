"""The weight of every possible game of a round, and the pairing with the greatest total.

The terms and their sizes are OpenGotha's. They are worked out a score group at a time, and as
costs: twice what a game falls short of the most that any game could weigh.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby, product
from operator import add
from typing import NamedTuple

from sheetpair.engine.matching.grouped import Costs, cheapest_by_groups
from sheetpair.model.settings.mcmahon import Drawn, Seeding

REMATCH = 5 * 10**14
KEPT_APART = 2 * 10**13
_SCORE_GAP = _ORIGIN = 10**11
_DRAW = 10**8
_DRAW_UNIT = _DRAW // 5
_WIDEST_DRAW = 3
_SEEDING = 5 * 10**6
_COLOURS = 10**6


class Seat(NamedTuple):
    """What the weights know of a player."""

    level: int
    """The MMS in whole wins."""
    place: int
    """In the score group, from 0. Those who sit the round out have places too."""
    group_size: int
    ticket: int
    """The place by lot within its half of the group."""
    balance: int
    """Whites less Blacks, in even games."""
    ups: int
    downs: int
    strength: int | None
    """What handicaps are measured by. None plays even games."""
    club: int
    country: int
    """Each is a number that players share, or 0 for nobody to keep apart from."""


class Terms(NamedTuple):
    """What the settings and the round add to the weights."""

    levels: int
    """How many whole scores are possible."""
    seeding: Seeding
    drawn_down: Drawn
    drawn_up: Drawn
    club_gap: int
    country_gap: int
    even_within: int
    """The widest gap in strength that gives no handicap."""


class Weights:
    """`seats` come by falling level. `penalties` lists, at both ends, the games to avoid."""

    def __init__(
        self, seats: Sequence[Seat], terms: Terms, penalties: Sequence[Mapping[int, int]]
    ) -> None:
        self._seats, self._terms, self._penalties = seats, terms, penalties
        self._groups: list[range] = []
        for _, indexes in groupby(range(len(seats)), lambda index: seats[index].level):
            first, *others = indexes
            self._groups.append(range(first, first + 1 + len(others)))
        self._members = [seats[group.start : group.stop] for group in self._groups]
        self._group_of = {members[0].level: index for index, members in enumerate(self._members)}
        self._colours, self._origins = cache(self._colour_costs), cache(self._origin_costs)
        self._draws, self._seedings = cache(self._draw_weights), cache(_seeding_costs)
        self._shared = _costs_of_sharing(terms)
        countries = Counter(seat.country for seat in seats)
        self._host = next((name for name, size in countries.items() if 2 * size > len(seats)), 0)

    def best_pairs(self) -> list[tuple[int, int]]:
        up, down = (
            [self._fare(seat, is_upper) for seat in self._seats] for is_upper in (False, True)
        )
        mates = cheapest_by_groups(Costs(self._groups, self._row, self._least, (up, down)))
        return [(one, other) for one, other in enumerate(mates) if one < other]

    def shortfall(self, pairs: Iterable[tuple[int, int]]) -> int:
        """The lower it is, the greater is the total weight of these games."""
        ends = ((one, other, self._group_of[self._seats[other].level]) for one, other in pairs)
        return sum(self._row(one, at)[other - self._groups[at].start] for one, other, at in ends)

    def _least(self, one: int, other: int) -> int:
        gap = abs(self._members[one][0].level - self._members[other][0].level)
        return 2 * (_SCORE_GAP - _curve(_SCORE_GAP, gap, self._terms.levels))

    def _fare(self, seat: Seat, is_upper: bool) -> int:
        """What the player's record and place take from the weight of any draw."""
        again, offsets = _draw_record(seat, is_upper)
        return _DRAW - 2 * ((1 - again + offsets) * _DRAW_UNIT + self._position(seat, is_upper))

    def _row(self, vertex: int, group: int) -> list[int]:
        seat, span = self._seats[vertex], self._groups[group]
        costs = self._within(seat, group) if vertex in span else self._across(seat, group)
        row = list(map(add, costs, self._colours(group, seat.balance, seat.strength)))
        if seat.club or seat.country or self._host:
            row = list(map(add, row, self._origins(group, seat.club, seat.country)))
        for other, penalty in self._penalties[vertex].items():
            if other in span:
                row[other - span.start] += 2 * penalty
        if vertex in span:
            row[vertex - span.start] += 4 * REMATCH
        return row

    def _within(self, seat: Seat, group: int) -> list[int]:
        members, size, place = self._members[group], seat.group_size, seat.place
        if self._terms.seeding is Seeding.RANDOM:
            same, other_half, drawn = (2 * (_DRAW - _SEEDING * fifths // 5) for fifths in (0, 4, 5))
            is_top, ticket = 2 * place < size, seat.ticket
            return [
                same
                if (2 * m.place < size) == is_top
                else other_half
                if m.ticket != ticket
                else drawn
                for m in members
            ]
        costs = self._seedings(self._terms.seeding, size)
        offset = place if self._terms.seeding is Seeding.FOLD else size - 1 - place
        return [costs[offset + member.place] for member in members]

    def _across(self, seat: Seat, group: int) -> list[int]:
        gap = seat.level - self._members[group][0].level
        least = self._least(self._group_of[seat.level], group)
        if abs(gap) > _WIDEST_DRAW:
            return [least + 2 * _DRAW] * len(self._groups[group])
        least += 2 * (_DRAW - self._position(seat, gap > 0))
        return [
            least - weight for weight in self._draws(group, gap < 0, *_draw_record(seat, gap > 0))
        ]

    def _draw_weights(self, group: int, is_upper: bool, again: bool, offsets: bool) -> list[int]:
        """Twice the weight of drawing each member against a player with this record."""
        weights = []
        for member in self._members[group]:
            also_again, also_offsets = _draw_record(member, is_upper)
            merit = 2 - again - also_again
            merit += merit and offsets + also_offsets
            weights.append(2 * (merit * _DRAW_UNIT + self._position(member, is_upper)))
        return weights

    def _position(self, seat: Seat, is_upper: bool) -> int:
        part = self._terms.drawn_down if is_upper else self._terms.drawn_up
        place, last = seat.place, seat.group_size - 1
        if part is Drawn.MIDDLE:
            merit = last - abs(2 * place - last)
        else:
            merit = place if part is Drawn.BOTTOM else last - place
        return _DRAW_UNIT // 2 * merit // seat.group_size

    def _colour_costs(self, group: int, balance: int, strength: int | None) -> list[int]:
        def weight(other: Seat) -> int:
            is_ranked = strength is not None and other.strength is not None
            if is_ranked and abs((strength or 0) - (other.strength or 0)) > self._terms.even_within:
                return 0
            if signs := balance * other.balance:
                return _COLOURS * (signs < 0)
            return _COLOURS // 2 * (abs(balance + other.balance) >= 2)

        return [2 * (_COLOURS - weight(member)) for member in self._members[group]]

    def _origin_costs(self, group: int, club: int, country: int) -> list[int]:
        """Where most players are of one country, its cost is put on games between two guests.

        That changes every pairing's total alike, and spares the search from finding it out.
        """
        shared, host = self._shared, self._host
        moved = shared[False, True] if host else 0
        own = moved * (country != host) - moved
        return [
            shared[0 < club == m.club, 0 < country == m.country] + own + moved * (m.country != host)
            for m in self._members[group]
        ]


def _curve(most: int, gap: int, levels: int) -> int:
    """(1 - x)(1 + x/2), whose bend makes many small gaps better than one large one."""
    return most * (levels - gap) * (2 * levels + gap) // (2 * levels**2)


def _draw_record(seat: Seat, is_upper: bool) -> tuple[bool, bool]:
    """Whether the player has been drawn this way before, and more often the other way."""
    same, opposite = (seat.downs, seat.ups) if is_upper else (seat.ups, seat.downs)
    return same > 0, opposite > same


def _seeding_costs(seeding: Seeding, size: int) -> list[int]:
    """By the sum of two places in a fold; in a slip by their difference, from the lowest."""
    steps = range(1 - size, size)
    if seeding is Seeding.FOLD:
        losses = [_SEEDING * step**2 // max(size - 1, 1) ** 2 for step in steps]
    else:
        losses = [_SEEDING * (2 * abs(step) - size) ** 2 // size**2 for step in steps]
    return [2 * (_DRAW - _SEEDING + loss) for loss in losses]


def _costs_of_sharing(terms: Terms) -> dict[tuple[bool, bool], int]:
    """By whether two players share a club, and a country."""
    whole = 20 * terms.levels  # Gaps are in twentieths of a level.

    def weight(same_club: bool, same_country: bool) -> int:
        gaps = (24 * terms.club_gap * (not same_club), 20 * terms.country_gap * (not same_country))
        smaller, larger = sorted(min(gap, whole) for gap in gaps)
        gap = larger + smaller // 2 + 10 * (larger > 0)
        return min(_ORIGIN - _curve(_ORIGIN, gap, whole), _ORIGIN)

    return {
        (club, country): 2 * (weight(False, False) - weight(club, country))
        for club, country in product((False, True), repeat=2)
    }
