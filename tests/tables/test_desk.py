from sheetpair.model.records import Player, Status
from sheetpair.tables.desk import cards, check_in, pairings_by_name, slips
from sheetpair.tables.view import View
from tests.support.events import games_of, make_event

PLAYERS = [
    Player(1, "Zoe", rating="1800", checked_in=True),
    Player(2, "Émile", rating="1700"),
    Player(3, "adam", rating="B"),
    Player(4, "Fay", byes="2"),
    Player(5, "Gus", status=Status.WITHDRAWN),
]
ROUNDS = games_of("1 3 1-0; 4 2 ½-½; 5 0 bye", "2 1; 3 0 bye; 4 0 half bye")
EVENT = make_event(PLAYERS, "Rounds=3", games=ROUNDS)


def shown(table):
    return [list(row) for row in table.for_people().rows]


def test_everyone_finds_their_board_under_their_own_name():
    (table,) = pairings_by_name(EVENT, View())
    assert shown(table) == [
        ["adam", None, "", "Bye"],
        ["Émile", 1, "White", "Zoe"],
        ["Fay", None, "", "Half-point bye"],
        ["Zoe", 1, "Black", "Émile"],
    ]


def test_slips_are_for_open_games_unless_a_round_is_asked_for():
    assert shown(slips(EVENT, View())[0]) == [[2, 1, "Émile", "Zoe", ""]]
    assert [row[2:4] for row in shown(slips(EVENT, View(round=1))[0])] == [
        ["Zoe", "adam"],
        ["Fay", "Émile"],
    ]
    assert slips(make_event(PLAYERS, games=ROUNDS[:3]), View()) == []


def test_a_go_slip_gives_stones_and_komi():
    games = [game._replace(handicap=3, komi=0.5) for game in games_of("1 2")]
    (table,) = slips(make_event(2, "Game=Go", games=games), View())
    assert table.rows[0][-1] == "3 stones, komi 0.5"


def test_the_check_in_list_leaves_out_those_who_withdrew():
    (table,) = check_in(EVENT, View())
    assert [row[:3] for row in shown(table)] == [
        ["", "adam", "B"],
        ["", "Émile", 1700],
        ["", "Fay", None],
        ["✓", "Zoe", 1800],
    ]
    assert table.notes == ["4 players, 1 checked in."]


def test_a_card_has_the_running_score_and_the_game_in_play():
    by_name = {table.title: table for table in cards(EVENT, View())}
    assert shown(by_name["Émile"]) == [
        [1, "B", "Fay", None, "Drew", "½"],
        [2, "W", "Zoe", 1800, "", None],
    ]
    assert [row[-2:] for row in shown(by_name["Fay"])] == [["Drew", "½"], ["Half bye", "1"]]
