"""The short cuts for large brackets change no pairing."""

import random
from itertools import combinations

import pytest

from sheetpair.engine.matching.bitset import mask_of
from sheetpair.engine.matching.optima import Optima
from sheetpair.engine.matching.weighted import cheapest_matching, edge_costs_by_kind
from sheetpair.engine.systems.swiss import candidates, score_brackets
from tests.support.positions import every_pairing
from tools.random_events import ALL_DRAWN, BY_CHANCE, WHITE_WINS, Plan, play

PLANS = [
    Plan(91, 8, results=WHITE_WINS, forfeits=0.03),
    Plan(121, 7, ("Acceleration=Baku",), WHITE_WINS),
    Plan(75, 7, results=ALL_DRAWN, forfeits=0.05),
    Plan(80, 6, ("Keep team apart=Always",), BY_CHANCE, schools=6, siblings=0.5),
    Plan(33, 20, results=BY_CHANCE, forfeits=0.1),
]


@pytest.mark.parametrize("system", ["Swiss", "FIDE Dutch"])
@pytest.mark.parametrize("plan", PLANS)
def test_stand_ins_and_a_short_reach_give_the_same_event(monkeypatch, system, plan):
    plan = plan._replace(settings=(*plan.settings, f"System={system}"))

    def games(few, reach):
        monkeypatch.setattr(score_brackets, "_FEW", few)
        monkeypatch.setattr(candidates, "_FIRST_REACH", reach)
        *_, last = play(plan, 1)
        assert last.number == plan.rounds
        return last.played.games

    assert games(few=1, reach=1) == games(few=999, reach=200)


def place_in_sequence(pairs, players):
    """C.04.3 articles 4.3 and 4.2 as a sort key."""
    pairs = [pair for pair in pairs if pair[1] < players]
    top, half = [higher for higher, _ in pairs], len(pairs)
    leaving = [-number for number in reversed(range(half)) if number not in top]
    return len(leaving), sum(top), leaving, [n for n in top if n >= half], pairs


def test_a_sparse_bracket_gets_the_first_of_its_cheapest_pairings(monkeypatch):
    monkeypatch.setattr(candidates, "_FIRST_REACH", 1)
    rng, exchanges = random.Random(4), 0
    pairings = list(every_pairing(list(range(10))))
    for _ in range(250):
        players = rng.choice([10, 9, 8])
        costs = {
            pair: rng.randrange(2) for pair in combinations(range(10), 2) if rng.random() < 0.5
        }
        costs |= {pair: 100 for pair in costs if pair[0] < players <= pair[1]}
        graph = {v: mask_of(a + b - v for a, b in costs if v in (a, b)) for v in range(10)}
        tariffs = edge_costs_by_kind({v: v for v in graph}, lambda *pair, c=costs: c.get(pair, 0))
        if solution := cheapest_matching(graph, tariffs):
            _, expected = min(
                (sum(map(costs.get, pairs)), place_in_sequence(pairs, players))
                for pairs in pairings
                if all(pair in costs for pair in pairs)
            )
            assert candidates.pair_halves(Optima(solution), (1 << players) - 1) == expected[-1]
            exchanges += expected[0] > 0
    assert exchanges > 100
