"""Positions whose pairing turns on one reading of the rules, and the desk around the engine."""

import pytest

from sheetpair.actions.pair import pair
from sheetpair.model.records import Game, Player
from tests.support.events import make_event
from tests.support.positions import by_id, position

DUTCH = "System=FIDE Dutch"
UNPAIRED = {"U": "bye", "H": "half bye", "Z": "zero bye"}
WHITE_GOT = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "1F-0F"}


def from_cards(text, *settings):
    """A card for each player, like `5w0 4b1 U`: opponent, colour and result as in a TRF."""
    cards = [card.split() for card in text.split(",")]
    games = []
    for who, card in enumerate(cards, 1):
        for number, turn in enumerate(card, 1):
            if turn in UNPAIRED:
                games.append(Game("", number, who, result=UNPAIRED[turn]))
            elif turn[1] == "w":
                black = int(turn[0])
                forfeit = "0F-1F" if cards[black - 1][number - 1][2] == "+" else "0F-0F"
                games.append(Game("", number, who, black, WHITE_GOT.get(turn[2], forfeit), who))
    return make_event(len(cards), DUTCH, *settings, games=games)


EXAMPLES = {
    "an ordinary round": (
        "5w0 4b1, 6b0 8w1, 7w1 9b1, 8b0 1w0, 1b1 6w1, 2w1 5b0, 3b0 U, 4w1 2b0, U 3w0",
        ["Rounds=5"],
        "3-5 1-8 7-2 6-9 4",
    ),
    "C9 above the last bracket": (
        "4w1 7b= 2w1 3b-, 5b1 3w0 1b0 U, 6w1 2b1 7w= 1w+, 1b0 5w0 U 6w1, "
        "2w0 4b1 6b= 7w1, 3b0 U 5w= 4b0, U 1w= 3b= 5b0",
        ["Rounds=7"],
        "1-3 2-4 7-6 5",
    ),
    "C18 counts the Limbo": (
        "4b+ 7b1 5w0 4b0, 5w0 4b0 H 6w-, 6b- 5b0 4w0 U, 1w- 2w1 3b1 1w1, "
        "2b1 3w1 1b1 7w1, 3w+ H 7w- 2b-, U 1w0 6b+ 5b0",
        ["Rounds=5"],
        "5-4 7-6 1-3 2",
    ),
    "a bye worth nothing floats down": (
        "6b0 8w0, 7w0 4b0, Z 9b0, Z 2w1, 8b0 U, 1w1 7b1, 2b1 6w0, 5w1 1b1, U 3w1",
        ["Rounds=6", "Bye points=0"],
        "6-8 7-9 3-4 5-1 2",
    ),
}


@pytest.mark.parametrize(("cards", "settings", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_worked_examples(cards, settings, expected):
    assert by_id(from_cards(cards, *settings)) == expected


def test_first_colours_skip_those_who_have_not_arrived():
    players = [
        Player(n, f"P{n}", rating=str(2000 - n), byes="1" * (n in (1, 3))) for n in range(1, 11)
    ]
    assert by_id(make_event(players, DUTCH, "Rounds=5")) == "2-7 8-4 5-9 10-6"


def test_only_topscorers_of_the_last_round_may_share_an_absolute_preference():
    players = "2000 WW 11, 1900 WW 11, 1800 BB 11, 1700 WB 00"
    assert by_id(position("2000 WW 11, 1900 WW 11", DUTCH, "Rounds=3")) == "2-1"
    assert by_id(position(players, DUTCH, "Rounds=4")) == "3-1 4-2"
    for level, rounds in (("11", 4), ("10", 3)):
        event = position(f"2000 WW {level}, 1900 WW {level}", DUTCH, f"Rounds={rounds}")
        outcome = pair(event)
        assert outcome.event is event
        assert "No legal pairing of round 3" in outcome.messages[0].text
        assert outcome.messages[0].text.endswith("or end the event.")


def test_a_late_entry_is_numbered_by_rating():
    event = from_cards("3w1, 4b1, 1b0, 2w0", "Rounds=3")
    event = event.with_players(event.sections[0].players)
    late = Player(5, "Late", rating="2370")
    section = make_event([*event.players, late], DUTCH, games=event.games).sections[0]
    assert [player.id for player in section.players] == [1, 2, 5, 3, 4]
