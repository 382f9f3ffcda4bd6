import pytest

from sheetpair.engine.standings.players import check_tie_break_lists, standings
from sheetpair.engine.systems.base import Placing, system_of
from sheetpair.model.messages import Level, Place
from sheetpair.model.records import Game, GameKind, Status
from tests.support.tiebreaks import SWISS_OF_EIGHT, figures, from_cards, ranks

ALL_DRAWN = "2w= 3w=\n1b= 4w=\n4w= 1b=\n3b= 2b="


def with_play_off(event, *games):
    rows = [
        Game("", number, white, black, result, kind=GameKind.PLAY_OFF)
        for number, white, black, result in games
    ]
    return event.with_games(rows)


def test_a_tie_that_survives_is_shared_not_broken_by_name():
    assert set(ranks(from_cards(ALL_DRAWN)).values()) == {"1-4"}


def test_none_leaves_every_tie_shared():
    event = from_cards(SWISS_OF_EIGHT, "Tie-breaks=None")
    assert ranks(event) == {1: 1, 2: "2-3", 8: "2-3", 3: 4, 5: 5, 6: 6, 4: 7, 7: 8}


def test_the_lot_settles_everything_and_depends_on_the_seed():
    orders = {
        tuple(ranks(from_cards(ALL_DRAWN, "Tie-breaks=Lot", f"Seed={n}")).items()) for n in range(6)
    }
    assert len(orders) > 1
    assert all([rank for _, rank in order] == [1, 2, 3, 4] for order in orders)


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ([(3, 1, 4, "0-1")], {4: 1, 1: 2, 2: "3-4", 3: "3-4"}),
        ([(3, 1, 4, "0-1"), (3, 4, 1, "")], dict.fromkeys(range(1, 5), "1-4")),
        ([(3, 1, 4, "0-1"), (3, 4, 1, "0-1")], {1: "1-2", 4: "1-2", 2: "3-4", 3: "3-4"}),
        ([(3, 1, 2, "0-1"), (3, 2, 3, "½-½"), (3, 3, 1, "0-1")], {2: 1, 1: 2, 3: 3, 4: 4}),
        ([(3, 3, 4, "0-1"), (4, 4, 2, "1-0"), (5, 4, 1, "0-1")], {1: 1, 4: 2, 2: 3, 3: 4}),
        (
            [(3, 1, 4, "1-0"), (3, 2, 3, "0-1"), (4, 1, 3, "0-1"), (4, 2, 4, "1-0")],
            {3: 1, 1: 2, 2: 3, 4: 4},
        ),
    ],
    ids=["two of four", "unfinished", "level", "all play all", "ladder", "knock-out"],
)
def test_a_play_off_settles_places(games, expected):
    event = with_play_off(from_cards(ALL_DRAWN, "Tie-breaks=Play-off"), *games)
    assert ranks(event) == expected


def test_a_play_off_counts_for_nothing_else():
    event = from_cards(SWISS_OF_EIGHT, "Tie-breaks=Play-off, BH")
    played = with_play_off(event, (5, 8, 2, "1-0"))
    assert (ranks(event)[8], ranks(played)[8]) == (3, 2)
    assert played.sections[0].scores == event.sections[0].scores
    for code in ("BH", "WON", "TPR", "DE"):
        assert figures(played, code) == figures(event, code)


def test_the_winner_column_settles_a_drawn_play_off():
    event = from_cards("2w=\n1b=", "Tie-breaks=Play-off")
    armageddon = Game("", 2, 1, 2, "½-½", kind=GameKind.PLAY_OFF, winner=2)
    assert ranks(event.with_games([armageddon])) == {2: 1, 1: 2}


def test_a_play_off_that_is_not_on_the_list_is_pointed_out():
    (message,) = check_tie_break_lists(
        with_play_off(from_cards(ALL_DRAWN), (3, 1, 2, "1-0")).sections[0]
    )
    assert (message.level, "Play-off" in message.text) == (Level.WARNING, True)


def test_a_house_player_is_not_placed_but_counts_as_an_opponent():
    event = from_cards(SWISS_OF_EIGHT)
    housed = event.with_players([event.by_id[1]._replace(status=Status.HOUSE)])
    assert 1 not in ranks(housed)
    assert figures(housed, "BH") == figures(event, "BH")[1:]


def test_placings_come_before_points(monkeypatch):
    section = from_cards(SWISS_OF_EIGHT).sections[0]
    placings = {7: Placing(0), 1: Placing(1, shared=True), 4: Placing(1, shared=True)}
    placings |= {2: Placing(2), 8: Placing(2)}
    monkeypatch.setattr(system_of(section), "placings", lambda: placings)
    order = [(row.player.id, row.rank) for row in standings(section)]
    assert order == [(7, 1), (1, "2-3"), (4, "2-3"), (2, 4), (8, 5), (3, 6), (5, 7), (6, 8)]


def test_a_bad_name_is_reported_at_its_setting_and_left_out():
    event = from_cards(SWISS_OF_EIGHT, "Tie-breaks=Bucholz, SB")
    (message,) = check_tie_break_lists(event.sections[0])
    assert (message.level, message.place) == (
        Level.INVALID,
        Place("Settings", "Tie-breaks", "Value"),
    )
    assert "Did you mean Buchholz" in message.text
    assert ranks(event)[2] == 2


def test_a_knock_out_keeps_its_own_list():
    assert (
        check_tie_break_lists(
            from_cards("2w1\n1b0", "System=Knock-out", "Tie-breaks=BC").sections[0]
        )
        == []
    )


def test_buchholz_in_a_round_robin_gets_a_warning_under_the_2026_rules():
    event = from_cards("2w1\n1b0", "System=Round robin", "Tie-breaks=BH")
    assert [message.level for message in check_tie_break_lists(event.sections[0])] == [
        Level.WARNING
    ]
    assert check_tie_break_lists(event.with_settings({"Date": "2025-01-01"}).sections[0]) == []
