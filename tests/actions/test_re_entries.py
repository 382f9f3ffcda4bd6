"""Re-entries (US Chess 28S) and merging the schedules of an open."""

from dataclasses import replace

import pytest

from sheetpair.actions.add import add_action
from sheetpair.actions.edit import edit_action, game_action
from sheetpair.actions.merge_sections import merge_sections_action
from sheetpair.actions.re_entries import re_enter_action
from sheetpair.actions.update import update_action
from sheetpair.engine.prizes.awards import player_awards
from sheetpair.engine.systems.re_entries import barred_pairs
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import PRIZE_LIST, ListRow, Player, Status
from tests.support.cli import ok, show
from tests.support.director import Director
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.events import favourite, make_event

NAMES = ("Ann Abel", "Bob Baker", "Cy Cole", "Di Dunn", "Ed Eng", "Flo Fox", "Gus Gray", "Hal Hunt")


def after_round_1(*settings, sections=("",)):
    players = [
        Player(n, name, rating=str(2200 - 100 * n), national_id=f"1200000{n}")
        ._replace(section=sections[n % len(sections)])
        for n, name in enumerate(NAMES, 1)
    ]  # fmt: skip
    director = Director(make_event(players, "System=US Chess", "Rounds=3", *settings))
    director.play(favourite, sections[0] or None)
    return director


def test_a_re_entry_takes_the_details_and_the_earlier_entry_keeps_its_games():
    director = after_round_1()
    director.do(re_enter_action("Ed"))
    old, new = (director.event.by_id[who] for who in (5, 9))
    assert (old.status, new.status) == (Status.WITHDRAWN, Status.PLAYING)
    assert (new.re_entry_of, new.rating, new.national_id) == (5, "1700", "12000005")
    assert [director.event.names[n] for n in (5, 9)] == [
        "Ed Eng (first entry)",
        "Ed Eng (re-entry)",
    ]
    assert director.event.find_player("Ed").id == 9
    assert not any(result.colour for result in director.event.sections[0].cards[9])


def test_an_earlier_opponent_is_barred_until_they_re_enter_too():
    director = after_round_1()
    director.do(re_enter_action("Ed"))
    assert list(barred_pairs(director.event.sections[0])) == [(9, 5, 1)]
    director.do(re_enter_action("Ann"))
    director.do(game_action("9", "10", "", "", None))
    director.pair()
    assert not director.findings()


def test_a_barred_meeting_that_is_typed_is_told_and_found_by_check():
    director = after_round_1()
    director.do(re_enter_action("Ed"))
    assert "earlier entry" in director.do(game_action("9", "1", "", "", None), force=True)
    director.pair()
    assert director.findings() == [
        "Rematch: Ed Eng (9) meets Ann Abel (1), as the earlier entry (5) did."
    ]


@pytest.mark.parametrize(
    ("who", "byes", "rule", "points"),
    [("Ed", "1", "Better", 0.5), ("Ann", "1", "Better", 1), ("Ann", "", "New entry", 0)],
)
def test_the_better_score_carries_forward_unless_announced_otherwise(who, byes, rule, points):
    director = after_round_1(f"Re-entry score={rule}")
    director.do(re_enter_action(who))
    director.do(edit_action("9", {"byes": byes}))
    director.pair()
    assert director.points()[9] == points


@pytest.mark.parametrize(("rule", "plays_on"), [("Better", 2), ("New entry", 9)])
def test_when_schedules_merge_the_better_entry_plays_on(rule, plays_on):
    director = after_round_1(f"Re-entry score={rule}", sections=("3-day", "2-day"))
    director.do(re_enter_action("Bob", "2-day"))
    director.do(game_action("1", "9", "1-0", "", None))
    director.play(favourite, "2-day")
    director.do(merge_sections_action(["3-day", "2-day"], "Open"))
    director.pair()
    assert {2, 9} & {s for g in director.rows(2) if g.result != "zero bye" for s in g.seats} == {
        plays_on
    }


def test_a_merge_waits_for_a_re_entrys_result_and_for_equal_rounds():
    director = after_round_1(sections=("3-day", "2-day"))
    director.do(re_enter_action("Bob", "2-day"))
    director.pair()
    with pytest.raises(SheetPairError, match=r"(?s)has no result yet.*3-day has had 2 rounds"):
        director.do(merge_sections_action(["3-day", "2-day"]))


