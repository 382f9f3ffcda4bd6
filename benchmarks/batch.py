"""What a season costs, beside merely reading its workbooks with pandas.

Run `python -m benchmarks.batch [WORKBOOKS]`. Each workbook is SheetPair's own, with 60 of a club's
300 players over 5 rounds. Times are of whole processes, by the clock and in CPU.
"""

import os
import random
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sheetpair import files
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result

CLUB, PLAYERS, ROUNDS = 300, 60, 5
TABLES = "--season-only"
PEER = """
import pathlib, sys, pandas
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.xlsx")):
    pandas.read_excel(path, sheet_name=None, engine="openpyxl")
"""


def club_night(number: int) -> Event:
    rng = random.Random(number)
    players = [
        Player(n, f"Member {member:03}", n, rating=str(2400 - 5 * member))
        for n, member in enumerate(sorted(rng.sample(range(CLUB), PLAYERS)), 1)
    ]
    games = []
    for round_ in range(1, ROUNDS + 1):
        order = rng.sample(range(1, PLAYERS + 1), PLAYERS)
        games += [
            Game("", round_, white, black, Result(rng.choice(["1-0", "0-1", "½-½"])), board)
            for board, (white, black) in enumerate(zip(order[::2], order[1::2], strict=True), 1)
        ]
    day = date(2020, 1, 1) + timedelta(number)
    settings = {"Event": f"Night {number}", "Date": day.isoformat(), "Rounds": str(ROUNDS)}
    return new_event(tuple(players), tuple(games)).with_settings(settings | {"Seed": str(number)})


def measure(what: str, *arguments: str | Path) -> tuple[float, float]:
    before, start = os.times(), perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    clock, cpu = perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    print(f"{what:<44}{clock:6.1f} s {cpu:6.1f} s CPU")
    return clock, cpu


def output_of(folder: Path, *options: str) -> Path:
    return folder.with_name(f"{folder.name} season {len(options)}")


def again(folder: Path, count: int, *options: str) -> tuple[float, float]:
    """A second run, which must leave the first one's bytes."""
    paths = output_of(folder, *options).rglob
    before = {path: path.read_bytes() for path in paths("*") if path.is_file()}
    times = season(folder, count, *options)
    if before != {path: path.read_bytes() for path in paths("*") if path.is_file()}:
        sys.exit("The second run changed the output.")
    return times


def season(folder: Path, count: int, *options: str) -> tuple[float, float]:
    out = output_of(folder, *options)
    command = "-m", "sheetpair", "batch", str(folder), "-o", str(out), *options
    times = measure(f"{' '.join(['sheetpair batch', *options])}, {count} workbooks", *command)
    counted = len((out / "events.csv").read_bytes().splitlines()) - 1
    if counted != count:
        sys.exit(f"The season has {counted} events, not {count}.")
    if sys.platform != "win32":
        import resource

        unit = 2**20 if sys.platform == "darwin" else 2**10
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // unit
        print(f"  its largest process took {peak} MB")
    return times


def main(count: int) -> None:
    with TemporaryDirectory() as scratch:
        many, few = Path(scratch, "many"), Path(scratch, "few")
        many.mkdir()
        few.mkdir()
        for number in range(count):
            files.create(many / f"{number}.xlsx", club_night(number))
        for number in range(count // 10):
            shutil.copy(many / f"{number}.xlsx", few)
        small, large = season(few, count // 10, TABLES), season(many, count, TABLES)
        whole_small, whole = season(few, count // 10), season(many, count)
        print("Again, with nothing changed:")
        large_again, whole_again = again(many, count, TABLES), again(many, count)
        small_again = again(few, count // 10)
        print("Again, with one more workbook:")
        files.create(many / "new.xlsx", club_night(count))
        one_more = season(many, count + 1)
        (many / "new.xlsx").unlink()
        peer = measure(f"pandas.read_excel, {count} workbooks", "-c", PEER, many)
    for what, ours, other in (
        ("Season tables against pandas.read_excel", large, peer),
        ("Season tables against a tenth of the files", large, small),
        ("Whole run against pandas.read_excel", whole, peer),
        ("Whole run against a tenth of the files", whole, whole_small),
        ("Season tables again, against the first run", large_again, large),
        ("Whole run again, against the first", whole_again, whole),
        ("The same for a tenth of the files", small_again, whole_small),
        ("Whole run with one more workbook, against the first", one_more, whole),
    ):
        in_cpu = f", {ours[1] / other[1]:.2f} in CPU" if other[1] else ""
        print(f"{what}: {ours[0] / other[0]:.2f} by the clock{in_cpu}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
