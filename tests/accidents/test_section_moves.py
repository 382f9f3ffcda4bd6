"""A Section that is changed after pairing."""

import random
from contextlib import suppress

import pytest

from sheetpair.actions.checks import seated_twice
from sheetpair.actions.consequences import consequences
from sheetpair.actions.pair import pair
from sheetpair.actions.patch import patch
from sheetpair.engine.systems.boards import shared_boards
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import changes, snapshot
from sheetpair.model.messages import SheetPairError
from sheetpair.model.records import Status
from sheetpair.model.results import Result
from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of
from tests.support.events import make_event

both_doors = pytest.mark.parametrize("kind", [Commands, Buttons])


def two_sections(kind, tmp_path, size, *settings):
    return kind(tmp_path / "event.xlsx", roster_of(size, ("A", "B")), *settings).hurried()


def opponent(door, name, number):
    game = door.game_of(name, number)
    return game["Black"] if game["White"] == name else game["White"]


@both_doors
@pytest.mark.parametrize(("mover", "home"), [("Player 000", "B"), ("Player 001", "A")])
def test_patch_moves_a_player_into_the_new_sections_round(kind, tmp_path, mover, home):
    door = two_sections(kind, tmp_path, 10, "Rounds=3")
    door.do("pair")
    left = opponent(door, mover, 1)
    byes = {game["Section"]: game["White"] for game in door.games() if game["Result"] == "bye"}
    door.change(mover, Section=home)
    assert "Patch round makes the move" in door.do("update")
    said = door.do("patch")
    assert f"{mover} leaves board" in said
    assert "has a game to play here" not in said
    assert door.game_of(mover, 1)["Section"] == home
    assert opponent(door, mover, 1) == byes.pop(home)
    assert [opponent(door, left, 1)] == list(byes.values())


def test_a_move_is_patched_whole_and_an_opponent_left_alone_has_the_bye(tmp_path):
    door = two_sections(Commands, tmp_path, 8, "Rounds=3")
    door.do("pair")
    door.play()
    door.do("pair")
    left = opponent(door, "Player 000", 2)
    door.change("Player 000", Section="B")
    ok("patch", door.path, "--section", "B")
    assert door.game_of(left, 2)["Result"] == "bye"
    assert [door.game_of("Player 000", number)["Section"] for number in (1, 2)] == ["A", "B"]


def test_two_players_trade_sections_and_a_finished_game_stays(tmp_path):
    door = two_sections(Commands, tmp_path, 8, "Rounds=3")
    door.do("pair")
    one, other = (opponent(door, name, 1) for name in ("Player 000", "Player 001"))
    door.enter("Rounds", {door.game_of("Player 002", 1)["row"]: {"Result": "1-0"}})
    for name, home in (("Player 000", "B"), ("Player 001", "A"), ("Player 002", "B")):
        door.change(name, Section=home)
    door.do("patch")
    assert [opponent(door, name, 1) for name in ("Player 000", "Player 001")] == [other, one]
    assert door.game_of("Player 002", 1)["Section"] == "A"


@both_doors
def test_a_player_who_moved_and_withdrew_blocks_no_group(kind, tmp_path):
    door = two_sections(kind, tmp_path, 16, "System=Groups of eight")
    door.do("pair")
    first = door.games(1, "A")
    door.enter("Rounds", {game["row"]: {"Result": "1-0"} for game in first})
    door.click("pair")
    door.play()
    door.change("Player 000", Section="B", Status="Withdrawn")
    door.do("pair")
    assert door.game_of("Player 000", 2)["Section"] == "A"
    assert sum(bool(game["Black"]) for game in door.games(2, "B")) == 4


def test_someone_who_never_started_a_fixed_schedule_may_move(tmp_path):
    door = two_sections(Commands, tmp_path, 10, "System=Round robin")
    door.change("Player 000", Status="Absent")
    door.do("pair")
    door.change("Player 000", Section="B", Status=None)
    ok("pair", door.path, "--section", "B")
    own = [game for game in door.games() if "Player 000" in (game["White"], game["Black"])]
    assert {game["Section"] for game in own} == {"B"}
    assert sum(bool(game["Black"]) for game in own) == 5


@pytest.mark.parametrize("system", ["Swiss", "FIDE Dutch", "Groups of eight"])
def test_whenever_players_move_nobody_is_seated_twice_and_no_board_is_shared(system):
    for seed in range(25):
        rng = random.Random(seed)
        event = make_event(rng.randint(14, 19), f"System={system}", "Rounds=3")
        event = event.with_players(
            p._replace(section="AB"[p.id % 2], fixed_board=rng.choice([0] * 9 + [1, 2, 12]))
            for p in event.players
        )
        for step in rng.choices(["pair", "play", "move", "patch"], [3, 3, 2, 2], k=16):
            name, before = rng.choice(["A", "B", None]), event
            if step == "play":
                games = [game for s in event.chosen_sections(name) for game in s.pending]
                won = [game._replace(result=Result.WHITE_WINS) for game in games]
                event = event.with_games(won, games)
            elif step == "move":
                status = rng.choice([Status.PLAYING] * 3 + [Status.WITHDRAWN, Status.ABSENT])
                mover = rng.choice(event.players)._replace(section=name or "A", status=status)
                event = event.with_players([mover])
                state = snapshot(event)
                changed = changes(snapshot(before), state)
                event = consequences(before, event, state, changed, History(), False)[0]
            else:
                with suppress(SheetPairError):
                    event = (pair if step == "pair" else patch)(event, name).event
            assert not [*seated_twice(event), *shared_boards(event, played=True)], seed
