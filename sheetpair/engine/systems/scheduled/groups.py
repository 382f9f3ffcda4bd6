"""A section that is cut into groups, each with its own games and standings."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, islice

from sheetpair.engine.systems.base import (
    WHOLE_SCHEDULE,
    PairingChange,
    PairingSystem,
    renumbered,
    system_of,
)
from sheetpair.engine.systems.boards import first_boards
from sheetpair.engine.systems.scheduled import schedule, seats
from sheetpair.engine.systems.scheduled.grouping import (
    GroupChanges,
    cross_group_games,
    cut_into_groups,
    in_group_order,
    next_group_number,
    recovered_groups,
)
from sheetpair.model.event import Section
from sheetpair.model.lots import lot
from sheetpair.model.messages import Message, SheetPairError, refused, warning
from sheetpair.model.records import Game, Player
from sheetpair.model.settings import Settings
from sheetpair.model.two_games import SECOND_GAME

LARGEST_GROUP = 10


class GroupSystem(PairingSystem):
    """Pairs a section group by group. It is also the system of a group that has no other."""

    features = WHOLE_SCHEDULE

    @property
    @abstractmethod
    def usual_size(self) -> int:
        """In a fixed schedule, so many latecomers make a group of their own."""

    @abstractmethod
    def sizes(self, players: int) -> list[int]:
        """The groups for a field, from the top."""

    @abstractmethod
    def rounds_for(self, size: int) -> int:
        """How many rounds a group plays."""

    @abstractmethod
    def pair_group(self, group: Section) -> PairingChange:
        """What Pair round adds to one group, which may be nothing."""

    def texts_for(self, size: int) -> Mapping[str, str]:
        """The settings that a group has of its own."""
        return {"Rounds": str(self.rounds_for(size))}

    def host_for(self, player: Player, groups: Mapping[str, Sequence[Player]]) -> str:
        """A latecomer's group: one with a free seat, else the nearest in strength."""
        rating = self.section.rating

        def misfit(name: str) -> tuple[bool, bool, int]:
            members = groups[name]
            gap = min(abs((rating(player) or 0) - (rating(member) or 0)) for member in members)
            return len(members) >= LARGEST_GROUP, len(members) % 2 == 0, gap

        return min(reversed(list(groups)), key=misfit)

    def pair(self) -> PairingChange:
        section = self.section
        self._require_groups()
        changes, obstacles = self._pair_groups()
        games = [game for change in changes for game in change.games]
        removed = [row for change in changes for row in change.removed]
        if not games and not removed:
            raise obstacles[0] if obstacles else schedule.nothing_to_pair(section)
        messages = [message for change in changes for message in change.messages]
        messages += [warning(m.text, m.place) for error in obstacles for m in error.messages]
        outsiders = [player for player in section.players if not player.group]
        messages += seats.left_out(section, section.by_id.keys() - {p.id for p in outsiders})
        games += seats.absences(section, outsiders, sorted({g.round for g in games}), section.rows)
        games.sort(key=lambda game: game.round)
        rounds = max(group.settings.rounds for group in section.divisions)
        return schedule.in_sheet_order(
            section, PairingChange(games, removed, rounds=rounds, messages=messages)
        )

    def is_complete(self) -> bool:
        if self.section.group:
            return super().is_complete()
        started = [group for group in self.section.divisions if group.group and group.last_round]
        return bool(started) and all(system_of(group).is_complete() for group in started)

    def numbered(self) -> list[Player]:
        """With the `group` that pairing would store."""
        section = self.section
        players = super().numbered()
        if section.group:
            return players
        if section.last_round:
            return _in_groups(players, self._groups_under_way(players))
        playing = seats.starters(section, players)
        players = _in_groups(players, cut_into_groups(playing, self.sizes))
        if self.settings.numbering != "Lot" or all(player.sno for player in section.entries):
            return players
        order = {name: n for n, name in enumerate(in_group_order({p.group for p in players}))}
        players.sort(key=lambda p: (order[p.group], lot(self.settings.seed, "number", p.id)))
        return renumbered(players)

    def divisions(self) -> list[Section]:
        section = self.section
        if section.group:
            return [section]
        members, rows = defaultdict(list), defaultdict(list)
        for player in section.players:
            if player.group:
                members[player.group].append(player)
        groups = self.moves.group_of
        for row in section.rows:
            names = {groups[seat] for seat in row.seats if seat in groups}
            for name in names if len(names) == 1 or not row.counts else ():
                rows[name].append(row)
        scheduled = seats.seated(section)
        settings: dict[int, Settings] = {}
        divisions = []
        for name in in_group_order(members):
            size = sum(p.id in scheduled or seats.is_in_field(section, p) for p in members[name])
            if size not in settings:
                settings[size] = self.settings.replaced(self.texts_for(max(size, 2)))
            group = Section(section.event, section.name, settings[size], members[name], rows[name])
            divisions.append(_with_own_postings(replace(group, group=name)))
        return divisions or [section]

    def check(self) -> list[Message]:
        section = self.section
        if self.section.features.writes_whole_schedule and (
            movers := schedule.section_move_problems(section)
        ):
            return movers
        if section.group or not section.last_round:
            return []
        if self.moves.crossing:
            return [self.moves.message()]
        scheduled = seats.seated(section)
        late = [p for p in section.entries if p.id not in scheduled and not p.group]
        late = [player for player in late if self.moves.group_of[player.id]]
        whole = (g for g in section.divisions if g.features.writes_whole_schedule)
        return [
            *(m for group in whole for m in schedule.rematch_warnings(group)),
            *schedule.latecomer_notes(section, late),
        ]

    def follow(self, before: Section) -> PairingChange:
        groups = [g for g in self.section.divisions if g.features.writes_whole_schedule]
        return schedule.follow_withdrawals(
            replace(self.section, rows=[row for g in groups for row in schedule.counting_rows(g)])
        )

    @cached_property
    def moves(self) -> GroupChanges:
        return GroupChanges(self.section)

    def _require_groups(self) -> None:
        section = self.section
        if self.moves.crossing and self.moves.message().is_problem:
            raise SheetPairError(self.moves.message())
        if not section.divisions[0].group:
            raise refused("Nobody is present. Look at Status and Checked in.")
        for group in section.divisions:
            if len(playing := seats.members(group)) == 1 and not group.last_round:
                raise refused(
                    f"{playing[0].name} is alone in group {group.group}. Add a player, or change "
                    "the Group.",
                    playing[0].place("Group"),
                )

    def _pair_groups(self) -> tuple[list[PairingChange], list[SheetPairError]]:
        stale = self.moves.to_redraw
        afresh = {self.moves.group_of[row.white] for row in stale}
        afresh.update(self.moves.group_of[game.black] for game in self.moves.crossing)
        boards = GroupBoards(self.section, stale)
        changes, obstacles = [PairingChange(removed=stale)], []
        for group in self.section.divisions:
            if group.group in afresh:
                group = replace(group, rows=[row for row in group.rows if not row.counts])
            elif afresh or not seats.members(group):
                continue
            try:
                change = self.pair_group(group)
            except SheetPairError as error:
                if not self.section.last_round:
                    raise
                obstacles.append(SheetPairError(*_about(group, error.messages)))
            else:
                games = boards.seat(group, change.games, change.removed)
                changes.append(
                    change._replace(games=games, messages=_about(group, change.messages))
                )
        return changes, obstacles

    def _groups_under_way(self, players: Sequence[Player]) -> dict[int, str]:
        section = self.section
        groups = {player.id: player.group for player in players}
        if all(groups.values()):
            return groups
        scheduled = seats.seated(section)
        field = [p for p in players if p.id in scheduled or seats.is_in_field(section, p)]
        if not any(groups.values()):
            usual = groups | cut_into_groups(field, self.sizes)
            if not cross_group_games(usual, section.games):
                return usual
        groups = recovered_groups(groups, section.games)
        late = [player for player in field if not groups[player.id]]
        if not late or not (hosts := self._with_rounds_to_come(field, groups)):
            return groups
        if len(late) >= self.usual_size and self.section.features.writes_whole_schedule:
            return groups | cut_into_groups(late, self.sizes, next_group_number(groups.values()))
        for player in late:
            groups[player.id] = self.host_for(player, hosts)
            hosts[groups[player.id]].append(player)
        return groups

    def _with_rounds_to_come(
        self, field: Sequence[Player], groups: Mapping[int, str]
    ) -> dict[str, list[Player]]:
        members = defaultdict(list)
        for player in field:
            members[groups[player.id]].append(player)
        members.pop("", None)
        begun: dict[str, int] = {}
        for game in reversed(self.section.pending):
            begun[groups.get(game.white, "")] = game.round
        for game in filter(schedule.is_decided, self.section.games):
            name = groups.get(game.white, "")
            begun[name] = max(begun.get(name, 0), game.round)
        return {
            name: members[name]
            for name in in_group_order(members)
            if begun.get(name, 0) < self.rounds_for(len(members[name]))
        }


