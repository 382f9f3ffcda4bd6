"""The three Swiss systems beside each other, on a scholastic open and on hard brackets.

Run `python -m benchmarks.swiss` for 2,000 players with schools and siblings, and add `--hard` for
the slowest round of events that are built to be awkward. Times are CPU time of Pair round on an
event in memory, without its workbook.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from time import process_time
from typing import cast

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.system import SwissSystem
from tools.random_events import ALL_DRAWN, WHITE_WINS, Plan, Step, play

SYSTEMS = ("FIDE Dutch", "Swiss", "US Chess")
TEAMS_APART = ("Keep team apart=Always",)
SCHOLASTIC = Plan(2000, 9, TEAMS_APART, forfeits=0.02, byes=0.2, siblings=0.3, schools=80)
HARD = {
    "An ordinary open": Plan(2001, 9, forfeits=0.02, byes=0.2),
    "30% forfeits": Plan(2001, 9, forfeits=0.3, byes=1),
    "30 rounds": Plan(2000, 30, forfeits=0.02),
    "Every game drawn": Plan(2001, 9, results=ALL_DRAWN),
    "White always wins": Plan(2000, 9, results=WHITE_WINS),
    "White always wins, 1% forfeits": Plan(2001, 9, results=WHITE_WINS, forfeits=0.01),
    "White always wins, Baku": Plan(2001, 9, ("Acceleration=Baku",), WHITE_WINS),
    "Two schools kept apart": Plan(2001, 9, TEAMS_APART, schools=2),
    "24 players, 23 rounds": Plan(24, 23),
}


def steps(plan: Plan, system: str) -> Iterator[Step]:
    return play(plan._replace(settings=(*plan.settings, f"System={system}")), seed=1)


def least_seconds(step: Step, runs: int = 2) -> tuple[float, float]:
    """For Pair round, and for the engine alone."""
    section = step.played.sections[0]
    assert isinstance(system_of(section), SwissSystem)
    cards = section.cards_for(step.number - 1)
    ids = [player.id for player in section.players if step.number not in player.rounds_off]
    action, engine = [step.seconds], []
    for _ in range(runs):
        start = process_time()
        pair(replace(step.before))
        middle = process_time()
        cast(SwissSystem, section.rules).decide(step.number, ids, cards)
        action.append(middle - start)
        engine.append(process_time() - middle)
    return min(action), min(engine)


def scholastic() -> None:
    # Round by round in turn, so that a change in the machine's load falls on all alike.
    rounds = zip(*(steps(SCHOLASTIC, system) for system in SYSTEMS), strict=True)
    times = [[least_seconds(step) for step in together] for together in rounds]
    for part, name in enumerate(("Pair round", "The engine alone")):
        means = [sum(one[part] for one in own) / len(own) for own in zip(*times, strict=True)]
        figures = (
            f"{system} {1000 * mean:.0f} ms ({mean / means[0]:.2f})"
            for system, mean in zip(SYSTEMS, means, strict=True)
        )
        print(f"{name}, mean of {len(times)} rounds (against FIDE Dutch):", ", ".join(figures))


def hard() -> None:
    print(f"{'Slowest round, ms':32}" + "".join(f"{system:>12}" for system in SYSTEMS))
    for name, plan in HARD.items():
        slowest = [max((s.seconds for s in steps(plan, system)), default=0) for system in SYSTEMS]
        cells = (f"{1000 * seconds:.0f}" if seconds else "refused" for seconds in slowest)
        print(f"{name:32}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


if __name__ == "__main__":
    (hard if "--hard" in sys.argv else scholastic)()
