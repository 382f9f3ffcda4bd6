from dataclasses import replace

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.swiss.acceleration import virtual_points
from sheetpair.model.points import as_text
from sheetpair.model.records import Player
from tests.support.events import make_event, with_results
from tests.support.positions import by_id

US, BAKU = "System=US Chess", ("System=FIDE Dutch", "Acceleration=Baku")


def after(event, results):
    """Play a round; `results` has the higher seed's result on each board: 1, = or 0."""

    def decide(game):
        got = results[game.board - 1]
        return (
            "½-½" if got == "=" else "1-0" if (got == "1") == (game.white < game.black) else "0-1"
        )

    return with_results(pair(event).event, decide)


def opponents(event):
    return sorted(tuple(sorted(map(int, game.split("-")))) for game in by_id(event).split())


@pytest.mark.parametrize("method", ["Added score", "Adjusted rating"])
@pytest.mark.parametrize(
    ("size", "expected"),
    [(8, "1-3 4-2 5-7 8-6"), (10, "1-4 5-2 3-6 9-7 8-10"), (9, "1-3 4-2 5-7 8-6 9"), (2, "1-2")],
)
def test_round_1_pairs_quarters(method, size, expected):
    assert by_id(make_event(size, US, f"Acceleration={method}")) == expected


def test_added_score_lasts_two_rounds_and_never_reaches_the_standings():
    event = after(make_event(8, US, "Acceleration=Added score"), "1111")
    section = event.sections[0]
    assert opponents(event) == [(1, 2), (3, 5), (4, 6), (7, 8)]
    assert [as_text(section.scores[who]) for who in range(1, 9)] == list("11001100")
    assert [len(virtual_points(section, number)) for number in (1, 2, 3)] == [4, 4, 0]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("1111", [(1, 2), (3, 5), (4, 6), (7, 8)]),
        ("1=11", [(1, 2), (3, 6), (4, 5), (7, 8)]),
        ("11=1", [(1, 2), (3, 6), (4, 5), (7, 8)]),
        ("==11", [(1, 5), (2, 6), (3, 7), (4, 8)]),
    ],
)
def test_adjusted_rating_regroups_round_2(results, expected):
    event = make_event(8, US, "Acceleration=Adjusted rating", "Equalisation limit=0")
    assert opponents(after(event, results)) == expected


@pytest.mark.parametrize(
    ("rounds", "amounts"), [(5, "11½00"), (7, "11½½000"), (9, "111½½0000"), (11, "111½½½00000")]
)
def test_baku_amounts(rounds, amounts):
    section = make_event(161, *BAKU, f"Rounds={rounds}").sections[0]
    given = [virtual_points(section, number) for number in range(1, rounds + 1)]
    assert "".join(as_text(points.get(82, 0)) for points in given) == amounts
    assert sorted(given[0]) == list(range(1, 83))


@pytest.mark.parametrize("settings", [BAKU, (US, "Acceleration=Added score")])
def test_late_entries_join_the_upper_half_without_moving_its_end(settings):
    event = after(make_event(8, *settings, "Rounds=9", "Missed rounds=As requested byes"), "1111")
    late = [Player(n, f"Late {n}", rating=r) for n, r in [(9, "2500"), (10, "900"), (11, "800")]]
    event = pair(replace(event, players=(*event.players, *late))).event
    assert any(game.round == 1 and game.white == 9 for game in event.games)
    assert sorted(virtual_points(event.sections[0], 2)) == [1, 2, 3, 4, 9]


def test_virtual_points_of_ones_own():
    event = make_event(8, "Virtual points=1-4 get 1 in rounds 1-2; 1, 2 get 0.5 in round 2")
    assert by_id(event) == "1-3 4-2 5-7 8-6"
    points = virtual_points(event.sections[0], 2)
    assert [as_text(points[who]) for who in (2, 3)] == ["1½", "1"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (BAKU, "Fill in Rounds"),
        ((*BAKU, "Rounds=9", "Win points=3", "Draw points=1"), "worth two draws"),
        (("System=FIDE Dutch", "Rounds=9", "Acceleration=Adjusted rating"), "choose Baku"),
    ],
)
def test_an_acceleration_that_does_not_fit_is_a_problem(settings, advice):
    messages = system_of(make_event(8, *settings).sections[0]).check()
    assert [advice in message.text for message in messages if message.is_problem] == [True]
