"""Divisions of six to ten that play four or five rounds from a table.

The tables are those of the Pittsburgh Go Club's Instant Tournament Primer. A is the strongest
player, and in an odd group whoever meets the last letter sits out.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from sheetpair.engine.systems.base import PairingChange, Reasoning
from sheetpair.engine.systems.scheduled import schedule, seats
from sheetpair.engine.systems.scheduled.berger import rounds_of
from sheetpair.engine.systems.scheduled.extra_rounds import (
    Pair,
    best_pairs,
    swapped,
    with_fair_colours,
)
from sheetpair.engine.systems.scheduled.groups import GroupSystem
from sheetpair.engine.systems.scheduled.round_robin import RoundRobin
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.messages import Message, note, refused
from sheetpair.model.records import Colour, Game, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System
from sheetpair.model.text import join_words

_TABLES = {
    6: "AB CE DF, AD BC EF, AC BF DE, AE BD CF, AF BE CD",
    8: "AB CE DF GH, AC BF DG EH, AD BC EG FH, AE BD CH FG, AG BH CD EF",
    10: "AB CE DF GH IJ, AC BD EF GI HJ, AD BC EH FI GJ, AF BH CG EJ DI, AG BE CI DJ FH",
}
_MAKE_UPS = {5: "DC EB", 7: "EF GC", 9: "GE HI"}
_LETTERS = "ABCDEFGHIJ"
_SMALLEST, _USUAL_ROUNDS, _MOST_ROUNDS = 5, 4, 5
_ODD_SIZES = {0: [], 2: [10], 4: [6, 6], 6: [6]}
"""The lowest groups, by what is left when an even field is cut into eights."""


class Prearranged(GroupSystem):
    usual_size = _SMALLEST

    def sizes(self, players: int) -> list[int]:
        if players <= max(_TABLES):
            return [players]
        even = players + players % 2
        lowest = _ODD_SIZES[even % 8]
        sizes = [8] * ((even - sum(lowest)) // 8) + lowest
        return [*sizes[:-1], sizes[-1] - players % 2]

    def rounds_for(self, size: int) -> int:
        """Not counting the make-up round."""
        return rounds_of(size) if size < _SMALLEST else max(self.settings.rounds, _USUAL_ROUNDS)

    def texts_for(self, size: int) -> Mapping[str, str]:
        small = {"System": System.ROUND_ROBIN.value} if size < _SMALLEST else {}
        return {**super().texts_for(size), **small}

    def pair(self) -> PairingChange:
        if self.settings.rounds > _MOST_ROUNDS:
            raise refused(
                f"Prearranged has tables for four or five rounds, not {self.settings.rounds}. "
                "Change Rounds, or choose Round robin or Swiss.",
                Settings.rounds.place_in(self.settings),
            )
        return super().pair()

    def round_name(self, number: int) -> str:
        games = self.section.games_by_round.get(number, ())
        return "Make-up round" if any(Reason.MAKE_UP in g.reason for g in games) else ""

    def reasons(self, game: Game) -> list[Reasoning]:
        ids = [player.id for player in seats.members(self.section)]
        if not game.black or not set(game.seats) <= set(ids):
            return []
        table = self._from_table(self.section, ids, ()) or ()
        if not schedule.has_place(game, table):
            return [("Opponent", schedule.OFF_THE_TABLE)]
        names = self.section.event.names
        one, other = (f"{names[seat]} is {_LETTERS[ids.index(seat)]}" for seat in game.seats)
        text = f"{one} and {other} of {len(ids)}. The table has them meet in this round."
        return [("Opponent", text)]

    def pair_group(self, group: Section) -> PairingChange:
        if group.settings.system is System.ROUND_ROBIN:
            return RoundRobin(group).additions()
        late, rounds = seats.latecomers(group), group.settings.rounds
        if not late and _has_its_rounds(group):
            return schedule.change_to(group, schedule.counting_rows(group))
        players = seats.members(group)
        ids = [player.id for player in players]
        kept, first = _kept(group)
        games = None if late and first > 1 else self._from_table(group, ids, kept)
        messages = schedule.requested_bye_warnings(group, players)
        if games is None:
            kept += [game for game in _ready(group) if game not in kept and game.round <= rounds]
            ids = [player.id for player in players if player.status != Status.WITHDRAWN]
            games = remaining_games(group, ids, kept, first)
        rows = [*kept, *self._coloured(kept, games)]
        rows += _idle_rows(group, ids, rows, first)
        last = max(row.round for row in rows)
        rows += seats.absences(group, group.players, range(1, last + 1), rows)
        return schedule.change_to(group, rows, [*messages, *_joined(group, first, rows)])

    def _from_table(
        self, group: Section, ids: Sequence[int], kept: Sequence[Game]
    ) -> list[Game] | None:
        """The table's other games, if it has a place for every row that stays."""
        if len(ids) > max(_TABLES):
            return None
        rounds = group.settings.rounds
        texts = _TABLES[len(ids) + len(ids) % 2].split(",")[:rounds]
        if rounds == _USUAL_ROUNDS and len(ids) in _MAKE_UPS:
            texts.append(_MAKE_UPS[len(ids)])
        player = dict(zip(_LETTERS, ids, strict=False))
        table = [
            _game(group, number, (player[one], player[other]))
            for number, text in enumerate(texts, 1)
            for one, other in map(tuple, text.split())
            if other in player
        ]
        rows = schedule.table_around(kept, table)
        return None if rows is None else [row for row in rows if row not in kept]

    def _coloured(self, kept: Sequence[Game], games: Sequence[Game]) -> list[Game]:
        if self.first_colour() == Colour.BLACK:
            games = list(map(swapped, games))
        return with_fair_colours(kept, games)


