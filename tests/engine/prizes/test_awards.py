"""Cash and trophies, on the examples of US Chess rules 32 and 33 among others."""

import random

import pytest

from sheetpair.engine.prizes.awards import player_awards, team_awards, winnings
from sheetpair.model.records import Player
from tests.support.events import games_of, make_event
from tests.support.tiebreaks import finishing, with_prizes


def event_of(prizes, players, *settings):
    """Prizes like `200 100; U2000 80`, players like `2300:5 1700:4.5:youth`."""
    rows = []
    for kind in prizes.split(";"):
        words = kind.split()
        who = "All" if words[0].isdigit() else words.pop(0).replace("_", " ")
        rows += [{"Prize": who, "For": who, "Amount": cash, "Award": "Trophy"} for cash in words]
    entries = [
        (float(score), {"rating": rating, "tag": "".join(tag)})
        for rating, score, *tag in (player.split(":") for player in players.split())
    ]
    return with_prizes(finishing(entries, *settings), *rows)


def cash(event):
    won = player_awards(event.sections[0]).cash
    return [won.get(player.id, 0) / 100 for player in event.players]


def trophies(event):
    awards = player_awards(event.sections[0])
    prizes = {who: awards.prizes[index] for who, index in awards.trophies.items()}
    return {who: f"{prize.name.split()[0]} {prize.place}" for who, prize in prizes.items()}


SIX = "2300:5 2300:5 2300:5 2050:4 1900:4 1700:4"
EXAMPLE_1 = ("200 100 50; A 40", "2250:5 2225:4.5 1940:4.5 1865:4 1990:4")
EXAMPLE_2 = (
    "200 100 50; U2200 40; U2000 30",
    "2250:5 2225:4.5 1940:4.5 2375:4 1990:4 2125:3.5 1865:3.5",
)
EXAMPLE_5 = ("U2200 100 50; U2000 80", "1900:4.5 2100:4.5 2150:4.5 1900:3.5")


@pytest.mark.parametrize(
    ("prizes", "players", "expected"),
    [
        ("200 100 75", ":4.5 :4.5 :4 :4 :4", [150, 150, 25, 25, 25]),
        ("400 200; A 100; B 50", SIX, [200, 200, 200, 0, 100, 50]),
        ("400 200; U2000 100; U1800 50", SIX, [200, 200, 200, 0, 75, 75]),
        (
            "250 200 150 100; A 75 50; B 75",
            "2300:5 2300:5 2300:4.5 1900:4.5 1850:4.5 1700:4.5 1950:4",
            [225, 225, 100, 100, 100, 100, 50],
        ),
        (*EXAMPLE_1, [200, 75, 75, 20, 20]),
        (*EXAMPLE_2, [200, 75, 75, 0, 40, 0, 30]),
        (
            "U2000 200 100; U1800 200 100",
            "1650:5 1750:5 2020:4.5 1675:4.5 1920:4.5 1700:4.5 1845:4.5",
            [200, 200, 0, 50, 50, 50, 50],
        ),
        (*EXAMPLE_5, [80, 75, 75, 0]),
        ("300 200; Tag_youth 150", ":4 :4 :4:youth :4", [162.5] * 4),
        ("536 306 230; U2400 1379 766", "2495:4 2391:4 2387:4 2385:4", [536, 817, 817, 817]),
        (
            "1000 800; U1700 2000 1000",
            "1750:4 1676:4 1675:4 1650:4",
            [1000, 1266.67, 1266.67, 1266.66],
        ),
        pytest.param("50; U1600 100", "1500:5 1700:4", [100, 50], id="the largest, and only one"),
        pytest.param("100; U1600 100", "1500:5 1700:4 1400:3", [100, 0, 100], id="place first"),
        pytest.param("U1400 50; U1600 50", "1300:5 1500:4 1300:3", [50, 0, 50], id="class order"),
        pytest.param("U1600 50; Unrated 20", ":5 1500:1", [20, 50], id="unrated is not under"),
        pytest.param("100; Score_4 10", ":5 :4 :3", [110, 10, 0], id="a prize for a score"),
    ],
)
def test_us_chess_cash(prizes, players, expected):
    assert cash(event_of(prizes, players)) == expected


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (EXAMPLE_1, {1: "All 1", 2: "All 2", 3: "All 3", 4: "A 1"}),
        (EXAMPLE_2, {1: "All 1", 2: "All 2", 3: "All 3", 5: "U2200 1", 7: "U2000 1"}),
        (EXAMPLE_5, {1: "U2200 1", 2: "U2200 2", 4: "U2000 1"}),
    ],
)
def test_trophies_follow_tie_breaks_one_each(example, expected):
    assert trophies(event_of(*example)) == expected


def test_the_trophy_for_third_does_not_go_to_the_winner():
    event = finishing([(score, {"rating": "1500"}) for score in (5, 4, 3)])
    event = with_prizes(event, "1st: 100", "2nd: 50", "3rd", "U1600")
    assert trophies(event) == {1: "U1600 1", 3: "3rd 3"}


def test_in_team_matches_the_place_prizes_are_the_teams():
    players = [Player(n, f"P{n}", team="AABB"[n - 1], board_order=2 - n % 2) for n in range(1, 5)]
    settings = ("System=Round robin", "Team boards=2", "Rounds=1")
    event = make_event(players, *settings, games=games_of("1 3 0-1; 4 2 ½-½"))
    awards = team_awards(with_prizes(event, "1st: 30", "2nd: 10").sections[0])
    assert [(c.name, awards.cash[c.who]) for c in awards.contenders] == [("B", 3000), ("A", 1000)]


