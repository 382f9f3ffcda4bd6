"""Round robins: the printed tables, every size, withdrawals and latecomers."""

from dataclasses import replace

import pytest

from sheetpair.actions.pair import pair
from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.scheduled.berger import berger_rounds
from sheetpair.model.records import Game
from tests.support.events import games_of, make_event
from tests.support.schedules import (
    assert_fair_colours,
    assert_sound,
    changed,
    colours,
    contests,
    followed,
    joined,
    paired,
    played,
    refusal,
    written,
)

SINGLE, DOUBLE = "System=Round robin", "System=Double round robin"
PRINTED = {
    ("Berger", 4): "1-4 2-3, 4-3 1-2, 2-4 3-1",
    ("Berger", 6): "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    ("Berger", 8): "1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, "
    "3-8 4-2 5-1 6-7, 8-7 1-6 2-5 3-4, 4-8 5-3 6-2 7-1",
    ("Berger", 10): "1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7, "
    "10-7 8-6 9-5 1-4 2-3, 3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4, 4-10 5-3 6-2 7-1 8-9, "
    "10-9 1-8 2-7 3-6 4-5, 5-10 6-4 7-3 8-2 9-1",
    ("Crenshaw", 4): "1-4 2-3, 3-1 4-2, 1-2 3-4",
    ("Crenshaw", 6): "3-6 5-4 1-2, 2-6 4-1 3-5, 6-5 1-3 4-2, 6-4 5-1 2-3, 1-6 2-5 3-4",
    ("Crenshaw", 8): "4-8 5-3 6-2 7-1, 8-7 1-6 2-5 3-4, 3-8 4-2 5-1 6-7, 8-6 7-5 1-4 2-3, "
    "2-8 3-1 4-7 5-6, 8-5 6-4 7-3 1-2, 1-8 2-7 3-6 4-5",
    ("Crenshaw", 10): "5-10 6-4 7-3 8-2 9-1, 10-9 1-8 2-7 3-6 4-5, 4-10 5-3 6-2 7-1 8-9, "
    "10-8 9-7 1-6 2-5 3-4, 3-10 4-2 5-1 6-9 7-8, 10-7 8-6 9-5 1-4 2-3, 2-10 3-1 4-9 5-8 6-7, "
    "10-6 7-5 8-4 9-3 1-2, 1-10 2-9 3-8 4-7 5-6",
}


def points(event):
    return {row.player.id: row.points for row in standings(event.sections[0])}


@pytest.mark.parametrize(("table", "size"), PRINTED)
def test_the_printed_tables_are_reproduced(table, size):
    assert written(paired(make_event(size, SINGLE, f"Table={table}"))) == PRINTED[table, size]


def test_berger_tables_agree_with_gacrux():
    from gacrux.berger import bergertables

    for size in range(4, 41, 2):
        theirs = bergertables(size)["pairing"]
        assert berger_rounds(size) == [
            [(game["white"], game["black"]) for game in games.values()] for games in theirs.values()
        ]


@pytest.mark.parametrize("table", ["Berger", "Crenshaw"])
def test_everyone_meets_once_with_fair_colours(table):
    for size in range(2, 41):
        event = paired(make_event(size, SINGLE, f"Table={table}"))
        assert_sound(event)
        assert_fair_colours(event)
        assert len(contests(event)) == size * (size - 1) // 2
        assert event.settings.rounds == size - 1 + size % 2
        assert len(event.games) - len(contests(event)) == size * (size % 2)


@pytest.mark.parametrize("table", ["Berger", "Crenshaw", "Plain Berger"])
def test_in_a_double_round_robin_each_pair_has_both_colours(table):
    for size in range(2, 41):
        event = paired(make_event(size, DOUBLE, f"Table={table}"))
        assert_sound(event, meetings=2)
        assert len({game.seats for game in contests(event)}) == size * (size - 1)
        if table == "Berger":
            assert_fair_colours(event)


def test_fide_swaps_the_last_two_rounds_of_the_first_cycle():
    swapped = "1-4 2-3, 2-4 3-1, 4-3 1-2, 4-1 3-2, 3-4 2-1, 4-2 1-3"
    assert written(paired(make_event(4, DOUBLE))) == swapped
    plain = written(paired(make_event(4, DOUBLE, "Table=Plain Berger")))
    assert plain.startswith(PRINTED["Berger", 4])


def test_a_rest_scores_nothing():
    event = played(paired(make_event(5, SINGLE)), result="½-½")
    assert set(points(event).values()) == {200}
    assert event.sections[0].is_over
    assert "final" in refusal(event).text


def test_numbers_by_lot_depend_on_the_seed_alone():
    def numbers(seed):
        event = paired(make_event(8, SINGLE, "Numbering=Lot", f"Seed={seed}"))
        assert contests(event)[0].white == event.sections[0].players[0].id
        return [player.sno for player in event.players]

    assert numbers("a") == numbers("a") != numbers("b")
    assert sorted(numbers("a")) == list(range(1, 9)) != numbers("a")


