"""Why this opponent and this place, outside a Swiss."""

from sheetpair.actions.explain import _why_paired
from sheetpair.actions.pair import pair
from sheetpair.actions.results import winner_of
from sheetpair.actions.swap import swap
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.scheduled.schedule import OFF_THE_TABLE
from sheetpair.tables.workings import place_workings
from tests.support import matches
from tests.support.events import make_event
from tests.support.schedules import changed, contests, finished, paired, played
from tests.support.tables import records


def reasons(event, number, who):
    division = next(d for d in event.sections[0].divisions if who in d.by_id)
    game = next(game for game in event.games if game.round == number and who in game.seats)
    # The row has moved on since it was paired, as it has when somebody asks.
    now = game._replace(result="0F-0F", note="Disputed") if game.black else game
    return [text for _, text in system_of(division).reasons(now)]


def test_a_table_names_its_numbers_or_letters():
    assert reasons(paired(make_event(8, "System=Quads")), 1, 5) == [
        "Player 0005 is number 1 and Player 0008 is number 4. The Crenshaw table for 4 has them "
        "meet in this round."
    ]
    (text,) = reasons(paired(make_event(7, "System=Prearranged")), 1, 3)
    assert "Player 0003 is C" in text
    assert "Player 0005 is E" in text


def test_a_swap_in_a_whole_schedule_is_not_put_down_to_the_table_and_warns_of_rematches():
    for system in ("Round robin", "Prearranged"):
        event = paired(make_event(6, f"System={system}"))
        assert matches.findings(event) == []
        event = swap(event, "4", "5").event
        assert reasons(event, 1, 4) == [OFF_THE_TABLE]
        found = matches.findings(event)
        assert found
        assert all("meet in rounds 1 and" in m.text and not m.is_problem for m in found)


def test_someone_who_is_struck_out_is_told_why():
    event = changed(played(paired(make_event(6, "System=Round robin")), 1), 1, status="Withdrawn")
    assert place_workings(event, event.by_id[1])[0].notes[0].startswith("Withdrew before half")


def test_a_group_of_eight_gives_both_records():
    event = paired(played(paired(make_event(8, "System=Groups of eight"))))
    assert reasons(event, 2, contests(event, 2)[0].white)[0].count("had W") == 2


def test_a_knock_out_gives_the_way_to_the_match_and_the_colour_as_it_was_decided():
    event = finished(matches.knock_out(3))
    assert reasons(event, 2, 1) == [
        "M2 (Final, Player 0001 against Player 0002).",
        "Player 0001 is seed 1 and starts in this match.",
        "Player 0002 won M1 (Semifinals).",
        "Player 0002, the only one to have played, had White last and changes colour.",
    ]
    assert "top seeds skip" in reasons(event, 1, 1)[0]


def test_a_place_in_a_knock_out_is_explained_by_its_matches():
    event = finished(matches.played(matches.knock_out(4, "Tie-breaks=TPN"), "½-½"))
    (table,) = place_workings(event, event.by_id[4])
    assert table.notes[0] == "Out in round 1."
    outcome = "Lost on pairing number: pairing number 4-1 (decides)"
    assert table.rows == [["M1", "Semifinals", "Player 0001", "½-½", outcome]]


def test_equal_points_in_a_knock_out_are_parted_by_the_bracket():
    event = matches.played(matches.knock_out(2, "Tie-breaks=TPN"), "½-½")
    assert records("standings", event)[0]["Reason"] == "Ahead of Player 0002 by the bracket"


def test_a_team_player_is_told_the_match_and_the_teams_places():
    event = played(paired(matches.team_event(4, 2, "System=Round robin", "Team boards=2")), 1)
    assert reasons(event, 1, 12)[0].startswith("A is team 1 and D is team 4")
    assert place_workings(event, event.by_id[12])[0].title == "Team standings after round 1"


def test_explain_asks_the_players_own_group():
    event = paired(make_event(9, "System=Quads"))
    quad, swiss = (next(game for game in event.games if who in game.seats) for who in (1, 5))
    (section,) = event.sections
    assert "Crenshaw table" in _why_paired(event, section, quad, 1).rows[-1][1]
    assert _why_paired(event, section, swiss, 5).rows[0] == ("Score group", "Number 1 of 5 on 0.")


def test_a_bye_of_two_games_is_told_once_and_a_winner_may_go_by_part_of_the_name():
    event, messages = pair(matches.knock_out(3, "Games per match=2"))[:2]
    assert any(message.text.endswith("Bye: Player 0001.") for message in messages)
    assert winner_of(event, contests(event)[0], "0003") == 3
