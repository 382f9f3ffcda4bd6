"""Entering results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.actions.action import Action, Corrects, Outcome, in_section
from sheetpair.actions.update import what_next
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Message, SheetPairError, invalid, note
from sheetpair.model.records import Game
from sheetpair.model.results import read_result, result_for, verdict_of
from sheetpair.model.text import fold_name, join_words, pluralise


class ReportedResult(NamedTuple):
    """One result as it was reported. Round 0 is the current round; a blank result clears."""

    board: int
    result: str
    round: int = 0
    section: SectionChoice = None
    winner: str = ""
    address: str = ""


def result_action(reports: Sequence[ReportedResult], section: SectionChoice = None) -> Action:
    return Action(
        "result", lambda inputs: enter_results(inputs.event, reports), section, Corrects.CHECKS
    )


def enter_results(event: Event, reports: Sequence[ReportedResult]) -> Outcome:
    """Enter all the results, or none if any is wrong."""
    boards: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for game in event.games:
        if game.board:
            boards[game.round, game.board].append(game)
    changed: dict[Game, Game] = {}
    problems: list[Message] = []
    for report in reports:
        try:
            game = _find(event, boards, report)
            entered = _entered(event, game, report)
            if changed.setdefault(game, entered) != entered:
                raise invalid(f"Board {report.board} has two different results. Keep one.")
        except SheetPairError as error:
            problems += [message._replace(address=report.address) for message in error.messages]
    if problems:
        raise SheetPairError(*problems)
    changed = {
        old: new for old, new in changed.items() if old.section not in event.blocked_sections
    }
    if not changed:
        return Outcome(event, [note("There were no results to enter.")] * (not reports), done=False)
    after = event.with_games(changed.values(), changed)
    touched = [after.section(name) for name in dict.fromkeys(game.section for game in changed)]
    states = [message for s in touched for message in in_section(s, [what_next(s)])]
    return Outcome(after, [_summary(event, list(changed.values())), *states])


def _find(event: Event, boards: dict[tuple[int, int], list[Game]], report: ReportedResult) -> Game:
    sections = event.chosen_sections(report.section)
    found = [
        game
        for section in sections
        for game in boards.get((report.round or section.current_round, report.board), ())
        if game.section == section.name
    ]
    if len(found) > 1:
        found = [game for game in found if game.pending] or found
    if len({game.section for game in found}) > 1:
        names = join_words(sorted({game.section for game in found}))
        raise invalid(f"{names} each have a board {report.board}. Say which section.")
    if not found:
        raise invalid(_no_board(sections, report))
    return found[0]


def _no_board(sections: Sequence[Section], report: ReportedResult) -> str:
    which = f"Round {report.round}" if report.round else "The current round"
    ranges = []
    for section in sections:
        games = section.games_by_round.get(report.round or section.current_round, ())
        if boards := sorted({game.board for game in games if game.board}):
            ranges.append(f"{boards[0]} to {boards[-1]}" if boards[1:] else str(boards[0]))
    if not ranges:
        return f"{which} is not paired, so it has no board {report.board}. Pair it first."
    return f"{which} has no board {report.board}. Its boards are {join_words(ranges)}."


def _entered(event: Event, game: Game, report: ReportedResult) -> Game:
    try:
        result, go = read_result(report.result), event.section(game.section).settings.is_go
        result = result and result_for(result, has_opponent=bool(game.black), go=go)
    except ValueError as error:
        raise invalid(f"'{report.result}' {error}") from None
    if not report.winner:
        return game._replace(result=result)
    try:
        return game._replace(result=result, winner=winner_of(event, game, report.winner))
    except ValueError as error:
        raise invalid(f"'{report.winner}' {error}") from None


def winner_of(event: Event, game: Game, typed: str) -> int:
    """The player whom a name, an ID, a team or a colour picks out of a game."""
    picked = [
        seat
        for colour, seat in zip(("white", "black"), game.seats, strict=False)
        for player in [event.by_id[seat]]
        if fold_name(typed)
        in map(
            fold_name, (colour, colour[0], str(seat), player.name, event.names[seat], player.team)
        )
    ]
    words = set(fold_name(typed).replace(",", " ").split())
    picked = picked or [
        seat
        for seat in game.seats
        if words and words <= set(fold_name(event.names[seat]).replace(",", " ").split())
    ]
    if len(picked) != 1:
        names = join_words([event.names[seat] for seat in game.seats], "or")
        raise ValueError(f"is not one of this game's players. Type {names}.")
    return picked[0]


def _summary(event: Event, games: Sequence[Game]) -> Message:
    if len(games) > 1:
        return note(f"Entered {pluralise(len(games), 'result')}.")
    game = games[0]
    players = f"{event.names[game.white]} - {event.names.get(game.black, 'nobody')}"
    result = game.result or "no result"
    # Go lists Black first, so a bare score is easily taken the wrong way round.
    verdict = verdict_of(game.result) if event.section(game.section).settings.is_go else None
    if verdict and game.black and verdict.white != verdict.black:
        winner = game.white if verdict.white > verdict.black else game.black
        result = f"{event.names[winner]} wins ({result})"
    return note(f"Round {game.round}, board {game.board}: {players}, {result}.")
