"""Check judges a round by what was known when it was paired."""

import pytest

from tests.support.by_hand import EventFile
from tests.support.doors import Buttons, Commands, roster_of

DUTCH = ("System=FIDE Dutch", "Rounds=5", "Date=2026-05-30")
AGREES = "Every round: paired as the FIDE Dutch rules say"


@pytest.fixture(scope="module")
def third_round(tmp_path_factory):
    """Eleven players. Round 1 has an adjourned game, and round 3 is being played."""
    event = EventFile.new(tmp_path_factory.mktemp("dutch") / "event.xlsx", 11, settings=DUTCH)
    for results in (("adj", "1-0", "0-1", "1-0", "1-0"), ("1-0", "0-1", "draw")):
        event.ok("pair")
        event.finish_round(results)
    event.ok("pair")
    return event


@pytest.fixture
def event(third_round, tmp_path):
    return third_round.copy("event", tmp_path)


@pytest.mark.parametrize(
    "commands",
    [
        [("edit", "Kim", "Rating=2400")],
        [("result", 1, "0-1", "--round", 1)],
        [("result", 2, "0-1", "--round", 1), ("result", 3, "1F-0F", "--round", 1)],
        [("set", "Rounds=3", "--force")],
        [("set", "First colour=Black", "--force")],
        [("add", "Zed", "Rating=2300"), ("patch",)],
        [("edit", "Ana", "Status=Absent"), ("patch",)],
        [("unpair",), ("edit", "Kim", "Rating=2400"), ("pair",)],
        [("unpair",), ("undo",), ("edit", "Kim", "Rating=2400")],
    ],
    ids=lambda commands: " ".join(str(word) for command in commands for word in command),
)
def test_a_later_correction_is_no_finding(event, commands):
    for name, *words in commands:
        if name == "add":
            with event.edit() as book:
                book.players.add(Name="Zed", Rating=2300)
        else:
            event.ok(name, *words)
    assert AGREES in event.ok("check")


def test_a_renamed_section_keeps_its_past(event):
    with event.edit() as book:
        book.players.fill("Section", ["Open"] * 11)
        book.player("Kim", Rating=2400)
    assert AGREES in event.ok("check")


def test_a_breach_that_a_correction_made_is_a_warning(event):
    bye = next(g.white for g in event.event.games if g.round == 2 and not g.black)
    first = next(g for g in event.event.games if g.round == 1 and bye in g.seats)
    event.ok("result", first.board, "1F-0F" if first.white == bye else "0F-1F", "--round", 1)
    assert "in round 1. That was no breach" in event.ok("check")
    with event.edit() as book:
        book.lose_journal()
    assert event.run("check").status == 1


def test_a_rematch_made_by_retyping_the_earlier_round_is_found(tmp_path):
    event = EventFile.new(tmp_path / "event.xlsx", 4)
    event.ok("pair")
    event.finish_round()
    event.ok("pair")
    with event.edit() as book:
        for board, (white, black) in enumerate(sorted(event.seated(2)), 1):
            book.game(1, board, White=white, Black=black, White_ID=None, Black_ID=None)
    done = event.run("check")
    assert (done.status, done.out) == (1, "event.xlsx: 2 findings\n")


@pytest.mark.parametrize("kind", [Commands, Buttons])
def test_only_the_pairing_that_was_changed_by_hand_is_found(kind, tmp_path):
    door = kind(tmp_path / "event.xlsx", roster_of(8), *DUTCH).hurried()
    door.do("pair")
    door.play()
    door.do("pair")
    door.change("Player 007", Rating=2400)
    door.enter("Rounds", {door.games(1)[0]["row"]: {"Result": "0-1"}})
    assert AGREES in door.do("check")
    game = door.games(2)[0]
    door.enter("Rounds", {game["row"]: {"White": game["Black"], "Black": game["White"]}})
    said = door.refused("check")
    assert said.count("Problem: ") == 1
    assert "the colours the other way round" in said
