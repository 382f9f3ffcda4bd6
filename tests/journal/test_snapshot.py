"""The event before some changes is the one that the journal holds."""

from dataclasses import replace

import pytest

from sheetpair.journal.snapshot import before_changes, changes, snapshot
from sheetpair.model.records import LABELS, Game, ListRow, Player
from tests.support.events import games_of, make_event

PLAYERS = [Player(n, f"Player {n}", own=(("Paid", "yes"),)) for n in range(1, 6)]
THEN = replace(
    make_event(PLAYERS, games=games_of("1 2 1-0; 3 4 0-1", "4 1; 2 3")),
    lists=(ListRow(LABELS, {"Label": "A", "Rating": "1800"}),),
)
FIRST, _, OPEN, _ = THEN.games
CHANGED = {
    "a result": THEN.with_games([OPEN._replace(result="1-0")], [OPEN]),
    "a game deleted": THEN.with_games(removed=[OPEN]),
    "the same game twice": THEN.with_games([FIRST._replace(board=9)]),
    "a newcomer's game": THEN.with_players([Player(6, "New")]).with_games([Game("", 2, 5, 6)]),
    "a player deleted": replace(THEN, players=THEN.players[:-1]),
    "an own cell changed": THEN.with_players([PLAYERS[1]._replace(own=(("Paid", "no"),))]),
    "an own cell cleared": THEN.with_players([PLAYERS[1]._replace(own=())]),
    "a setting": THEN.with_settings({"Rounds": "7"}),
    "a list cleared": replace(THEN, lists=()),
}


@pytest.mark.parametrize("now", CHANGED.values(), ids=CHANGED)
def test_the_event_before_the_changes(now):
    previous = snapshot(THEN)
    before = before_changes(now, previous, changes(previous, snapshot(now)))
    assert snapshot(before) == previous != snapshot(now)
    assert before.by_id[1] is now.by_id[1]
