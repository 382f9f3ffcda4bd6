"""FIDE's team Swiss beside Gacrux: whole process, rounds of an event of 200 teams of four.

Run `python -m benchmarks.team_swiss` on Linux or macOS. Gacrux runs once, and SheetPair's figure is
the median of five. The exit status is 1 if a target is missed.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.dutch import run
from tools.compare_gacrux import as_trf
from tools.random_teams import TeamPlan, play_teams

PLAN = TeamPlan(teams=200, rounds=9, board_forfeits=0.01)
ROUNDS, TARGET = (2, 5, 9), 10


def main() -> bool:
    events, met = list(play_teams(PLAN, seed=1)), True
    with TemporaryDirectory() as cache:
        path = Path(cache, "teams.trf")
        gacrux = [sys.executable, "-m", "gacrux.pairingchecker", "-i", str(path), "-p", "-dT"]
        run([*gacrux[:3], "--help"], cache)
        for number in ROUNDS:
            path.write_bytes(as_trf(events[number - 2]))
            command = [sys.executable, "-m", "sheetpair", "pair", str(path)]
            ours = sorted(run(command, cache) for _ in range(5))[2]
            theirs = run([*gacrux, "-n", str(number)], cache)
            ratio, same = theirs.seconds / ours.seconds, theirs.boards == ours.boards
            met &= same and ratio >= TARGET
            print(
                f"Round {number}: SheetPair {ours}; Gacrux {theirs}; {ratio:.1f} times as fast "
                f"(at least {TARGET}){' MISSED' * (ratio < TARGET)}{', OTHER PAIRS' * (not same)}"
            )
    return met


if __name__ == "__main__":
    sys.exit(not main())
