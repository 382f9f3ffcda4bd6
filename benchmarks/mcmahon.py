"""McMahon beside our FIDE Dutch: Pair round for 1,000 players, in CPU time.

Run `python -m benchmarks.mcmahon [PLAYERS]`. Both systems play six rounds with the same players and
the same kind of results. Only the action is timed: no start-up and no file, which would hide the
difference. The exit status is 1 if a field takes McMahon more than three times as long.
"""

import gc
import random
import sys
import time
from collections.abc import Callable
from dataclasses import replace

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.records import Player
from sheetpair.model.results import Result

ROUNDS, CEILING = 6, 3
Draw = Callable[[random.Random], tuple[int, str, str]]
FIELDS: dict[str, Draw] = {
    "20k to 6d": lambda rng: (rng.randint(100, 2600), "", ""),
    "A congress: 120 clubs, 25 countries": lambda rng: (
        round(rng.triangular(-200, 2750, 1900)) % 2750 + 1,
        f"Club {(club := int(120 * rng.random() ** 2))}",
        f"C{club % 25}",
    ),
    "A national open: 40 clubs, few guests": lambda rng: (
        rng.randint(100, 2600),
        f"Club {(club := int(40 * rng.random() ** 2))}",
        "GER" if club < 36 else f"C{club}",
    ),
    "Schools: half on the floor": lambda rng: (
        rng.choice([100, rng.randint(100, 1600)]),
        f"School {rng.randrange(60)}",
        "",
    ),
}


def seconds_by_round(players: tuple[Player, ...], system: str) -> list[float]:
    rng, seconds = random.Random(1), []
    event = new_event(players).with_settings({"System": system, "Rounds": "6", "Seed": "speed"})
    for _ in range(ROUNDS):
        gc.collect()
        start = time.process_time()
        event = pair(event).event
        seconds.append(time.process_time() - start)
        wins = Result.WHITE_WINS, Result.BLACK_WINS
        games = (g._replace(result=rng.choice(wins)) if g.pending else g for g in event.games)
        event = replace(event, games=tuple(games))
    return seconds


def main(size: int) -> bool:
    ratios = []
    for name, draw in FIELDS.items():
        rng = random.Random(size)
        drawn = enumerate((draw(rng) for _ in range(size)), 1)
        players = tuple(
            Player(n, f"Player {n}", rating=str(rating), team=club, federation=country)
            for n, (rating, club, country) in drawn
        )
        ours, dutch = (seconds_by_round(players, system) for system in ("McMahon", "FIDE Dutch"))
        ratios.append(sum(ours) / sum(dutch))
        print(
            f"{name}: {sum(ours) / ROUNDS:.3f} s a round (slowest {max(ours):.3f}), FIDE Dutch "
            f"{sum(dutch) / ROUNDS:.3f} s: {ratios[-1]:.2f} times (at most {CEILING})"
            f"{' MISSED' * (ratios[-1] > CEILING)}"
        )
    return max(ratios) <= CEILING


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 1000))
