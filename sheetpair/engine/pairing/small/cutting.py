"""Cutting a list of players into groups, around the groups that the director typed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

from sheetpair.engine.model import Game, Player

Sizes = Callable[[int], list[int]]
"""The groups' sizes for a field of so many players, from the top."""


def in_order(names: Iterable[str]) -> list[str]:
    """Numbered groups first, 2 before 10."""
    return sorted(names, key=lambda name: (not name.isdecimal(), name.casefold().zfill(9)))


def cut(players: Sequence[Player], sizes: Sizes, first: int = 1) -> dict[int, str]:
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


def recovered(groups: Mapping[int, str], games: Iterable[Game]) -> dict[int, str]:
    """With a group for those who have games but none: their opponents', or else a new one."""
    opponents = defaultdict(list)
    for game in games:
        if game.black:
            opponents[game.white].append(game.black)
            opponents[game.black].append(game.white)
    found = dict(groups)
    fresh = map(str, count(next_number(found.values())))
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


def crossing(groups: Mapping[int, str], games: Iterable[Game]) -> list[Game]:
    """The games between players of two groups."""
    return [
        game
        for game in games
        if game.white in groups and groups.get(game.black, groups[game.white]) != groups[game.white]
    ]


def next_number(names: Iterable[str]) -> int:
    return max((int(name) for name in names if name.isdecimal()), default=0) + 1
