"""FIDE Dutch beside Gacrux and bbpPairings: whole process, round 9 of the large opens.

Run `python -m benchmarks.dutch [FOLDER]` on Linux or macOS. FOLDER holds the `pNNNN-before-9.trf`
files. bbpPairings is timed if it is on the PATH. A peer runs once, and SheetPair again and again
beside it. The exit status is 1 if a target is missed.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

LARGE = Path(__file__).parents[2] / "shared" / "conformance" / "large"
SIZES, BBP_UP_TO = (100, 1000, 2000), 1000


class Run(NamedTuple):
    seconds: float
    megabytes: float
    boards: frozenset[str]

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(command: list[str], cache: str) -> Run:
    """CPU time and peak memory. Python's bytecode is cached, as it is in any installation."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        assert process.stdout
        lines = process.stdout.read().strip().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(usage.ru_utime + usage.ru_stime, megabytes, frozenset(lines))


def peer_commands(path: str, size: int) -> dict[str, list[str]]:
    gacrux = [sys.executable, "-m", "gacrux.pairingchecker", "-i", path, "-m", "dutch"]
    commands = {"Gacrux": [*gacrux, "-p", "-n", "9", "-dT"]}
    bbp = shutil.which("bbpPairings") or shutil.which("bbpPairings.exe")
    if bbp and size <= BBP_UP_TO:
        commands["bbpPairings"] = [bbp, "--dutch", path, "-p"]
    return commands


def side_by_side(
    command: list[str], peers: dict[str, list[str]], cache: str
) -> tuple[Run, dict[str, Run]]:
    """Our mean over all the time that the peers take, since a shared machine's speed drifts."""
    if sys.platform == "linux":
        # Each core drifts by itself, so all take turns on one.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    run(command, cache)
    with ThreadPoolExecutor(1) as beside:
        theirs = beside.submit(lambda: {name: run(line, cache) for name, line in peers.items()})
        ours: list[Run] = []
        while len(ours) < 5 or not theirs.done():
            ours.append(run(command, cache))
    return ours[0]._replace(seconds=fmean(one.seconds for one in ours)), theirs.result()


def main(folder: Path) -> bool:
    paths = {size: str(folder / f"p{size:04}-before-9.trf") for size in SIZES}
    ours: dict[int, Run] = {}
    peers: dict[int, dict[str, Run]] = {}
    with TemporaryDirectory() as cache:
        run(peer_commands(paths[100], 100)["Gacrux"], cache)
        for size, path in paths.items():
            command = [sys.executable, "-m", "sheetpair", "pair", path]
            ours[size], peers[size] = side_by_side(command, peer_commands(path, size), cache)
            figures = {"SheetPair": ours[size], **peers[size]}
            print(f"{size} players:", "; ".join(f"{name} {one}" for name, one in figures.items()))
    fastest = min(peer.seconds for peer in peers[1000].values())
    differing = sum(p.boards != ours[size].boards for size in SIZES for p in peers[size].values())
    ceilings = [
        ("100 players, against Gacrux", ours[100].seconds / peers[100]["Gacrux"].seconds, 1),
        ("1,000 players, against the faster peer", ours[1000].seconds / fastest, 1 / 20),
        ("2,000 players, against Gacrux", ours[2000].seconds / peers[2000]["Gacrux"].seconds, 0.01),
        ("2,000 players, against 1,000", ours[2000].seconds / ours[1000].seconds, 3),
        ("2,000 players, MB", ours[2000].megabytes, 300),
        ("Peer runs with other pairs", differing, 0),
    ]
    for what, figure, ceiling in ceilings:
        print(f"{what}: {figure:.3g} (at most {ceiling}){' MISSED' * (figure > ceiling)}")
    return all(figure <= ceiling for _, figure, ceiling in ceilings)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]) if sys.argv[1:] else LARGE))