def test_numbers_drawn_by_hand_are_kept():
    event = make_event(4, SINGLE)
    event = event.with_players(p._replace(sno=5 - p.id) for p in event.players)
    assert written(paired(event)).startswith("4-1 3-2")


def test_a_second_click_changes_nothing():
    event = paired(make_event(6, SINGLE))
    assert "15 results to come" in refusal(event).text
    assert system_of(event.sections[0]).rounds_to_unpair() == range(1, 6)


@pytest.mark.parametrize(("size", "words"), [(1, "needs two players"), (103, "limit is 100")])
def test_a_field_that_cannot_play_is_refused(size, words):
    assert words in refusal(make_event(size, SINGLE)).text


def test_the_absent_are_left_out_and_a_house_player_evens_the_field():
    event = changed(changed(make_event(5, SINGLE), 1, status="Absent"), 2, status="House")
    outcome = pair(event)
    assert written(outcome.event) == "2-5 3-4, 5-4 2-3, 3-5 4-2"
    assert "Player 0001" in outcome.messages[0].text
    assert [row.round for row in outcome.event.games if row.white == 1] == [1, 2, 3]
    assert set(points(played(outcome.event))) == {3, 4, 5}


def after_withdrawal(rounds, *settings, size=6):
    before = played(paired(make_event(size, SINGLE, *settings)), *range(1, rounds + 1))
    return followed(before, changed(before, 1, status="Withdrawn"))


def test_an_early_leaver_is_struck_out_with_all_results():
    event = played(after_withdrawal(2))
    assert points(event) == {2: 300, 3: 200, 4: 200, 5: 100, 6: 200}
    assert [game.result for game in contests(event) if 1 in game.seats] == [
        "1-0", "1-0", "1F-0F", "0F-1F", "1F-0F"
    ]  # fmt: skip


def test_by_the_other_rule_the_results_stand():
    event = played(after_withdrawal(2, "Early withdrawal=Forfeits"))
    assert points(event) == {1: 200, 2: 300, 3: 300, 4: 300, 5: 200, 6: 200}


def test_exactly_half_the_games_is_enough_to_stay():
    assert 1 not in points(after_withdrawal(2, size=5))  # Number 1 rests in round 1.
    event = after_withdrawal(3, size=5)
    assert 1 in points(event)
    assert 1 in {row.player.id for row in standings(event.sections[0].after_round(1))}


def test_a_withdrawal_can_be_taken_back():
    before = played(paired(make_event(6, SINGLE)), 1)
    game = contests(before, 2)[-1]
    before = before.with_games([game._replace(note="Board by the door")], [game])
    gone = followed(before, changed(before, 1, status="Withdrawn"))
    assert set(followed(gone, changed(gone, 1, status="")).games) == set(before.games)


def test_pair_round_follows_a_withdrawal_when_no_journal_did():
    before = played(paired(make_event(6, SINGLE)), 1, 2)
    event = paired(replace(changed(before, 1, status="Withdrawn"), paired_rounds=None))
    assert set(event.games) == set(after_withdrawal(2).games)


def test_a_latecomer_takes_the_rests_of_an_odd_field():
    before = played(paired(make_event(5, SINGLE)), 1, 2)
    event = paired(joined(before, 2600))
    assert set(contests(before)) < set(event.games)
    assert {(g.round, g.seats) for g in event.games} == {
        (g.round, g.seats) for g in paired(make_event(6, SINGLE)).games
    }


@pytest.mark.parametrize("system", [SINGLE, DOUBLE])
@pytest.mark.parametrize("size", [2, 4, 5, 6, 9, 12])
@pytest.mark.parametrize("late", [1, 2, 3])
def test_other_latecomers_meet_everyone_too(system, size, late):
    before = played(paired(make_event(size, system)), 1 if size > 2 else 0)
    event = paired(joined(before, *[1500] * late))
    cycles, size = 1 + (system == DOUBLE), size + late
    assert_sound(event, meetings=cycles)
    assert set(contests(before, 1)) <= set(event.games)
    assert len({game.seats for game in contests(event)}) == cycles * size * (size - 1) // 2
    assert all(abs(c.count("W") - c.count("B")) <= 1 for c in colours(event).values())
    assert played(event).sections[0].is_over
    assert refusal(event)


@pytest.mark.parametrize("first", ["1 4 1-0; 2 3 0-1", "1 2 1-0; 3 4 0-1"])
def test_a_round_kept_by_hand_is_carried_on(first):
    event = paired(make_event(4, SINGLE, games=games_of(first)))
    assert_sound(event)
    assert (len(event.games), event.settings.rounds) == (6, 3)
    assert set(games_of(first)) < set(event.games)


def test_an_imported_grid_with_no_rounds_is_complete():
    games = [Game("", 0, *seats, "1-0") for seats in ((1, 2), (1, 3), (2, 3))]
    event = make_event(3, SINGLE, games=games)
    assert event.sections[0].is_over
    assert system_of(event.sections[0]).check() == []
    assert points(event) == {1: 200, 2: 100, 3: 0}
