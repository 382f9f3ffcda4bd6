"""The Dutch rules of 2017 against bbpPairings 5.0.1 on fresh random events.

Run `python -m tools.compare_dutch_2017 --events 1000` with that version on the PATH as
`bbpPairings5`. An event that differs is saved as a TRF.
"""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sheetpair.formats.trf.write import write_trf16
from sheetpair.model.event import Event
from sheetpair.model.results import Result
from tools import compare_gacrux
from tools.compare_gacrux import Difference, Pairs, comparison, random_plan, replayed

PROGRAM = "bbpPairings5"
_DIFFERING = re.compile(r"^ {0,8}(\d+) - +(\d+)", re.MULTILINE)


def finished(seed: int, size: str) -> Event | None:
    plan = random_plan(seed, size)
    # In this format a forbidden pair holds for every round.
    settings = [text.replace("Up to round 3", "Always") for text in plan.settings]
    settings += ["Dutch rules=2017", *["Requested byes=1, 0.5"] * (seed % 5 == 0)]
    return compare_gacrux.finished(plan._replace(settings=tuple(settings)), seed)


def as_trf(event: Event) -> bytes:
    return write_trf16(event, event.sections[0]).files[""]


def corrections(trf: bytes) -> dict[int, Pairs]:
    """By round, the pairs that bbpPairings makes and the file does not have."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "event.trf")
        source.write_bytes(trf)
        report = subprocess.check_output([PROGRAM, "--dutch", source, "-c"], text=True)
    rounds = re.split(r".*Round #(\d+)", report)[1:]
    return {
        int(number): {(int(white), int(black)) for white, black in _DIFFERING.findall(text)}
        for number, text in zip(rounds[::2], rounds[1::2], strict=True)
    }


def compare(event: Event) -> Iterator[Difference]:
    section = event.sections[0]
    ranks = {0: 0} | {player.id: player.sno for player in section.players}
    found = corrections(as_trf(event))
    for number in range(1, section.last_round + 1):
        theirs = found[number]
        moved = {seat for pair in theirs for seat in pair}
        theirs.update(
            (ranks[game.white], ranks[game.black])
            for game in section.games_by_round[number]
            if (game.black or game.result == Result.BYE) and ranks[game.white] not in moved
        )
        ours = replayed(section, number)
        yield number, ours - theirs, theirs - ours


main = comparison("bbpPairings", finished, compare, as_trf)

if __name__ == "__main__":
    main()
