"""Invented Swiss events of teams, played round by round through Pair round."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sheetpair.actions.pair import pair
from sheetpair.engine.matches import read_label
from sheetpair.engine.systems.registry import new_event
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Player, Status
from sheetpair.model.results import Result, from_halves
from sheetpair.model.settings import read_assignment


class TeamPlan(NamedTuple):
    """Fractions are chances: for each board or match, or for each team or player in a round."""

    teams: int
    rounds: int
    boards: int = 4
    reserves: int = 0
    settings: tuple[str, ...] = ()
    draws: float = 0.25
    board_forfeits: float = 0
    match_forfeits: float = 0
    teams_off: float = 0
    players_off: float = 0
    withdrawals: float = 0
    late_entries: float = 0


def play_teams(plan: TeamPlan, seed: int) -> Iterator[Event]:
    """The event after each round, up to the last or to one that Pair round refuses."""
    rng = random.Random(seed)
    waiting = [_squad(plan, rng, number) for number in range(1, plan.teams + 1)]
    given = [f"Seed={seed}", f"Rounds={plan.rounds}", f"Team boards={plan.boards}"]
    given += ["Date=2026-05-31", "System=FIDE Dutch", *plan.settings]
    event = new_event().with_settings(dict(map(read_assignment, given)))
    for _ in range(plan.rounds):
        leaving = {p.team for p in event.players if p.board_order == 1}
        leaving = {team for team in sorted(leaving) if rng.random() < plan.withdrawals}
        event = event.with_players(
            p._replace(status=Status.WITHDRAWN) for p in event.players if p.team in leaving
        )
        arriving = [squad for squad in waiting if rng.random() >= plan.late_entries]
        waiting = [squad for squad in waiting if squad not in arriving]
        before = event.with_players(player for squad in arriving for player in squad)
        if not before.players or (paired := pair(before).event) is before:
            return
        matches = groupby(paired.games, lambda game: (game.round, read_label(game.match)[0]))
        games = [game for _, rows in matches for game in _played(plan, rng, list(rows))]
        event = replace(paired, games=tuple(games))
        yield event


def _squad(plan: TeamPlan, rng: random.Random, number: int) -> list[Player]:
    size, rounds = plan.boards + plan.reserves, range(1, plan.rounds + 1)
    off = {n for n in rounds if rng.random() < plan.teams_off}
    return [
        Player(
            (number - 1) * size + order,
            f"Player {number}-{order}",
            rating=str(round(rng.gauss(1900, 200))),
            team=f"Team {number}",
            board_order=order,
            byes=", ".join(str(n) for n in rounds if n in off or rng.random() < plan.players_off),
        )
        for order in range(1, size + 1)
    ]


def _played(plan: TeamPlan, rng: random.Random, rows: list[Game]) -> Iterator[Game]:
    forfeits = [(2, 0), (0, 2), (2, 0), (0, 2), (0, 0)]
    whole = rng.choice(forfeits) if rng.random() < plan.match_forfeits else None
    for game in rows:
        result = game.result
        if game.pending and whole:
            result = from_halves(
                *whole[:: 1 if read_label(game.match)[1] % 2 else -1], played=False
            )
        elif game.pending and rng.random() < plan.board_forfeits:
            result = from_halves(*rng.choice(forfeits), played=False)
        elif game.pending:
            decisive = rng.choice([Result.WHITE_WINS, Result.BLACK_WINS])
            result = Result.DRAW if rng.random() < plan.draws else decisive
        yield game._replace(result=result)
