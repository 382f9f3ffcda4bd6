"""A ladder: the stated rule, any number of games a night, and exports that read back."""

import random
from collections import Counter

import pytest

from sheetpair.actions.audit import audit
from sheetpair.actions.checks import check_event
from sheetpair.actions.explain import explanation
from sheetpair.engine.standings.players import standings
from sheetpair.journal.history import History
from sheetpair.model.records import Game, Player
from sheetpair.model.results import Result
from sheetpair.tables.catalogue import TABLES, build
from sheetpair.tables.plain_text import plain_text
from sheetpair.tables.view import View
from tests.support.club import reads_back
from tests.support.events import games_of, make_event, random_results
from tests.support.tables import records


def ladder(*nights, settings=()):
    games = [game._replace(result=Result(game.result)) for game in games_of(*nights)]
    return make_event(6, "System=Ladder", *settings, games=games)


def rungs(event):
    return [row.player.id for row in standings(event.sections[0])]


@pytest.mark.parametrize(
    ("settings", "order"),
    [
        ([], [1, 5, 2, 3, 4, 6]),
        (["Ladder rule=Swap"], [1, 5, 3, 4, 2, 6]),
        (["Ladder rule=Halfway"], [1, 2, 5, 3, 4, 6]),
        (["Challenge range=3"], [1, 5, 2, 3, 4, 6]),
        (["Challenge range=2"], [1, 2, 3, 4, 5, 6]),
    ],
)
def test_the_winner_climbs_by_the_stated_rule(settings, order):
    assert rungs(ladder("2 5 0-1", settings=settings)) == order


def test_nothing_but_a_win_from_below_moves_anyone():
    assert rungs(ladder("2 5 1-0; 6 1 ½-½; 3 4 0-0; 4 1; 5 1 adj")) == [1, 2, 3, 4, 5, 6]
    assert rungs(ladder("6 1 1F-0F")) == [6, 1, 2, 3, 4, 5]


def test_a_night_goes_in_the_order_of_its_boards_however_the_rows_are_sorted():
    event = ladder("3 1 1-0; 2 3 1-0; 2 3 0-1; 6 5 1-0")
    shuffled = make_event(6, "System=Ladder", games=event.games[::-1])
    assert rungs(event) == rungs(shuffled) == [3, 2, 1, 4, 6, 5]
    rows = records("standings", event)
    assert [(row["Moved"], row["Games"], row["Points"]) for row in rows[:3]] == [
        (2, 3, 2), (None, 2, 1), (-2, 1, 0)
    ]  # fmt: skip
    assert not any(message.is_problem for message in check_event(event))


def test_explain_lists_every_move_and_the_rule():
    event = ladder("4 2 1-0", "3 1 1-0")
    told = plain_text(explanation(event, History(), event.by_id[3]))
    assert "Started on rung 3" in told
    assert "takes that rung" in told
    assert [line.split()[-2:] for line in told.splitlines() if " 1-0 " in line] == [
        ["3", "4"],
        ["4", "1"],
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_season(seed, tmp_path):
    rng = random.Random(seed)
    event = make_event(rng.randint(3, 9), "System=Ladder")
    event, decide = event.with_players(event.sections[0].players), random_results(rng, 0.1)
    order, points = list(event.by_id), Counter()
    for number in range(1, 11):
        if rng.random() < 0.3:
            order.append(who := event.next_id)
            event = event.with_players([Player(who, f"New {who}", who, rating="2700")])
        for board in range(1, rng.randint(2, 9)):
            white, black = rng.sample(order, 2)
            result = Result(decide(None))
            event = event.with_games([Game("", number, white, black, result, board)])
            sides = zip((white, black), (black, white), result.split("-"), strict=True)
            for who, other, score in sides:
                points[who] += {"1": 100, "½": 50, "0": 0}[score[0]]
                if score[0] == "1" and order.index(who) > order.index(other):
                    order.remove(who)
                    order.insert(order.index(other), who)
    assert [(row.player.id, row.points) for row in standings(event.sections[0])] == [
        (who, points[who]) for who in order
    ]
    assert not any(message.is_problem for message in (*check_event(event), *audit(event)))
    reads_back(event, tmp_path)
    if not seed:
        assert sum(len(build(name, event, View())) for name in TABLES) > 15
