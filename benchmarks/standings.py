"""What standings cost, beside reading the workbook that they come from.

Run `python -m benchmarks.standings [PLAYERS]`. The workbook has only its three input sheets, which
is the quickest kind to read. Times are the least CPU time of several runs.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import openpyxl

from sheetpair.engine.standings.players import standings
from sheetpair.model.event import Event
from sheetpair.opening import open_event

ROUNDS, RUNS = 9, 5
RESULTS = ["1-0"] * 20 + ["0-1"] * 17 + ["½-½"] * 11 + ["1F-0F", "0F-1F"]
LISTS = ("BH/C1, BH, SB, DE", "MMED, SOLK, CUM, OCUM", "DE, ARO/C1, TPR, APRO")


def write_workbook(path: Path, size: int) -> None:
    rng, book = random.Random(size), openpyxl.Workbook(write_only=True)
    players, rounds, settings = map(book.create_sheet, ("Players", "Rounds", "Settings"))
    names = {who: f"Player {who:05}" for who in range(1, size + 1)}
    players.append(["ID", "SNo", "Name", "Rating"])
    for who, name in names.items():
        players.append([who, who, name, 2600 - 1600 * who // size])
    rounds.append(["Round", "Board", "White ID", "White", "Result", "Black", "Black ID"])
    for number in range(1, ROUNDS + 1):
        order = rng.sample(list(names), size)
        byes = size // 50 + (size - size // 50) % 2
        for who in order[:byes]:
            rounds.append([number, None, who, names[who], "half bye"])
        boards = zip(order[byes::2], order[byes + 1 :: 2], strict=True)
        for board, (white, black) in enumerate(boards, 1):
            result = rng.choice(RESULTS)
            rounds.append([number, board, white, names[white], result, names[black], black])
    settings.append(["Setting", "Value"])
    settings.append(["Rounds", ROUNDS])
    book.save(path)


def milliseconds(work: Callable[[], object], runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * min(times)


def standings_cost(event: Event) -> float:
    """From the bare rows each time: a copy of the event remembers nothing."""
    return milliseconds(lambda: standings(replace(event).sections[0]))


def main(size: int) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "event.xlsx"
        write_workbook(path, size)
        event = open_event(path).event
        reading = milliseconds(lambda: open_event(path))
        peer = milliseconds(lambda: openpyxl.load_workbook(path), runs=2)
    print(f"{size:,} players, {ROUNDS} rounds")
    print(f"Reading: SheetPair {reading:.0f} ms, openpyxl {peer:.0f} ms")
    for codes in LISTS:
        cost = standings_cost(event.with_settings({"Tie-breaks": codes}))
        print(f"{codes}: {cost:.0f} ms, {cost / reading:.2f} of SheetPair's reading")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
