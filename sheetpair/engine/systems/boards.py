"""Board numbers: each section has a range of its own, and a fixed board holds every round."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, warning
from sheetpair.model.records import Game
from sheetpair.model.settings import Settings

_SPARE_BOARDS = 2


def first_boards(event: Event) -> tuple[dict[str, int], list[Message]]:
    """Where each section's range starts. A range stays put until the one above outgrows it."""
    fixed = event.fixed_boards
    wanted: dict[str, int] = {}
    free = 1
    for index, section in enumerate(event.sections):
        settings = section.settings
        asked = settings.first_board if not index or "First board" in settings.overridden else 0
        is_swiss = section.features.pairs_by_score
        last = section.games_by_round.get(section.last_round, ()) if is_swiss else section.games
        in_use = [game.board for game in last if game.board and game.board not in fixed]
        wanted[section.name] = asked or min(in_use, default=free)
        end = wanted[section.name] + len(section.entries) // 2 + _SPARE_BOARDS - 1
        free = max(free, -(-end // 10) * 10 + 1)
    starts, messages = {}, []
    free = 1
    for section in sorted(event.sections, key=lambda section: wanted[section.name]):
        starts[section.name] = max(wanted[section.name], free)
        if starts[section.name] > wanted[section.name] and section.settings.first_board:
            text = (
                f"{section.name} starts at board {free}, not {wanted[section.name]}, because the "
                "section before it needs those boards."
            )
            messages.append(warning(text, Settings.first_board.place_in(section.settings)))
        free = starts[section.name] + len(section.entries) // 2
    return starts, messages


def with_boards(
    event: Event, section: Section, start: int, games: Sequence[Game], moving: Collection[str] = ()
) -> list[Game]:
    """Number the new games' boards, around those in use here and in sections not `moving`."""
    fixed = event.fixed_boards
    reserved = fixed | {
        game.board
        for other in event.sections
        if other.name != section.name and other.name not in moving
        for game in (*other.pending, *other.games_by_round.get(other.current_round, ()))
    }
    taken: dict[int, set[int]] = defaultdict(set)
    for game in (*section.rows, *games):
        taken[game.round].add(game.board)
    free: dict[int, Iterator[int]] = defaultdict(lambda: count(start))
    numbered = []
    for game in games:
        if game.black and not game.board:
            used = taken[game.round]
            own = sorted(event.by_id[seat].fixed_board for seat in game.seats) if fixed else []
            board = next((number for number in own if number and number not in used), 0)
            while not board or board in used or (board not in own and board in reserved):
                board = next(free[game.round])
            used.add(board)
            game = game._replace(board=board)
        numbered.append(game)
    return numbered


def next_free_board(section: Section, number: int) -> int:
    """The one after a posted round's last, fixed boards aside."""
    fixed = section.event.fixed_boards
    boards = (game.board for game in section.games_by_round.get(number, ()))
    return max((board for board in boards if board not in fixed), default=0) + 1