def _in_groups(players: Sequence[Player], groups: Mapping[int, str]) -> list[Player]:
    return [p if p.group else p._replace(group=groups.get(p.id, "")) for p in players]


def _about(group: Section, messages: Sequence[Message]) -> list[Message]:
    return [m._replace(text=f"Group {group.group}: {m.text}") for m in messages]


def _with_own_postings(group: Section) -> Section:
    """A round that is posted for the other groups may hold only rows typed ahead for this one."""
    paired = {row.round for row in group.rows if row.board}
    ahead = {row.round for row in group.rows if row.round > max(paired, default=0)}
    if group.event.paired_rounds is None or ahead.isdisjoint(group.paired_rounds):
        return group
    paired_rounds = tuple(p for p in group.event.paired_rounds if p.round not in ahead)
    return replace(group, event=replace(group.event, paired_rounds=paired_rounds))


class GroupBoards:
    def __init__(self, section: Section, given_up: Sequence[Game] = ()) -> None:
        event = section.event
        self._players = event.by_id
        self._fixed = event.fixed_boards
        elsewhere = (game for s in event.sections if s.name != section.name for game in s.pending)
        taken = {game.board for game in (*set(section.rows).difference(given_up), *elsewhere)}
        taken |= self._fixed
        start = first_boards(event)[0][section.name]
        self._spare = (board for board in count(start) if board not in taken)

    def seat(self, group: Section, games: Sequence[Game], removed: Sequence[Game]) -> list[Game]:
        """Number the new games. That of a player with a fixed board is left for Pair round."""
        own = sorted({row.board for row in group.rows if row.board} - self._fixed)
        own += islice(self._spare, max(len(group.entries) // 2 - len(own), 0))
        gone = set(removed)
        used = {(row.round, row.board) for row in group.rows if row not in gone}
        used.update((game.round, game.board) for game in games)
        seated: list[Game] = []
        for game in games:
            if game.match == SECOND_GAME and seated and seated[-1].seats == game.seats[::-1]:
                game = game._replace(board=seated[-1].board)
            elif game.black and not game.board and not self._has_fixed_board(game):
                board = next((b for b in own if (game.round, b) not in used), 0)
                game = game._replace(board=board)
                used.add((game.round, board))
            seated.append(game)
        return seated

    def _has_fixed_board(self, game: Game) -> bool:
        return bool(self._fixed) and any(self._players[seat].fixed_board for seat in game.seats)
