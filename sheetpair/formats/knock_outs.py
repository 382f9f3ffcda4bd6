"""Knock-outs in files that hold games but no bracket."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.knockout.system import bracket_of
from sheetpair.model.event import Event, Section
from sheetpair.model.records import Status
from sheetpair.model.results import Result
from sheetpair.model.settings.systems import System

_WENT_ON = "Won a level match:"


def level_winners(section: Section, numbers: Mapping[int, int]) -> Iterator[str]:
    """A comment line naming the winner of each tied match, which the results do not show."""
    if bracket := bracket_of(section):
        for tie in bracket.ties:
            if tie.comparisons and tie.winner:
                game = tie.own_row
                winner = next(seat for seat in game.seats if bracket.owner[seat] == tie.winner.id)
                yield f"{_WENT_ON} number {numbers[winner]} in round {game.round}"


def as_knock_out(event: Event, name: str, remarks: Iterable[str], *, double: bool) -> Event | None:
    """The event with this section as a knock-out, if its games follow SheetPair's bracket."""
    event = _without_absentees(_with_winners(event, name, remarks), name)
    # A Swiss has one bye a round, so the readers take the other seeds' for awarded ones.
    awarded = [game for game in event.section(name).games if game.result == Result.FULL_BYE]
    event = event.with_games([game._replace(result=Result.BYE) for game in awarded], awarded)
    column = name if len(event.sections) > 1 else ""
    fits: dict[int, Event] = {}
    for settings in _formats(double):
        trial = event.with_settings(settings | {"Rounds": "", "Check pairings": ""}, column)
        section = trial.section(name)
        bracket = bracket_of(section)
        if bracket and not any(message.is_problem for message in system_of(section).check()):
            fits.setdefault(bracket.rounds, trial)
    if not fits:
        return None
    stated = event.section(name).settings.rounds
    rounds = stated if stated in fits else next(iter(fits))
    return fits[rounds].with_settings({"Rounds": str(rounds)}, column)


def _formats(double: bool) -> Iterator[dict[str, str]]:
    """The settings of each knock-out format to try, the simplest first."""
    extras = {System.KNOCK_OUT: "Third-place match", System.DOUBLE_KNOCK_OUT: "Grand final reset"}
    for system in (System.DOUBLE_KNOCK_OUT,) if double else extras:
        for games in ("", "2"):
            for extra in ("", "Yes"):
                yield {"System": system.value, "Games per match": games, extras[system]: extra}


def _with_winners(event: Event, name: str, remarks: Iterable[str]) -> Event:
    pattern = re.compile(rf"{_WENT_ON} number ([0-9]{{1,5}}) in round ([0-9]{{1,3}})")
    by_number = {player.sno: player.id for player in event.section(name).players}
    won = {(int(m[2]), by_number.get(int(m[1]))) for m in map(pattern.search, remarks) if m}
    games = (
        game._replace(winner=next((seat for seat in game.seats if (game.round, seat) in won), 0))
        if game.section == name
        else game
        for game in event.games
    )
    return replace(event, games=tuple(games))


def _without_absentees(event: Event, name: str) -> Event:
    """Withdraw the players who are not in round 1, so that they are no late entries."""
    section = event.section(name)
    if section.features.pairs_teams:
        return event
    opening = section.games_by_round.get(1, ())
    drawn = {seat for game in opening if game.result != Result.ZERO_BYE for seat in game.seats}
    absent = [player for player in section.players if opening and player.id not in drawn]
    return event.with_players([player._replace(status=Status.WITHDRAWN) for player in absent])
