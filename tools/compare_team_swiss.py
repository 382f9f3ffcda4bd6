"""FIDE's team Swiss against Gacrux on fresh random events: pairs, colours and the bye.

Run `python -m tools.compare_team_swiss --events 1000`. An event that differs is saved as a TRF.
"""

import random
from collections.abc import Iterator

from sheetpair.formats.trf.read import read_trf
from sheetpair.model.event import Event
from tools.compare_gacrux import Difference, as_trf, comparison, gacrux_rounds, replayed
from tools.random_teams import TeamPlan, play_teams

SIZES = {"tiny": (3, 10), "small": (11, 20), "medium": (21, 40), "large": (41, 70)}


def random_plan(seed: int, size: str) -> TeamPlan:
    rng = random.Random(f"{size} {seed}")
    teams = rng.randint(*SIZES[size])
    settings = [
        f"Team colours={rng.choice(['Type A', 'Type B', 'None'])}",
        f"Secondary score={rng.choice(['Yes', 'Yes', 'No'])}",
        f"Team bye={rng.choice(['Draw', 'Draw', 'Win', 'Nothing', '2; 1.5'])}",
        rng.choice(["Requested byes=0", "Requested byes=0", "Requested byes=0.5, 1, 0.5"]),
        *rng.choice(
            [[], [], ["Rank teams by=Game points"], ["Match points=3, 1, 0"], ["Acceleration=Baku"]]
        ),
        *["Forbidden pairs=1 2 3; 4 6 in rounds 1-3"] * (teams > 6 and rng.random() < 0.1),
    ]
    return TeamPlan(
        teams,
        rounds=rng.randint(3, min(teams, 13)),
        boards=rng.choice([1, 2, 2, 3, 4, 4, 6]),
        reserves=rng.choice([0, 0, 1, 2]),
        settings=tuple(settings),
        draws=rng.choice([0, 0.25, 0.25, 0.8]),
        board_forfeits=rng.choice([0, 0, 0.05, 0.3]),
        match_forfeits=rng.choice([0, 0.05, 0.2]),
        teams_off=rng.choice([0, 0.03, 0.15]),
        players_off=rng.choice([0, 0, 0.1]),
        withdrawals=rng.choice([0, 0, 0.03]),
        late_entries=rng.choice([0, 0, 0.15]),
    )


def finished(seed: int, size: str) -> Event | None:
    return next(reversed(list(play_teams(random_plan(seed, size), seed))), None)


def compare(event: Event) -> Iterator[Difference]:
    """Both programs read the same TRF, whose record 192 names the variant."""
    trf = as_trf(event)
    section = read_trf(trf).event.sections[0]
    for number, theirs in gacrux_rounds(trf).items():
        ours = replayed(section, number)
        yield number, ours - theirs, theirs - ours


main = comparison("Gacrux", finished, compare, as_trf)

if __name__ == "__main__":
    main()
