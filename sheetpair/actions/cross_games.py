"""Tying a cross-round or cross-section game to the two byes that it replaces (28M2, 28M3)."""

from collections.abc import Iterator
from itertools import count

from sheetpair.actions.action import Outcome
from sheetpair.model.cross_games import in_place_of
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, invalid, note, warning
from sheetpair.model.records import CROSS_KINDS, Game, GameKind, Reason
from sheetpair.model.results import BYES, Result
from sheetpair.model.two_games import by_meeting


def with_byes_replaced(event: Event) -> Outcome:
    """Each such game under a Match of its own, which a bye of each of its players shares."""
    if not any(g.kind in CROSS_KINDS or g.reason == Reason.CROSS_GAME for g in event.games):
        return Outcome(event)
    event = _freed(_labelled(event))
    messages = []
    for (label, player), (game, *_) in event.cross_games.items():
        if _has_bye_for(event, game, player) or not (bye := _bye_for(event, game, player)):
            continue
        tied = bye._replace(match=label).because(Reason.CROSS_GAME)
        event = event.with_games([tied], [bye])
        where = f"round {bye.round}{f' of {bye.section}' * (game.kind == GameKind.CROSS_SECTION)}"
        text = f"For {event.names[player]} the game {event.matchup(game)} counts in {where}."
        messages.append(note(text))
    return Outcome(event, messages)


def _has_bye_for(event: Event, game: Game, player: int) -> bool:
    return any(
        row.white == player and game in in_place_of(row, event.cross_games) for row in event.games
    )


def _labelled(event: Event) -> Event:
    meetings = by_meeting(game for game in event.games if game.kind in CROSS_KINDS)
    labels = {game.match for game in event.games}
    fresh = (label for number in count(1) if (label := f"X{number}") not in labels)
    taken = {""}
    for games in meetings:
        label = games[0].match if games[0].match not in taken else next(fresh)
        taken.add(label)
        if others := [game for game in games if game.match != label]:
            event = event.with_games([game._replace(match=label) for game in others], others)
    return event


def _freed(event: Event) -> Event:
    """A bye whose game has gone is a bye again. One that was only held for the game goes too."""
    stale = [
        row
        for row in event.games
        if row.reason == Reason.CROSS_GAME and not in_place_of(row, event.cross_games)
    ]
    last = {section.name: section.last_round for section in event.sections}
    kept = [row for row in stale if row.round <= last.get(row.section, 0)]
    freed = [row._replace(match="").because(Reason.NONE) for row in kept]
    return event.with_games(freed, stale) if stale else event


def _bye_for(event: Event, game: Game, player: int) -> Game | None:
    """The player's bye in the game's round, or else the nearest; failing that, a new row."""
    home = next((s for s in event.sections if player in s.by_id), None)
    if not (home and home.features.pairs_by_score) or home.name in event.blocked_sections:
        return None
    rows = [row for row in event.games if row.counts and player in row.seats]
    byes = [row for row in rows if row.result in BYES and not in_place_of(row, event.cross_games)]
    across_rounds = game.kind == GameKind.CROSS_ROUND
    fitting = [bye for bye in byes if bye.round == game.round] or [
        bye
        for bye in byes
        if bye.result == Result.BYE and (across_rounds or bye.round == home.last_round)
    ]
    if fitting:
        return min(fitting, key=lambda bye: (abs(bye.round - game.round), bye.round))
    coming = home.last_round + 1
    for number in (game.round, coming) if across_rounds else (game.round,):
        is_held = 0 < number <= min(coming, home.settings.rounds or coming)
        if is_held and all(row.round != number for row in rows):
            return Game(home.name, number, player, result=Result.BYE)
    return None


def require_byes(event: Event, game: Game) -> None:
    """Raises SheetPairError unless a new game can count for both of its players."""
    if not game.black:
        raise invalid(f"A {game.kind} game needs two players. Name Black.")
    for player in game.seats:
        if not _bye_for(event, game, player):
            raise invalid(
                f"{event.names[player]} has no bye in a Swiss for this game to replace. Give "
                "another round, or make it an extra game."
            )


def check_cross_games(section: Section) -> Iterator[Message]:
    event = section.event
    rows = [row for row in section.rows if row.kind in CROSS_KINDS]
    for game in rows:
        players = event.matchup(game)
        for player in (seat for seat in game.seats if not _has_bye_for(event, game, seat)):
            text = (
                f"{players} is rated, but does not count for {event.names[player]}, who has no bye "
                "in a Swiss for it to replace. Correct its Round, or make its Kind extra game."
            )
            yield warning(text, game.place("Kind"), Code.RULING, player)
        if game.pending:
            text = (
                f"The {game.kind} game {players} has no result. Until it has, it is a draw for "
                "pairing and nothing in the standings."
            )
            yield warning(text, game.place(), Code.UNFINISHED_GAME)
