"""Pairing-desk actions on events in memory."""

import random
from dataclasses import replace

import pytest

from sheetpair.actions.entry_warnings import entry_warnings
from sheetpair.actions.next_pairs import with_chosen_byes
from sheetpair.actions.pair import pair
from sheetpair.actions.patch import patch
from sheetpair.actions.swap import swap
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player
from tests.support.events import games_of, make_event, random_results, with_results
from tests.support.schedules import changed, joined, paired


def played(event, rounds=1):
    for _ in range(rounds):
        event = with_results(paired(event), random_results(random.Random(1)))
    return event


def rows(event, number):
    return {(g.board, g.white, g.black, g.result) for g in event.games if g.round == number}


def results_of(event, player):
    return [game.result for game in sorted(event.games) if game.seats == (player,)]


def in_sections(sizes, *settings):
    names = [name for name, size in sizes.items() for _ in range(size)]
    players = [
        Player(n, f"P{n:03}", rating=str(2000 - n), section=s) for n, s in enumerate(names, 1)
    ]
    return make_event(players, *settings)


def ranges(event, number):
    boards = {
        s.name: [g.board for g in s.games if g.round == number and g.board] for s in event.sections
    }
    return {name: (min(used), max(used)) for name, used in boards.items() if used}


def test_starting_rank_is_rating_then_title_with_the_unrated_last_by_name():
    players = [
        Player(1, "Zoe"),
        Player(2, "Ann", rating="2000"),
        Player(3, "Yan", rating="2000", title="FM"),
        Player(4, "Émile"),
        Player(5, "Bo", fide_rating=2100),
        Player(6, "Fay"),
    ]
    event = paired(make_event(players))
    assert [p.name for p in sorted(event.players, key=lambda p: p.sno)] == [
        "Bo",
        "Yan",
        "Ann",
        "Émile",
        "Fay",
        "Zoe",
    ]


def test_one_more_player_does_not_redraw_the_lot_of_equals():
    event = make_event([Player(n, f"P{n:02}") for n in range(1, 13)], "Equal ratings=Lot")
    before = [player.id for player in event.sections[0].players]
    after = [player.id for player in event.with_players([Player(13, "New")]).sections[0].players]
    assert before != sorted(before)
    assert [player for player in after if player != 13] == before


@pytest.mark.parametrize(("rounds", "halves"), [(9, 4), (11, 5)])
def test_a_requested_bye_is_worth_a_half_in_the_first_half(rounds, halves):
    event = changed(make_event(31, f"Rounds={rounds}"), 1, byes=", ".join(map(str, range(1, 8))))
    assert results_of(played(event, 7), 1) == ["half bye"] * halves + ["zero bye"] * (7 - halves)


@pytest.mark.parametrize(("setting", "points"), [("No points", 0), ("As requested byes", 100)])
def test_a_late_entry_takes_the_next_number_and_what_the_setting_gives(setting, points):
    event = paired(joined(played(make_event(9, "Rounds=7", f"Missed rounds={setting}"), 2), 2500))
    assert event.by_id[10].sno == 10
    assert event.sections[0].scores[10] == points


def test_points_are_settings():
    event = make_event(
        5,
        "Win points=3",
        "Draw points=1",
        "Loss points=0.25",
        "Bye points=2",
        games=games_of("1 2 1-0; 3 4 ½-½; 5 0 bye"),
    )
    assert event.sections[0].scores == {1: 300, 2: 25, 3: 100, 4: 100, 5: 200}


def test_a_no_show_is_flagged_and_paired_by_default():
    outcome = pair(make_event(4, games=games_of("1 3 1F-0F; 4 2 0-1")))
    assert any("after a forfeit loss: Player 0003" in m.text for m in outcome.messages)
    assert any(3 in game.seats and game.pending for game in outcome.event.games)


def test_a_house_player_plays_only_in_an_odd_field():
    odd, even = (paired(changed(make_event(size), size, status="House")) for size in (6, 7))
    assert all(game.black for game in odd.games)
    assert results_of(even, 7) == ["zero bye"]


def test_the_director_chooses_the_bye():
    event = paired(with_chosen_byes(make_event(5), ["Player 0002"]))
    assert rows(event, 1) == {(0, 2, 0, "bye"), (1, 1, 4, ""), (2, 5, 3, "")}


def test_board_ranges_stay_apart_as_a_section_grows():
    event = played(in_sections({"A": 16, "B": 8}))
    assert ranges(event, 1) == {"A": (1, 8), "B": (11, 14)}
    event = played(event.with_players(Player(n, f"L{n}", section="A") for n in range(30, 34)))
    assert ranges(event, 2) == {"A": (1, 10), "B": (11, 14)}
    event = played(event.with_players(Player(n, f"L{n}", section="A") for n in range(40, 44)))
    assert ranges(event, 3) == {"A": (1, 12), "B": (13, 16)}


