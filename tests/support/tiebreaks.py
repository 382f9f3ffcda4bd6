"""Finished events for the tests of standings, made without any pairing system."""

import re
from dataclasses import replace

from sheetpair.engine.standings.players import order_of
from sheetpair.model.records import PRIZE_LIST, Game, ListRow, PairedRound, Player
from tests.support.events import make_event

SWISS_OF_EIGHT = """
    5w1 4b1 2w= 3b= 6w+
    6b1 3w= 1b= H   4w1
    7w1 2b= 5w1 1w= 8b0
    8b1 1w0 H   5b- 2b0
    1b0 8w= 3b0 4w+ U
    2w0 7b1 U   8b0 1b-
    3b0 6w0 8b0 Z   Z
    4w0 5b= 7w1 6w1 3w1
"""
_RESULTS = ["1-0"] * 7 + ["0-1"] * 6 + ["½-½"] * 5 + ["1F-0F", "0F-1F"]
_FROM_WHITE = {"1": "1-0", "0": "0-1", "=": "½-½", "+": "1F-0F", "-": "0F-1F"}
_BYES = {"U": "bye", "F": "full bye", "H": "half bye", "Z": "zero bye"}


def from_cards(cards, *settings, ratings=None):
    """A line for each player, with a cell like `5w1`, `4b=`, `6w+` or `H` for each round."""
    lines = cards.strip().splitlines()
    games = []
    for who, line in enumerate(lines, 1):
        for number, cell in enumerate(line.split(), 1):
            if cell in _BYES:
                games.append(Game("", number, who, 0, _BYES[cell]))
            elif found := re.fullmatch(r"(\d+)w(.)", cell):
                games.append(Game("", number, who, int(found[1]), _FROM_WHITE[found[2]], who))
    rounds = f"Rounds={len(lines[0].split())}"
    return numbered(make_event(ratings or len(lines), rounds, *settings, games=games))


def numbered(event):
    return event.with_players(player._replace(sno=player.id) for player in event.players)


def figures(event, code):
    """One tie-break's column, in ID order."""
    order = order_of(event.with_settings({"Tie-breaks": code}).sections[0])
    (entry,), (values,) = order.entries, order.values
    return [entry.shown(values[who]) for who in sorted(values)]


def ranks(event):
    return {row.player.id: row.rank for row in order_of(event.sections[0]).standings}


def random_swiss(rng, size, rounds, *settings):
    """With every kind of bye, forfeits, late entries, withdrawals and the odd rematch."""
    joins = {who: rng.choice([1] * 9 + [2, 3]) for who in range(1, size + 1)}
    leaves = {who: rng.randint(2, 5 * rounds) for who in joins}
    games = []
    for number in range(1, rounds + 1):
        present = [who for who in joins if who <= 4 or joins[who] <= number < leaves[who]]
        off = [who for who in present if who > 4 and rng.random() < 0.08]
        asked = ["half bye", "half bye", "zero bye", "full bye"]
        games += [Game("", number, who, 0, rng.choice(asked)) for who in off]
        games += [Game("", number, who, 0, "zero bye") for who in joins if who not in present]
        playing = [who for who in present if who not in off]
        rng.shuffle(playing)
        if len(playing) % 2:
            games.append(Game("", number, playing.pop(), 0, "bye"))
        for board, seats in enumerate(zip(playing[::2], playing[1::2], strict=True), 1):
            result = "0F-0F" if rng.random() < 0.01 else rng.choice(_RESULTS)
            games.append(Game("", number, *seats, result, board))
    return _rated(rng, size, games, f"Rounds={rounds}", *settings)


def random_round_robin(rng, size, cycles, *settings):
    circle = [*range(1, size + 1), *[0] * (size % 2)]
    rounds, games = (len(circle) - 1) * cycles, []
    for number in range(1, rounds + 1):
        for board in range(len(circle) // 2):
            seats = sorted((circle[board], circle[-1 - board]), reverse=True)
            if seats[1]:
                rng.shuffle(seats)
            result = rng.choice(_RESULTS) if seats[1] else "zero bye"
            games.append(Game("", number, *seats, result, board + 1))
        circle.insert(1, circle.pop())
    system = "System=Round robin" if cycles == 1 else "System=Double round robin"
    return _rated(rng, size, games, system, f"Rounds={rounds}", *settings)


def _rated(rng, size, games, *settings):
    ratings = sorted((rng.randint(1400, 2700) for _ in range(size)), reverse=True)
    return numbered(make_event(ratings, *settings, games=games))


def finishing(entries, *settings):
    """Players as (score, details), in tie-break order. Each plays five rounds' worth of byes."""
    players = [Player(n, f"P{n}", n, **details) for n, (_, details) in enumerate(entries, 1)]
    games = [
        Game("", number, who, 0, ("zero bye", "half bye", "full bye")[max(0, min(2, halves))])
        for who, (score, _) in enumerate(entries, 1)
        for number, halves in enumerate(range(int(2 * score), int(2 * score) - 10, -2), 1)
    ]
    event = make_event(players, "Rounds=5", "Tie-breaks=TPN", *settings, games=games)
    return replace(event, paired_rounds=tuple(PairedRound("", number) for number in range(1, 6)))


def with_prizes(event, *rows):
    """Each row is a mapping of cells, or a name and an amount like `1st U2000: 100`."""
    cells = [
        row
        if isinstance(row, dict)
        else dict(zip(("Prize", "Amount"), row.split(": "), strict=False))
        for row in rows
    ]
    return replace(event, lists=tuple(ListRow(PRIZE_LIST, c, n) for n, c in enumerate(cells, 5)))
