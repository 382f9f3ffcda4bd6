"""FIDE's tie-breaks on worked examples."""

import pytest

from sheetpair.engine.ratings.fide import expected_percent, rating_difference
from sheetpair.model.records import GameKind
from tests.support.events import games_of, make_event
from tests.support.tiebreaks import SWISS_OF_EIGHT, figures, from_cards, ranks

ROUND_ROBIN = """
    6w= 2w1 3w1 4w0 5w1
    5w1 1b0 6w1 3w= 4w1
    4w1 5w1 1b0 2b= 6w1
    3b0 6w0 5w= 1b1 2b0
    2b0 3b0 4b= 6w+ 1b0
    1b= 4b1 2b0 5b- 3b0
"""


def swiss(*settings):
    return from_cards(SWISS_OF_EIGHT, *settings, ratings=range(2200, 1400, -100))


@pytest.mark.parametrize(
    ("code", "in_2026", "in_2024"),
    [
        ("BH", "12.5 13 14.5 14 14.5 12 8.5 10", "14.5 14 14.5 14 15.5 12 8.5 10"),
        ("BH/C1", "11 10.5 13.5 12.5 13 10 8.5 9", "13 10.5 13.5 12.5 13 10 8.5 9"),
        ("BH/M1", "7.5 6.5 9.5 8.5 9 6.5 5 6", "9 6.5 9.5 8.5 9 6.5 5 6"),
        ("BH/P", "12.5 13 14.5 15 14.5 14 8.5 10", "12.5 14 14.5 15 14.5 14 8.5 10"),
        ("SB", "9.25 8.25 7.25 4.25 5.75 3 0 7.25", "11.25 8.75 7.25 4.25 6.75 3 0 7.25"),
        ("SB/C1", "7.75 6.75 6.25 4.25 4.25 2 0 6.25", "9.75 7 6.25 4.25 4.25 2 0 6.25"),
        ("FB", "13.5 14 13 13.5 14.5 13 9 11.5", "13.5 14.5 13 13.5 15 13 9 11.5"),
        (
            "AOB",
            "14 13.25 11.7 11.8333 12.3333 10.5 12.1667 12.7",
            "14.5 13.75 12.5 12.8333 13 10.8333 12.1667 12.9",
        ),
    ],
)
def test_unplayed_rounds_by_edition(code, in_2026, in_2024):
    assert figures(swiss("Tie-break rules=2026"), code) == list(map(float, in_2026.split()))
    assert figures(swiss("Tie-break rules=2024"), code) == list(map(float, in_2024.split()))


def test_virtual_opponent():
    event = swiss("Tie-break rules=Virtual opponent")
    assert figures(event, "BH") == [13, 13.5, 13, 16, 12.5, 13, 11, 9.5]


@pytest.mark.parametrize(
    ("day", "buchholz"),
    [
        ("", 12.5),
        ("2026-03-01", 12.5),
        ("2026-02-28", 14.5),
        ("2023-09-01", 14.5),
        ("2023-08-31", 13),
    ],
)
def test_the_date_picks_the_edition_unless_it_is_set(day, buchholz):
    assert figures(swiss(f"Date={day}"), "BH")[0] == buchholz
    assert figures(swiss(f"Date={day}", "Tie-break rules=2024"), "BH")[0] == 14.5


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("WIN", [3, 2, 2, 1, 2, 2, 0, 3]),
        ("WON", [2, 2, 2, 1, 0, 1, 0, 3]),
        ("BPG", [2, 2, 2, 2, 2, 2, 2, 1]),
        ("BWG", [1, 1, 0, 1, 0, 1, 0, 0]),
        ("PS", [12.5, 10.5, 11, 6.5, 5, 7, 0, 8]),
        ("PS/C1", [11.5, 9.5, 10, 5.5, 5, 7, 0, 8]),
        ("REP", [5, 4, 5, 3, 5, 4, 3, 5]),
        ("ARO", [1950, 1950, 1840, 1933, 1900, 1733, 1733, 1800]),
        ("ARO/C1", [2000, 2033, 1925, 2150, 2100, 1850, 1850, 1850]),
        ("TPR", [2143, 2143, 1912, 1808, 1627, 1608, 933, 1949]),
        ("PTP", [2157, 2180, 1945, 1757, 1468, 1540, 700, 1968]),
        ("APRO", [1873, 1868, 1759, 2078, 2001, 1675, 1823, 1578]),
        ("APPO", [1838, 1850, 1695, 2102, 2023, 1616, 1818, 1482]),
    ],
)
def test_own_record_and_ratings(code, expected):
    assert figures(swiss(), code) == expected


