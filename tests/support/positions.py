"""Positions on the eve of a round, written the way rulebooks give them."""

from sheetpair.actions.pair import pair
from sheetpair.model.records import Game, Player, Status
from sheetpair.model.results import Result
from tests.support.events import make_event

_OUTSIDERS = 100
_RESULTS = {"1": ("1-0", "0-1"), "=": ("½-½", "½-½"), "0": ("0-1", "1-0")}
_UNPLAYED = {"1": "full bye", "=": "half bye", "0": "zero bye"}


def position(text, *settings, met=(), **columns):
    """Players written like `2000 WBx 1=0`: rating (U if none), colours, results (default draws).

    IDs count from 1. Every game was against someone who has left, except that each pair in `met`
    met in round 1. `columns` gives a Player field for the first players, as in `team="AAB"`.
    """
    entries = [[*entry.split(), "", ""][:3] for entry in text.split(",")]
    rivals = dict(met) | {other: one for one, other in met}
    players, outsiders, games = [], [], []
    for who, (rating, colours, results) in enumerate(entries, 1):
        cells = {key: str(values[who - 1]) for key, values in columns.items() if who <= len(values)}
        cells = {key: value.strip("-") for key, value in cells.items()}
        players.append(Player(who, f"P{who}", who, rating=rating.strip("U"), **cells))
        for number, (colour, got) in enumerate(zip(colours, results or "=" * 99, strict=False), 1):
            if colour == "x":
                games.append(Game("", number, who, result=_UNPLAYED[got]))
                continue
            other = rivals.get(who) if number == 1 else None
            if not other:
                other = _OUTSIDERS + len(outsiders)
                outsiders.append(Player(other, f"Gone {other}", other, status=Status.WITHDRAWN))
            elif colour == "B":
                continue
            seats = (who, other) if colour == "W" else (other, who)
            games.append(Game("", number, *seats, _RESULTS[got][colour == "B"], len(games) + 1))
    return make_event([*players, *outsiders], *settings, games=games)


def next_round(event):
    """The games and the pairing's bye that Pair round adds."""
    outcome = pair(event)
    assert outcome.event is not event, [str(message) for message in outcome.messages]
    section = outcome.event.sections[0]
    return [
        g for g in section.games_by_round[section.last_round] if g.black or g.result == Result.BYE
    ]


def by_id(event):
    """The next round like `1-3 4-2 5`: White-Black in board order, then the bye."""
    return " ".join("-".join(map(str, game.seats)) for game in next_round(event))


def by_rating(event):
    return " ".join(
        "-".join(event.by_id[seat].rating or "U" for seat in game.seats)
        for game in next_round(event)
    )


def notes(event):
    return {frozenset(game.seats): game.note for game in next_round(event) if game.note}


def every_pairing(players):
    """Every way to pair an even list."""
    if not players:
        yield []
        return
    one, *rest = players
    for other in rest:
        for pairs in every_pairing([player for player in rest if player != other]):
            yield [(one, other), *pairs]
