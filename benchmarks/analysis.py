"""`sheetpair analyse` on a large event, beside openpyxl loading and saving the same workbook.

Run `python -m benchmarks.analysis [PLAYERS]`. Both are whole processes, timed by the clock, and
the best of a few runs counts. The workbook has no Analysis yet, which favours openpyxl.
"""

import random
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sheetpair import files
from sheetpair.actions.pair import pair
from sheetpair.engine.ratings.elo import expected_score
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result

ROUNDS, RUNS = 9, 3
LOAD_AND_SAVE = "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])"


def finished_event(size: int, *, rated: bool) -> Event:
    rng = random.Random(size)
    strengths = {number: rng.randint(1000, 2400) for number in range(1, size + 1)}
    players = [Player(n, f"Player {n}", rating=str(r) * rated) for n, r in strengths.items()]
    event = new_event(tuple(players)).with_settings({"Rounds": str(ROUNDS), "Seed": "benchmark"})

    def played(game: Game) -> Game:
        lead = expected_score(strengths[game.white] - strengths[game.black]) - rng.random()
        return game._replace(
            result=Result.DRAW
            if abs(lead) < 0.1
            else (Result.BLACK_WINS, Result.WHITE_WINS)[lead > 0]
        )

    for _ in range(ROUNDS):
        event = pair(event).event
        event = replace(event, games=tuple(played(g) if g.pending else g for g in event.games))
    return event


def seconds(workbook: Path, *arguments: str) -> float:
    copy = shutil.copy(workbook, workbook.with_name("copy.xlsx"))
    start = perf_counter()
    subprocess.run([sys.executable, *arguments, copy], check=True, capture_output=True)
    return perf_counter() - start


def main(size: int) -> None:
    print(f"{size:,} players, {ROUNDS} rounds, 300 replays\n")
    print("| Field | `sheetpair analyse` | openpyxl load and save | Ratio |\n|---|---|---|---|")
    for field, rated in (("All rated", True), ("Nobody rated", False)):
        with TemporaryDirectory() as folder:
            workbook = Path(folder, "event.xlsx")
            files.create(workbook, finished_event(size, rated=rated))
            runs = [
                (
                    seconds(workbook, "-m", "sheetpair", "analyse"),
                    seconds(workbook, "-c", LOAD_AND_SAVE),
                )
                for _ in range(RUNS)
            ]
        ours, peer = map(min, zip(*runs, strict=True))
        print(f"| {field} | {ours:.2f} s | {peer:.2f} s | {ours / peer:.2f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
