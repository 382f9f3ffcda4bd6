"""The all-play-all tables, by pairing number.

Each round is a list of (White, Black) in board order. An odd field uses the next even table, and
whoever meets the number above `size` rests.
"""

from sheetpair.model.settings import Settings
from sheetpair.model.settings.small_events import BERGER, CRENSHAW
from sheetpair.model.settings.systems import System

Rounds = list[list[tuple[int, int]]]

_SMALL_CRENSHAW = {4: "14 23, 31 42, 12 34", 6: "36 54 12, 26 41 35, 65 13 42, 64 51 23, 16 25 34"}


def rounds_of(size: int) -> int:
    """The length of one cycle."""
    return size - 1 + size % 2


def cycles_of(settings: Settings) -> int:
    return 2 if settings.system == System.DOUBLE_ROUND_ROBIN else 1


def chosen_rounds(settings: Settings, size: int) -> Rounds:
    """The table that System and Table ask for."""
    double = cycles_of(settings) == 2
    if double and settings.table == BERGER:
        return double_berger_rounds(size)
    cycle = crenshaw_rounds(size) if settings.table == CRENSHAW else berger_rounds(size)
    return doubled(cycle) if double else cycle


def berger_rounds(size: int) -> Rounds:
    """FIDE's table (C.05 annex 1)."""
    last = size + size % 2
    circle = last - 1
    rounds = []
    for index in range(circle):
        pivot = index * last // 2 % circle
        top = (last, pivot + 1) if index % 2 else (pivot + 1, last)
        steps = range(1, last // 2)
        rounds.append([top, *(((pivot + s) % circle + 1, (pivot - s) % circle + 1) for s in steps)])
    return rounds


def crenshaw_rounds(size: int) -> Rounds:
    """US Chess's table: Berger's from the last round to the first, but for the two smallest."""
    if table := _SMALL_CRENSHAW.get(size + size % 2):
        return [[(int(g[0]), int(g[1])) for g in games.split()] for games in table.split(",")]
    return berger_rounds(size)[::-1]


def doubled(cycle: Rounds) -> Rounds:
    """The cycle, and then the same with colours reversed (30F)."""
    return cycle + [[(black, white) for white, black in games] for games in cycle]


def double_berger_rounds(size: int) -> Rounds:
    """FIDE's double table. The first cycle's last two rounds change places, or two players would
    have one colour three times running."""
    rounds = doubled(berger_rounds(size))
    if size > 2:
        join = len(rounds) // 2
        rounds[join - 2], rounds[join - 1] = rounds[join - 1], rounds[join - 2]
    return rounds
