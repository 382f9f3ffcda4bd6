"""FIDE Dutch against Gacrux on fresh random events: pairs, colours and the bye of every round.

Run `python -m tools.compare_gacrux --events 5000`. An event that differs is saved as a TRF.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click
from gacrux.pairingchecker import pairingchecker

from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.formats.trf.write import write_trf26
from sheetpair.model.event import Event, Section
from sheetpair.model.scorecard import ResultKind
from tools.random_events import ALL_DRAWN, BY_CHANCE, BY_RATING, WHITE_WINS, Plan, play

SIZES = {"tiny": (4, 12), "small": (13, 30), "medium": (31, 70), "large": (71, 160)}
_POINT_SYSTEMS = (
    ("Win points=3", "Draw points=1"),
    ("Win points=2", "Draw points=1"),
    ("Win points=3", "Draw points=2", "Loss points=1"),
    ("Bye points=0.5",),
    ("Bye points=0",),
)
Pairs = set[tuple[int, int]]
Difference = tuple[int, Pairs, Pairs]
"""A round's number, the boards that only we make, and those that only the peer does."""


def random_plan(seed: int, size: str) -> Plan:
    rng = random.Random(f"{size} {seed}")
    players = rng.randint(*SIZES[size])
    rounds = rng.randint(3, min(players, 15 if size == "small" else 11))
    settings = ["System=FIDE Dutch"]
    if rng.random() < 0.25:
        settings += rng.choice(_POINT_SYSTEMS)
    elif rng.random() < 0.3:
        settings.append("Acceleration=Baku")
    schools = rng.choice([0, 0, 0, players // 2, 12]) if size != "tiny" else 0
    if schools:
        settings.append(f"Keep team apart={rng.choice(['Always', 'Up to round 3'])}")
    return Plan(
        players,
        rounds,
        tuple(settings),
        results=rng.choice([BY_RATING, BY_RATING, BY_CHANCE, BY_CHANCE, WHITE_WINS, ALL_DRAWN]),
        forfeits=rng.choice([0, 0.03, 0.1, 0.3]),
        byes=rng.choice([0, 0.3, 1]),
        withdrawals=rng.choice([0, 0, 0.15]),
        late_entries=rng.choice([0, 0, 0.15]),
        siblings=rng.choice([0, 0, 0.4]),
        schools=schools,
    )


def as_trf(event: Event) -> bytes:
    return write_trf26(event, event.sections[0]).files[""]


def gacrux_rounds(trf: bytes, *options: str) -> dict[int, Pairs]:
    """Every round as Gacrux pairs it from the rounds before, by starting rank."""
    with TemporaryDirectory() as folder:
        source, answer = Path(folder, "event.trf"), Path(folder, "answer.json")
        source.write_bytes(trf)
        arguments = ["gacrux", "-i", str(source), "-o", str(answer), *options, "-c", "-p"]
        with (
            patch.object(sys, "argv", arguments),
            patch.object(pairingchecker, "write_output_file"),
        ):
            checker = pairingchecker()
            checker.common_main()
        status = checker.chessfile.chessjson["status"]
        if status["code"]:
            raise RuntimeError(f"Gacrux failed: {json.dumps(status)}")
    return {one["round"]: set(one["pairs"]) for one in checker.chessfile.result["roundpairing"]}


def replayed(section: Section, number: int) -> Pairs:
    """A round as SheetPair pairs it from the rounds before, by starting rank or team number."""
    system = system_of(section)
    assert isinstance(system, SwissSystem)
    ranks = {0: 0} | {entrant.id: entrant.sno for entrant in system.entrants}
    return {(ranks[white], ranks[black]) for white, black in system.replay(number)}


def compare(event: Event) -> Iterator[Difference]:
    section = event.sections[0]
    theirs = gacrux_rounds(as_trf(event), "-m", "dutch")
    for number in range(1, section.last_round + 1):
        if number not in theirs and not any(_was_played(section, number)):
            continue  # Gacrux takes an event to end with its last played game.
        ours = replayed(section, number)
        yield number, ours - theirs[number], theirs[number] - ours


def _was_played(section: Section, number: int) -> Iterator[bool]:
    return (card[number - 1].kind is ResultKind.PLAYED for card in section.cards.values())


def finished(plan: Plan, seed: int) -> Event | None:
    return next((step.played for step in reversed(list(play(plan, seed)))), None)


def comparison(
    peer: str,
    make: Callable[[int, str], Event | None],
    differences: Callable[[Event], Iterator[Difference]],
    write: Callable[[Event], bytes],
) -> click.Command:
    """The command that compares the events that `make` plays from a seed and a size."""

    @click.command(help=f"Compare with {peer}. The exit status is 1 if any round differs.")
    @click.option("--events", default=1000, show_default=True)
    @click.option(
        "--seed", "first_seed", type=int, help="Of the first event. Default: a fresh one."
    )
    @click.option("--size", "sizes", type=click.Choice(list(SIZES)), multiple=True)
    @click.option(
        "--keep", type=click.Path(path_type=Path), default=".", help="For those that differ."
    )
    def run(events: int, first_seed: int | None, sizes: tuple[str, ...], keep: Path) -> None:
        start = random.randrange(10**9) if first_seed is None else first_seed
        mix = sizes or (*["tiny"] * 12, *["small"] * 9, *["medium"] * 3, "large")
        tally: Counter[str] = Counter(events=0, rounds=0, differences=0)
        for seed in range(start, start + events):
            size = mix[seed % len(mix)]
            if event := make(seed, size):
                tally["events"] += 1
                for number, ours, theirs in differences(event):
                    tally["rounds"] += 1
                    if ours or theirs:
                        tally["differences"] += 1
                        (keep / f"{size}-{seed}.trf").write_bytes(write(event))
                        click.echo(f"{size}-{seed}.trf round {number}: {ours} but {peer} {theirs}")
            if (seed - start + 1) % 100 == 0 or seed == start + events - 1:
                totals = ", ".join(f"{count} {name}" for name, count in tally.items())
                click.echo(f"Seeds {start}-{seed}: {totals}")
        sys.exit(bool(tally["differences"]))

    return run


main = comparison(
    "Gacrux", lambda seed, size: finished(random_plan(seed, size), seed), compare, as_trf
)

if __name__ == "__main__":
    main()
