"""Entering results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sheetpair.actions.action import Action, CheckedInputs, Corrects, Outcome, in_section
from sheetpair.actions.listed_games import FoundGame, ListedGames, ReportedResult
from sheetpair.actions.two_games import with_both_games, with_total
from sheetpair.actions.update import what_next
from sheetpair.journal.history import History
from sheetpair.model.columns import read_rated_as
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Message, SheetPairError, invalid, note, warning
from sheetpair.model.records import Game
from sheetpair.model.results import (
    TOTALS,
    Result,
    read_result,
    result_for,
    reversed_result,
    verdict_of,
)
from sheetpair.model.text import fold_name, join_words, pluralise
from sheetpair.model.two_games import FIRST_GAME, SECOND_GAME

_SAY_WHICH = "Say which is meant by naming its White (in a command: --game 1 or --game 2)."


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
    summed_up: dict[Game, Game] = {}
    for report in _with_games_numbered(reports, games):
        try:
            found = games.find(report)
            meeting = games.meeting_of(found.game)
            found = _one_of(meeting, found, report)
            game, entered = found.game, _entered(event, found, report)
            for old, new in _rows_changed(meeting, game, entered, report).items():
                if changed.setdefault(old, new) != new:
                    which = f"Board {game.board}" if game.board else event.matchup(game)
                    raise invalid(f"{which} has two different results. Keep one.")
            if game.section not in event.blocked_sections:
                summed_up[game] = entered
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
    after = with_both_games(event, event.with_games(changed.values(), changed))
    summary = _summary(event, list(summed_up.values()))
    touched = [after.section(name) for name in dict.fromkeys(game.section for game in changed)]
    states = [message for s in touched for message in in_section(s, [what_next(s)])]
    return Outcome(after, [*remarks, summary, *states])


def _is_named(report: ReportedResult) -> bool:
    return any(report.white) or any(report.black)


def _with_games_numbered(
    reports: Sequence[ReportedResult], games: ListedGames
) -> Iterator[ReportedResult]:
    """Two lines for a board that has two games are those games, in their order."""
    where = [(r.board, r.round, str(r.section), _is_named(r)) for r in reports]
    lines, seen = Counter(where), Counter[tuple[int, int, str, bool]]()
    for key, report in zip(where, reports, strict=True):
        seen[key] += 1
        is_one_of_two = False
        if lines[key] == 2 and not (_is_named(report) or report.game):
            with suppress(SheetPairError):
                is_one_of_two = len(games.meeting_of(games.find(report).game)) == 2
        yield report._replace(game=seen[key]) if is_one_of_two else report


def _one_of(meeting: Sequence[Game], found: FoundGame, report: ReportedResult) -> FoundGame:
    """The game that is meant, where a board has two. A total goes by the first game's White."""
    if report.game > len(meeting):
        raise invalid(f"Board {found.game.board} has only one game in this round.")
    if len(meeting) == 1 or _is_named(report):
        return found
    if report.game:
        return FoundGame(meeting[report.game - 1])
    if report.rating_only:
        raise invalid(f"Board {found.game.board} has two games. {_SAY_WHICH}")
    with suppress(ValueError):
        if (result := read_result(report.result)) in TOTALS or not result:
            return FoundGame(meeting[0])
        if not any(game.pending for game in meeting):
            raise invalid(
                f"Both games on board {found.game.board} have a result. {_SAY_WHICH} Or give the "
                "score of both, such as 1½-½."
            )
    return found


def _rows_changed(
    meeting: Sequence[Game], game: Game, entered: Game, report: ReportedResult
) -> dict[Game, Game]:
    """A total, and the clearing of a whole board, are for both games."""
    if len(meeting) == 1 or report.rating_only:
        return {game: entered}
    rows = [game, *(other for other in meeting if other is not game)]
    if entered.result in TOTALS:
        return dict(zip(rows, with_total(rows, entered.result), strict=True))
    if not (entered.result or report.game or _is_named(report)):
        return {row: row._replace(result=Result.NONE) for row in rows}
    return {game: entered}


def _entered(event: Event, found: FoundGame, report: ReportedResult) -> Game:
    """The result and the winner go to the people whom the report means, whatever their colours."""
    game = found.game
    try:
        section = event.section(game.section)
        result = (read_rated_as if report.rating_only else read_result)(report.result)
        result = result and result_for(
            result,
            has_opponent=bool(game.black),
            go=section.settings.is_go,
            two_games=section.features.games_per_round > 1,
        )
    except ValueError as error:
        raise invalid(f"'{report.result}' {error}") from None
    result = reversed_result(result) if found.is_reversed else result
    entered = game._replace(rated_as=result) if report.rating_only else game._replace(result=result)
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
    if game.rated_as:
        result += f" in the standings, and rated as {game.rated_as}"
    if game.result in TOTALS:
        result += " over both games"
    elif game.match in (FIRST_GAME, SECOND_GAME):
        players = f"{game.match}, {players}"
    return note(f"Round {game.round}, board {game.board}: {players}, {result}.")
