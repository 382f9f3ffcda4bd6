"""Quads and larger groups."""

import random

import pytest

from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import Game
from tests.support.events import make_event, random_results
from tests.support.schedules import (
    assert_fair_colours,
    assert_sound,
    changed,
    colours,
    contests,
    finished,
    followed,
    groups,
    joined,
    paired,
    played,
    refusal,
    written,
)

QUADS = "System=Quads"


def sizes(event):
    return [len(group) for group in groups(event)]


def to_the_end(event, seed=0):
    return finished(event, random_results(random.Random(seed)))


def test_quads_follow_rule_30g_on_boards_of_their_own():
    event = paired(make_event(8, QUADS))
    assert written(event) == "1-4 2-3 5-8 6-7, 3-1 4-2 7-5 8-6, 1-2 3-4 5-6 7-8"
    assert [player.group for player in event.players] == [*"11112222"]
    assert event.settings.rounds == 3


@pytest.mark.parametrize("size", range(3, 41))
def test_nobody_is_left_out_of_quads(size):
    event = to_the_end(paired(make_event(size, QUADS)), size)
    assert_sound(event)
    for player, had in colours(event).items():
        in_a_quad = player <= size - size % 4 - 4 * bool(size % 4)
        assert had not in ("WWW", "BBB")
        assert len(had) == 3 or not in_a_quad
    assert sizes(event) == [4] * (size // 4 - 1) + [size if size < 4 else 4 + size % 4]
    assert sum(len(row.seats) for row in event.games) == 3 * size
    divisions = event.sections[0].divisions
    assert [len(standings(group)) for group in divisions] == sizes(event)
    assert (divisions[-1].settings.system.value == "Swiss") == (size > 4 and size % 4 > 0)


@pytest.mark.parametrize("wanted", range(5, 11))
def test_larger_groups_differ_by_one_at_most(wanted):
    for size in range(3, 41):
        event = paired(make_event(size, QUADS, f"Group size={wanted}"))
        assert_sound(event)
        assert_fair_colours(event)
        cut = sizes(event)
        assert max(cut) - min(cut) <= 1
        assert max(cut) <= min(wanted + 1, 10)
        assert size % wanted or set(cut) == {wanted}
        assert [who for group in groups(event) for who in group] == list(range(1, size + 1))
        assert len(contests(event)) == sum(n * (n - 1) // 2 for n in cut)


@pytest.mark.parametrize(("size", "cut"), [(13, [7, 6]), (15, [5, 5, 5]), (17, [6, 6, 5])])
def test_sixes_are_shown_before_the_start(size, cut):
    assert sizes(make_event(size, QUADS, "Group size=6")) == cut


def test_the_bottom_swiss_does_not_wait_for_the_quads():
    event = paired(make_event(10, QUADS))
    assert "Group 2: Round 1 is missing 3 results" in refusal(event).text
    swiss = [game for game in event.games if game.white > 4]
    event = paired(event.with_games([game._replace(result="1-0") for game in swiss], swiss))
    assert [game.board for game in contests(event, 2)] == [1, 2, 3, 4, 5]


def test_a_bye_typed_ahead_does_not_pass_for_a_round_of_the_swiss():
    event = paired(make_event(10, QUADS)).with_games([Game("", 2, 10, result="half bye")])
    event = paired(played(event, 1))
    assert len([game for game in contests(event, 2) if game.white > 4]) == 2
    assert_sound(to_the_end(event))


def test_a_moved_player_takes_a_seat_and_the_others_slide_along():
    event = paired(changed(make_event(12, QUADS), 9, group="1"))
    assert groups(event) == [[1, 2, 3, 9], [4, 5, 6, 7], [8, 10, 11, 12]]


def test_a_group_with_a_name_stands_apart():
    event = make_event(11, QUADS)
    for player in (1, 5, 9):
        event = changed(event, player, group="Juniors")
    assert groups(paired(event)) == [[2, 3, 4, 6], [7, 8, 10, 11], [1, 5, 9]]
    assert "alone" in refusal(changed(make_event(9, QUADS), 1, group="Juniors")).text


def test_groups_can_be_drawn_again_until_they_have_a_result():
    before = paired(make_event(12, QUADS))
    moved = changed(changed(before, 4, group="2"), 5, group="1")
    assert not system_of(moved.sections[0]).check()[0].is_problem
    event = paired(moved)
    assert_sound(event)
    assert groups(event)[:2] == [[1, 2, 3, 5], [4, 6, 7, 8]]
    assert len(event.games) == 18
    assert {game for game in before.games if game.white > 8} < set(event.games)
    too_late = changed(played(before, 1), 4, group="2")
    assert system_of(too_late.sections[0]).check()[0].place.column == "Group"
    assert refusal(too_late).text.startswith("Player 0004 is in group 2")


def test_cleared_groups_are_found_again_from_the_games():
    event = paired(changed(make_event(8, QUADS), 8, group="1"))
    cleared = event.with_players(player._replace(group="") for player in event.players)
    assert groups(cleared) == groups(changed(event, 2, group="")) == groups(event)


def test_numbers_by_lot_stay_within_the_groups():
    cut = groups(paired(make_event(12, QUADS, "Numbering=Lot")))
    assert [sorted(group) for group in cut] == groups(make_event(12, QUADS)) != cut


def test_third_round_colours_can_be_tossed_for():
    table, tossed = (paired(make_event(20, QUADS, f"Quad colours={c}")) for c in ("Table", "Toss"))
    assert contests(table)[:20] == contests(tossed)[:20]
    assert contests(table, 3) != contests(tossed, 3)
    assert_sound(tossed)


@pytest.mark.parametrize(
    ("size", "late", "cut"),
    [(8, 1, [4, 5]), (8, 3, [4, 7]), (9, 1, [4, 6]), (8, 4, [4, 4, 4]), (3, 1, [4])],
)
def test_latecomers_join_without_disturbing_round_1(size, late, cut):
    before = paired(make_event(size, QUADS))
    event = joined(before, *[2600] * late)
    assert "will join" in system_of(event.sections[0]).check()[0].text
    event = paired(played(event, 1) if size == 9 else event)
    assert {g.seats for g in contests(before, 1)} <= {g.seats for g in contests(event, 1)}
    event = to_the_end(event)
    assert_sound(event)
    assert sizes(event) == cut
    assert any(size + 1 in game.seats for game in contests(event))


def test_someone_absent_at_the_start_joins_the_swiss_later():
    event = paired(changed(make_event(10, QUADS), 10, status="Absent"))
    assert [row.round for row in event.games if row.white == 10] == [1, 2, 3]
    event = to_the_end(changed(event, 10, status=""))
    assert_sound(event)
    assert [game.round for game in contests(event) if 10 in game.seats] == [2, 3]


def test_four_who_check_in_late_make_a_quad():
    event = make_event(8, QUADS, "Check-in=Yes")
    event = paired(event.with_players(p._replace(checked_in=p.id <= 4) for p in event.players))
    event = paired(event.with_players(p._replace(checked_in=True) for p in event.players))
    assert set(event.games) == set(paired(make_event(8, QUADS)).games)


def test_a_withdrawal_touches_only_its_own_quad():
    before = played(paired(make_event(8, QUADS)), 1)
    event = followed(before, changed(before, 8, status="Withdrawn"))
    assert [game.result for game in set(event.games) - set(before.games)].count("") == 0
    assert len(set(event.games) - set(before.games)) == 2
    assert [len(standings(group)) for group in event.sections[0].divisions] == [4, 3]


def test_a_fixed_board_holds_in_a_quad():
    event = paired(changed(make_event(8, QUADS), 6, fixed_board=1))
    assert {game.board for game in event.games if 6 in game.seats} == {1}
    assert_sound(event)
