"""The rest of a prearranged day, after latecomers have joined a group too late for its table."""

from collections import Counter
from collections.abc import Sequence

from sheetpair.engine.lots import lot
from sheetpair.engine.model import Game
from sheetpair.engine.pairing.attendance import LATE_ENTRY
from sheetpair.engine.pairing.small import seats
from sheetpair.engine.pairing.small.best_pairs import best_pairs
from sheetpair.engine.pairing.small.fixed import MAKE_UP
from sheetpair.engine.section import Section

_LAST_ROUND = 5
_ATTEMPTS = 40
_NEW_PAIR, _MISSED_GAME = 10, 10_000


def remaining_games(
    group: Section, ids: Sequence[int], kept: Sequence[Game], first: int
) -> list[Game]:
    """Games for the rounds from `first` on, with no repeat and as few missed as can be found.

    The first attempt keeps to the posted pairs and to neighbours in strength. Each later one
    strays further, by lot, until nobody is short of a game.
    """
    best = _Attempt(group, ids, kept, first, 0)
    for number in range(1, _ATTEMPTS):
        if not any(best.missed):
            break
        best = min(best, _Attempt(group, ids, kept, first, number), key=lambda a: a.missed)
    return best.games


class _Attempt:
    def __init__(
        self, group: Section, ids: Sequence[int], kept: Sequence[Game], first: int, number: int
    ) -> None:
        self._seed, self._number, self._rounds = group.settings.seed, number, group.settings.rounds
        by_strength = sorted(ids, key=lambda player: group.seeding(group.by_id[player]))
        self._rank = {player: rank for rank, player in enumerate(by_strength)}
        self._posted = {frozenset(game.seats) for game in group.pending}
        self._met = {frozenset(row.seats) for row in kept}
        self._turns = Counter(s for row in kept if row.note != LATE_ENTRY for s in row.seats)
        self._joined = seats.joined_in(group, ids, first)
        self._open = list(range(first, self._rounds + 1))
        make_up = [_LAST_ROUND] if self._rounds < _LAST_ROUND else []
        self._busy = {(row.round, seat) for row in kept for seat in row.seats}
        self.games: list[Game] = []
        # Settled first, the make-up round can borrow a player, who then rests in another round.
        for round_ in make_up + self._open if number % 2 else self._open + make_up:
            self._open = [other for other in self._open if other != round_]
            self._making_up = round_ in make_up
            free = [player for player in ids if (round_, player) not in self._busy]
            for pair in best_pairs(free, self._cost, self._idle):
                note = MAKE_UP if self._making_up else ""
                self.games.append(Game(group.name, round_, *pair, note=note))
                self._met.add(frozenset(pair))
                self._turns.update(pair)
        # Those who were there from the start come first.
        self.missed = [
            sum(self._owed(player) ** 2 for player in ids if (self._joined[player] > 1) == late)
            for late in (False, True)
        ]

    def _owed(self, player: int) -> int:
        return max(self._rounds - self._joined[player] + 1 - self._turns[player], 0)

    def _need(self, player: int) -> int:
        """The games owed; for the make-up round, only those that no other round can hold."""
        room = sum((round_, player) not in self._busy for round_ in self._open)
        return max(self._owed(player) - room * self._making_up, 0)

    def _idle(self, player: int) -> int:
        late = self._making_up and self._joined[player] > 1
        return _MISSED_GAME * self._need(player) ** 2 // (4 if late else 1)

    def _cost(self, one: int, other: int) -> int | None:
        pair = frozenset((one, other))
        full = max(self._turns[one], self._turns[other]) >= self._rounds
        if pair in self._met or full or not self._need(one) + self._need(other):
            return None
        chance = lot(self._seed, "rebuild", self._number, one, other) % (1 + 4 * self._number)
        gap = abs(self._rank[one] - self._rank[other])
        return gap + chance + _NEW_PAIR * (pair not in self._posted)
