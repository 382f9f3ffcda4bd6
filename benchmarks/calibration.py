"""How good the ratings and the analysis are, on simulated Swiss events with known strengths.

Run `python -m benchmarks.calibration [EVENTS]`. The same number of events gives the same figures.
"""

import random
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import sqrt
from statistics import fmean, pvariance

from sheetpair.actions.pair import pair
from sheetpair.engine.analysis.figures import colour_test
from sheetpair.engine.analysis.intervals import margins
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result

PLAYERS, ROUNDS, EVEN_GAME_DRAWS = 30, 7, 0.3
Typed = Callable[[random.Random, float], str]


def label(rng: random.Random, strength: float) -> str:
    guess = rng.gauss(strength, 150)
    return "A" if guess > 1750 else "B" if guess > 1450 else "C"


FIELDS: dict[str, Typed] = {
    "Nobody rated": lambda rng, strength: "",
    "Labels A, B and C": label,
    "Half rated, half labels": lambda rng, strength: (
        f"{rng.gauss(strength, 100):.0f}" if rng.random() < 0.5 else label(rng, strength)
    ),
    "Ratings off by 100": lambda rng, strength: f"{rng.gauss(strength, 100):.0f}",
    "Ratings off by 50": lambda rng, strength: f"{rng.gauss(strength, 50):.0f}",
}


def played(game: Game, strengths: Mapping[int, float], rng: random.Random, edge: int = 0) -> Game:
    """Written apart from the product's own replays, so that it checks them."""
    if not game.black:
        return game
    expected = 1 / (1 + 10 ** ((strengths[game.black] - strengths[game.white] - edge) / 400))
    draw, toss = 4 * EVEN_GAME_DRAWS * expected * (1 - expected), rng.random()
    result = (
        Result.DRAW
        if toss < draw
        else Result.WHITE_WINS
        if toss < expected + draw / 2
        else Result.BLACK_WINS
    )
    return game._replace(result=result)


def simulated(
    rng: random.Random, typed: Typed, spread: int = 250, edge: int = 0, trust: str = ""
) -> tuple[Event, dict[int, float]]:
    strengths = {number: rng.gauss(1600, spread) for number in range(1, PLAYERS + 1)}
    players = [Player(n, f"Player {n}", rating=typed(rng, true)) for n, true in strengths.items()]
    settings = {"Rounds": str(ROUNDS), "Seed": str(rng.random()), "Date": "2026-01-01"}
    event = new_event(tuple(players)).with_settings(settings | {"Rating spread": trust})
    for _ in range(ROUNDS):
        event = pair(event).event
        games = [played(g, strengths, rng, edge) if g.pending else g for g in event.games]
        event = replace(event, games=tuple(games))
    return event, strengths


def misses(ratings: Mapping[int, float], strengths: Mapping[int, float]) -> dict[int, float]:
    """After lining up the two averages, since results tell only differences."""
    shift = fmean(ratings.values()) - fmean(strengths.values())
    return {player: ratings[player] - shift - true for player, true in strengths.items()}


def accuracy(name: str, events: int, trust: str = "") -> str:
    rng = random.Random(name)
    running, fitted = [], []
    truth: list[bool] = []
    for _ in range(events):
        event, strengths = simulated(rng, FIELDS[name], trust=trust)
        rated = ratings_of(event.sections[0])
        fit = rated.fitted.ratings
        missed = misses(fit, strengths)
        running.append(pvariance(misses(rated.running.ratings, strengths).values()))
        fitted.append(pvariance(missed.values()))
        # Where nobody is rated, only the gaps are claimed.
        errors = {p: fit[p] - true for p, true in strengths.items()} if rated.tied else missed
        truth += [abs(errors[player]) <= margin for player, margin in margins(rated).items()]
    name += trust and f", `Rating spread` {trust}"
    closer = fmean(map(float.__lt__, fitted, running))
    return (
        f"| {name} | {sqrt(fmean(running)):.0f} | {sqrt(fmean(fitted)):.0f} | {closer:.0%} "
        f"| {fmean(truth):.1%} |"
    )


def colour_findings(name: str, events: int, spread: int, edge: int) -> str:
    rng = random.Random(name)
    rate = fmean(
        colour_test(
            simulated(rng, FIELDS["Ratings off by 100"], spread, edge)[0].games, go=False
        ).finds_an_effect
        for _ in range(events)
    )
    return f"| {name} | {rate:.1%} ± {sqrt(rate * (1 - rate) / events):.1%} |"


def main(events: int) -> None:
    print(f"{events} events a row, each a Swiss of {PLAYERS} players and {ROUNDS} rounds\n")
    print(
        "| Field | Running error | Fitted error | Events where fitted is closer "
        "| True strength in the interval |\n|---|---|---|---|---|"
    )
    for name in FIELDS:
        print(accuracy(name, events), flush=True)
    print(accuracy("Ratings off by 50", events, trust="50"))
    print(f"\n| Colours, {10 * events} events a row | An effect is reported |\n|---|---|")
    for name, spread, edge in (
        ("No effect, equal players", 0, 0),
        ("No effect, mixed strengths", 250, 0),
        ("White is worth 35 points", 250, 35),
    ):
        print(colour_findings(name, 10 * events, spread, edge), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
