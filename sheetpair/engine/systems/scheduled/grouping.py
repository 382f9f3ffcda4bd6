"""Cutting a field into groups, and noticing a Group that was changed afterwards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count

from sheetpair.engine.systems.scheduled.schedule import counting_rows, is_decided
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, finding, warning
from sheetpair.model.records import Game, Player

Sizes = Callable[[int], list[int]]
"""The groups' sizes for a field of so many players, from the top."""


def in_group_order(names: Iterable[str]) -> list[str]:
    """Numbered groups first, 2 before 10."""
    return sorted(names, key=lambda name: (not name.isdecimal(), name.casefold().zfill(9)))


def cut_into_groups(players: Sequence[Player], sizes: Sizes, first: int = 1) -> dict[int, str]:
    """Each player's group. Someone moved into a numbered group takes one of its seats, so that
    the others slide along; a group with any other name stands apart."""
    numbered = {str(number) for number in range(first, first + len(sizes(len(players))))}
    pool = [player for player in players if not player.group or player.group in numbered]
    typed = Counter(player.group for player in pool)
    free_seats = [
        str(number)
        for number, size in enumerate(sizes(len(pool)), first)
        for _ in range(size - typed[str(number)])
    ]
    unplaced = (player.id for player in pool if not player.group)
    return {p.id: p.group for p in players if p.group} | dict(
        zip(unplaced, free_seats, strict=False)
    )


def recovered_groups(groups: Mapping[int, str], games: Iterable[Game]) -> dict[int, str]:
    """With a group for those who have games but none: their opponents', or else a new one."""
    opponents = defaultdict(list)
    for game in games:
        if game.black:
            opponents[game.white].append(game.black)
            opponents[game.black].append(game.white)
    found = dict(groups)
    fresh = map(str, count(next_group_number(found.values())))
    for start in sorted(groups, key=lambda player: not groups[player]):
        if start not in opponents:
            continue
        found[start] = found[start] or next(fresh)
        queue = [start]
        for player in queue:
            for opponent in opponents[player]:
                if found.get(opponent) == "":
                    found[opponent] = found[start]
                    queue.append(opponent)
    return found


def cross_group_games(groups: Mapping[int, str], games: Iterable[Game]) -> list[Game]:
    """The games between players of two groups."""
    return [
        game
        for game in games
        if game.white in groups and groups.get(game.black, groups[game.white]) != groups[game.white]
    ]


def next_group_number(names: Iterable[str]) -> int:
    return max((int(name) for name in names if name.isdecimal()), default=0) + 1


class GroupChanges:
    def __init__(self, section: Section) -> None:
        self._section = section
        self.group_of = {player.id: player.group for player in section.players}

    @cached_property
    def crossing(self) -> list[Game]:
        return cross_group_games(self.group_of, counting_rows(self._section))

    @cached_property
    def to_redraw(self) -> list[Game]:
        """The rows of the groups between which a player was moved."""
        groups = self.group_of
        names = {groups[seat] for game in self.crossing for seat in game.seats}
        return [row for row in counting_rows(self._section) if groups.get(row.white) in names]

    def message(self) -> Message:
        """A problem once one of those groups has a result."""
        section = self._section
        strays = Counter(seat for game in self.crossing for seat in game.seats)
        player = section.by_id[strays.most_common(1)[0][0]]
        text = f"{player.name} is in group {player.group} but paired with a player of another."
        if section.last_round and not any(map(is_decided, self.to_redraw)):
            return warning(
                f"{text} Pair round draws these groups again.",
                player.place("Group"),
                Code.GROUPS_TO_REDRAW,
            )
        way_out = "Put the Group back, or give that game the Kind extra game."
        return finding(
            f"{text} {way_out}", player.place("Group"), Code.WRONG_GROUP, player.group
        )._replace(section=section.name)
