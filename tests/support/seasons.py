"""Past events in the form that a season keeps them."""

from sheetpair.model.records import Player
from sheetpair.season.digest import digests
from tests.support.events import games_of, make_event

ALL_PLAY_ALL = ("1 4 1-0; 2 3 1-0", "4 3 ½-½; 1 2 1-0", "2 4 1-0; 3 1 0-1")


def entrants(*players):
    """Each is a name, or a name and a mapping of other fields."""
    described = [(player, {}) if isinstance(player, str) else player for player in players]
    return [Player(n, name, **fields) for n, (name, fields) in enumerate(described, 1)]


def past_event(players, rounds, *settings):
    return make_event(
        entrants(*players), f"Rounds={len(rounds)}", *settings, games=games_of(*rounds)
    )


def past(file, players, rounds=("1 2 1-0",), *settings):
    event = past_event(players, rounds, *settings)
    (digest,) = digests(event, file, from_workbook=file.endswith(".xlsx"))
    return digest
