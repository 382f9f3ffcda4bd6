"""The draw, colours, walkovers, the finals and the places."""

from dataclasses import replace

import pytest

from sheetpair.engine.standings.players import standings
from sheetpair.engine.systems.base import system_of
from sheetpair.model.records import Game, Player
from tests.support.events import make_event
from tests.support.matches import (
    findings,
    knock_out,
    meetings,
    played,
    statuses,
    team_event,
    with_team_list,
)
from tests.support.schedules import changed, finished, paired, refusal


def lone_rows(event, number):
    return [(g.white, g.result, g.note) for g in event.games if g.round == number and not g.black]


def test_top_seeds_skip_round_one():
    event = paired(knock_out(6))
    assert meetings(event, 1) == [(4, 5), (6, 3)]
    assert lone_rows(event, 1) == [(1, "bye", "Starts in round 2"), (2, "bye", "Starts in round 2")]


def test_alternate_gives_the_higher_seed_the_colour_that_both_need():
    event = paired(played(knock_out(8)))
    assert meetings(event, 1) == [(1, 8), (5, 4), (2, 7), (6, 3)]
    assert meetings(event, 2) == [(4, 1), (3, 2)]
    both_had_white = paired(played(knock_out(8), "1-0", "1-0"))
    assert meetings(both_had_white, 2)[0] == (5, 1)


def test_a_seed_who_has_not_played_leaves_the_opponent_the_due_colour():
    assert meetings(paired(played(knock_out(6))), 2) == [(1, 4), (3, 2)]


def test_higher_seed_white_and_lot():
    event = finished(knock_out(16, "Colours=Higher seed White"))
    assert all(game.white < game.black for game in event.games)
    first, again, other = (
        meetings(paired(knock_out(64, "Colours=Lot", f"Seed={seed}")), 1) for seed in "aab"
    )
    assert first == again != other
    assert 8 < sum(white < black for white, black in first) < 24


def test_both_games_are_written_together_and_the_aggregate_decides():
    event = played(knock_out(4, "Games per match=2", "First colour=Black"), "0-1", "1-0", "½-½")
    assert [meetings(event, 1), meetings(event, 2)] == [[(1, 4), (2, 3)], [(4, 1), (3, 2)]]
    event = paired(event)
    assert [meetings(event, 3), meetings(event, 4)] == [[(2, 4)], [(4, 2)]]
    system = system_of(event.sections[0])
    assert list(system.rounds_to_unpair()) == [3, 4]
    assert system.round_name(4) == "Final, game 2"


def test_a_withdrawal_gives_a_walkover():
    event = paired(changed(played(knock_out(8)), 1, status="Withdrawn"))
    assert lone_rows(event, 2) == [
        (4, "1F-0F", "Walkover: Player 0001 has withdrawn"),
        (1, "zero bye", "Withdrawn"),
    ]
    assert statuses(event)[1] == "Out in round 2"
    assert statuses(changed(event, 1, status=""))[1] == "Out in round 2"


def test_a_double_forfeit_gives_a_walkover_in_both_brackets():
    event = paired(played(make_event(4, "System=Double knock-out"), "0F-0F"))
    assert [row[:2] for row in lone_rows(event, 2)] == [(2, "1F-0F"), (3, "1F-0F")]
    assert statuses(event)[1] == statuses(event)[4] == "Out in round 1"


def test_a_final_that_both_forfeit_has_no_winner():
    event = played(knock_out(2), "0F-0F")
    assert set(statuses(event).values()) == {"Out in round 1"}
    assert "nobody is left" in refusal(event).text


def test_places_go_by_the_round_reached():
    event = finished(knock_out(6, "Third-place match=Yes"))
    assert [set(pair) for pair in meetings(event, 3)] == [{1, 2}, {3, 4}]
    assert [(row.rank, row.placing.words) for row in standings(event.sections[0])] == [
        (1, "Winner"), (2, "Runner-up"), (3, "Third place"), (4, "Fourth place"),
        ("5-6", "Out in round 1"), ("5-6", "Out in round 1"),
    ]  # fmt: skip
    assert statuses(finished(knock_out(4)))[3] == "Out in round 1"
    assert statuses(finished(knock_out(3, "Third-place match=Yes")))[3] == "Third place"
    assert list(statuses(finished(make_event(8, "System=Double knock-out"))).values()) == [
        "Winner", "Runner-up", "Third place", "Fourth place",
        *["Out in round 3"] * 2, *["Out in round 2"] * 2,
    ]  # fmt: skip


