"""`sheetpair result` in a workbook of ten sections, beside an earlier version of SheetPair.

Run `python -m benchmarks.one_result [COMMIT]` in a git checkout; the default is the first release.
Each version plays the same event into a workbook of its own, up to the first result of the last
round. Times are the best wall-clock time of seven runs, taken in turn.
"""

import compileall
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

FIRST_RELEASE = "0dd6d6e"
ROOT = Path(__file__).parents[1]
SIZES, SECTIONS, ROUNDS, RUNS = (400, 2000), 10, 7, 7


def command(code: Path, *arguments: object, text: str = "") -> str:
    """The package in the folder `code` is the one that runs."""
    line = [sys.executable, "-m", "sheetpair", *map(str, arguments)]
    done = subprocess.run(line, cwd=code, input=text, capture_output=True, text=True, check=True)
    return done.stdout


def prepare(code: Path, path: Path, size: int) -> None:
    roster = [f"Player {n:04},{800 + n * 7 % 1600},S{n % SECTIONS}" for n in range(size)]
    command(code, "new", path, "--set", f"Rounds={ROUNDS}", "--set", "Seed=benchmark")
    command(code, "add", path, "-", text="\n".join(["Name,Rating,Section", *roster]))
    for number in range(1, ROUNDS + 1):
        command(code, "pair", path)
        header, *rows = command(code, "show", path, "pairings", "--format=csv").splitlines()
        boards = [row.split(",")[header.split(",").index("Board")] for row in rows]
        results = [f"{board},{('1-0', '0-1', 'draw')[int(board) % 3]}" for board in boards]
        entered = results[:1] if number == ROUNDS else results
        command(code, "result", path, "--from", "-", text="\n".join(["Board,Result", *entered]))


def one_result(code: Path, path: Path) -> float:
    copy = shutil.copy(path, path.with_name("copy.xlsx"))
    started = time.perf_counter()
    command(code, "result", copy, 2, "1-0")
    return time.perf_counter() - started


def main(commit: str) -> None:
    print(f"| Players | This version | {commit} | Ratio |")
    print("|---|---|---|---|")
    with TemporaryDirectory() as name:
        os.environ["SHEETPAIR_DATA"], folder = name, Path(name)
        subprocess.run(["git", "archive", "-o", folder / "old.zip", commit], cwd=ROOT, check=True)
        shutil.unpack_archive(folder / "old.zip", folder / "old")
        books = {ROOT: folder / "now.xlsx", folder / "old": folder / "then.xlsx"}
        for size in SIZES:
            for code, path in books.items():
                compileall.compile_dir(code / "sheetpair", quiet=1)
                path.unlink(missing_ok=True)
                prepare(code, path, size)
            runs = [[one_result(*version) for version in books.items()] for _ in range(RUNS)]
            now, then = map(min, zip(*runs, strict=True))
            print(f"| {size:,} | {now:.2f} s | {then:.2f} s | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else FIRST_RELEASE)
