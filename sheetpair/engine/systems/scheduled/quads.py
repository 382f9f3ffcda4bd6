"""Quads (rule 30G), and the same with larger groups."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetpair.engine.systems.base import PairingChange, system_of
from sheetpair.engine.systems.scheduled import seats
from sheetpair.engine.systems.scheduled.berger import rounds_of
from sheetpair.engine.systems.scheduled.groups import LARGEST_GROUP, GroupSystem
from sheetpair.engine.systems.scheduled.round_robin import RoundRobin
from sheetpair.engine.systems.scheduled.schedule import counting_rows, is_decided
from sheetpair.model.event import Section
from sheetpair.model.messages import note
from sheetpair.model.records import Player, Reason
from sheetpair.model.settings.systems import System

_QUAD, _SWISS_ROUNDS = 4, 3


class Quads(GroupSystem):
    @property
    def usual_size(self) -> int:
        return self.settings.group_size

    def sizes(self, players: int) -> list[int]:
        size = self.usual_size
        if size == _QUAD:
            quads = max(players // size - 1, 0)
            return [size] * quads + [players - size * quads]
        fewer = max(players // size, 1)
        too_large = players > fewer * min(size + 1, LARGEST_GROUP)
        # Is players / fewer at least as far above the size as players / (fewer + 1) is below it?
        no_nearer = (players - size * fewer) * (fewer + 1) >= (size * (fewer + 1) - players) * fewer
        groups = fewer + (too_large or no_nearer)
        return [players // groups + (index < players % groups) for index in range(groups)]

    def rounds_for(self, size: int) -> int:
        return _SWISS_ROUNDS if self._is_swiss(size) else rounds_of(size)

    def texts_for(self, size: int) -> Mapping[str, str]:
        system = System.SWISS if self._is_swiss(size) else System.ROUND_ROBIN
        return {**super().texts_for(size), "System": system.value, "Table": self.settings.table}

    def host_for(self, player: Player, groups: Mapping[str, Sequence[Player]]) -> str:
        """A full quad stays as it is, unless it is the lowest."""
        if self.usual_size != _QUAD:
            return super().host_for(player, groups)
        uneven = {name: members for name, members in groups.items() if len(members) != _QUAD}
        return super().host_for(player, uneven) if uneven else list(groups)[-1]

    def pair_group(self, group: Section) -> PairingChange:
        if group.settings.system is System.ROUND_ROBIN:
            return RoundRobin(group).additions()
        if outgrown := _outgrown_quad(group):
            return outgrown
        back = {player.id for player in group.entries if seats.is_in_field(group, player)}
        lapsed = [
            row
            for row in group.rows
            if row.reason == Reason.NOT_PRESENT
            and row.white in back
            and row.round > group.last_round
        ]
        if lapsed:
            group = replace(group, rows=[row for row in group.rows if row not in lapsed])
        if group.is_over:
            return PairingChange()
        change = system_of(group).pair()
        return change._replace(removed=[*change.removed, *lapsed])

    def _is_swiss(self, size: int) -> bool:
        return self.usual_size == _QUAD and size > _QUAD


def _outgrown_quad(group: Section) -> PairingChange | None:
    """A quad that a latecomer has joined gives up the rounds that have not begun."""
    if not group.pending:
        return None
    begun = max(group.pending[0].round, *(g.round * is_decided(g) for g in group.games))
    if begun == group.last_round:
        return None
    late = seats.latecomers(group)
    if not late:
        return None
    kept = [row for row in counting_rows(group) if row.round <= begun]
    taken = {(row.round, seat) for row in kept for seat in row.seats}
    missed = [
        seats.missed_round(group, number, player.id)
        for number in range(1, begun + 1)
        for player in late
        if (number, player.id) not in taken
    ]
    text = f"With latecomers it becomes a Swiss. Pair again when round {begun} is over."
    dropped = [row for row in counting_rows(group) if row.round > begun]
    return PairingChange(missed, dropped, messages=[note(text)])
