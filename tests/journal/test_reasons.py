"""Why a row is as it is does not depend on what the director writes in its Note."""

import pytest

from sheetpair.journal.old_notes import reason_in
from sheetpair.journal.snapshot import GAME, stored_changes
from sheetpair.model.records import REMARKS, Game, Reason
from tests.support.doors import Buttons, Commands, roster_of


def annotate(door, game, note):
    door.enter("Rounds", {game["row"]: {"Note": note}})


@pytest.mark.parametrize("kind", [Commands, Buttons])
@pytest.mark.parametrize("note", ["Not checked in - mum phoned", "mum phoned", None])
def test_patch_finds_latecomers_whatever_their_note_says(tmp_path, kind, note):
    door = kind(tmp_path / "event.xlsx", roster_of(8), "Rounds=3", "Check-in=Yes").hurried()
    door.enter("Players", {row["row"]: {"Checked in": "x"} for row in door.table("Players")[:6]})
    door.do("pair")
    for name in ("Player 006", "Player 007"):
        annotate(door, door.game_of(name, 1), note)
        door.change(name, Checked_in="x")
    assert "Board 4: Player 00" in door.do("patch")


def test_a_withdrawal_is_taken_back_around_the_directors_words(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "System=Round robin")
    door.do("pair")
    door.change("Player 003", Status="Withdrawn")
    door.do("update")
    annotate(door, door.game_of("Player 003", 3), "Forfeited by withdrawal; has a cold")
    door.change("Player 003", Status=None)
    assert "3 games reopened" in door.do("update")
    game = door.game_of("Player 003", 3)
    assert (game["Result"], game["Note"]) == (None, "has a cold")


def test_a_word_in_a_note_raises_no_alarm_on_the_wall(tmp_path):
    door = Commands(tmp_path / "event.xlsx", roster_of(4), "Rounds=3")
    door.do("pair")
    annotate(door, door.games()[0], "Rematch of last year's final.")
    door.do("update")
    assert "This round has" not in door.text_of("Pairings")


@pytest.mark.parametrize(
    ("note", "reason"),
    [
        *((words, reason) for reason, words in REMARKS.items()),
        ("Not checked in - mum phoned", Reason.NOT_CHECKED_IN),
        ("Make-up game; Forfeited by withdrawal", Reason.MAKE_UP | Reason.WITHDRAWAL_FORFEIT),
        ("Rematch: no pairing without one exists.", Reason.REMATCH | Reason.UNAVOIDABLE),
        ("Asked for it. Rematch of round 1. Third White in a row.", Reason.REMATCH),
        ("Level at 1-1: play-off needed. Name its winner in Winner.", Reason.LEVEL),
        ("Absent-minded", Reason.NONE),
    ],
)
def test_the_first_releases_journal_gets_its_reasons_from_the_notes(note, reason):
    first_release = ["", 1, 7, 0, "zero bye", 0, note, "", "", 0, None, None]
    (record,) = stored_changes([[[GAME, 1, 7, 0, 0], first_release]]).values()
    assert Game(*record).reason == reason
    assert Game(*record).remark in note
    assert reason_in(note) == (Game(*record).reason, Game(*record).remark)
