"""Board numbers: each section has a range of its own, and a fixed board holds every round."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import count

from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, warning
from sheetpair.model.records import Game
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words
from sheetpair.model.two_games import SECOND_GAME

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
    """Number the new games' boards, around those in use here and in other sections.

    The sections that are `moving` on to their next round give up the boards of their last.
    """
    fixed = event.fixed_boards
    others = [game for game in event.games if game.section != section.name]
    in_play = {game.board for game in others if game.pending}
    staying = (s for s in section.event.sections if s.name not in (section.name, *moving))
    last = {game.board for s in staying for game in s.games_by_round.get(s.current_round, ())}
    reserved = fixed | in_play | last
    elsewhere = {(game.round, game.board) for game in others} if fixed else set()
    taken: dict[int, set[int]] = defaultdict(set)
    for game in (*section.rows, *games):
        taken[game.round].add(game.board)
    free: dict[int, Iterator[int]] = defaultdict(lambda: count(start))
    numbered: list[Game] = []
    for game in games:
        if game.match == SECOND_GAME and numbered and numbered[-1].seats == game.seats[::-1]:
            game = game._replace(board=numbered[-1].board)
        elif game.black and (not game.board or (game.board in in_play and not game.row)):
            used = taken[game.round]
            own = sorted(event.by_id[seat].fixed_board for seat in game.seats) if fixed else []
            own = [n for n in own if n and n not in in_play and (game.round, n) not in elsewhere]
            board = next((number for number in own if number not in used), 0)
            board = board or next(
                n for n in free[game.round] if n not in used and n not in reserved
            )
            used.add(board)
            game = game._replace(board=board)
            game = _noted(event, game) if fixed else game
        numbered.append(game)
    return numbered


def after_swap(event: Event, old: Sequence[Game], new: Sequence[Game]) -> list[Game]:
    """The games that replace `old`, each moved to its player's fixed board if that is free."""
    if not event.fixed_boards:
        return list(new)
    number, name = old[0].round, old[0].section
    in_use = {
        game.board
        for game in event.games
        if game not in old and (game.round == number or (game.pending and game.section != name))
    }
    boards = {game.board: game.board for game in new if game.black}
    claimed: set[int] = set()
    wishes = [
        (game.board, wish)
        for game in new
        for seat in game.seats
        if game.board in boards and (wish := event.by_id[seat].fixed_board)
    ]
    for board, wish in sorted(wishes, key=lambda each: each[0] != each[1]):
        if wish not in in_use and board not in claimed:
            boards |= {other: boards[board] for other, at in boards.items() if at == wish}
            boards[board] = wish
            claimed.add(board)
            in_use.add(wish)
    outdated = [remark for game in old if game.black and (remark := _off_fixed_board(event, game))]
    moved = []
    for game in new:
        for remark in outdated:
            game = game._replace(note=game.note.replace(remark, "").strip())
        moved.append(_noted(event, game._replace(board=boards[game.board])) if game.black else game)
    return moved


def _noted(event: Event, game: Game) -> Game:
    remark = _off_fixed_board(event, game)
    return game if remark in game.note else game._replace(note=f"{game.note} {remark}".lstrip())


def _off_fixed_board(event: Event, game: Game) -> str:
    """For the Note: who is not at their fixed board in this game, and why."""
    fixed = {seat: event.by_id[seat].fixed_board for seat in game.seats}
    why = "both players have one" if game.board in fixed.values() else "another game has it"
    return " ".join(
        f"{event.names[seat]} is not at fixed board {board}: {why}."
        for seat, board in fixed.items()
        if board not in (0, game.board)
    )


def fixed_board_warnings(event: Event, games: Sequence[Game]) -> list[Message]:
    """For the games that could not be put on a player's fixed board."""
    rounds: dict[str, list[Game]] = defaultdict(list)
    for game in games if event.fixed_boards else ():
        if game.black and (remark := _off_fixed_board(event, game)) and remark in game.note:
            rounds[remark].append(game)
    messages = []
    for remark, found in rounds.items():
        where = join_words([f"round {game.round} on board {game.board}" for game in found], most=3)
        players = map(event.by_id.__getitem__, found[0].seats)
        player = next(p for p in players if p.fixed_board not in (0, found[0].board))
        messages.append(warning(f"{remark} They play {where}.", player.place("Fixed board")))
    return messages


def late_fixed_boards(before: Section, section: Section) -> list[Message]:
    """A Fixed board that is typed after pairing moves no game that is posted."""
    earlier = before.event.by_id
    return [
        warning(
            f"{player.name}'s Fixed board holds from the next pairing. To move a game that is "
            "paired already, type over its Board on Rounds.",
            player.place("Fixed board"),
        )
        for player in section.entries
        if player.fixed_board and earlier.get(player.id, player).fixed_board != player.fixed_board
        if any(player.id in g.seats and g.board != player.fixed_board for g in section.pending)
    ]


def shared_boards(event: Event, *, played: bool = False) -> list[Message]:
    """A warning for each game on another's board: in one round, or in two sections at once.

    Games with a result are looked at only if `played`, and across sections only in a round that
    is still going on.
    """
    holders: dict[Hashable, Game] = {}
    messages = []
    for section in event.sections:
        now = section.current_round if section.pending else None
        for game in section.rows if played else [row for row in section.rows if not row.result]:
            if not (game.black and game.board and 0 < game.round <= section.last_round):
                continue
            times: list[Hashable] = [("open", game.round)] * game.pending
            times += ["now"] * (game.pending and game.round == now)
            if played and game.counts:
                times += [("in", section.name, game.round), *[game.round] * (game.round == now)]
            held = [holders.setdefault((time, game.board), game) for time in times]
            # The games of a match between the same two follow each other on one board.
            if first := next((other for other in held if {*other.seats} != {*game.seats}), None):
                messages.append(_shared_board(event, first, game))
    return messages


def _shared_board(event: Event, first: Game, second: Game) -> Message:
    games = " and ".join(
        f"{event.matchup(game)} ({f'{game.section}, ' * bool(game.section)}round {game.round})"
        for game in (first, second)
    )
    text = f"Board {second.board} has two games: {games}. Give one of them another Board."
    message = warning(text, second.place("Board"), Code.SHARED_BOARD, second.round, *second.seats)
    return message._replace(section=second.section)


def next_free_board(section: Section, number: int) -> int:
    """The one after a posted round's last, fixed boards aside."""
    fixed = section.event.fixed_boards
    boards = (game.board for game in section.games_by_round.get(number, ()))
    return max((board for board in boards if board not in fixed), default=0) + 1
