"""Two games a round: pairing, results for one game or for both, and the tie-breaks."""

from dataclasses import replace

import pytest

from sheetpair.actions.edit import edit_action, game_action
from sheetpair.actions.explain import explanation
from sheetpair.actions.listed_games import ListedPlayer, ReportedResult
from sheetpair.actions.patch import patch_action
from sheetpair.actions.results import result_action
from sheetpair.actions.swap import swap_action
from sheetpair.actions.undo import undo_action
from sheetpair.actions.unpair import unpair_action
from sheetpair.actions.update import update_action
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Player, Status
from sheetpair.model.results import Result
from sheetpair.tables.plain_text import plain_text
from tests.support.cli import ok, show
from tests.support.director import Director
from tests.support.doors import Commands, roster_of
from tests.support.events import favourite, make_event


def blitz(players, *settings):
    director = Director(make_event(players, "Games per match=2", *settings))
    director.pair()
    return director


def results(director, board=1):
    return [game.result for game in director.rows(1) if game.board == board]


def seats(director, number=1):
    return [(game.board, *game.seats) for game in director.rows(number)]


def type_on(director, **by_game):
    """On board 1, as in `one="1-0"`."""
    typed = {f"game {1 + (name == 'two')}": Result(text) for name, text in by_game.items()}
    games = (
        game._replace(result=typed.get(game.match, game.result)) if game.board == 1 else game
        for game in director.event.games
    )
    director.event = replace(director.event, games=tuple(games))
    return director.do(update_action())


@pytest.mark.parametrize("system", ["Swiss", "US Chess", "Round robin", "Quads"])
def test_a_board_has_a_game_with_each_colour(system):
    rows = blitz(4, f"System={system}").rows(1)
    assert [(game.board, game.match) for game in rows] == [
        (board, f"game {number}") for board in (1, 2) for number in (1, 2)
    ]
    assert rows[0].seats == rows[1].seats[::-1]


def test_a_bye_is_worth_two_games_and_a_half_point_bye_one():
    players = [Player(n, f"P{n}", rating=str(2000 - n), byes="1" * (n == 4)) for n in range(1, 5)]
    director = blitz(players)
    director.result(1, "2-0")
    assert director.points() == {1: 2, 2: 0, 3: 2, 4: 1}


def test_players_meet_by_their_match_scores_whatever_colour_they_started_with():
    director = blitz(8, "System=US Chess")
    for board, total in enumerate(("2-0", "1.5-0.5", "2-0", "1.5-0.5"), 1):
        director.result(board, total)
    director.pair()
    assert {frozenset(row[1:]) for row in seats(director, 2)} == set(
        map(frozenset, [(1, 3), (6, 8), (2, 4), (5, 7)])
    )


@pytest.mark.parametrize(
    ("typed", "stored", "points"),
    [
        ("2-0", ["1-0", "0-1"], (2, 0)),
        ("0:2", ["0-1", "1-0"], (0, 2)),
        ("1.5-0.5", ["1½-½", "½-1½"], (1.5, 0.5)),
        ("0,5 - 1,5", ["½-1½", "1½-½"], (0.5, 1.5)),
        ("1-1", ["1-1", "1-1"], (1, 1)),
        ("2F-0F", ["1F-0F", "0F-1F"], (2, 0)),
    ],
)
def test_a_total_gives_each_game_a_result_only_where_that_is_certain(typed, stored, points):
    director = blitz(2)
    director.result(1, typed)
    assert results(director) == stored
    assert tuple(director.points().values()) == points


def test_a_total_may_be_typed_on_either_row_and_corrected_or_cleared_on_either():
    director = blitz(2)
    type_on(director, two="1½-½")
    assert director.points() == {1: 0.5, 2: 1.5}
    type_on(director, one="1-1")
    assert results(director) == ["1-1", "1-1"]
    type_on(director, two="")
    assert results(director) == ["", ""]


def test_a_total_and_one_game_give_the_other():
    director = blitz(2)
    type_on(director, one="1½-½")
    type_on(director, one="½-½")
    assert results(director) == ["½-½", "0-1"]


@pytest.mark.parametrize("other", ["1-0", "1-1"])
def test_a_total_that_contradicts_the_other_row_is_refused(other):
    with pytest.raises(SheetPairError, match=f"1½-½ does not fit {other}"):
        type_on(blitz(2), one="1½-½", two=other)


def test_a_level_total_is_refused_where_two_draws_score_less_than_a_win():
    with pytest.raises(SheetPairError, match="two draws or a win each"):
        blitz(2, "Win=3", "Draw=1").result(1, "1-1")


def test_a_total_is_no_result_where_a_round_has_one_game():
    director = Director(make_event(2))
    director.pair()
    with pytest.raises(SheetPairError, match="not a result of one game"):
        director.result(1, "1-1")


def test_results_by_board_fill_the_games_in_order_and_a_correction_names_its_game():
    director = blitz(2)
    director.event = replace(director.event, games=director.event.games[::-1])
    director.result(1, "1-0")
    director.result(1, "draw")
    assert results(director) == ["1-0", "½-½"]
    with pytest.raises(SheetPairError, match="--game 1"):
        director.result(1, "0-1")
    director.result(1, "0-1", game=2)
    assert results(director) == ["1-0", "0-1"]


