"""Worked cases of US Chess rules 27 to 29, and their variations."""

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import Player
from tests.support.events import games_of, make_event
from tests.support.positions import by_id, by_rating, notes, position

both = pytest.mark.parametrize("system", ["System=Swiss", "System=US Chess"])
US = "System=US Chess"

SWITCHES = {
    "29E5c": ("2000 WB, 1980 BW, 1800 WB, 1500 BW", "2000-1500 1800-1980"),
    "29E5e 1": ("2050 WBW, 1870 BWB, 1850 WBW, 1780 BWB", "1780-2050 1870-1850"),
    "29E5e 2": ("2050 WBW, 1870 BWB, 1850 WBW, 1750 BWB", "1870-2050 1750-1850"),
    "29E7 1": (
        "2300 BWB, 2220 BWB, 2180 BBW, 2050 BWB, 2040 BWB, 1990 WBW, 1980 WBW, 1950 WBW",
        "2300-2040 2220-1990 2180-1980 2050-1950",
    ),
    "29E7 2": (
        "2320 WBWB, 2278 BWBW, 2212 BWBW, 2199 WBWB, 2178 WBWB, "
        "1980 WBWB, 1951 WBWB, 1910 BWBW, 1896 BWBW, 1800 WBWB",
        "2320-1980 1951-2278 1800-2212 2199-1896 2178-1910",
    ),
    "29E7 4": (
        "2210 B, 2200 B, 2150 W, 2120 B, 2080 B, 1920 W, "
        "1900 B, 1830 B, 1820 W, 1790 B, 1500 B, 1350 x",
        "2210-1920 2200-1820 1830-2150 2120-1790 2080-1500 1900-1350",
    ),
    "29E7 5": (
        "2100 BWB 111, 2080 BWB 111, 1990 WBW 111, 2050 WBW 11=, 1980 BWB 11=, 1800 BWB 11=",
        "2100-1990 2080-2050 1980-1800",
    ),
    "80 alternates": ("2000 WB, 1920 BW, 1700 WB, 1600 BW", "2000-1600 1700-1920"),
    "100 does not": ("2000 WB, 1900 BW, 1700 WB, 1600 BW", "2000-1700 1600-1900"),
    "200 equalises": ("2000 WBW, 1800 BWB, 1500 WBW, 1200 BWB", "1200-2000 1800-1500"),
    "201 does not": ("2000 WBW, 1799 BWB, 1500 WBW, 1200 BWB", "1500-2000 1799-1200"),
    "29E5g unrated": ("2000 WB, 1700 BW, 1400 WB, U BW", "2000-U 1400-1700"),
}


@both
@pytest.mark.parametrize(("players", "expected"), SWITCHES.values(), ids=SWITCHES)
def test_switches_for_colour(system, players, expected):
    assert by_rating(position(players, system)) == expected


@both
@pytest.mark.parametrize(
    ("white", "black"),
    [
        ("BxW", "WBW"),
        ("xWBW", "WWBW"),
        ("BB", "xB"),
        ("WWB", "WBW"),
        ("WBWB", "BWWB"),
        ("BWxBW", "BWBxW"),
        ("x", "W"),
    ],
)
def test_histories_decide_colours_whoever_ranks_higher(system, white, black):
    assert by_id(position(f"2000 {white}, 1900 {black}", system)) == "1-2"
    assert by_id(position(f"2000 {black}, 1900 {white}", system)) == "2-1"


@pytest.mark.parametrize(
    ("players", "variation", "usual", "varied"),
    [
        ("2000 WB 00, 1900 WB 00", "Same colour due=Lower rank below 50%", "1-2", "2-1"),
        ("2000 WB 10, 1900 WB 10", "Same colour due=Lower rank below 50%", "1-2", "1-2"),
        ("2000 BWWB, 1900 WBWB", "Same colour due=Last two rounds", "2-1", "1-2"),
        ("2000 WB, 1900 WB, 1800 WB, 1700 WB", "Same colour due=Alternate", "1-3 2-4", "1-3 4-2"),
        ("2000 WB, 1900 BW, 1700 WB, 1600 BW", "Alternation limit=100", "1-3 4-2", "1-4 3-2"),
        ("2000 WBW, 1700 BWB, 1400 WBW, 900 BWB", "Equalisation limit=None", "3-1 2-4", "4-1 2-3"),
        ("2000, 1900, 1800, 1700", "Opponents=Neighbours", "1-3 4-2", "1-2 4-3"),
    ],
)
def test_a_variation_changes_the_pairing(players, variation, usual, varied):
    assert by_id(position(players, US)) == usual
    assert by_id(position(players, US, variation)) == varied


