"""Entering results."""

from collections.abc import Sequence

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome, in_section
from sheetpair.actions.listed_games import FoundGame, ListedGames, ReportedResult
from sheetpair.actions.update import what_next
from sheetpair.journal.history import History
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Message, SheetPairError, invalid, note, warning
from sheetpair.model.records import Game
from sheetpair.model.results import read_result, result_for, reversed_result, verdict_of
from sheetpair.model.text import fold_name, join_words, pluralise


def result_action(reports: Sequence[ReportedResult], section: SectionChoice = None) -> Action:
    def run(inputs: CheckedInputs) -> Outcome:
        outcome = enter_results(inputs.event, reports, inputs.history)
        others = _other_sections(inputs.event, reports, section)
        return outcome._replace(messages=[*others, *outcome.messages])

    return Action("result", run, section, Corrects.CHECKS)


def _other_sections(
    event: Event, reports: Sequence[ReportedResult], section: SectionChoice
) -> list[Message]:
    """A line's own Section holds, even if another was asked for."""
    asked = event.chosen_names(section)
    listed = (name for report in reports for name in event.chosen_names(report.section))
    others = [name for name in dict.fromkeys(listed) if name not in asked]
    text = f"The list has results of {join_words(others)}, and they go there as it says."
    return [warning(text)] * bool(others)


def enter_results(event: Event, reports: Sequence[ReportedResult], history: History) -> Outcome:
    """Enter all the results, or none if any is wrong. `history` knows the names corrected since."""
    games = ListedGames(event, history)
    remarks: list[Message] = []
    changed: dict[Game, Game] = {}
    problems: list[Message] = []
    for report in reports:
        try:
            found = games.find(report)
            game, entered = found.game, _entered(event, found, report)
            if changed.setdefault(game, entered) != entered:
                which = f"Board {game.board}" if game.board else event.matchup(game)
                raise invalid(f"{which} has two different results. Keep one.")
            if game.section not in event.blocked_sections:
                remarks += _differences(event, found, entered, report)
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
    return Outcome(after, [*remarks, _summary(event, list(changed.values())), *states])


def _entered(event: Event, found: FoundGame, report: ReportedResult) -> Game:
    """The result and the winner go to the people whom the report means, whatever their colours."""
    game = found.game
    try:
        result, go = read_result(report.result), event.section(game.section).settings.is_go
        result = result and result_for(result, has_opponent=bool(game.black), go=go)
    except ValueError as error:
        raise invalid(f"'{report.result}' {error}") from None
    entered = game._replace(result=reversed_result(result) if found.is_reversed else result)
    if not report.winner:
        return entered
    as_listed = game._replace(white=game.black, black=game.white) if found.is_reversed else game
    try:
        return entered._replace(winner=winner_of(event, as_listed, report.winner))
    except ValueError as error:
        raise invalid(f"'{report.winner}' {error}") from None


def _differences(
    event: Event, found: FoundGame, entered: Game, report: ReportedResult
) -> list[Message]:
    """A warning if the names have decided against the list's colours or board."""
    differences = ["the colours the other way round"] * found.is_reversed
    if report.board and report.board != entered.board:
        differences.append(f"this game on board {report.board}")
    if not differences:
        return []
    board = f" on board {entered.board}" * bool(entered.board)
    text = (
        f"The list has {join_words(differences)}. Entered by the players: "
        f"{event.matchup(entered)}, {entered.result}{board}."
    )
    return [warning(text)._replace(address=report.address)]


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
        current = {section.name: section.current_round for section in event.sections}
        rounds = sorted({game.round for game in games})
        which = f" in {'rounds' if rounds[1:] else 'round'} {join_words(rounds)}"
        is_elsewhere = any(game.round != current[game.section] for game in games)
        return note(f"Entered {pluralise(len(games), 'result')}{which * is_elsewhere}.")
    game = games[0]
    players = f"{event.names[game.white]} - {event.names.get(game.black, 'nobody')}"
    result = game.result or "no result"
    # Go lists Black first, so a bare score is easily taken the wrong way round.
    verdict = verdict_of(game.result) if event.section(game.section).settings.is_go else None
    if verdict and game.black and verdict.white != verdict.black:
        winner = game.white if verdict.white > verdict.black else game.black
        result = f"{event.names[winner]} wins ({result})"
    return note(f"Round {game.round}, board {game.board}: {players}, {result}.")
