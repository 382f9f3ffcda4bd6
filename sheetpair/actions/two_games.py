"""Keeping the two rows of a two-game round in step, whichever of them a person types in."""

from collections.abc import Iterator, Sequence

from sheetpair.actions.action import open_sections
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, fault, warning
from sheetpair.model.records import Game
from sheetpair.model.results import (
    OPEN_TOTALS,
    TOTALS,
    Result,
    from_halves,
    reversed_result,
    verdict_of,
)
from sheetpair.model.two_games import FIRST_GAME, SECOND_GAME, both_games, by_meeting


def with_both_games(before: Event, after: Event) -> Event:
    """Each typed game with its return game, and each typed total on both rows."""
    sections = [s for s in open_sections(after, None) if s.features.games_per_round > 1]
    if not sections:
        return after
    earlier = {(game.round, game.seats, game.counts): game.result for game in before.games}
    changed: dict[Game, Game] = {}
    added: list[Game] = []
    for games in (games for section in sections for games in by_meeting(section.rows)):
        first = games[0]
        is_new = (first.round, first.seats[::-1], True) not in earlier
        if (
            len(games) == 1
            and first.counts
            and is_new
            and (first.pending or first.result in TOTALS)
        ):
            rows = both_games(first)
        elif _are_a_pair(games):
            rows = _labelled(games)
        else:
            continue
        was = [earlier.get((row.round, row.seats, row.counts), Result.NONE) for row in rows]
        rows = [row._replace(result=r) for row, r in zip(rows, _in_step(rows, was), strict=True)]
        changed |= {old: new for old, new in zip(games, rows, strict=False) if old != new}
        added += rows[len(games) :]
    return after.with_games([*changed.values(), *added], changed) if changed or added else after


def _are_a_pair(games: Sequence[Game]) -> bool:
    return len(games) == 2 and games[0].white == games[1].black


def _labelled(games: list[Game]) -> list[Game]:
    first, second = games
    if not first.counts:
        return games
    return [first._replace(match=FIRST_GAME), second._replace(match=SECOND_GAME)]


def _in_step(rows: Sequence[Game], was: Sequence[Result]) -> list[Result]:
    """The rows' results once a total has had its effect. A contradiction is left for the check."""
    results = [row.result for row in rows]
    for own, other in ((0, 1), (1, 0)):
        total, beside = results[own], results[other]
        if total not in TOTALS:
            continue
        is_typed, other_is_typed = total != was[own], beside != was[other]
        if not beside and other_is_typed and was[other] in TOTALS and not is_typed:
            return [Result.NONE] * 2
        if not beside or (beside in TOTALS and not other_is_typed):
            results[other] = reversed_result(total)
        elif rest := _remainder(total, beside):
            results[own] = rest
    if results[0] in TOTALS and results[1] == reversed_result(results[0]):
        return [result if result in OPEN_TOTALS else TOTALS[result] for result in results]
    return results


def _remainder(total: Result, other_game: Result) -> Result:
    """What a total leaves for its own row, given the return game. Blank if they do not fit."""
    share, rest = verdict_of(total), verdict_of(reversed_result(total))
    other = None if other_game in TOTALS else verdict_of(other_game)
    if not (share and rest and other) or other.white + other.black != 2:
        return Result.NONE
    halves = share.white + rest.black - other.black
    if not 0 <= halves <= 2 or (other.played and not share.played):
        return Result.NONE
    return from_halves(halves, 2 - halves, played=share.played)


def with_total(games: Sequence[Game], total: Result) -> list[Game]:
    """Two rows with a reported total, which is from the side of the first row's White.

    A game's own result stays, unless both have one and the total corrects them.
    """
    totals = (total, reversed_result(total))
    known = [bool(verdict_of(game.result)) and game.result not in TOTALS for game in games]
    if all(known) and _remainder(total, games[1].result) != games[0].result:
        known = [False, False]
    return [
        game if is_known else game._replace(result=own)
        for game, own, is_known in zip(games, totals, known, strict=True)
    ]


def check_two_games(section: Section) -> Iterator[Message]:
    if section.features.games_per_round == 1:
        return
    settings = section.settings
    for games in by_meeting(section.rows):
        first, last = games[0], games[-1]
        what = f"Round {first.round}, {section.event.matchup(first)}"
        about = (first.round, *first.seats)
        if totalled := next((game for game in games if game.result in TOTALS), None):
            problem = ""
            if not _are_a_pair(games):
                problem = "is for two games with the colours reversed. Type one game's result."
            elif last.result != reversed_result(first.result):
                other = first if totalled is last else last
                problem = f"does not fit {other.result} in the other game. Clear one of the two."
            elif totalled.rated_as or first.rated_as or last.rated_as:
                problem = "does not say how each game ended, as Rated as needs. Type both games."
            elif first.result == Result.TOTAL_LEVEL and (
                settings.win + settings.loss != 2 * settings.draw
            ):
                problem = (
                    "may be two draws or a win each, which score differently. Type both games."
                )
            if problem:
                text = f"{what}: {totalled.result} {problem}"
                yield fault(text, totalled.place(), Code.TWO_GAMES, *about)
        elif first.counts and not _are_a_pair(games):
            lack = "has only one of its two games" if last is first else "has the same White twice"
            text = f"{what} {lack}. Each player has White once, on a row of its own."
            yield warning(text, last.place("White"), Code.TWO_GAMES, *about)
