"""What is wrong with an event as it stands. It is checked before every action."""

from collections.abc import Iterator

from sheetpair.actions.outcome import in_section
from sheetpair.engine.lazy import load
from sheetpair.engine.standings.players import check_tie_break_lists
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Level, Message, warning
from sheetpair.model.records import LABELS, PRIZE_LIST, SCHEDULE, Game, Player
from sheetpair.model.results import ADJOURNED

_LIST_CHECKS = {
    PRIZE_LIST: "engine.prizes.prize_list:check",
    LABELS: "engine.ratings.labels:check",
    SCHEDULE: "engine.timetable:check",
}


def check_event(event: Event) -> list[Message]:
    """A section's own system looks at it only once its rows make sense."""
    messages = list(seated_twice(event))
    unsound = event.held_up | {message.section for message in messages}
    for section in event.sections:
        if section.name not in unsound:
            found = [*_shared_numbers(section)] or [
                *section.scheduler.check(),
                *check_tie_break_lists(section),
            ]
            if section.settings.is_go:
                found += load("engine.systems.handicaps:check")(section)
            messages += in_section(section, [*found, *_unfinished(section)])
    for sheet, check in _LIST_CHECKS.items():
        if event.list_rows(sheet):
            messages += load(check)(event)
    return messages


def seated_twice(event: Event) -> Iterator[Message]:
    seats = [(g.round, seat) for g in event.games if g.round and g.counts for seat in g.seats]
    if len(set(seats)) == len(seats):
        return
    first: dict[tuple[int, int], Game] = {}
    for game in event.games:
        for side, seat in zip(("White", "Black"), game.seats, strict=False):
            earlier = first.get((game.round, seat))
            if game.counts and game.round and earlier:
                where = "on both sides of this game"
                if earlier is not game:
                    where = f"also {_row_name(earlier)} in round {game.round}"
                text = (
                    f"{event.names[seat]} is {where}. Change one of the two, or set Kind to "
                    "extra game."
                )
                yield Message(Level.INVALID, text, game.place(side), game.section)
            elif game.counts:
                first[game.round, seat] = game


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
            yield Message(Level.INVALID, text, player.place("SNo"))


def _unfinished(section: Section) -> Iterator[Message]:
    for game in (game for game in section.rows if game.result == ADJOURNED):
        players = section.event.matchup(game)
        text = f"Round {game.round}, {players} is unfinished. Type its result when there is one."
        yield warning(text, game.place())
