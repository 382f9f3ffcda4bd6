"""Checks on results that are rated differently, and on visitors."""

from collections.abc import Iterator

from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, fault, warning
from sheetpair.model.records import GameKind, Status
from sheetpair.model.results import Result

_NEVER_RATED = (GameKind.UNRATED, GameKind.PLAY_OFF)


def check_rulings(section: Section) -> Iterator[Message]:
    event = section.event
    for game in [row for row in section.rows if row.rated_as]:
        place, players = game.place("Rated as"), event.matchup(game)
        if not game.black:
            text = f"{players} has no opponent in this row, so there is no game to rate. Clear it."
            yield fault(text, place, Code.RULING)
        elif game.kind in _NEVER_RATED:
            text = f"Rated as has no effect: the Kind of {players} is {game.kind}. Clear one."
            yield warning(text, place, Code.NO_EFFECT)
        elif not game.result:
            text = f"{players} is rated as {game.rated_as}, but the standings need its Result too."
            yield warning(text, game.place(), Code.RULING)
    for player in [player for player in section.entries if player.status == Status.VISITOR]:
        text = (
            f"{event.names[player.id]} is a Visitor and is not placed, but has rows on Rounds that "
            "count. Make their Kind extra game, or choose another Status."
        )
        yield warning(text, player.place("Status"), Code.RULING, player.id)


def without_visitors_absences(event: Event) -> Event:
    """Someone who turns out to be a visitor was never absent from a round."""
    marked = {player.id for player in event.players if player.status == Status.VISITOR}
    if not marked:
        return event
    absences = [
        row
        for row in event.games
        if row.white in marked and row.result == Result.ZERO_BYE and row.reason and not row.own
    ]
    return event.with_games(removed=absences) if absences else event
