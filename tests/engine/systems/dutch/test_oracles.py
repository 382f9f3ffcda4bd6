"""Fresh random events against a literal reading of the rules, and against Gacrux."""

import random
from collections import Counter
from math import ceil

import pytest

from sheetpair.actions.pair import pair
from sheetpair.model.records import Status
from sheetpair.model.results import Result
from tests.support.dutch_rules import Literal
from tools.compare_gacrux import compare, finished, random_plan
from tools.random_events import play


def literal_pairing(event, number):
    section = event.sections[0]
    settings, by_id = section.settings, section.by_id
    accelerated = ceil(settings.rounds / 2) if settings.acceleration == "Baku" else 0

    def bonus(who, round_):
        if round_ > accelerated or by_id[who].sno > 2 * ceil(len(by_id) / 4):
            return 0
        return settings.win if round_ <= ceil(accelerated / 2) else settings.win // 2

    def forbidden(one, other):
        return bool(by_id[one].avoid) and by_id[one].avoid == by_id[other].avoid

    playing = [
        p.id for p in section.players if p.status != Status.WITHDRAWN and number not in p.rounds_off
    ]
    return Literal(section, number, playing, bonus, forbidden).pairing() if playing[1:] else None


@pytest.mark.parametrize("part", range(3))
def test_small_events_match_the_literal_rules_up_to_the_round_that_cannot_be_paired(part):
    seen = Counter()
    for seed in range(part, 240, 3):
        players = random.Random(seed).randint(4, 9)
        plan = random_plan(seed, "tiny")._replace(players=players, late_entries=0)
        plan = plan._replace(settings=(*plan.settings, "First colour=Black"))
        steps = list(play(plan, seed))
        for number, before, played, _ in steps:
            rows = played.sections[0].games_by_round[number]
            made = {(row.white, row.black) for row in rows if row.black or row.result == Result.BYE}
            assert made == literal_pairing(before, number), (seed, number)
            seen["paired"] += 1
        if steps and len(steps) < plan.rounds and not plan.withdrawals:
            stuck = steps[-1].played
            assert literal_pairing(stuck, len(steps) + 1) is None, seed
            assert pair(stuck).event is stuck
            seen["impossible"] += 1
    assert seen["paired"] > 250
    assert seen["impossible"] > 5


@pytest.mark.parametrize(
    ("size", "events"), [("tiny", 40), ("small", 12), ("medium", 5), ("large", 1)]
)
def test_every_round_matches_gacrux(size, events):
    rounds = 0
    for seed in range(events):
        event = finished(random_plan(seed, size), seed)
        for number, only_ours, only_theirs in compare(event) if event else ():
            assert only_ours == only_theirs == set(), (seed, number)
            rounds += 1
    assert rounds > 3 * events
