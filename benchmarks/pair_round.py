"""The click: `sheetpair pair`, whole process, beside a bare openpyxl load and save.

Run `python -m benchmarks.pair_round [PLAYERS...]`. Each workbook has been through every earlier
round, so its journal and computed sheets are full, and the last round's results are typed into its
cells as a director's would be. The large one is also timed after openpyxl has saved it, as Excel
does on a real day. Times are the best wall-clock time of seven runs, taken in turn.
"""

import compileall
import os
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import sheetpair
from sheetpair import opening
from sheetpair.excel.book import Book
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.model.results import Result

CASES = {40: (5, 1), 200: (7, 1), 2000: (9, 1), 20_000: (9, 10)}
"""The round to pair and the number of sections, by players."""
RUNS = 7
LARGE, HUGE = 2000, 20_000
"""The huge event is compared with the large one, not with openpyxl."""
BASELINE = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])"
BUTTON_START = (
    "from sheetpair.buttons import entry; entry.load_xlwings(); "
    "import sheetpair.buttons.handlers, sheetpair.actions.pair"
)


def prepare(path: Path, size: int, system: str) -> None:
    number, sections = CASES[size]
    rng = random.Random(size)
    players: list[dict[str, str | int]] = [
        {"Name": f"Player {n:05}", "Rating": rng.randint(800, 2400), "Section": f"S{n % sections}"}
        for n in range(size)
    ]
    event = sheetpair.new(path, players, {"System": system, "Rounds": number, "Seed": "benchmark"})
    for _ in range(number - 1):
        event.pair()
        type_results(path, rng)


def type_results(path: Path, rng: random.Random) -> None:
    """Only the cells change: the journal and the computed sheets know nothing of it yet."""
    grid = ClosedWorkbook(path.read_bytes(), path.name)
    book = Book(grid)
    pending = [game for game in book.event.games if game.pending]
    results = rng.choices(
        (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW, Result.BLACK_BY_FORFEIT),
        (41, 35, 23, 1),
        k=len(pending),
    )
    typed = [game._replace(result=result) for game, result in zip(pending, results, strict=True)]
    book.stage(book.event.with_games(typed, pending))
    book.save()
    path.write_bytes(grid.saved() or b"")


def measure(arguments: Sequence[object]) -> tuple[float, float]:
    """Seconds and peak megabytes of a Python process; the memory is 0 where it cannot be read."""
    started = time.perf_counter()
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stderr=subprocess.DEVNULL)
    peak = 0.0
    while child.poll() is None:
        peak = max(peak, _peak_megabytes(child.pid))
        time.sleep(0.002)
    if child.returncode:
        sys.exit(f"{arguments} failed")
    return time.perf_counter() - started, peak


def _peak_megabytes(pid: int) -> float:
    try:
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    except (OSError, IndexError):
        return 0


def click(path: Path) -> tuple[float, float]:
    copy = Path(shutil.copy(path, path.with_name("copy.xlsx")))
    measured = measure(["-m", "sheetpair", "pair", copy])
    assert opening.open_event(copy).event.sections[0].pending
    return measured


def load_and_save(path: Path) -> float:
    return measure(["-c", BASELINE, shutil.copy(path, path.with_name("copy.xlsx"))])[0]


def compare(system: str, sizes: Sequence[int], folder: Path) -> None:
    paths = {size: folder / f"{size:,}.xlsx" for size in sizes}
    for size, path in paths.items():
        prepare(path, size, system)
    books = list(paths.values())
    if LARGE in paths:
        resaved = Path(shutil.copy(paths[LARGE], folder / f"{LARGE:,}, saved elsewhere.xlsx"))
        measure(["-c", BASELINE, resaved])
        books.insert(books.index(paths[LARGE]) + 1, resaved)
    ours, theirs = defaultdict(list), defaultdict(list)
    for _, path in product(range(RUNS), books):
        ours[path].append(click(path))
        if path != paths.get(HUGE):
            theirs[path].append(load_and_save(path))
    for path in books:
        seconds, memory = min(ours[path])[0], max(peak for _, peak in ours[path])
        if theirs[path]:
            against = f"{min(theirs[path]):.2f} s | {seconds / min(theirs[path]):.2f}"
        else:
            against = f" | {seconds / min(ours[paths[LARGE]])[0]:.1f} times {LARGE:,} players"
        row = f"| {system} | {path.stem} | {seconds:.2f} s | {against} | {memory:.0f} MB |"
        print(row, flush=True)


def main(sizes: Sequence[int]) -> None:
    # As an installation does, and as openpyxl has been.
    compileall.compile_dir(Path(sheetpair.__file__).parent, quiet=1)
    print("| System | Players | SheetPair | openpyxl | Ratio | Peak memory |")
    print("|---|---|---|---|---|---|")
    for system in ("Swiss", "FIDE Dutch"):
        with TemporaryDirectory() as folder:
            os.environ["SHEETPAIR_DATA"] = folder
            compare(system, sorted({*sizes, *([LARGE] if HUGE in sizes else [])}), Path(folder))
    ours, theirs = (
        min(measure(["-c", code])[0] for _ in range(RUNS))
        for code in (BUTTON_START, "import xlwings")
    )
    print(f"\nA button's start-up: {ours:.2f} s, {ours / theirs:.2f} of a plain `import xlwings`.")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or list(CASES))