def test_the_reset_is_reserved_and_played_only_if_the_unbeaten_finalist_loses():
    settings = ("System=Double knock-out", "Grand final reset=Yes", "Colours=Higher seed White")
    event = played(played(played(make_event(4, *settings))))
    assert event.settings.rounds == 5
    assert "Player 0001 has won. The reset is not needed." in refusal(played(event)).text
    upset = played(event, "0-1")
    assert statuses(upset)[1] == statuses(upset)[2] == "Still in"
    assert statuses(played(upset, "0-1"))[2] == "Winner"


def test_those_who_are_not_there_miss_the_draw_and_take_no_seed():
    event = paired(changed(knock_out(5), 2, status="Absent"))
    assert [set(pair) for pair in meetings(event, 1)] == [{1, 5}, {3, 4}]
    assert [event.by_id[who].sno for who in (1, 3, 2)] == [1, 2, 5]
    assert statuses(event)[2] == "Not in the draw"
    assert findings(changed(event, 2, status="")) == []


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Club", lambda value: {"team": value}),
        ("federation", lambda value: {"federation": value}),
        ("House colour", lambda value: {"own": (("House Color", value),) if value else ()}),
    ],
)
def test_groups_play_among_themselves_first(column, cells):
    values = ["North", "north", "", "South", "", "South"]
    players = [
        Player(n, f"P{n}", rating=str(2000 - n), **cells(v)) for n, v in enumerate(values, 1)
    ]
    event = played(knock_out(players, f"Group by={column}"))
    assert [set(pair) for pair in meetings(event, 1)] == [{1, 2}, {3, 5}, {4, 6}]
    # The draw stands, whatever is corrected afterwards.
    event = finished(changed(event, 2, 3, rating="2900", **cells("West")))
    assert [set(pair) for pair in meetings(event, 2) + meetings(event, 3)] == [{3, 4}, {1, 3}]


def test_teams_are_seeded_by_number_and_grouped_by_the_team_list():
    event = team_event(4, 2, "System=Knock-out", "Team boards=2")
    assert meetings(paired(event), 1) == [(11, 41), (42, 12), (31, 21), (22, 32)]
    assert meetings(paired(with_team_list(event, {"Team": "d", "Number": "1"})), 1)[0] == (41, 31)
    clubs = with_team_list(event, {"Team": "A", "Club": "X"}, {"Team": "B", "Club": "X"})
    assert meetings(paired(clubs.with_settings({"Group by": "Club"})), 1)[0] == (11, 21)


@pytest.mark.parametrize(
    ("event", "words", "column"),
    [
        (changed(knock_out(4), 2, byes="2"), "a knock-out has none", "Byes"),
        (knock_out(4).with_games([Game("", 1, 2, result="half bye")]), "none on request", "Result"),
        (knock_out(4).with_games([Game("", 1, 1, 2)]), "do not meet in round 1", "White"),
        (changed(played(knock_out(4)), 1, status="Absent"), "has no byes", "Status"),
        (played(knock_out(4)).with_players([Player(9, "Late")]), "field", "Name"),
        (played(knock_out(4)).with_settings({"Rounds": "3"}), "Set Rounds back to 2", "Value"),
        (paired(knock_out(4)), "missing 2 results", "Result"),
        (played(knock_out(4), "adj"), "unfinished game", "Result"),
    ],
)
def test_what_a_bracket_cannot_allow_is_refused_at_its_cell(event, words, column):
    message = refusal(replace(event))
    assert words in message.text
    assert message.place.column == column


def test_one_player_is_no_knock_out():
    assert "at least two players" in refusal(knock_out(1)).text
