"""The Dutch rules of 2017 beside those of 2026: every round of the large opens, in one process.

Run `python -m benchmarks.dutch_2017 [FOLDER]`. FOLDER holds the `pNNNN.trf` files. Each figure is
the best of three. The exit status is 1 if the target is missed.
"""

import sys
from pathlib import Path
from time import process_time

from benchmarks.dutch import LARGE, SIZES
from sheetpair.formats.trf.read import read_trf
from sheetpair.model.event import Event
from tools.compare_gacrux import replayed

TARGET = 3


def seconds(event: Event, edition: str) -> float:
    section = event.with_settings({"Dutch rules": edition}).sections[0]
    start = process_time()
    for number in range(1, section.last_round + 1):
        replayed(section, number)
    return process_time() - start


def main(folder: Path) -> bool:
    ratios = []
    for size in SIZES:
        event = read_trf((folder / f"p{size:04}.trf").read_bytes()).event
        old, new = (min(seconds(event, edition) for _ in range(3)) for edition in ("2017", "2026"))
        ratios.append(old / new)
        print(
            f"{size} players: 2017 {old:.2f} s, 2026 {new:.2f} s; {old / new:.2f} times as long "
            f"(at most {TARGET}){' MISSED' * (old > TARGET * new)}"
        )
    return max(ratios) <= TARGET


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]) if sys.argv[1:] else LARGE))
