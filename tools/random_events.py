"""Invented Swiss events, played round by round through Pair round."""

import random
from collections.abc import Iterator
from dataclasses import replace
from time import process_time
from typing import NamedTuple

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Player, Status
from sheetpair.model.results import Result
from sheetpair.model.settings import read_assignment

BY_RATING, BY_CHANCE, WHITE_WINS, ALL_DRAWN = "by rating", "by chance", "White wins", "all drawn"
_FORFEITS = ("1F-0F", "0F-1F", "1F-0F", "0F-1F", "0F-0F")


class Plan(NamedTuple):
    """Fractions are chances: for each game, or for each player."""

    players: int
    rounds: int
    settings: tuple[str, ...] = ()
    results: str = BY_RATING
    forfeits: float = 0
    byes: float = 0
    withdrawals: float = 0
    late_entries: float = 0
    unrated: float = 0
    siblings: float = 0
    schools: int = 0


class Step(NamedTuple):
    number: int
    before: Event
    played: Event
    """With this round paired and its results in."""
    seconds: float
    """The CPU time that Pair round took."""


def play(plan: Plan, seed: int) -> Iterator[Step]:
    """Each round, up to the last or to one that Pair round refuses."""
    rng = random.Random(seed)
    players = [_player(plan, rng, number) for number in range(1, plan.players + 1)]
    enters = {p.id: _round_by_chance(plan, rng, plan.late_entries) or 1 for p in players}
    enters |= {1: 1, 2: 1}
    leaves = {p.id: _round_by_chance(plan, rng, plan.withdrawals) for p in players}
    given = (f"Seed={seed}", f"Rounds={plan.rounds}", "Date=2026-05-31", *plan.settings)
    event = new_event().with_settings(dict(map(read_assignment, given)))
    for number in range(1, plan.rounds + 1):
        staying = [
            p._replace(status=Status.WITHDRAWN) if leaves[p.id] == number else p
            for p in event.players
        ]
        arriving = [player for player in players if enters[player.id] == number]
        before = replace(event, players=(*staying, *arriving))
        start = process_time()
        paired = pair(before).event
        seconds = process_time() - start
        if paired is before:
            return
        games = [
            game._replace(result=Result(_result(plan, rng, paired, game))) if game.pending else game
            for game in paired.games
        ]
        event = replace(paired, games=tuple(games))
        yield Step(number, before, event, seconds)


def _player(plan: Plan, rng: random.Random, number: int) -> Player:
    rating = min(max(round(rng.gauss(1700, 350)), 400), 2850)
    off = [str(n) for n in range(1, plan.rounds + 1) if rng.random() < plan.byes / plan.rounds]
    # Schools differ in size, and a family goes to one school.
    family = random.Random(f"{plan} {number // 3}")
    school = int(plan.schools * family.random() ** 2)
    return Player(
        number,
        f"Player {number:05}",
        rating="" if rng.random() < plan.unrated else str(rating),
        team=f"School {school}" if plan.schools else "",
        avoid=f"Family {number // 3}" if rng.random() < plan.siblings else "",
        byes=", ".join(off),
    )


def _round_by_chance(plan: Plan, rng: random.Random, chance: float) -> int:
    return rng.randint(2, max(plan.rounds, 2)) if rng.random() < chance else 0


def _result(plan: Plan, rng: random.Random, event: Event, game: Game) -> str:
    if rng.random() < plan.forfeits:
        return rng.choice(_FORFEITS)
    if plan.results == WHITE_WINS:
        return "1-0"
    if plan.results == ALL_DRAWN or rng.random() < 0.25:
        return "½-½"
    white, black = (int(event.by_id[seat].rating or 1200) for seat in game.seats)
    gap = white - black if plan.results == BY_RATING else 0
    return "1-0" if rng.random() < 1 / (1 + 10 ** (-gap / 400)) else "0-1"
