"""How near skill's share comes to the truth, on simulated events with known strengths.

Run `python -m benchmarks.skill [FIELDS]`. Each field holds its event several times, paired by
SheetPair and decided by Elo's curve. The truth is the part of the variance of scores that lies
between players, and not between one player's repeats. The estimate sees one event alone.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean, pstdev, pvariance, variance

from benchmarks.calibration import played
from sheetpair.actions.pair import pair
from sheetpair.engine.analysis.skill import skill_share
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Section
from sheetpair.model.records import Player

REPEATS, RATING_ERROR = 4, 50
STRENGTHS: dict[str, Callable[[random.Random], float]] = {
    "Wide": lambda rng: rng.uniform(1000, 2600),
    "Narrow": lambda rng: rng.gauss(1600, 100),
    "Equal": lambda rng: 1600,
}
EVENTS = {
    "Swiss, 30 players, 7 rounds": (30, {"Rounds": "7"}),
    "Swiss, 100 players, 9 rounds": (100, {"Rounds": "9"}),
    "Swiss, 16 players, 5 rounds": (16, {"Rounds": "5"}),
    "Round robin, 10 players": (10, {"System": "Round robin"}),
}


def held(
    players: list[Player], strengths: dict[int, float], settings: dict[str, str], rng: random.Random
) -> Section:
    settings = settings | {"Seed": str(rng.random()), "Date": "2026-01-01"}
    event = new_event(tuple(players)).with_settings(settings)
    while not event.sections[0].is_over:
        event = pair(event).event
        games = [played(game, strengths, rng) if game.pending else game for game in event.games]
        event = replace(event, games=tuple(games))
    return event.sections[0]


def row(kind: str, field: str, fields: int, *, is_rated: bool) -> str:
    size, settings = EVENTS[kind]
    rng = random.Random(f"{kind} {field} {is_rated}")
    shares, by_chance, in_all = [], [], []
    for _ in range(fields):
        strengths = {number: STRENGTHS[field](rng) for number in range(1, size + 1)}
        players = [
            Player(n, f"Player {n}", rating=f"{rng.gauss(true, RATING_ERROR):.0f}" * is_rated)
            for n, true in strengths.items()
        ]
        repeats = [held(players, strengths, settings, rng) for _ in range(REPEATS)]
        by_chance += [variance(section.scores[p] for section in repeats) for p in strengths]
        in_all += [pvariance(section.scores.values()) for section in repeats]
        shares.append(skill_share(repeats[0]).estimate)
    truth = 0 if field == "Equal" else 1 - fmean(by_chance) / fmean(in_all)
    return f"{100 * fmean(shares):.0f} ± {100 * pstdev(shares):.0f} ({100 * truth:.0f})"


def main(fields: int) -> None:
    print(f"{fields} fields a cell. The mean estimate ± its standard deviation (the truth), in %\n")
    print(f"| Event | Ratings | {' | '.join(STRENGTHS)} |\n|---|---|{'---|' * len(STRENGTHS)}")
    for kind in EVENTS:
        for is_rated in (True, False):
            cells = " | ".join(row(kind, field, fields, is_rated=is_rated) for field in STRENGTHS)
            print(f"| {kind} | {'Yes' if is_rated else 'None'} | {cells} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40)