def test_a_first_board_inside_another_range_gives_way_with_a_warning():
    outcome = pair(in_sections({"A": 16, "B": 8}).with_settings({"First board": "5"}, "B"))
    assert ranges(outcome.event, 1) == {"A": (1, 8), "B": (9, 12)}
    assert "B starts at board 9, not 5" in outcome.messages[0].text


def test_a_fixed_board_holds_and_nobody_else_gets_it():
    event = played(changed(make_event(12), 12, fixed_board=2), 3)
    assert all((game.board == 2) == (12 in game.seats) for game in event.games)


def test_twenty_sections_each_keep_their_own_round_and_settings():
    event = in_sections({f"S{n}": 6 for n in range(20)}, "Rounds=2")
    event = played(event.with_settings({"Rounds": "1"}, "S3"), 2)
    assert [section.last_round for section in event.sections] == [2, 2, 2, 1] + [2] * 16
    assert len({game.board for game in event.games if game.round == 1}) == 60


def test_two_latecomers_get_the_next_free_board():
    event = paired(make_event(7))
    assert rows(patch(joined(event, 1500, 1400)).event, 1) - rows(event, 1) == {(4, 8, 9, "")}


def test_one_latecomer_meets_the_bye_player_or_gets_the_bye():
    odd, even = (patch(joined(paired(make_event(size)), 100)).event for size in (7, 8))
    assert {(4, 7, 8, "")} == rows(odd, 1) - rows(paired(make_event(7)), 1)
    assert results_of(odd, 7) == []
    assert results_of(even, 9) == ["bye"]


def test_the_opponents_of_two_no_shows_meet():
    event = paired(make_event(8))
    after = patch(changed(changed(event, 1, status="Absent"), 3, status="Withdrawn")).event
    assert rows(after, 1) - rows(event, 1) == {
        (1, 5, 7, ""),
        (0, 1, 0, "zero bye"),
        (0, 3, 0, "zero bye"),
    }


def test_with_nobody_free_a_no_show_is_left_for_a_forfeit():
    event = changed(paired(make_event(8)), 1, status="Absent")
    outcome = patch(event)
    assert outcome.event is event
    assert "Nobody is free to play Player 0005" in outcome.messages[0].text


@pytest.mark.parametrize("left", [(1, 4), (3,)], ids=["they have met", "no second bye"])
def test_those_whom_the_dutch_rules_cannot_pair_again_are_left_for_forfeits(left):
    first = games_of("1 4 1-0; 5 2 0-1; 3 6 1F-0F")
    event = paired(make_event(6, "System=FIDE Dutch", "Rounds=3", games=first))
    broken = [game for game in event.sections[0].pending if set(left) & set(game.seats)]
    event = changed(event, *{s for g in broken for s in g.seats} - set(left), status="Absent")
    outcome = patch(event)
    assert outcome.event is event
    assert sum("Nobody is free to play" in m.text for m in outcome.messages) == len(left)


def test_a_swap_trades_seats_and_a_colour_change_keeps_the_winner():
    event = paired(make_event(5))
    assert rows(swap(event, "3", "5").event, 1) == {(1, 1, 5, ""), (2, 4, 2, ""), (0, 3, 0, "bye")}
    decided = with_results(event, lambda game: "1-0")
    assert (1, 3, 1, "0-1") in rows(swap(decided, "1").event, 1)
    with pytest.raises(SheetPairError, match="has a result"):
        swap(decided, "1", "2")


def test_without_a_journal_rows_typed_ahead_are_no_round():
    event = replace(played(make_event(8)), paired_rounds=None)
    draft = games_of("1 2", "1 8")[1]._replace(board=0)
    after = paired(event.with_games([draft]))
    assert len(rows(after, 2)) == 4
    assert (1, 8) in {game.seats for game in after.games if game.round == 2}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rating": "12OO"}, "read as a label"),
        ({"section": "Opne"}, "Did you mean Open?"),
        ({"section": "U1200"}, "for players under 1200"),
        ({"name": "P001"}, "one person entered twice"),
        ({"byes": "7"}, "after the last round"),
    ],
)
def test_likely_slips_are_pointed_out(fields, said):
    event = in_sections({"Open": 6}, "Rounds=5")
    assert entry_warnings(event, event.players) == []
    event = changed(event, 6, **fields)
    (message,) = entry_warnings(event, [event.by_id[6]])
    assert said in message.text
