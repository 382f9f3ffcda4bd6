"""Results rated otherwise, games across rounds and sections (28M2, 28M3), and visitors."""

import pytest

from sheetpair import opening
from sheetpair.actions.checks import check_event
from sheetpair.actions.edit import game_action
from sheetpair.actions.rulings import check_rulings
from sheetpair.actions.undo import undo_action
from sheetpair.engine.systems.registry import new_event
from sheetpair.formats.export import export
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Game, GameKind, Player, Status
from sheetpair.model.results import Result
from sheetpair.season.digest import digests
from sheetpair.tables.catalogue import build
from sheetpair.tables.plain_text import plain_text
from sheetpair.tables.view import View
from tests.support.director import Director
from tests.support.events import favourite, make_event


def reported(director, folder):
    """The games of the US Chess report, by the ends of their players' names."""
    export(director.event, "uschess", folder / "report", force=True)
    back = opening.open_event(folder / "report").event
    return sorted(
        (*(int(back.by_id[seat].name[-4:]) for seat in game.seats), game.result)
        for game in back.games
        if game.black
    )


def test_the_standings_keep_one_result_while_ratings_and_reports_get_the_other(tmp_path):
    director = Director(make_event([1500, 1500]))
    director.play(lambda game: "1F-0F")
    director.result(1, "0-1", rating_only=True)
    white, black = director.rows()[0].seats
    assert director.points() == {white: 1, black: 0}
    assert director.column("ratings", "Running") == {white: 1484, black: 1516}
    assert reported(director, tmp_path) == [(white, black, "0-1")]
    assert digests(director.event, "", from_workbook=True)[0].meetings[0].rated_as == "0-1"
    chart = plain_text(build("crosstable", director.event, View()))
    assert "1F-0F for the standings, rated as 0-1" in chart
    director.result(1, "", rating_only=True)
    assert director.column("ratings", "Games") == {1: 0, 2: 0}


def test_a_cross_section_game_counts_for_both_and_is_rated_once(tmp_path):
    players = [
        Player(n, f"Player {n:04}", rating=str(2000 - n), section="AB"[n > 3]) for n in range(1, 7)
    ]
    director = Director(make_event(players, "Rounds=3"))
    director.play(favourite)
    director.do(game_action("3", "6", "draw", "cross-section", None))
    assert director.points() == {1: 1, 2: 0, 3: 0.5, 4: 1, 5: 0, 6: 0.5}
    assert set(director.column("ratings", "Games").values()) == {1}
    assert reported(director, tmp_path) == [(1, 2, "1-0"), (3, 6, "½-½"), (4, 5, "1-0")]
    assert not director.findings()
    director.do(undo_action())
    assert (director.points()[3], director.points()[6]) == (1, 1)


def test_a_cross_round_game_is_this_round_for_one_and_the_next_for_the_other(tmp_path):
    director = Director(make_event(7, "Rounds=3"))
    director.play(favourite)
    director.do(game_action("7", "6", "0-1", "cross-round", None))
    director.play(favourite)
    cards = director.event.sections[0].cards
    assert (cards[7][0].opponent, cards[7][0].points) == (6, 0)
    assert (cards[6][1].opponent, cards[6][1].points) == (7, 100)
    assert not any(game.result == "bye" and not game.match for game in director.rows())
    assert reported(director, tmp_path).count((7, 6, "0-1")) == 1
    director.play(favourite)
    assert not director.findings()


def test_a_cross_section_game_needs_two_byes():
    director = Director(make_event(4))
    director.play(favourite)
    with pytest.raises(SheetPairError, match="has no bye"):
        director.do(game_action("1", "2", "", "cross-section", None))


@pytest.mark.parametrize("status", [Status.VISITOR, Status.WITHDRAWN])
def test_a_visitor_stands_in_no_table_but_the_game_is_rated(status, tmp_path):
    director = Director(make_event(3, "Rounds=2"))
    director.play(favourite)
    guest = Player(4, "Player 0004", rating="1500", status=status)
    director.event = director.event.with_players([guest])
    director.do(game_action("3", "4", "0-1", "extra game", None))
    director.play(favourite)
    for table in ("standings", "crosstable", "grid", "ratings", "cards"):
        tables = build(table, director.event, View())
        assert "Player 0004" not in plain_text(tables), table
    assert director.column("ratings", "Games")[3] == 2
    assert (3, 4, "0-1") in reported(director, tmp_path)


def test_an_extra_game_against_oneself_is_named():
    game = Game("", 1, 1, 1, kind=GameKind.EXTRA_GAME)
    event = new_event([Player(1, "Ann"), Player(2, "Bo")], [game])
    assert "Ann is on both sides of this game. Change one." in [m.text for m in check_event(event)]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"black": 0, "result": Result.BYE}, "there is no game to rate"),
        ({"kind": GameKind.UNRATED}, "Rated as has no effect"),
        ({"result": Result.NONE}, "the standings need its Result too"),
    ],
)
def test_a_ruling_that_cannot_count_is_pointed_out(cells, said):
    ruled = Game("", 1, 1, 2, Result.WHITE_WINS, 1, rated_as=Result.DRAW)._replace(**cells)
    (message,) = check_rulings(make_event(2).with_games([ruled]).sections[0])
    assert said in message.text


def test_a_visitor_with_a_game_that_counts_is_pointed_out():
    event = make_event(2).with_games([Game("", 1, 1, 2, Result.DRAW, 1)])
    event = event.with_players([event.by_id[2]._replace(status=Status.VISITOR)])
    (message,) = check_rulings(event.sections[0])
    assert "is a Visitor and is not placed" in message.text