def test_a_person_wins_one_prize_even_where_those_who_withdraw_may_win():
    director = after_round_1("Prizes for withdrawn=Yes")
    director.do(re_enter_action("Ann"))
    director.play(favourite)
    prizes = (ListRow(PRIZE_LIST, {"Prize": "First", "Amount": "100"}),)
    event = replace(director.event, lists=prizes)
    assert {c.who for c in player_awards(event.sections[0]).contenders} == set(range(2, 10))


def test_a_second_row_with_the_same_federation_id_is_offered_as_a_re_entry():
    director = after_round_1()
    director.event = director.event.with_players([Player(9, "Eng, E.", national_id="12000005")])
    assert "Is this a re-entry? Then type 5 under Re-entry of" in director.do(update_action())


def test_a_list_offers_a_re_entry_and_adds_it_once():
    director = after_round_1()
    line = Player(0, "Ed Eng", national_id="12000005")
    assert "Is this a re-entry?" in director.do(add_action([line]))
    for _ in range(2):
        director.do(add_action([line, line._replace(re_entry_of=5)]))
        assert [(p.id, p.re_entry_of) for p in director.event.players[8:]] == [(9, 5)]


@pytest.mark.parametrize(
    ("earlier", "words"), [(77, "No player has ID 77"), (9, "own ID"), (1, "does not seem to be")]
)
def test_a_wrong_id_is_refused(earlier, words):
    director = after_round_1()
    director.event = director.event.with_players([Player(9, "Ed Eng", re_entry_of=earlier)])
    with pytest.raises(SheetPairError, match=words):
        director.do(update_action())


def test_a_co_organizers_re_entry_and_ruling_merge_beside_a_walk_in(tmp_path):
    door = Commands(tmp_path / "open.xlsx", roster_of(6), "Rounds=3")
    door.do("pair")
    door.play()
    door.do("update")
    copy = door.mailed()
    ok("add", door.path, "-", text="Name\nWalk In")
    ok("re-enter", copy.path, "Player 003")
    ok("result", copy.path, 1, "draw", "--rating-only")
    door.do("merge", answer=copy.path)
    rows = {row["ID"]: (row["Name"], row["Re-entry of"]) for row in door.table("Players")}
    assert (rows[7], rows[8]) == (("Walk In", None), ("Player 003", 4))
    assert [row["Rated as"] for row in show(door.path, "pairings")] == ["½-½", "", ""]
    door.do("pair")


def test_a_re_entry_and_a_cross_section_game_that_are_only_typed_in_a_copy(tmp_path):
    door = Commands(tmp_path / "open.xlsx", roster_of(6, "AB"), "Rounds=3")
    door.do("pair")
    door.play()
    ok("game", door.path, 1, 2, "--kind", "extra game")
    copy = door.mailed()
    copy.append("Players", {"Name": "Player 002", "Section": "A", "Re-entry of": 3})
    game = {"Round": 1, "White": "Player 004", "Black": "Player 005", "Result": "0-1"}
    copy.append("Rounds", game | {"Kind": "cross-section"})
    door.do("merge", answer=copy.path)
    rows = {row["ID"]: (row["Status"], row["Points"]) for row in show(door.path, "standings")}
    assert (rows["3"][0], rows["5"][1], rows["6"][1]) == ("Withdrawn", "0", "1")
    assert "nothing new" in door.do("merge", answer=copy.path)


def test_the_button_asks_who_and_into_which_section(tmp_path):
    desk = Commands(tmp_path / "open.xlsx", roster_of(8, "AB"), "Rounds=3")
    desk.do("pair")
    desk.play()
    door = Buttons.at(desk.path).hurried()
    door.do("re_enter", answers=["Player 004", 2])
    added = door.table("Players")[-1]
    assert (added["Name"], added["Section"], added["Re-entry of"]) == ("Player 004", "B", 5)


def test_one_new_name_typed_over_two_sections_merges_them(tmp_path):
    door = Commands(tmp_path / "open.xlsx", roster_of(8, "AB"), "Rounds=3")
    door.do("pair")
    door.play()
    door.enter("Players", {row["row"]: {"Section": "Open"} for row in door.table("Players")})
    assert "are now one section, Open" in door.do("pair")
    assert sorted(row["SNo"] for row in door.table("Players")) == list(range(1, 9))
    assert {game["Section"] for game in door.games()} == {"Open"}
