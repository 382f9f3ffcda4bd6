"""Pair round in a real LibreOffice Calc, beside `sheetpair pair` on the same workbook.

Run `python -m benchmarks.calc [PLAYERS...]`, with what `python run.py platforms` needs. The click
is timed from its dispatch to its dialog, in a workbook that has just been opened. The first click
after LibreOffice starts also loads SheetPair. Times are the best of five runs, taken in turn.
"""

import compileall
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import sheetpair
from benchmarks import pair_round
from tests.platforms.calc.office import Office

RUNS = 5


def click(office: Office, path: Path) -> float:
    copy = Path(shutil.copy(path, path.with_name("in Calc.xlsx")))
    copy.chmod(0o666)
    office.call("open", copy)
    (said,), seconds = office.call("click", "pair", [])
    assert "is paired" in said, said
    office.call("open", None)
    return float(seconds)


def main(sizes: Sequence[int]) -> None:
    compileall.compile_dir(Path(sheetpair.__file__).parent, quiet=1)
    print("| Players | First click | Later clicks | The command | Ratios |")
    print("|---|---|---|---|---|")
    for size in sizes:
        with Office() as office:
            path = office.new_folder() / "event.xlsx"
            os.environ["SHEETPAIR_DATA"] = str(path.parent)
            pair_round.prepare(path, size, "Swiss")
            runs = [(click(office, path), pair_round.click(path)[0]) for _ in range(RUNS)]
        first, (later, command) = runs[0][0], map(min, zip(*runs, strict=True))
        print(
            f"| {size:,} | {first:.2f} s | {later:.2f} s | {command:.2f} s "
            f"| {first / command:.1f} and {later / command:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [200, 2000])
