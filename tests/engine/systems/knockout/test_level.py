"""Level matches, and results that change."""

from dataclasses import replace

import pytest

from sheetpair.actions.update import what_next
from sheetpair.model.messages import Level
from sheetpair.model.records import Game, GameKind
from tests.support.events import make_event, with_results
from tests.support.matches import (
    findings,
    followed,
    knock_out,
    meetings,
    played,
    statuses,
    team_event,
    with_game,
)
from tests.support.schedules import changed, paired, refusal
from tests.support.tables import records

DRAW = "½-½"


def test_a_level_match_waits_for_the_winner_of_its_play_off():
    event = played(knock_out(4), DRAW)
    message = refusal(event)
    assert "M1 (Semifinals, Player 0001 against Player 0004) is level at ½-½" in message.text
    assert message.place.column == "Winner"
    assert 4 in meetings(paired(with_game(event, 1, 1, winner=4)), 2)[0]
    own_row = event.with_games([Game("", 1, 4, 1, "1-0", kind=GameKind.PLAY_OFF, winner=4)])
    assert 4 in meetings(paired(own_row), 2)[0]


@pytest.mark.parametrize("size", [2, 4], ids=["final", "semifinal"])
@pytest.mark.parametrize("result", [DRAW, "adj"])
def test_the_next_step_after_a_match_with_no_winner_is_to_decide_it(size, result):
    event = played(knock_out(size), result)
    assert what_next(event.sections[0]).text.startswith("No winner yet in match M1 (")
    decided = with_game(event, 1, 1, **({"winner": 1} if result == DRAW else {"result": "1-0"}))
    expected = "the standings are final" if size == 2 else "Pair the next one"
    assert expected in what_next(decided.sections[0]).text


def test_two_different_winners_decide_nothing():
    event = played(knock_out(2, "Games per match=2"), DRAW, DRAW)
    event = with_game(with_game(event, 1, 1, winner=1), 2, 1, winner=2)
    assert "both sides marked" in refusal(event).text
    assert "No winner yet in match M1" in what_next(event.sections[0]).text


def test_a_winner_marked_against_the_result_is_pointed_out():
    (message,) = findings(with_game(played(knock_out(4)), 1, 1, winner=4))
    assert (message.level, message.place.column) == (Level.WARNING, "Winner")
    assert "Player 0001 won match M1" in message.text


@pytest.mark.parametrize(
    ("tie_breaks", "winner", "shown"),
    [
        ("rating", 1, "rating 2000-1900 (decides)"),
        ("RTNG/R", 2, "lower rating 2000-1900 (decides)"),
        ("wins, pairing number", 1, "wins 1-1, pairing number 1-2 (decides)"),
        ("WIN BWG TPN", 2, "wins 1-1, wins with Black 0-1 (decides)"),
        # Both have 75%, which adds 193 to averages of 1550 and 1900.
        ("Performance rating", 2, "performance rating 1743-2093 (decides)"),
    ],
)
def test_the_list_decides_in_order_and_shows_both_values(tie_breaks, winner, shown):
    event = knock_out([2000, 1900, 1800, 1200], f"Tie-breaks={tie_breaks}")
    event = played(played(event), DRAW)
    assert statuses(event)[winner] == "Winner"
    assert records("schedule", event)[-1]["Note"] == shown


@pytest.mark.parametrize(
    ("tie_breaks", "results", "winner", "shown"),
    [
        ("board count", (DRAW, DRAW, "0-1", "0-1"), "B", "board count 5½-4½ (decides)"),
        # A scores 1, 0, 0, 1 and B 0, 1, 1, 0: level on board count, 5 each.
        ("TBR", ("1-0", "1-0", "0-1", "0-1"), "A", "top board results 1-0 (decides)"),
        ("BBE", ("1-0", "1-0", "0-1", "0-1"), "B", "bottom board elimination 1-2 (decides)"),
    ],
)
def test_team_matches_are_also_decided_by_their_boards(tie_breaks, results, winner, shown):
    event = team_event(2, 4, "System=Knock-out", "Team boards=4", f"Tie-breaks={tie_breaks}")
    (row,) = records("schedule", played(event, *results))
    assert (row["Score"], row["Winner"], row["Note"]) == ("2-2", winner, shown)


def test_the_row_on_rounds_gets_the_values_and_loses_them_again():
    before = paired(knock_out([1500, 1500], "Tie-breaks=RTNG, Manual"))
    level, _ = followed(before, with_results(before, lambda _: DRAW))
    assert level.games[0].note == (
        "Level at ½-½: rating 1500-1500, play-off needed. Name its winner in Winner."
    )
    marked, _ = followed(level, with_game(level, 1, 1, winner=2))
    assert marked.games[0].note.endswith("play-off won by Player 0002. Player 0002 goes on.")
    assert followed(level, with_game(level, 1, 1, result="1-0"))[0].games[0].note == ""
    assert followed(level, with_game(level, 1, 1, note="Mine"))[0].games[0].note == "Mine"


@pytest.mark.parametrize("tie_break", ["BH/C1", "SB", "DE", "BC"])
def test_tie_breaks_that_cannot_separate_are_refused(tie_break):
    message = refusal(knock_out(4, f"Tie-breaks=RTNG, {tie_break}"))
    assert message.level == Level.INVALID
    assert message.text.startswith(f"'{tie_break}' cannot separate two players")


def test_anything_after_manual_gets_a_warning_and_is_not_used():
    event = played(knock_out(2, "Tie-breaks=Manual, RTNG"), DRAW)
    (message,) = findings(event)
    assert message.level == Level.WARNING
    assert "never used: RTNG" in message.text
    assert statuses(event)[1] == "Still in"


@pytest.mark.parametrize("result", ["0-1", "1F-0F", DRAW, ""])
def test_a_result_from_which_a_round_was_paired_cannot_change(result):
    before = paired(played(knock_out(4)))
    event, said = followed(before, with_game(before, 1, 1, result=result))
    (message,) = [*said, *findings(event)]
    assert message.is_problem
    assert "unpair round 2" in message.text


def test_a_result_that_nothing_was_paired_from_can_still_change():
    event = paired(played(played(make_event(4, "System=Double knock-out"))))
    assert followed(event, with_game(event, 3, 3, result="1-0"))[1] == []


@pytest.mark.parametrize(
    ("result", "words"), [("0-1", "now sends Player 0008 there"), (DRAW, "now is undecided")]
)
def test_a_changed_result_is_caught_without_a_journal(result, words):
    event = replace(paired(played(knock_out(8))), paired_rounds=None)
    (message,) = findings(with_game(event, 1, 1, result=result))
    assert message.is_problem
    assert "Round 2 was paired with Player 0001 from match M1" in message.text
    assert words in message.text


def test_changed_seeds_and_deleted_rows_are_caught():
    event = played(knock_out(4, "Games per match=2"))
    swapped = changed(changed(event, 1, sno=2), 2, sno=1)
    assert "By the bracket, round 1 has match M1" in refusal(swapped).text
    assert "lacks its game in round 2" in refusal(event.with_games(removed=event.games[-1:])).text
