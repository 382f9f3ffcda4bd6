"""Telling the director what a corrected result moved."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheetpair.engine.prizes.awards import winnings
from sheetpair.engine.standings.players import standings
from sheetpair.journal.snapshot import GAME, Changes, Key
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.points import as_text
from sheetpair.model.records import PRIZE_LIST, Game

_MOST_TOLD = 15


class _Move(NamedTuple):
    text: str
    same_points: bool
    same_prize: bool


def corrections(after: Event, known: Mapping[Key, Game], changed: Changes) -> list[Message]:
    """Each corrected result, and the points, places and prizes that the corrections moved."""
    fixed = {
        (old.round, old.white, old.black, old.counts): old.result
        for key, record in changed.items()
        if key[0] == GAME and record and (old := known.get(key)) and old.result
        if old.result != Game(*record).result
    }
    if not fixed:
        return []
    games = {
        game: game._replace(result=fixed[which])
        for game in after.games
        if (which := (game.round, game.white, game.black, game.counts)) in fixed
        and game.section not in after.blocked_sections
    }
    # Not the last state, or results entered since would seem to have moved places too.
    uncorrected = after.with_games(games.values(), games)
    messages = [warning(_correction(after, game, old), game.place()) for game, old in games.items()]
    for name in dict.fromkeys(game.section for game in games):
        pairs = zip(
            uncorrected.section(name).divisions, after.section(name).divisions, strict=False
        )
        moves = [move for then, now in pairs for move in _moves(then, now)]
        moves.sort(key=lambda move: (move.same_points, move.same_prize))
        messages += (note(move.text) for move in moves[:_MOST_TOLD])
        if len(moves) > _MOST_TOLD:
            messages.append(
                note(f"{len(moves) - _MOST_TOLD:,} more changed places: see Standings.")
            )
    return messages


def _correction(event: Event, game: Game, old: Game) -> str:
    players = event.matchup(game)
    section = event.section(game.section)
    by_score = section.features.pairs_by_score
    later = " Later pairings stay." * (by_score and game.round < section.last_round)
    return f"Round {game.round}, {players}: {old.result} is now {game.result or 'blank'}.{later}"


def _moves(then: Section, now: Section) -> Iterator[_Move]:
    earlier = {standing.player.id: standing for standing in standings(then)}
    prizes_then, prizes_now = (
        winnings(s) if s.event.list_rows(PRIZE_LIST) else {} for s in (then, now)
    )
    for standing in standings(now):
        player = standing.player.id
        old = earlier.get(player, standing)
        figures = {
            "points": (as_text(old.points), as_text(standing.points)),
            "place": (old.rank, standing.rank),
            "prize": (prizes_then.get(player, "none"), prizes_now.get(player, "none")),
        }
        moved = {what: f"{what} {a} to {b}" for what, (a, b) in figures.items() if a != b}
        if moved:
            text = f"{now.event.names[player]}: {', '.join(moved.values())}."
            yield _Move(text, "points" not in moved, "prize" not in moved)