def _game(group: Section, number: int, pair: Pair) -> Game:
    game = Game(group.name, number, *pair)
    return game.because(Reason.MAKE_UP) if number > group.settings.rounds else game


def _has_its_rounds(group: Section) -> bool:
    """False before the start, and when Rounds has gone from four to five or back."""
    fifth = [game for game in group.games if game.round == _MOST_ROUNDS and game.black]
    if not fifth or any(map(schedule.is_decided, fifth)):
        return group.last_round >= group.settings.rounds
    make_up = any(Reason.MAKE_UP in game.reason for game in fifth)
    return make_up == (group.settings.rounds == _USUAL_ROUNDS)


def _kept(group: Section) -> tuple[list[Game], int]:
    """The rows that stay, and the first round that can take more games."""
    kept = schedule.rows_to_keep(group)
    if not _has_its_rounds(group):
        kept = [row for row in kept if row.round != _MOST_ROUNDS or not row.pending]
    return kept, group.current_round if group.pending else group.last_round + 1


def _ready(group: Section) -> list[Game]:
    """Games whose players have both finished the earlier ones, and so may have begun."""
    waiting: set[int] = set()
    ready = []
    for game in group.pending:
        if waiting.isdisjoint(game.seats):
            ready.append(game)
        waiting.update(game.seats)
    return ready


def _idle_rows(group: Section, ids: Sequence[int], rows: Sequence[Game], first: int) -> list[Game]:
    """Rests and missed rounds. A rest that no game makes up for is a bye, unless all have one."""
    rounds, last = group.settings.rounds, max(row.round for row in rows)
    busy = {(row.round, seat) for row in rows for seat in row.seats}
    games_had = Counter(
        seat for row in rows if row.reason != Reason.LATE_ENTRY for seat in row.seats
    )
    joined = seats.joined_in(group, ids, first)
    for player in ids:
        if first > 1 and joined[player] == first and (first, player) not in busy:
            joined[player] += player not in seats.seated(group)
    short = {player: rounds - joined[player] + 1 - games_had[player] for player in ids}
    excused = max(min(short.values()), 0)
    idle = []
    for player in ids:
        owed = short[player] - excused
        for number in range(last, 0, -1):
            if (number, player) in busy:
                continue
            if number < joined[player]:
                idle.append(seats.missed_round(group, number, player))
            elif owed > 0 and number <= rounds:
                idle.append(Game(group.name, number, player, result=Result.BYE))
                owed -= 1
            else:
                idle.append(seats.sitting_out(group, number, player, Reason.REST))
    return idle


def _joined(group: Section, first: int, rows: Sequence[Game]) -> list[Message]:
    playing = {seat for row in rows if row.black for seat in row.seats}
    late = [group.event.names[p.id] for p in seats.latecomers(group) if p.id in playing]
    if not late:
        return []
    text = f"The games of round {first} stay. Later rounds have changed: post them again."
    return [note(f"{join_words(late)} joined. {text}")]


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
        self._games_had = Counter(
            s for row in kept if row.reason != Reason.LATE_ENTRY for s in row.seats
        )
        self._joined = seats.joined_in(group, ids, first)
        self._open = list(range(first, self._rounds + 1))
        make_up = [_MOST_ROUNDS] if self._rounds < _MOST_ROUNDS else []
        self._busy = {(row.round, seat) for row in kept for seat in row.seats}
        self.games: list[Game] = []
        # Settled first, the make-up round can borrow a player, who then rests in another round.
        for round_ in make_up + self._open if number % 2 else self._open + make_up:
            self._open = [other for other in self._open if other != round_]
            self._making_up = round_ in make_up
            free = [player for player in ids if (round_, player) not in self._busy]
            for pair in best_pairs(free, self._cost, self._idle):
                self.games.append(_game(group, round_, pair))
                self._met.add(frozenset(pair))
                self._games_had.update(pair)
        # Those who were there from the start come first.
        self.missed = [
            sum(self._owed(player) ** 2 for player in ids if (self._joined[player] > 1) == late)
            for late in (False, True)
        ]

    def _owed(self, player: int) -> int:
        return max(self._rounds - self._joined[player] + 1 - self._games_had[player], 0)

    def _need(self, player: int) -> int:
        """The games owed; for the make-up round, only those that no other round can hold."""
        room = sum((round_, player) not in self._busy for round_ in self._open)
        return max(self._owed(player) - room * self._making_up, 0)

    def _idle(self, player: int) -> int:
        late = self._making_up and self._joined[player] > 1
        return _MISSED_GAME * self._need(player) ** 2 // (4 if late else 1)

    def _cost(self, one: int, other: int) -> int | None:
        pair = frozenset((one, other))
        full = max(self._games_had[one], self._games_had[other]) >= self._rounds
        if pair in self._met or full or not self._need(one) + self._need(other):
            return None
        chance = lot(self._seed, "rebuild", self._number, one, other) % (1 + 4 * self._number)
        gap = abs(self._rank[one] - self._rank[other])
        return gap + chance + _NEW_PAIR * (pair not in self._posted)
