"""What is wrong with an event as it stands. It is checked before every action."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sheetpair.actions.action import in_section
from sheetpair.actions.cross_games import check_cross_games
from sheetpair.actions.departures import check_departures
from sheetpair.actions.re_entries import check_re_entries
from sheetpair.actions.rulings import check_rulings
from sheetpair.actions.setting_scopes import idle_settings
from sheetpair.actions.two_games import check_two_games
from sheetpair.engine.prizes.prize_list import check_prizes
from sheetpair.engine.ratings.labels import check_labels
from sheetpair.engine.standings.players import check_tie_break_lists
from sheetpair.engine.systems.attendance import check_attendance, check_nightly
from sheetpair.engine.systems.base import system_of
from sheetpair.engine.systems.handicaps import check_ranks
from sheetpair.engine.timetable import check_schedule
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Level, Message, fault, warning
from sheetpair.model.records import LABELS, PRIZE_LIST, RULE_CHANGES, SCHEDULE, Game, Player
from sheetpair.model.results import Result, is_go_result
from sheetpair.model.text import pluralise

_LIST_CHECKS = {
    PRIZE_LIST: check_prizes,
    LABELS: check_labels,
    SCHEDULE: check_schedule,
    RULE_CHANGES: check_departures,
}


def check_event(event: Event) -> list[Message]:
    """Run every check. Blocked sections, and those that seat someone twice, get no others."""
    messages = list(seated_twice(event))
    skipped = event.blocked_sections | {message.section for message in messages}
    for section in event.sections:
        if section.name not in skipped:
            found = [*_shared_numbers(section)] or [
                *system_of(section).check(),
                *check_tie_break_lists(section),
                *check_nightly(section),
            ]
            for more in (check_ranks, check_attendance, _unfinished, _go_results, _uncounted):
                found += more(section)
            found += [
                *_against_oneself(section),
                *check_two_games(section),
                *check_rulings(section),
                *check_cross_games(section),
            ]
            messages += in_section(section, found)
    messages += check_re_entries(event)
    messages += idle_settings(event)
    for sheet, check in _LIST_CHECKS.items():
        if event.list_rows(sheet):
            messages += check(event)
    return messages


def seated_twice(event: Event) -> Iterator[Message]:
    for game, side, seat, earlier in second_seats(event, event.games):
        where = "on both sides of this game"
        if earlier is not game:
            where = f"also {_row_name(earlier)} in round {game.round}"
        text = f"{event.names[seat]} is {where}. Change one of the two, or set Kind to extra game."
        if game.black and Result.BYE in (game.result, earlier.result):
            text += " To score it in place of a bye, set Kind to cross-round or cross-section."
        yield fault(text, game.place(side), Code.SEATED_TWICE, seat)._replace(section=game.section)


def second_seats(event: Event, games: Iterable[Game]) -> Iterator[tuple[Game, str, int, Game]]:
    """Each game, column and player that a round has no room for, with the player's first game."""
    games = [game for game in games if game.round and game.counts]
    seats = [(game.round, game.white) for game in games]
    seats += [(game.round, game.black) for game in games if game.black]
    if len(set(seats)) == len(seats):
        return
    room = {section.name: section.features.games_per_round for section in event.sections}
    free = {section.name for section in event.sections if section.features.players_choose}
    held: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for game in games:
        if game.section in free and game.white != game.black:
            continue
        for side, seat in zip(("White", "Black"), game.seats, strict=False):
            earlier = held[game.round, seat]
            is_same_match = earlier and game.black and {*earlier[0].seats} == {*game.seats}
            if earlier and not (is_same_match and len(earlier) < room.get(game.section, 1)):
                yield game, side, seat, earlier[0]
            earlier.append(game)


def _row_name(game: Game) -> str:
    row = f" (row {game.row})" if game.row else ""
    if not game.black:
        return f"down for a {game.result or 'bye'}{row}"
    return f"on board {game.board}{row}" if game.board else f"in another game{row}"


def _shared_numbers(section: Section) -> Iterator[Message]:
    holders: dict[tuple[str, int], Player] = {}
    for player in section.entries:
        other = holders.setdefault((player.group, player.sno), player)
        if player.sno and other is not player:
            text = f"{player.name} and {other.name} both have SNo {player.sno}. Clear one of them."
            yield fault(text, player.place("SNo"), Code.SHARED_NUMBER, other.id, player.sno)


def _against_oneself(section: Section) -> Iterator[Message]:
    """Extra games and play-offs. In a game that counts, this is being seated twice."""
    for game in (game for game in section.rows if game.white == game.black and not game.counts):
        text = f"{section.event.names[game.white]} is on both sides of this game. Change one."
        yield warning(text, game.place("Black"), Code.BAD_CELL)


def _go_results(section: Section) -> Iterator[Message]:
    if section.settings.is_go:
        return
    if games := [game for game in section.rows if is_go_result(game.result)]:
        text = (
            f"This is chess, but {pluralise(len(games), 'game has', 'games have')} a result of Go, "
            f"such as {games[0].result}, where B+ counts as Black's win and W+ as White's. Type "
            "1-0, 0-1 or ½-½ instead, or set Game to Go."
        )
        yield warning(text, games[0].place(), Code.BAD_CELL)


def _unfinished(section: Section) -> Iterator[Message]:
    for game in (game for game in section.rows if game.result == Result.ADJOURNED):
        players = section.event.matchup(game)
        text = f"Round {game.round}, {players} is unfinished. Type its result when there is one."
        yield warning(text, game.place(), Code.UNFINISHED_GAME)


def _uncounted(section: Section) -> Iterator[Message]:
    """Games in a round that is not paired, which the standings leave out."""
    rounds = section.settings.rounds
    for number in (number for number in section.games_by_round if number > section.last_round):
        for game in (game for game in section.games_by_round[number] if game.black):
            players = section.event.matchup(game)
            is_too_late = 0 < rounds < number
            text = f"The result of {players} does not count until round {number} is paired."
            if is_too_late:
                text = (
                    f"{players} is in round {number}, but round {rounds} is the last, so it counts "
                    "nowhere. Correct its Round, or make its Kind extra game or play-off."
                )
            told = warning(text, game.place(), Code.UNCOUNTED_GAME, number, *game.seats)
            if is_too_late and game.result:
                yield told._replace(level=Level.REFUSED, overridable=True)
            elif is_too_late or game.result:
                yield told
