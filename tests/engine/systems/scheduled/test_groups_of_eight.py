"""Groups of eight: winners against winners."""

import random
from collections import Counter
from itertools import product

import pytest

from sheetpair.actions.update import what_next
from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import Reason
from tests.support.events import favourite, make_event, with_results
from tests.support.positions import every_pairing
from tests.support.schedules import (
    assert_sound,
    changed,
    colours,
    contests,
    finished,
    groups,
    joined,
    paired,
    played,
    refusal,
    written,
)

SYSTEM = "System=Groups of eight"


def by_chance(seed):
    rng = random.Random(seed)
    return lambda _game: rng.choice(["1-0", "0-1"])


def pairs(event, number):
    return {tuple(sorted(game.seats)) for game in contests(event, number)}


def order(event):
    return [row.player.id for row in standings(event.sections[0].divisions[0])]


def test_neighbours_meet_first_and_then_winners_meet_winners():
    event = finished(make_event(8, SYSTEM, "Rounds=3"))
    assert written(event).startswith("1-2 4-3 5-6 8-7,")
    assert pairs(event, 2) == {(1, 3), (5, 7), (2, 4), (6, 8)}
    assert pairs(event, 3) == {(1, 5), (3, 7), (2, 6), (4, 8)}
    assert order(event)[:2] == [1, 5]


@pytest.mark.parametrize("seed", range(20))
def test_three_rounds_leave_one_on_three_wins_and_three_on_two(seed):
    event = finished(make_event(8, SYSTEM, "Second place=Lost to winner"), by_chance(seed))
    scores = event.sections[0].scores
    assert Counter(scores.values()) == {300: 1, 200: 3, 100: 3, 0: 1}
    first, second = order(event)[:2]
    assert scores[first] == 300
    assert tuple(sorted((first, second))) in pairs(event, 3)


@pytest.mark.parametrize("seed", range(20))
def test_a_fourth_round_decides_second_place_but_not_first(seed):
    event = finished(make_event(8, SYSTEM), by_chance(seed))
    assert_sound(event)
    section = event.sections[0]
    before = section.after_round(3).scores
    assert [200, 200] in [[before[seat] for seat in game.seats] for game in contests(event, 4)]
    first, second = order(event)[:2]
    assert (before[first], before[second], section.scores[second]) == (300, 200, 300)


@pytest.mark.parametrize("size", range(2, 41))
def test_every_size_plays_without_a_repeat(size):
    event = finished(make_event(size, SYSTEM), by_chance(size))
    assert_sound(event)
    cut = [len(group) for group in groups(event)]
    assert set(cut[:-1]) <= {8}
    assert cut[-1] in range(min(size, 4), 12)
    assert len(colours(event)) == size
    assert all(abs(c.count("W") - c.count("B")) <= 2 for c in colours(event).values())
    byes = Counter(row.white for row in event.games if row.result == "bye")
    assert max(byes.values(), default=1) == 1


@pytest.mark.parametrize("size", [5, 6])
def test_a_small_group_never_strands_itself(size):
    for results in product(["1-0", "0-1"], repeat=2 * (size // 2)):
        script = iter(results)
        event = finished(make_event(size, SYSTEM), lambda _game: next(script, "1-0"))  # noqa: B023
        assert_sound(event)
        assert len({row.white for row in event.games if not row.black}) == 4 * (size % 2)


def test_after_a_draw_the_director_says_who_goes_on():
    event = with_results(
        paired(make_event(8, SYSTEM)),
        lambda game: "jigo" if game.white == 1 else favourite(game),
    )
    problem = refusal(event)
    assert problem.place.column == "Winner"
    assert "Player 0001 and Player 0002" in problem.text
    assert "No winner yet in Player 0001 - Player 0002." in what_next(event.sections[0]).text
    drawn = contests(event)[0]
    event = event.with_games([drawn._replace(winner=2)], [drawn])
    assert "Pair the next one" in what_next(event.sections[0]).text
    event = paired(event)
    assert {(2, 3), (1, 4)} < pairs(event, 2)
    assert order(finished(event))[0] == 2


def test_all_results_are_needed_and_unpair_takes_one_round():
    event = paired(make_event(16, SYSTEM))
    assert "missing 8 results" in refusal(event).text
    event = paired(played(event))
    assert system_of(event.sections[0]).rounds_to_unpair() == range(2, 3)
    assert "final" in refusal(finished(event)).text


def test_a_withdrawal_a_round_off_and_a_latecomer():
    event = played(paired(changed(make_event(16, SYSTEM), 12, byes="2")))
    event = finished(joined(changed(event, 3, status="Withdrawn"), 2390))
    assert_sound(event)
    assert [game.round for game in contests(event) if 3 in game.seats] == [1]
    assert [row.result for row in event.games if (row.round, row.white) == (2, 12)] == ["half bye"]
    assert 17 in groups(event)[0]
    assert len(colours(event)[17]) == 3


@pytest.mark.parametrize("seed", range(60))
def test_one_colour_three_times_running_only_where_the_system_leaves_no_choice(seed):
    event = finished(make_event(8, SYSTEM), by_chance(seed))
    had, scores = colours(event), event.sections[0].after_round(3).scores
    if len({game.result for game in contests(event, 1)}) > 1:
        assert not {letters[:3] for letters in had.values()} & {"WWW", "BBB"}
    met = pairs(event, 1) | pairs(event, 2) | pairs(event, 3)
    fewest = min(
        sum(had[one][1:3] == had[other][1:3] in ("WW", "BB") for one, other in fourth)
        for fourth in every_pairing(sorted(had))
        if met.isdisjoint(fourth) and any(scores[a] == scores[b] == 200 for a, b in fourth)
    )
    assert sum(letters[1:] in ("WWW", "BBB") for letters in had.values()) == fewest


def test_a_forced_rematch_has_its_reason_which_keeps_the_note_off_the_wall():
    event = changed(played(paired(make_event(4, SYSTEM))), 3, 4, status="Withdrawn")
    (game,) = contests(paired(event), 2)
    assert game.reason == Reason.REMATCH | Reason.UNAVOIDABLE
    assert game.remark == game.note == "A rematch: no other pairing is left."