def test_a_list_gives_a_board_two_lines_or_a_total_by_names():
    director = blitz(4)
    names = {"white": ListedPlayer("Player 0002"), "black": ListedPlayer("Player 0004")}
    lines = [ReportedResult(1, "1-0"), ReportedResult(1, "1-0"), ReportedResult(0, "1.5", **names)]
    director.do(result_action(lines))
    assert director.points() == {1: 1, 2: 1.5, 3: 1, 4: 0.5}


def test_a_game_typed_ahead_gets_its_return_game():
    director = Director(make_event(4, "Games per match=2"))
    director.do(game_action("4", "1", "", "", None))
    director.pair()
    boards = {row[1:]: row[0] for row in seats(director)}
    assert len(boards) == 4
    assert boards[4, 1] == boards[1, 4] != boards[2, 3] == boards[3, 2]


def test_swap_undo_and_unpair_take_both_games():
    director = blitz(4)
    before = seats(director)
    director.do(swap_action("3", "4", None, None))
    assert seats(director) == [(1, 1, 4), (1, 4, 1), (2, 3, 2), (2, 2, 3)]
    director.do(undo_action())
    assert seats(director) == before
    director.do(swap_action("1", None, None, None))
    assert seats(director)[:2] == [(1, 3, 1), (1, 1, 3)]
    director.do(unpair_action())
    assert not director.event.games


def test_patch_reseats_both_games_but_leaves_a_match_that_has_begun():
    director = blitz(5)
    director.result(2, "1-0")
    for player in ("3", "2"):
        director.do(edit_action(player, {"status": Status.ABSENT}))
    director.do(patch_action())
    boards = seats(director)
    assert {boards[0], boards[1]} == {(1, 1, 5), (1, 5, 1)}
    assert boards[2:] == [(2, 4, 2), (2, 2, 4), (0, 3)]


def test_a_round_robin_takes_in_a_latecomer_with_both_games():
    director = blitz(4, "System=Round robin")
    director.type(lambda game: game.round == 1 and game.match == "game 1" and "1-0")
    director.event = director.event.with_players([Player(5, "Late")])
    director.pair()
    games = [game for game in director.rows() if game.black]
    assert sorted(game.seats for game in games) == [
        (one, other) for one in range(1, 6) for other in range(1, 6) if one != other
    ]
    assert all(
        a[:2] == b[:2] and a.seats == b.seats[::-1]
        for a, b in zip(games[::2], games[1::2], strict=True)
    )


def test_tie_breaks_count_games_and_each_opponent_once():
    director = blitz(3, "Tie-breaks=WIN, WON, BPG, BWG, TPR, KASH, SOLK, USSB, CUM")
    director.type(lambda game: {(1, 2): "1-0", (2, 1): "½-½"}.get(game.seats))
    director.play(favourite)
    first = {
        code: director.column("standings", code)[1]
        for code in ("Points", "WIN", "WON", "BPG", "BWG", "TPR", "KASH", "SOLK", "USSB", "CUM")
    }
    # 3½ of 4 adds 336 to the average of 2370. Each opponent's bye counts as two draws.
    assert first == {
        **{"Points": 3.5, "WIN": 3, "WON": 3, "BPG": 2, "BWG": 1, "TPR": 2706, "KASH": 14},
        **{"SOLK": 1.5 + 1, "USSB": 1.5 * 2.5 + 2 * 2, "CUM": 1.5 + 3.5},
    }
    assert director.column("standings", "WIN")[3] == 2


def test_a_tie_break_that_a_total_leaves_open_is_not_applied():
    director = blitz(2, "Tie-breaks=WON, BWG, BPG")
    director.result(1, "1-1")
    told = plain_text(explanation(director.event, director.history, director.event.by_id[1]))
    assert "has White first against" in told
    assert "Not applied: a 1-1 may be two draws or a win each" in told
    assert "Not applied: some rounds have only the score of both games" in told
    assert director.column("standings", "BPG") == {1: 1, 2: 1}


def test_a_total_is_rated_like_the_games_that_it_sums_up():
    summed, told = blitz(2), blitz(2)
    summed.result(1, "0.5-1.5")
    told.type(lambda game: "0-1" if game.white == 1 else "½-½")
    for heading in ("Games", "Running", "Performance"):
        assert summed.column("ratings", heading) == told.column("ratings", heading)


def test_two_desks_merge_a_game_each_and_a_total(tmp_path):
    door = Commands(tmp_path / "blitz.xlsx", roster_of(4), "Games per match=2")
    door.do("pair")
    copy = door.mailed()
    ok("result", door.path, 1, "1-0", "--game", 1)
    ok("result", copy.path, 1, "draw", "--game", 2)
    copy.enter("Rounds", {copy.games()[2]["row"]: {"Result": "1.5-0.5"}})
    door.do("merge", answer=copy.path)
    assert [row["Result"] for row in show(door.path, "pairings")] == ["1-0", "½-½", "1½-½", "½-1½"]
