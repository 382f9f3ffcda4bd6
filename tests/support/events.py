"""Small ways to make and play events without a workbook."""

import random
from dataclasses import replace

from sheetpair.engine.systems.registry import new_event
from sheetpair.model.records import Game, Player
from sheetpair.model.settings import read_assignment


def make_event(players, *settings, games=()):
    """`players` is a count, ratings or Players; settings are written like `Rounds=5`."""
    if isinstance(players, int):
        players = [2400 - min(20, 2000 // players or 1) * n % 2200 for n in range(players)]
    players = [
        player if isinstance(player, Player) else Player(n, f"Player {n:04}", rating=str(player))
        for n, player in enumerate(players, 1)
    ]
    texts = dict(map(read_assignment, ("Seed=test", "First colour=White", *settings)))
    return new_event(tuple(players), tuple(games)).with_settings(texts)


def games_of(*rounds):
    """Each round is written like `1 4 1-0; 3 2 ½-½; 5 0 half bye`: White, Black, result."""
    return [
        Game("", number, int(white), int(black), "".join(result), board if int(black) else 0)
        for number, text in enumerate(rounds, 1)
        for board, game in enumerate(text.split(";"), 1)
        for white, black, *result in [game.strip().split(maxsplit=2)]
    ]


def with_results(event, decide):
    """Give every pending game the result that `decide(game)` returns."""
    games = [game._replace(result=decide(game)) if game.pending else game for game in event.games]
    return replace(event, games=tuple(games))


def favourite(game):
    """The lower ID, which is the higher seed, wins."""
    return "1-0" if game.white < game.black else "0-1"


def random_results(rng: random.Random, forfeits=0.0):
    def decide(_game):
        if rng.random() < forfeits:
            return rng.choice(["1F-0F", "0F-1F", "1F-0F", "0F-1F", "0F-0F"])
        return rng.choice(["1-0", "1-0", "0-1", "0-1", "½-½"])

    return decide
