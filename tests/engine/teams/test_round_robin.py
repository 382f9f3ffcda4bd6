"""Team round robins, and line-ups."""

from collections import Counter

import pytest

from sheetpair.actions.pair import pair
from sheetpair.model.records import Player
from tests.support.events import favourite, with_results
from tests.support.matches import (
    findings,
    followed,
    meetings,
    played,
    team_event,
    with_game,
    with_team_list,
)
from tests.support.schedules import changed, paired, refusal
from tests.support.tables import records


def league(teams, squad=3, *settings):
    return team_event(teams, squad, "System=Round robin", "Team boards=2", *settings)


def seats(event, number, team):
    games = sorted((g for g in event.games if g.round == number), key=lambda game: game.match)
    return [seat for game in games for seat in game.seats if seat // 10 == team]


def test_teams_follow_the_berger_table_and_boards_alternate():
    event = paired(league(4))
    assert meetings(event, 1) == [(11, 41), (42, 12), (21, 31), (32, 22)]
    rows = records("matches", event)
    assert [row["Team"] + row["Opponent"] for row in rows] == ["AD", "BC", "DC", "AB", "BD", "CA"]
    assert "Every round" in refusal(event).text


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("teams", range(2, 10))
def test_every_two_teams_meet_once_a_cycle(teams, cycles):
    event = played(league(teams, 2, f"System={'Double ' * (cycles - 1)}round robin"))
    top_boards = [(g.white, g.black) for g in event.games if g.match.endswith(".1")]
    assert len(set(top_boards)) == len(top_boards) == cycles * teams * (teams - 1) // 2
    assert set(Counter(map(frozenset, top_boards)).values()) == {cycles}
    assert event.sections[0].is_over
    wins = [cycles * beaten for beaten in reversed(range(teams))]
    assert [(r["MP"], r["GP"]) for r in records("team-standings", event)] == [
        (2 * won, 2 * won) for won in wins
    ]


def test_reserves_come_in_at_the_bottom():
    event = changed(changed(league(4), 11, byes="2"), 23, board_order=1)
    event = paired(event)
    assert [seats(event, number, 1) for number in (1, 2, 3)] == [[11, 12], [12, 13], [11, 12]]
    assert seats(event, 1, 2) == [23, 21]


@pytest.mark.parametrize("typed", ["A3; A1", "a3, a1", "13 11", "13, 11", "A3\nA1"])
def test_the_team_list_gives_a_line_up_for_some_rounds(typed):
    event = paired(with_team_list(league(4), {"Team": "A", "Round": "2-3", "Line-up": typed}))
    assert [seats(event, number, 1) for number in (1, 2, 3)] == [[11, 12], [13, 11], [13, 11]]


def test_an_empty_board_is_lost_by_forfeit():
    event = played(with_team_list(league(2), {"Team": "A", "Line-up": "-; A2"}))
    assert [(g.white, g.black, g.result, g.match) for g in event.games] == [
        (21, 0, "1F-0F", "M1.1"),
        (22, 12, "0-1", "M1.2"),
    ]
    (row,) = records("matches", event)
    assert [row[h] for h in ("Team", "Score", "Bd 1", "Bd 2")] == ["A", "1-1", "-", "1"]


@pytest.mark.parametrize("system", ["Round robin", "Knock-out"])
def test_a_new_line_up_reaches_the_matches_that_have_not_begun(system):
    before = paired(league(2, 3, f"System={system}"))
    before = with_game(before, 1, 22, white=23)
    event, (message,) = followed(before, with_team_list(before, {"Team": "A", "Line-up": "13 12"}))
    assert sorted(meetings(event, 1)) == [(13, 21), (23, 12)]
    assert {game.board for game in event.games} == {1, 2}
    assert "line-up of A has changed in round 1" in message.text
    begun = with_game(before, 1, 12, result="1-0")
    assert followed(begun, changed(begun, 11, status="Absent"))[0].games == begun.games


def test_a_team_that_leaves_forfeits_and_is_struck_out_before_half_way():
    def after(rounds):
        before = with_results(paired(league(4)), lambda g: favourite(g) * (g.round <= rounds))
        event, _ = followed(before, changed(before, 11, 12, 13, status="Withdrawn"))
        return event

    def points(event):
        return {
            r["Team"]: r["MP"] for r in records("team-standings", with_results(event, favourite))
        }

    assert points(after(1)) == {"B": 4, "C": 2, "D": 0}
    assert points(after(2)) == {"A": 4, "B": 4, "C": 4, "D": 0}
    back, _ = followed(after(1), changed(after(1), 11, 12, 13, status=""))
    assert [game.result for game in back.games if game.round > 1] == [""] * 8


def test_a_rating_corrected_after_the_start_moves_no_team_and_no_board():
    event = changed(played(league(3)), 33, rating="2900")
    assert [(r["No"], r["Team"]) for r in records("team-standings", event)] == [
        (1, "A"), (2, "B"), (3, "C"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("rows", "words", "column"),
    [
        ([{"Team": "A", "Number": "first"}], "whole number", "Number"),
        ([{"Team": "A", "Number": "1"}, {"Team": "B", "Number": "1"}], "both have", "Number"),
        ([{"Team": "A", "Line-up": "A1; B1"}], "'B1' is not a player of A", "Line-up"),
        ([{"Team": "A", "Line-up": "A1; A1"}], "A1 twice", "Line-up"),
        ([{"Team": "A", "Line-up": "A1; A2; A3"}], "3 places for 2 boards", "Line-up"),
        ([{"Team": "A", "Line-up": "A"}], "Give the ID", "Line-up"),
        ([{"Team": "A", "Line-up": "A1", "Round": "last"}], "list of rounds", "Round"),
        ([{"Team": "A", "Line-up": "A1", "Round": "1"}] * 2, "two line-ups", "Round"),
    ],
)
def test_a_bad_team_list_is_refused_at_its_cell(rows, words, column):
    message = refusal(with_team_list(league(2), *rows))
    assert words in message.text
    assert message.place == ("Team list", len(rows) + 1, column)


def test_doubtful_teams_get_warnings():
    event = league(2).with_players([Player(1, "Loose"), Player(2, "Lone", team="Bb")])
    texts = [message.text for message in findings(with_team_list(event, {"Team": "Z"}))]
    assert [text.split(":")[0].split(",")[0] for text in texts] == [
        "No player is in team 'Z'", "In no team", "Too few players for 2 boards",
    ]  # fmt: skip


def test_a_player_who_changes_teams_after_playing_is_caught():
    event = changed(played(league(4)), 12, team="C")
    outcome = pair(event)
    assert outcome.event is event
    assert "C has two opponents in round 1" in outcome.messages[0].text


def test_teams_do_not_play_quads():
    assert (
        "does not pair team matches"
        in refusal(team_event(4, 2, "Team boards=2", "System=Quads")).text
    )


def test_teams_follow_the_table_and_the_withdrawal_rule_that_are_set():
    settings = (
        "System=Round robin",
        "Team boards=1",
        "Table=Crenshaw",
        "Early withdrawal=Forfeits",
    )
    event = paired(team_event(4, 1, *settings))
    assert meetings(event, 2) == [(31, 11), (41, 21)]
    event = changed(event, 41, status="Withdrawn")
    assert len(records("team-standings", event)) == 4
    struck = event.with_settings({"Early withdrawal": "Strike out"})
    assert len(records("team-standings", struck)) == 3
