import pytest

from sheetpair.engine.ratings.elo import elo_step
from sheetpair.engine.ratings.games import head_start
from sheetpair.model.records import Game, Player
from tests.support.events import games_of, make_event
from tests.support.simulated import rated


def test_games_of_one_step_are_all_judged_by_the_ratings_before_it():
    before = {"Ann": 1900, "Bob": 1500}
    after = elo_step(before, [("Ann", "Bob", 0, 1, 0), ("Bob", "Ann", 1, 0, 0)], 22)
    assert after == pytest.approx({"Ann": 1860, "Bob": 1540})
    assert before == {"Ann": 1900, "Bob": 1500}


def test_each_round_starts_from_the_one_before_with_the_chosen_k():
    found = rated(make_event([1500, 1500], "K=40", games=games_of("1 2 1-0", "2 1 ½-½")))
    assert [found.history[number].shown(1) for number in (1, 2)] == [1520, 1518]


@pytest.mark.parametrize(
    ("black", "result", "kind", "games"),
    [
        (2, "1-0", "", 1),
        (2, "1-0", "extra game", 1),
        (2, "1-0", "colours unknown", 1),
        (2, "0-0", "", 1),
        (2, "1-0", "play-off", 0),
        (2, "1-0", "unrated", 0),
        (2, "1F-0F", "", 0),
        (2, "W+F", "", 0),
        (2, "adj", "", 0),
        (2, "", "", 0),
        (0, "bye", "", 0),
        (0, "half bye", "", 0),
    ],
)
def test_which_games_are_rated(black, result, kind, games):
    found = rated(make_event([1500, 1500], games=[Game("", 1, 1, black, result, 1, kind=kind)]))
    assert len(found.games) == games
    assert (found.running.shown(1) != 1500) == bool(games)


def test_an_extra_game_across_sections_is_rated_for_both_players():
    players = [
        Player(number, f"P{number}", rating="1500", section=section)
        for number, section in enumerate("XXYY", 1)
    ]
    games = [
        Game("X", 1, 1, 2, "½-½", 1),
        Game("Y", 1, 3, 4, "½-½", 2),
        Game("X", 1, 1, 3, "1-0", kind="extra game"),
    ]
    event = make_event(players, games=games)
    assert (rated(event, 0).running.shown(1), rated(event, 1).running.shown(3)) == (1516, 1484)


def test_performance_is_fides():
    games = games_of("1 2 ½-½; 3 4 1-0", "1 3 0-1; 2 4 1-0", "1 4 0-1; 2 3 1-0")
    assert rated(make_event([1700, 2000, 1900, 1800], games=games)).performances[1] == 1900 - 273


@pytest.mark.parametrize(
    ("stones", "komi", "points"),
    [(None, None, 0), (0, 7.5, 0), (0, 6.5, 0), (1, 0.5, 50), (0, 0.5, 50), (4, None, 350),
     (9, 0.5, 850), (1, -6, 100)],
)  # fmt: skip
def test_what_a_handicap_is_worth(stones, komi, points):
    assert head_start(stones, komi) == pytest.approx(points)


def test_a_jigo_at_the_right_handicap_moves_no_rating():
    game = Game("", 1, 1, 2, "jigo", 1, handicap=4, komi=-6)
    found = rated(make_event(["1d", "4k"], "Game=Go", games=[game]))
    for reading in (found.running, found.fitted):
        assert [reading.shown(1), reading.shown(2)] == [2100, 1700]
    assert found.performances == {1: 2100, 2: 1700}