def test_a_shared_place_gets_duplicate_trophies():
    event = event_of("5 4 3 2 1", ":5 :4 :4 :4 :3", "Tie-breaks=None")
    assert trophies(event) == {1: "All 1", 2: "All 2", 3: "All 2", 4: "All 2", 5: "All 5"}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (["Prize sharing=Equally"], [500, 500, 500, 500]),
        (["Prize sharing=Hort"], [750, 550, 450, 250]),
        (["Prize sharing=Hort", "Tie-breaks=None"], [500, 500, 500, 500]),
        (["Prize sharing=By tie-breaks"], [1000, 600, 400, 0]),
    ],
)
def test_other_ways_to_share(settings, expected):
    assert cash(event_of("1000 600 400", ":4 :4 :4 :4", *settings)) == expected


def test_sharing_equally_keeps_a_class_prize_in_its_class():
    event = event_of("300 200; U1600 100", "2000:4 1500:4 1900:4 1400:3", "Prize sharing=Equally")
    assert cash(event) == [166.67, 166.67, 166.66, 100]


@pytest.mark.parametrize(
    ("prizes", "players", "expected"),
    [
        ("300 100", ":5 1500:5", [50, 300]),
        ("300 200 100", ":5 1500:4 1400:3", [50, 450, 100]),
        ("300", ":5 1500:4", [50, 250]),
    ],
)
def test_money_above_a_limit_passes_on(prizes, players, expected):
    assert cash(event_of(prizes, players, "Unrated prize limit=50")) == expected


@pytest.mark.parametrize(
    ("fund", "based_on", "entries", "paid"),
    [(1000, 100, 70, 700), (1000, 100, 30, 500), (400, 40, 10, 100), (400, 4, 10, 400)],
)
def test_based_on_prizes_shrink(fund, based_on, entries, paid):
    event = event_of(str(fund), ":5" + " :1" * (entries - 1), f"Prizes based on={based_on}")
    assert cash(event)[0] == paid
    guaranteed = with_prizes(event, {"Prize": "1st", "Amount": str(fund), "Guaranteed": "Yes"})
    assert cash(guaranteed)[0] == fund


def test_a_withdrawn_player_wins_nothing_unless_allowed():
    event = with_prizes(finishing([(4, {"status": "Withdrawn"}), (3, {})]), "1st: 10")
    assert cash(event) == [0, 10]
    assert cash(event.with_settings({"Prizes for withdrawn": "Yes"})) == [10, 0]


def test_multiples_of_the_entry_fee():
    event = finishing([(5, {}), (4, {})], "Entry fee=$12.50")
    assert cash(with_prizes(event, "1st: 3x", "2nd: 1.5x")) == [37.5, 18.75]


def test_prizes_by_grade_age_sex_and_tag():
    details = [{}, {"grade": "2nd"}, {"born": "2014-06-02"}, {"sex": "F"}, {"tag": "x, Local"}]
    event = finishing([(3, {"born": "2014-06-01"}), *((2, d) for d in details)], "Date=2026-06-01")
    event = with_prizes(event, "Top grade K-3", "Best U12: $5", "Best girl", "1st Tag local")
    assert winnings(event.sections[0]) == {
        3: "Trophy (Top grade K-3)",
        4: "$5",
        5: "Trophy (Best girl)",
        6: "Trophy (1st Tag local)",
    }


def test_team_prizes_go_to_teams():
    event = finishing(
        [(score, {"team": team}) for score, team in zip((5, 1, 4, 2), "AABB", strict=True)]
    )
    event = with_prizes(event, "1st team: 30", "2nd team: 10", "1st: 7")
    assert team_awards(event.sections[0]).cash == {0: 2000, 1: 2000}
    assert cash(event) == [7, 0, 0, 0]


@pytest.mark.parametrize("method", ["US Chess", "Equally", "Hort", "By tie-breaks"])
def test_paid_plus_unawarded_is_the_fund_whatever_the_order_of_the_rows(method):
    rng = random.Random(method)
    for _ in range(120):
        kinds = rng.sample(["All", "U1800", "U1400", "B", "Unrated", "Tag x"], rng.randint(1, 6))
        rows = [
            {"Prize": "P", "For": kind, "Amount": f"{rng.randint(1, 50000) / 100:.2f}"}
            for kind in kinds
            for _ in range(rng.randint(1, 3))
        ]
        ratings = ["", "1200", "1500", "1700", "2000"]
        entries = [
            (rng.choice([3, 4, 4.5]), {"rating": rng.choice(ratings), "tag": rng.choice("xyz")})
            for _ in range(rng.randint(1, 12))
        ]
        limit = rng.choice(["", "40"])
        event = finishing(entries, f"Prize sharing={method}", f"Unrated prize limit={limit}")
        awards = player_awards(with_prizes(event, *rows).sections[0])
        fund = sum(round(100 * float(row["Amount"])) for row in rows)
        assert sum(awards.cash.values()) + sum(c.cents for c in awards.unclaimed) == fund
        assert awards.fund == fund
        for winner in awards.contenders:
            open_to = [p.cents for p in awards.prizes if p.category.admits(winner.traits)]
            most = winner.limit or (fund if limit and open_to else max(open_to, default=0))
            assert 0 <= awards.cash.get(winner.who, 0) <= most
        assert player_awards(with_prizes(event, *rows[::-1]).sections[0]).cash == awards.cash