def test_one_lot_decides_every_level_board_of_the_last_round():
    players, settings = "2000 WB, 1900 WB, 1800 WB, 1700 WB", (US, "Same colour due=Last round lot")

    def outcomes(rounds):
        return {by_id(position(players, *settings, rounds, f"Seed={n}")) for n in range(12)}

    assert outcomes("Rounds=3") == {"1-3 2-4", "3-1 4-2"}
    assert outcomes("Rounds=4") == {"1-3 2-4"}


@both
def test_the_first_round(system):
    event = make_event([1250, 1147, 1011, 961, 822, 678, 594, 562], system, "First colour=Black")
    assert by_rating(event) == "822-1250 1147-678 594-1011 961-562"
    assert by_id(make_event(9, system)) == "1-5 6-2 3-7 8-4 9"


@both
@pytest.mark.parametrize(
    ("players", "met", "expected"),
    [
        ("2000 W 1, 1900 B 1, 1800 W 1, 1700 B 0, 1600 W 0, 1500 B 0", (), "2-1 4-3 6-5"),
        ("2000 W 1, 1900 B 1, 1800 W 1, 1700 B 0, 1600 B 0, 1500 W 0", [(3, 4)], "2-1 5-3 4-6"),
        ("2000 W 1, 1900 B 1, U W 1, 1700 W 0", (), "1-3 2-4"),
        ("2000 W 1, 1900 W 1, U B 1, 1700 W 0", (), "3-1 4-2"),
        ("2000 W =, 1500 B =, 1900 B 0, 1800 W 0", [(1, 2)], "3-1 2-4"),
        ("2000 W 1, 1900 B 1, 1800 W =, 1700 B =", [(3, 4)], "4-1 2-3"),
    ],
    ids=["lowest", "has met", "unrated stays", "even for colour", "two go down", "rescue"],
)
def test_odd_players(system, players, met, expected):
    def pairs(text):
        return [set(game.split("-")) for game in text.split()]

    assert pairs(by_id(position(players, system, met=met))) == pairs(expected)


def test_only_swiss_breaks_a_score_group_to_avoid_a_third_colour():
    players = "2000 WW 11, 1900 WW 11, 1800 BB 00, 1700 BB 00"
    assert by_id(position(players)) == by_id(position(players, US, "Third colour=Never"))
    assert (by_id(position(players)), notes(position(players))) == ("3-1 4-2", {})
    assert by_id(position(players, US)) == "2-1 3-4"
    assert all(
        "Third colour" in notes(position(players, US))[frozenset(s)] for s in [(1, 2), (3, 4)]
    )


@pytest.mark.parametrize(
    ("players", "byes", "swiss", "us_chess"),
    [
        ("2000, 1900, U", "", 3, 2),
        ("2000 W 1, 1900 B 0, U W 0", "", 3, 2),
        ("2000 W 1, 1900 B 1, U W 0", "", 3, 3),
        ("2000 W =, 1900 B =, 1800 x =", "", 3, 2),
        ("2000 W =, 1900 B =, 1800 W =", "--3", 3, 2),
        ("2000 W =, 1900 B =, 1800 W =", "--7", 3, 3),
        ("2000 W 1, 1900 x =, 1800 x =", "", 3, 3),
        ("2000 WB 11, 1900 BW 1=, 1800 xW 10", "", 3, 2),
    ],
    ids=[
        "unrated",
        "unrated later",
        "only unrated",
        "half bye taken",
        "half bye booked",
        "zero bye booked",
        "all had half byes",
        "free point",
    ],
)
def test_who_gets_the_bye(players, byes, swiss, us_chess):
    assert by_id(position(players, "Rounds=7", byes=byes)).endswith(f" {swiss}")
    assert by_id(position(players, "Rounds=7", US, byes=byes)).endswith(f" {us_chess}")


@both
def test_the_bye_moves_up_when_the_others_have_met(system):
    event = position("2000 W =, 1900 B =, 1800 W 0", system, met=[(1, 2)])
    assert by_id(event).endswith(" 2")
    decision = system_of(pair(event).event.sections[0]).redecide(2)
    assert "was needed to pair the others" in decision.bye_rule


@pytest.mark.parametrize("system", ["Swiss", "US Chess", "FIDE Dutch"])
def test_a_late_entry_is_paired_on_the_points_given_for_missed_rounds(system):
    players = [Player(n, f"P{n}", n, rating=str(2000 - n)) for n in range(1, 7)]
    late = [Player(7, "Late", rating="900"), Player(8, "Later", rating="800")]
    games = games_of("1 4 1-0; 5 2 0-1; 3 6 ½-½")
    settings = f"System={system}", "Rounds=5", "Missed rounds=As requested byes"
    assert by_id(make_event(players + late, *settings, games=games)) == "2-1 7-3 6-8 4-5"