def test_a_forfeit_is_a_game_in_a_round_robin():
    event = from_cards(ROUND_ROBIN, "System=Round robin")
    assert figures(event, "SB") == [9.25, 6.25, 6.25, 4.25, 2.25, 3.25]
    assert figures(event, "SB/C1") == [9.25, 4.75, 4.75, 4.25, 1.5, 3.25]
    assert figures(event, "KS") == [2, 0.5, 0.5, 1, 0, 0.5]
    by_encounter = event.with_settings({"Tie-breaks": "DE"})
    assert ranks(by_encounter) == {1: 1, 2: "2-3", 3: "2-3", 5: 4, 6: 5, 4: 6}


def test_a_round_robin_forfeit_can_count_as_unplayed():
    event = from_cards("2w+ 3w1 Z\n1b- Z 3w=\nZ 1b0 2b=", "System=Round robin")
    assert figures(event, "SB")[0] == 0.5 + 0.5
    assert figures(event.with_settings({"Round-robin forfeits": "Unplayed"}), "SB")[0] == 2 + 0.5


def test_progressive_after_win_loss_win_draw():
    assert figures(from_cards("2w1 2w0 2w1 2w=\n1b0 1b1 1b0 1b="), "PS")[0] == 6.5


def test_standard_points_follow_the_text_where_both_lose():
    event = make_event(
        4, "Win=3", "Draw=1", games=games_of("1 2 0-0; 3 4 0F-0F", "1 3 1-0; 2 4 ½-½")
    )
    assert figures(event, "STD") == [1.5, 1, 0, 0.5]


def test_an_unrated_player_takes_rating_tie_breaks_off_the_list():
    event = from_cards("2w1\n1b0", ratings=[1500, ""])
    assert figures(event, "ARO") == [None, None]
    assert figures(event.with_settings({"Unrated in tie-breaks": "1000"}), "ARO") == [1000, 1500]


@pytest.mark.parametrize("open_result", ["", "adj"])
def test_an_open_game_gives_no_term(open_result):
    event = make_event(4, games=games_of("1 3 1-0; 2 4 1-0", f"1 2 {open_result}; 3 4 1-0"))
    assert figures(event, "BH") == [1, 0, 1, 2]
    assert figures(event, "SOLK") == [1, 0, 1, 2]
    assert figures(event, "SOS") == [1, 0, 1, 2]
    assert figures(event, "REP") == [1, 1, 2, 2]


def test_unknown_rounds_and_colours_are_not_invented():
    games = games_of("1 2 1-0; 1 3 ½-½; 2 3 1-0")
    games = [game._replace(round=0, kind=GameKind.COLOURS_UNKNOWN) for game in games]
    event = make_event(3, "System=Round robin", games=games)
    for code in ("PS", "CUM", "OCUM", "FB", "BPG", "BWG"):
        assert figures(event, code) == [None] * 3
    assert figures(event, "SB") == [1.25, 0.5, 0.75]
    assert figures(event, "STD") == [1.5, 1, 0.5]


def test_the_tables_are_gacruxs():
    from gacrux import fidetables, rating

    for percent in range(101):
        assert rating_difference(percent) == fidetables.ScoreToDp[percent]
    for lead in range(-900, 901):
        expected = rating.ComputeSumExpectedScore(2000 + lead, [2000])
        assert expected_percent(lead) == 100 * expected
