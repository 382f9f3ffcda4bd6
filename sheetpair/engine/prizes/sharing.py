"""Dividing cash among those who finish level. All amounts are cents, and none is lost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

US_CHESS, HORT, BY_TIE_BREAKS = "US Chess", "Hort", "By tie-breaks"
_MOST_SUBSETS = 200


class Cash(NamedTuple):
    """Money still to be won."""

    prize: int
    """Its position on the list, where the more senior comes first (32B4)."""
    kind: int
    """The same for the prizes of one category."""
    cents: int


class Claim(NamedTuple):
    """A player or team, in tie-break order."""

    who: int
    kinds: frozenset[int]
    """The categories open to them."""
    place: int
    limit: int | None = None


class Pool(NamedTuple):
    prizes: Sequence[Cash]
    shares: Mapping[int, int]
    capped: frozenset[int] = frozenset()
    """Those held to their limit, or to the largest prize that they could have won alone."""
    own: Mapping[int, Fraction] = {}
    """In the Hort system, what each would have won by tie-breaks."""

    @property
    def total(self) -> int:
        return sum(prize.cents for prize in self.prizes)

    @property
    def surplus(self) -> int:
        return self.total - sum(self.shares.values())


def share_out(
    prizes: Sequence[Cash], groups: Sequence[Sequence[Claim]], method: str
) -> tuple[list[Pool], list[Cash]]:
    """The pools of each level group from the top, and what nobody won."""
    left, pools = list(prizes), []
    choose = _us_chess_pool if method == US_CHESS else partial(_category_pool, hort=method == HORT)
    for group in groups:
        waiting = list(group)
        while waiting := _eligible(waiting, left):
            pool = choose(waiting, sorted(left, key=lambda cash: (-cash.cents, cash.prize)))
            pools.append(pool)
            waiting = [claim for claim in waiting if claim.who not in pool.shares]
            left = _passed_down([prize for prize in left if prize not in pool.prizes], pool)
    return pools, left


def _eligible(claims: Sequence[Claim], prizes: Sequence[Cash]) -> list[Claim]:
    kinds = {prize.kind for prize in prizes}
    return [claim for claim in claims if not kinds.isdisjoint(claim.kinds)]


def _passed_down(left: list[Cash], pool: Pool) -> list[Cash]:
    """What a limit keeps back joins the next prize of its kind, or stays on offer (32C6)."""
    if not pool.surplus:
        return left
    source = pool.prizes[0]
    for position, prize in enumerate(left):
        if prize.kind == source.kind:
            raised = prize._replace(cents=prize.cents + pool.surplus)
            return [*left[:position], raised, *left[position + 1 :]]
    return [*left, source._replace(cents=pool.surplus)]


def _equal_shares(prizes: Sequence[Cash], caps: Mapping[int, int]) -> Pool:
    """Equal, but for the caps. Odd cents go to the highest placed."""
    rest = sum(prize.cents for prize in prizes)
    capped: dict[int, int] = {}
    for who in sorted(caps, key=caps.__getitem__):
        if caps[who] * (len(caps) - len(capped)) >= rest:
            break
        capped[who] = caps[who]
        rest -= caps[who]
    free = [who for who in caps if who not in capped]
    shares = {who: rest // len(free) + (n < rest % len(free)) for n, who in enumerate(free)}
    return Pool(
        prizes, {who: capped.get(who, shares.get(who, 0)) for who in caps}, frozenset(capped)
    )


def _limited(claim: Claim, cents: int) -> int:
    return cents if claim.limit is None else min(cents, claim.limit)


def _us_chess_pool(claims: Sequence[Claim], prizes: Sequence[Cash]) -> Pool:
    """32B3: one pool, unless some would do better with prizes that the others cannot win."""
    together = _pooled(claims, prizes)
    best = together
    best_share = 0
    for subset in _subsets(claims, prizes):
        others = frozenset().union(*(c.kinds for c in claims if c.who not in subset))
        inside = [claim for claim in claims if claim.who in subset]
        apart = _pooled(inside, [prize for prize in prizes if prize.kind not in others])
        # An odd cent is no reason to leave.
        gains = [apart.shares[who] - together.shares[who] for who in subset]
        if min(gains) >= 0 and max(gains) > 1 and max(apart.shares.values()) > best_share:
            best, best_share = apart, max(apart.shares.values())
    return best


def _subsets(claims: Sequence[Claim], prizes: Sequence[Cash]) -> Iterator[frozenset[int]]:
    """Those eligible for one category, or for any of several that overlap."""
    kinds = dict.fromkeys(prize.kind for prize in prizes)
    singles = [frozenset(claim.who for claim in claims if kind in claim.kinds) for kind in kinds]
    singles = [subset for subset in dict.fromkeys(singles) if 0 < len(subset) < len(claims)]
    found = list(singles)
    for subset in found:
        yield subset
        for union in (subset | other for other in singles if subset & other):
            if len(found) < _MOST_SUBSETS and len(union) < len(claims) and union not in found:
                found.append(union)


def _pooled(claims: Sequence[Claim], prizes: Sequence[Cash]) -> Pool:
    """Nobody gets more than the largest prize that they could have won alone."""
    largest = {
        kinds: next((prize.cents for prize in prizes if prize.kind in kinds), 0)
        for kinds in {claim.kinds for claim in claims}
    }
    caps = {claim.who: _limited(claim, largest[claim.kinds]) for claim in claims}
    return _equal_shares(_brought_in(claims, prizes), caps)


def _brought_in(claims: Sequence[Claim], prizes: Sequence[Cash]) -> list[Cash]:
    """The richest set of prizes in which each has a different player to bring it.

    Such sets form a matroid, so taking the largest prize that still fits is best.
    """
    room = Counter(claim.kinds for claim in claims)
    held: dict[frozenset[int], list[int]] = {kinds: [] for kinds in room}

    def seat(kind: int, tried: set[frozenset[int]]) -> bool:
        for kinds, seated in held.items():
            if kind not in kinds or kinds in tried:
                continue
            tried.add(kinds)
            if len(seated) == room[kinds]:
                moved = next((other for other in set(seated) if seat(other, tried)), None)
                if moved is None:
                    continue
                seated.remove(moved)
            seated.append(kind)
            return True
        return False

    return [prize for prize in prizes if seat(prize.kind, set())]


def _category_pool(claims: Sequence[Claim], prizes: Sequence[Cash], *, hort: bool) -> Pool:
    """Each category is pooled by itself. The one that pays most a head is settled first."""
    options = []
    for kind in sorted({prize.kind for prize in prizes}):
        if sharers := [claim for claim in claims if kind in claim.kinds]:
            options.append((sharers, [p for p in prizes if p.kind == kind][: len(sharers)]))
    sharers, pooled = max(options, key=lambda o: Fraction(sum(p.cents for p in o[1]), len(o[0])))
    if hort and len(sharers) > 1:
        return _hort_shares(sharers, pooled)
    return _equal_shares(pooled, {c.who: _limited(c, pooled[0].cents) for c in sharers})


def _hort_shares(claims: Sequence[Claim], prizes: Sequence[Cash]) -> Pool:
    """Half the prize won by tie-breaks, and half an equal share."""
    total = sum(prize.cents for prize in prizes)
    own: dict[int, Fraction] = {}
    for _, level in groupby(claims, key=lambda claim: claim.place):
        sharing = [claim.who for claim in level]
        theirs = prizes[len(own) : len(own) + len(sharing)]
        own |= dict.fromkeys(sharing, Fraction(sum(prize.cents for prize in theirs), len(sharing)))
    floors = [int((prize + Fraction(total, len(own))) / 2) for prize in own.values()]
    odd = total - sum(floors)
    due = {claim: floors[n] + (n < odd) for n, claim in enumerate(claims)}
    shares = {claim.who: _limited(claim, cents) for claim, cents in due.items()}
    capped = frozenset(claim.who for claim, cents in due.items() if shares[claim.who] < cents)
    return Pool(prizes, shares, capped, own)
