"""The tie-breaks of US Chess and of Go on worked examples."""

import pytest

from tests.support.tiebreaks import figures, from_cards, ranks

SEVEN = """
    4w1 3b1 2w= 5b1
    5b1 7w1 1b= 3w0
    6w1 1w0 7b1 2b1
    1b0 6w+ 5b0 7w=
    2w0 H   4w1 1w0
    3b0 4b- Z   Z
    F   2b0 3w0 4b=
"""
GO_CLUB = """
    2w1 3b1 4w0
    1b0 4w1 5w0
    4w0 1w0 6w1
    3b1 2b0 1b1
    6w1 U   2b1
    5b0 Z   3b0
"""


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("MMED", [7, 8, 7.5, 2.5, 3.5, 0, 3.5]),
        ("SOLK", [8, 9, 8.5, 6, 7, 3, 6.5]),
        ("MED", [4, 4.5, 4, 2.5, 3.5, 0, 3.5]),
        ("CUM", [9, 8, 7, 2.5, 3, 0, 3.5]),
        ("OCUM", [20.5, 22.5, 20.5, 15.5, 19.5, 7, 17.5]),
        ("KASH", [14, 11, 13, 4, 6, 1, 4]),
        ("USSB", [7.25, 4.75, 4, 0.75, 1.5, 0, 0.75]),
    ],
)
def test_four_rounds_with_every_kind_of_unplayed_round(code, expected):
    assert figures(from_cards(SEVEN), code) == expected


def test_the_us_chess_system_ranks_by_rule_34e():
    assert list(ranks(from_cards(SEVEN, "System=US Chess"))) == [1, 3, 2, 5, 7, 4, 6]


@pytest.mark.parametrize(
    ("card", "expected"),
    [("2w1 2w1 2w=", 5.5), ("2w1 2w0 2w1 2w= 2w0", 9), ("F 2w1 2w0 2w= 2w1", 10)],
)
def test_cumulative(card, expected):
    assert figures(from_cards(f"{card}\n1b0"), "CUM")[0] == expected


def test_medians_drop_two_from_nine_rounds_and_both_ends_on_an_even_score():
    event = from_cards(" ".join(["2w="] * 9) + "\n1b=")
    assert figures(event, "MMED") == figures(event, "MED") == [5 * 4.5] * 2


def test_the_result_between_tied_players_is_wins_minus_losses():
    event = from_cards("2w1 2w1 2w0 Z\n1b0 1b0 1b1 F", "Tie-breaks=RBT")
    assert ranks(event) == {1: 1, 2: 2}


def test_opposition_ratings_skip_the_unrated_and_the_tied():
    event = from_cards("3w1 2w=\n4w1 1b=\n1b0 4w1\n2b0 3b0", ratings=[1800, 1600, 1400, ""])
    assert figures(event, "OAVG") == [1500, 1800, 1800, 1500]
    # Player 4 without the game against player 2, who is tied with player 1, lost to a 1400.
    assert figures(event, "OPERF")[:2] == [None, 1000]


def test_go():
    event = from_cards(GO_CLUB, "Game=Go")
    assert figures(event, "SOS") == [4, 7, 4, 4, 1, 4]
    assert figures(event, "SOS-1") == [3, 5, 4, 3, 1, 4]
    assert figures(event, "SODOS") == [2, 2, 0, 3, 1, 0]
    assert figures(event, "SOSOS") == [15, 9, 12, 15, 11, 5]
    assert list(ranks(event)) == [5, 4, 1, 2, 3, 6]
