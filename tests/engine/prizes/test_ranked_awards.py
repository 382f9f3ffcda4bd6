"""Which of several awards a player takes, the upset prize, and the order of the ceremony."""

from dataclasses import replace

from sheetpair.engine.prizes.awards import player_awards, winnings
from sheetpair.engine.prizes.prize_list import check_prizes
from sheetpair.tables.catalogue import build
from tests.support.events import games_of, make_event
from tests.support.wall import prize_list

RATINGS = [1500, 1400, 700, 1300, 600, ""]
GAMES = games_of("1 6 1-0; 2 5 1-0; 3 4 1-0", "1 2 1-0; 3 6 1F-0F; 5 4 1-0")
"""With ties by starting number, the order is 1, 3, 2, 5, 4, 6."""


def event_with(*prizes, games=GAMES):
    event = make_event(RATINGS, "Rounds=2", "Tie-breaks=TPN", games=games)
    return replace(event, lists=prize_list(*prizes))


def won(*prizes, **options):
    return winnings(event_with(*prizes, **options).sections[0])


def row(prize, award, priority=""):
    return {"Prize": prize, "Award": award, "Priority": priority}


def test_a_medal_does_not_cost_the_class_trophy_and_passes_on():
    assert won(row("1st", "Trophy"), row("2nd", "Medal"), row("Best U800", "Trophy")) == {
        1: "Trophy (1st)",
        3: "Trophy (Best U800)",
        2: "Medal (2nd)",
    }


def test_the_director_ranks_the_awards():
    def second(place, special):
        return won(
            row("1st", "Cup", "1"), row("2nd", "Cup", place), row("Best U800", "Cup", special)
        )

    assert second("", "")[3] == "Cup (2nd)"
    assert second("3", "2") == {1: "Cup (1st)", 3: "Cup (Best U800)", 2: "Cup (2nd)"}
    assert second("2", "3") == {1: "Cup (1st)", 3: "Cup (2nd)", 5: "Cup (Best U800)"}


def test_a_priority_that_is_missing_or_no_number_is_named():
    (blank,) = check_prizes(event_with(row("1st", "Cup"), row("2nd", "Medal", "2")))
    assert "go ahead of 1st" in blank.text
    (bad,) = check_prizes(event_with(row("1st", "Cup", "high")))
    assert bad.place == ("Prize list", 6, "Priority")


def test_the_biggest_upset_comes_on_top_of_any_other_prize():
    prizes = ("2nd", "Biggest upset", {"Prize": "2nd upset", "Amount": "10"})
    assert won(*prizes) == {3: "Trophy (2nd) and 10", 5: "Trophy (Biggest upset)"}
    (table,) = build("prizes", event_with(*prizes))
    assert "Biggest upset: Player 0005 (600) beat Player 0004 (1300) in round 2." in table.footnotes
    unrated = event_with(*prizes).with_settings({"Posted columns": "Usual, no Rating"})
    (table,) = build("prizes", unrated)
    assert "Biggest upset: Player 0005 beat Player 0004 in round 2." in table.footnotes


def test_a_forfeit_a_draw_and_an_unrated_player_make_no_upset():
    games = games_of("6 1 1-0; 5 2 1F-0F; 3 4 ½-½")
    awards = player_awards(event_with({"Prize": "Upset", "Amount": "10"}, games=games).sections[0])
    assert not awards.cash
    assert [cash.cents for cash in awards.unclaimed] == [awards.fund] == [1000]


def test_the_ceremony_works_up_to_the_champion():
    event = event_with("1st", "Best unrated", "2nd", "Biggest upset", "3rd", "4th")
    (table,) = build("ceremony", event)
    assert [(row[1], int(row[2][-1])) for row in table.rows] == [
        ("Biggest upset", 5),
        ("Best unrated", 6),
        ("4th", 5),
        ("3rd", 2),
        ("2nd", 3),
        ("1st", 1),
    ]


def test_the_ceremony_calls_up_those_who_share_cash():
    event = event_with({"Prize": "1st", "Amount": "$30"}, {"Prize": "2nd", "Amount": "$20"})
    (table,) = build("ceremony", event)
    assert [(row[1], int(row[2][-1]), row[-1]) for row in table.rows] == [
        ("2nd (shared)", 3, "$25"),
        ("1st (shared)", 1, "$25"),
    ]


def test_cash_below_a_place_without_any_is_questioned():
    (doubt,) = check_prizes(event_with("1st", {"Prize": "2nd", "Amount": "20"}))
    assert "2nd has an Amount and 1st has none" in doubt.text
    assert not check_prizes(event_with({"Prize": "1st", "Amount": "20"}, "2nd"))
