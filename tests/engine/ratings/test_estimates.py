from datetime import date

import pytest

from sheetpair.engine.ratings import us_chess
from sheetpair.engine.ratings.estimates import fide_estimates, us_chess_estimates
from sheetpair.engine.ratings.fide import first_rating, likely_k, rating_change
from sheetpair.engine.ratings.section_ratings import ratings_of
from sheetpair.engine.ratings.us_chess import RatingRecord
from sheetpair.model.records import Player
from tests.support.events import games_of, make_event


def rated(players, rounds, *settings):
    event = make_event(players, "Date=2026-05-31", *settings, games=games_of(*rounds))
    return ratings_of(event.sections[0])


@pytest.mark.parametrize(
    ("rating", "k", "opponents", "halves", "day", "change"),
    [
        (2000, 20, [2100, 1900, 2000], 4, None, 10),
        (2000, 20, [2100], 2, None, 12.8),
        (2649, 10, [1900], 2, None, 0.8),
        (2650, 10, [1900], 2, None, 0),
        (2650, 10, [1900], 2, date(2025, 9, 30), 0.8),
        (1900, 20, [2650], 0, None, -1.6),
        (1800, 40, [1800] * 20, 22, None, 35),
    ],
)
def test_fide_change(rating, k, opponents, halves, day, change):
    assert rating_change(rating, k, opponents, halves, day) == pytest.approx(change)


@pytest.mark.parametrize(
    ("rating", "age", "games", "k"),
    [(1800, None, None, 20), (1800, 18, None, 40), (1800, 19, 30, 20), (2300, 15, None, 20),
     (1800, 40, 29, 40), (2400, None, None, 10)],
)  # fmt: skip
def test_fide_k(rating, age, games, k):
    assert likely_k(rating, age, games) == k


@pytest.mark.parametrize(
    ("opponents", "halves", "rating"),
    [([1600] * 5, 6, 1707), ([1600] * 4, 6, None), ([1900] * 5, 0, None), ([2500] * 9, 16, 2200),
     ([1400] * 9, 1, None)],
)  # fmt: skip
def test_first_fide_rating(opponents, halves, rating):
    assert first_rating(opponents, halves) == rating


def test_fide_rates_only_games_against_fide_rated_players_and_takes_a_typed_k():
    players = [Player(1, "A", rating="900", fide_rating=2000, fide_k=10), 1500, 1500]
    players.append(Player(4, "D", fide_rating=2000, born="2010"))
    found = fide_estimates(rated(players, ["1 2 0-1; 3 4 1-0", "1 4 1-0; 2 3 1-0"]))
    assert found == ({1: 10, 4: 40}, {1: 5, 4: -20}, {})


@pytest.mark.parametrize(
    ("record", "opponents", "score", "dual", "after"),
    [
        (RatingRecord(1500, 6), [1400, 1550, 1650], 1.5, False, 1511.11),
        (RatingRecord(1000, 4), [400, 1100], 2, False, 1100),
        (RatingRecord(1300, 45), [1250, 1400, 1500, 1550], 3.5, False, 1468.80),
        (RatingRecord(1700, 30), [1650, 1800], 1, False, 1702.49),
        (RatingRecord(2300, 100), [2100, 2200, 2250, 2400], 2, True, 2296.00),
        (RatingRecord(750, 0), [1000, 1200], 2, False, 1600),
        (RatingRecord(750, 0), [1300, 1400], 0, False, 750),
        (RatingRecord(750, 0), [2600], 1, False, 2700),
    ],
)
def test_us_chess_worked_cases(record, opponents, score, dual, after):
    found = us_chess.rated_once(record, opponents, score, 10, dual=dual)
    assert found == pytest.approx(after, abs=0.005)


@pytest.mark.parametrize(("rating", "most"), [(100, 7.4), (1000, 11.51), (2000, 28.61), (2400, 50)])
def test_us_chess_effective_games(rating, most):
    assert us_chess.effective_games(RatingRecord(rating, 200)) == pytest.approx(most, abs=0.005)


@pytest.mark.parametrize(
    ("record", "floor"),
    [(RatingRecord(1941, 50), 1700), (RatingRecord(1799, 50), 1500), (RatingRecord(1399, 50), 100),
     (RatingRecord(2600, 50), 2100), (RatingRecord(1941, 25), 100)],
)  # fmt: skip
def test_us_chess_floor(record, floor):
    assert us_chess.floor(record) == floor


def test_us_chess_newcomers_and_bonus_thresholds():
    starts = [us_chess.newcomer(*known) for known in [(0, None), (0, 9), (0, 60), (2400, 9)]]
    assert starts == [(750, 0), (450, 0), (1300, 0), (2468, 10)]
    days = [None, date(2024, 12, 31), date(2023, 1, 31)]
    assert [us_chess.bonus_threshold(day) for day in days] == [10, 12, 14]


def test_us_chess_rates_twice_the_second_time_against_the_first_results():
    k = 800 / (16.5685 + 1)
    second = 1500 + k * (1 - 1 / (1 + 10 ** (-k / 2 / 400)))
    found = us_chess_estimates(rated([1500, 1500], ["1 2 1-0"], "System=US Chess"))
    assert found == pytest.approx({1: second, 2: 3000 - second}, abs=0.01)


def test_three_wins_against_one_opponent_earn_no_bonus():
    found = us_chess_estimates(rated([1300, 1300], ["1 2 1-0"] * 3, "Estimates=US Chess"))
    assert found[1] + found[2] == pytest.approx(2600)


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ((), (False, False)),
        (("System=FIDE Dutch",), (True, False)),
        (("System=US Chess",), (False, True)),
        (("Estimates=Both",), (True, True)),
        (("Estimates=Both", "Game=Go"), (False, False)),
        (("System=US Chess", "Estimates=None"), (False, False)),
    ],
)
def test_whose_estimates_are_made(settings, wanted):
    found = rated([1500, 1600], ["1 2 1-0"], *settings)
    assert (bool(fide_estimates(found)), bool(us_chess_estimates(found))) == wanted
