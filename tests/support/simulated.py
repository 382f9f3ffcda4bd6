"""Whole events whose results follow known strengths."""

import random

from sheetpair.actions.pair import pair
from sheetpair.engine.ratings.section_ratings import ratings_of
from tests.support.events import make_event, with_results


def by_strength(strengths, rng, draws=0.3):
    """Results with Elo's expected score; `draws` is the share drawn between equals."""

    def decide(game):
        expected = 1 / (1 + 10 ** ((strengths[game.black] - strengths[game.white]) / 400))
        draw, toss = 4 * draws * expected * (1 - expected), rng.random()
        return "½-½" if toss < draw else "1-0" if toss < expected + draw / 2 else "0-1"

    return decide


def played_out(players, rounds, *settings, seed=0, strengths=None):
    """The event after its last round. `strengths` are by ID, and random by default."""
    rng = random.Random(seed)
    event = make_event(players, f"Rounds={rounds}", "Date=2026-05-31", *settings)
    strengths = strengths or {player.id: rng.gauss(1600, 250) for player in event.players}
    for _ in range(rounds):
        event = with_results(pair(event).event, by_strength(strengths, rng))
    return event


def rated(event, section=0):
    return ratings_of(event.sections[section])
