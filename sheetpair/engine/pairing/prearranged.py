"""Divisions of six to ten that play four or five rounds from a table.

The tables are those of the Pittsburgh Go Club's Instant Tournament Primer. A is the strongest
player, and in an odd group whoever meets the last letter sits out.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from sheetpair.engine.messages import Message, note, refused
from sheetpair.engine.model import BLACK, WITHDRAWN, Game
from sheetpair.engine.pairing.attendance import LATE_ENTRY
from sheetpair.engine.pairing.berger import rounds_of
from sheetpair.engine.pairing.round_robin import RoundRobin
from sheetpair.engine.pairing.scheduler import Draw
from sheetpair.engine.pairing.small import fixed, seats
from sheetpair.engine.pairing.small.colours import swapped, with_fair_colours
from sheetpair.engine.pairing.small.grouped import Grouped
from sheetpair.engine.pairing.small.remaining import remaining_games
from sheetpair.engine.results import BYE
from sheetpair.engine.section import Section
from sheetpair.engine.settings import Settings
from sheetpair.engine.systems import ROUND_ROBIN
from sheetpair.engine.text import listed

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


class Prearranged(Grouped):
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
        small = {"System": ROUND_ROBIN.name} if size < _SMALLEST else {}
        return {**super().texts_for(size), **small}

    def draw(self) -> Draw:
        if self.settings.rounds > _MOST_ROUNDS:
            raise refused(
                f"Prearranged has tables for four or five rounds, not {self.settings.rounds}. "
                "Change Rounds, or choose Round robin or Swiss.",
                Settings.rounds.place_in(self.settings),
            )
        return super().draw()

    def round_name(self, number: int) -> str:
        games = self.section.games_by_round.get(number, ())
        return "Make-up round" if any(g.note.startswith(fixed.MAKE_UP) for g in games) else ""

    def reasons(self, game: Game) -> list[tuple[str, str]]:
        ids = [player.id for player in seats.members(self.section)]
        if not game.black or not set(game.seats) <= set(ids):
            return []
        table = self._from_table(self.section, ids, ()) or ()
        if not fixed.has_place(game, table):
            return [("Opponent", fixed.OFF_THE_TABLE)]
        names = self.section.event.names
        one, other = (f"{names[seat]} is {_LETTERS[ids.index(seat)]}" for seat in game.seats)
        text = f"{one} and {other} of {len(ids)}. The table has them meet in this round."
        return [("Opponent", text)]

    def draw_group(self, group: Section) -> Draw:
        if isinstance(group.scheduler, RoundRobin):
            return group.scheduler.additions()
        late, rounds = seats.latecomers(group), group.settings.rounds
        if not late and _has_its_rounds(group):
            return fixed.changes(group, fixed.counting_rows(group))
        players = seats.members(group)
        ids = [player.id for player in players]
        kept, first = _kept(group)
        games = None if late and first > 1 else self._from_table(group, ids, kept)
        messages = fixed.ignored_byes(group, players)
        if games is None:
            kept += [game for game in _ready(group) if game not in kept and game.round <= rounds]
            ids = [player.id for player in players if player.status != WITHDRAWN]
            games = remaining_games(group, ids, kept, first)
        rows = [*kept, *self._coloured(kept, games)]
        rows += _idle_rows(group, ids, rows, first)
        last = max(row.round for row in rows)
        rows += seats.absences(group, group.players, range(1, last + 1), rows)
        return fixed.changes(group, rows, [*messages, *_joined(group, first, rows)])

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
            Game(group.name, number, player[one], player[other], note=_note(number, rounds))
            for number, text in enumerate(texts, 1)
            for one, other in map(tuple, text.split())
            if other in player
        ]
        rows = fixed.around(kept, table)
        return None if rows is None else [row for row in rows if row not in kept]

    def _coloured(self, kept: Sequence[Game], games: Sequence[Game]) -> list[Game]:
        if self.first_colour() == BLACK:
            games = list(map(swapped, games))
        return with_fair_colours(kept, games)


def _note(number: int, rounds: int) -> str:
    return fixed.MAKE_UP if number > rounds else ""


def _has_its_rounds(group: Section) -> bool:
    """False before the start, and when Rounds has gone from four to five or back."""
    fifth = [game for game in group.games if game.round == _MOST_ROUNDS and game.black]
    if not fifth or any(map(fixed.is_decided, fifth)):
        return group.last_round >= group.settings.rounds
    make_up = any(game.note.startswith(fixed.MAKE_UP) for game in fifth)
    return make_up == (group.settings.rounds == _USUAL_ROUNDS)


def _kept(group: Section) -> tuple[list[Game], int]:
    """The rows that stay, and the first round that can take more games."""
    kept = fixed.begun(group)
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
    turns = Counter(seat for row in rows if row.note != LATE_ENTRY for seat in row.seats)
    joined = seats.joined_in(group, ids, first)
    for player in ids:
        if first > 1 and joined[player] == first and (first, player) not in busy:
            joined[player] += player not in seats.seated(group)
    short = {player: rounds - joined[player] + 1 - turns[player] for player in ids}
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
                idle.append(Game(group.name, number, player, result=BYE))
                owed -= 1
            else:
                idle.append(seats.sitting_out(group, number, player, seats.REST))
    return idle


def _joined(group: Section, first: int, rows: Sequence[Game]) -> list[Message]:
    playing = {seat for row in rows if row.black for seat in row.seats}
    late = [group.event.names[p.id] for p in seats.latecomers(group) if p.id in playing]
    if not late:
        return []
    text = f"The games of round {first} stay. Later rounds have changed: post them again."
    return [note(f"{listed(late)} joined. {text}")]
