"""The prearranged day of a small Go club."""

from collections import Counter

import pytest

from sheetpair.actions.pair import pair
from tests.support.events import make_event
from tests.support.schedules import (
    assert_fair_colours,
    assert_sound,
    changed,
    colours,
    contests,
    followed,
    groups,
    joined,
    paired,
    played,
    refusal,
)

SYSTEM = "System=Prearranged"
PRINTED = {
    6: ["AB CE DF", "AD BC EF", "AC BF DE", "AE BD CF", "AF BE CD"],
    8: ["AB CE DF GH", "AC BF DG EH", "AD BC EG FH", "AE BD CH FG", "AG BH CD EF"],
    10: ["AB CE DF GH IJ", "AC BD EF GI HJ", "AD BC EH FI GJ", "AF BH CG EJ DI", "AG BE CI DJ FH"],
}


def letters(event):
    return [
        " ".join("".join(sorted(chr(64 + seat) for seat in g.seats)) for g in contests(event, n))
        for n in range(1, event.sections[0].last_round + 1)
    ]


def game_counts(event):
    return Counter(seat for game in contests(event) for seat in game.seats)


def free_points(event):
    return [row for row in event.games if not row.black and row.result != "zero bye"]


@pytest.mark.parametrize("size", PRINTED)
def test_the_printed_tables_are_reproduced(size):
    assert letters(paired(make_event(size, SYSTEM))) == PRINTED[size][:4]
    assert letters(paired(make_event(size, SYSTEM, "Rounds=5"))) == PRINTED[size]


@pytest.mark.parametrize(("size", "games"), [(5, "CD BE"), (7, "EF CG"), (9, "EG HI")])
def test_those_who_sat_out_play_a_make_up_round(size, games):
    event = paired(make_event(size, SYSTEM))
    assert letters(event)[4] == games
    assert {game.note for game in contests(event, 5)} == {"Make-up game"}
    assert event.settings.rounds == 4
    assert not played(event, 1, 2, 3, 4).sections[0].is_over
    assert played(event).sections[0].is_over


@pytest.mark.parametrize("colour", ["White", "Black"])
@pytest.mark.parametrize("rounds", [4, 5])
def test_every_size_has_a_fair_schedule(rounds, colour):
    for size in range(3, 41):
        event = paired(make_event(size, SYSTEM, f"Rounds={rounds}", f"First colour={colour}"))
        assert_sound(event)
        assert_fair_colours(event)
        assert len(game_counts(event)) == size
        assert refusal(event)
        if size > 4 and rounds == 4:
            assert set(game_counts(event).values()) == {4}
            assert not free_points(event)


@pytest.mark.parametrize(
    ("size", "cut"),
    [
        (4, [4]),
        (10, [10]),
        (11, [6, 5]),
        (13, [8, 5]),
        (17, [8, 9]),
        (20, [8, 6, 6]),
        (23, [8, 8, 7]),
    ],
)
def test_divisions_are_eights_where_the_field_allows(size, cut):
    assert [len(group) for group in groups(make_event(size, SYSTEM))] == cut


def test_fewer_than_five_play_a_round_robin():
    event = paired(make_event(4, SYSTEM))
    assert (len(contests(event)), event.settings.rounds) == (6, 3)


def test_with_five_rounds_a_rest_is_a_bye_unless_everyone_has_one():
    assert len(free_points(paired(make_event(7, SYSTEM, "Rounds=5")))) == 5
    assert not free_points(paired(make_event(5, SYSTEM, "Rounds=5")))
    assert "four or five" in refusal(make_event(8, SYSTEM, "Rounds=6")).text


@pytest.mark.parametrize("size", range(5, 11))
@pytest.mark.parametrize(("was", "now"), [(4, 5), (5, 4)])
def test_the_number_of_rounds_can_change_during_the_day(size, was, now):
    event = played(paired(make_event(size, SYSTEM, f"Rounds={was}")), 1, 2, 3, 4)
    event = paired(event.with_settings({"Rounds": str(now)}))
    fresh = paired(make_event(size, SYSTEM, f"Rounds={now}"))
    assert list(map(sorted, map(str.split, letters(event)))) == list(
        map(sorted, map(str.split, letters(fresh)))
    )
    assert len(free_points(event)) == len(free_points(fresh))
    assert_sound(event)


@pytest.mark.parametrize(("size", "late"), [(5, 1), (6, 1), (6, 2), (7, 1), (5, 3), (8, 2), (6, 4)])
def test_latecomers_in_round_1_take_the_next_letters(size, late):
    before = paired(make_event(size, SYSTEM))
    first = contests(before)[0]
    before = before.with_games([first._replace(result="B+R")], [first])
    event = paired(joined(before, *range(2900, 2900 - late, -1)))
    assert set(contests(before, 1)) <= set(event.games)
    fresh = paired(make_event(size + late, SYSTEM))
    assert [set(text.split()) for text in letters(event)] == [
        set(t.split()) for t in letters(fresh)
    ]
    assert_sound(event)
    assert all(c.count("W") == c.count("B") == 2 for c in colours(event).values())
    assert not free_points(event)


@pytest.mark.parametrize("size", range(3, 13))
@pytest.mark.parametrize("done", [0, 1, 2])
@pytest.mark.parametrize("late", [1, 2, 3])
def test_later_the_played_games_stay_and_the_rest_is_rebuilt(size, done, late):
    if size < 5 and done == 2:
        done = 1
    before = played(paired(make_event(size, SYSTEM)), *range(done + 1))
    event = paired(joined(before, *[1500] * late))
    assert_sound(event)
    assert {game for game in contests(before) if game.round <= done + 1} <= set(event.games)
    games = game_counts(event)
    # A fifth player with three rounds left cannot meet all four, so one of them has a bye.
    short = int((size, late, done) == (4, 1, 1))
    if size + late > 4:
        assert sum(4 - games[player] for player in range(1, size + 1)) == short
    assert all(games[size + n + 1] >= 3 - done for n in range(late))
    assert len(free_points(event)) == short
    assert refusal(event)
    assert played(event).sections[0].is_over


def test_latecomers_one_after_another_and_a_withdrawal():
    event = paired(joined(played(paired(make_event(6, SYSTEM)), 1), 1000))
    event = played(event, 2)
    event = followed(event, changed(event, 2, status="Withdrawn"))
    event = paired(joined(event, 900))
    assert_sound(event)
    assert not [game for game in event.sections[0].pending if 2 in game.seats]
    assert not [game for game in contests(event) if 2 in game.seats and game.round > 3]
    assert game_counts(event)[8] >= 1


def test_a_latecomer_takes_the_free_seat_of_an_odd_division():
    outcome = pair(joined(paired(make_event(15, SYSTEM)), 2900))
    assert [len(group) for group in groups(outcome.event)] == [8, 8]
    assert outcome.messages[0].text.startswith("Group 2: Late 16 joined.")


def test_nobody_joins_in_the_last_round():
    event = joined(played(paired(make_event(6, SYSTEM)), 1, 2, 3), 1000)
    assert "3 results to come" in refusal(event).text
