"""Latecomers, no-shows and changes of section in a posted Swiss round. No other row moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from sheetpair.engine.systems.attendance import (
    AWAY,
    absence_row,
    checks_in_nightly,
    missed_rounds,
    round_absence,
    seated_in,
)
from sheetpair.engine.systems.base import PairingChange
from sheetpair.engine.systems.boards import next_free_board, with_boards
from sheetpair.engine.systems.handicaps import with_handicaps
from sheetpair.engine.systems.movers import can_patch, leavers, not_begun
from sheetpair.engine.systems.swiss.field import RoundPairing
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Code, Message, SheetPairError, note, refused, warning
from sheetpair.model.records import Game, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.scorecard import Scorecard
from sheetpair.model.text import join_words
from sheetpair.model.two_games import SECOND_GAME

MAY_END = (*AWAY, Reason.NOT_CHECKED_IN, Reason.LEFT_OUT)
"""The absences that Patch round takes back when the player is here after all."""

Decide = Callable[[int, Iterable[int], Mapping[int, Scorecard]], RoundPairing]


def patched_round(section: Section, decide: Decide) -> PairingChange:
    event, number = section.event, section.last_round
    cards = section.cards_for(number - 1)
    firsts_last = sorted(section.games_by_round[number], key=lambda game: game.match != SECOND_GAME)
    rows = {seat: game for game in firsts_last for seat in game.seats}
    leaving = leavers(section)
    absences = {
        p.id: round_absence(section.settings, p, number, cards[p.id]) for p in section.players
    }
    for mover in map(event.by_id.__getitem__, leaving):
        settings = event.section(mover.section).settings
        absences[mover.id] = round_absence(settings, mover, number, cards.get(mover.id, []))
    for who in seated_in(section, number) if checks_in_nightly(section) else ():
        # Pairing has used up their marks.
        if absences.get(who) == Reason.NOT_CHECKED_IN:
            absences[who] = Reason.NONE
    unmarked, messages = unmarked_players(section, absences)
    gone = {who for who, why in absences.items() if why in AWAY}.union(unmarked, leaving)
    broken = [game for game in not_begun(section) if not gone.isdisjoint(game.seats)]
    broken += [row for who, row in leaving.items() if not row.black and not absences[who]]
    unseated = dict.fromkeys(seat for game in broken for seat in game.seats)
    left_behind = [seat for seat in unseated if seat in absences and seat not in leaving]
    stranded = [seat for seat in left_behind if not absences[seat]]
    arrived = _arrived(section, rows, absences)
    pool = stranded + arrived
    if len(pool) % 2:
        pool += _spare_players(section, rows, absences)[:1]
    missed = [
        row
        for player in arrived
        for row in missed_rounds(section, section.by_id[player], cards[player])
    ]
    if missed:
        cards = replace(section, rows=[*section.rows, *missed]).cards_for(number - 1)
    # A no-show forfeits, but someone who has moved away owes nobody a game.
    waiting = [seat for seat in stranded if leaving.keys().isdisjoint(rows[seat].seats)]
    games: list[Game] = []
    try:
        decision = decide(number, pool, cards) if pool else RoundPairing((), (), None)
        games += [game for board in decision.boards for game in board.rows(section, number)]
        left_over = [decision.bye.id] if decision.bye else []
    except SheetPairError:
        # Those who may neither meet nor take the bye are no worse off than before the patch.
        if arrived or waiting != stranded:
            raise _no_patch(event, number, pool) from None
        left_over = waiting
    for who in left_over:
        if who in waiting:
            broken = [game for game in broken if who not in game.seats]
            text = f"Nobody is free to play {event.names[who]}. Enter a forfeit."
            messages.append(warning(text, rows[who].place()))
        else:
            games.append(Game(section.name, number, who, result=Result.BYE))
    seated = [seat for game in games for seat in game.seats]
    removed = list(dict.fromkeys([*broken, *(rows[seat] for seat in seated if seat in rows)]))
    games = _seated(event, section, games, removed, rows)
    unseated = dict.fromkeys(seat for game in broken for seat in game.seats)
    away = [seat for seat in unseated if seat not in seated and absences.get(seat)]
    games += [absence_row(section, number, seat, absences[seat]) for seat in away]
    if not games and not removed:
        return PairingChange(messages=messages)
    # Where a newcomer would shift others' numbers, that waits for the next pairing.
    numbers_stay = all(p.sno in (0, section.by_id[p.id].sno) for p in section.entries)
    numbered = [section.by_id[player] for player in arrived if numbers_stay]
    moved = [_told_of_move(event, who, row) for who, row in leaving.items() if row in removed]
    messages = [
        *moved,
        *(_told(event, game) for game in games if game.match != SECOND_GAME),
        *messages,
    ]
    return PairingChange([*missed, *games], removed, numbered, messages=messages)


def _no_patch(event: Event, number: int, pool: Iterable[int]) -> SheetPairError:
    return refused(
        f"The rules allow no pairing of {join_words([event.names[who] for who in pool])} in round "
        f"{number}. The arbiter decides: type their game into Rounds, or set Status to Absent for "
        "whoever is to sit the round out."
    )


def unmarked_players(
    section: Section, absences: dict[int, Reason]
) -> tuple[list[int], list[Message]]:
    """Those at a board who are no longer checked in, unless the director typed their game.

    Where that is half of the room, the marks were cleared for the next round's check-in.
    """
    paired = section.paired_rounds.get(section.last_round)
    typed = set(paired.typed_seats if paired else ())
    missing = {who for who, why in absences.items() if why == Reason.NOT_CHECKED_IN} - typed
    at_boards = dict.fromkeys(seat for game in not_begun(section) for seat in game.seats)
    unmarked = [seat for seat in at_boards if seat in missing]
    games = section.games_by_round[section.last_round]
    seats = [seat for game in games if game.black for seat in game.seats]
    if len(unmarked) < 2 or 2 * len(missing.intersection(seats)) < len(seats):
        return unmarked, []
    text = (
        f"Not checked in: {join_words([section.event.names[who] for who in unmarked])}. So many "
        "are taken for the next round's check-in, and keep their games. To take someone off a "
        "board, set Status to Absent."
    )
    return [], [warning(text, section.event.by_id[unmarked[0]].place("Checked in"))]


def _arrived(section: Section, rows: dict[int, Game], absences: dict[int, Reason]) -> list[int]:
    event, number = section.event, section.last_round
    freed = {item for other in event.sections for item in leavers(other).items()}
    elsewhere = event.games_elsewhere(event.movers, section.name)
    busy = {s for g in elsewhere if g.round == number for s in g.seats if (s, g) not in freed}
    return [
        player.id
        for player in section.players
        if not absences[player.id] and player.status != Status.HOUSE and player.id not in busy
        if (row := rows.get(player.id)) is None or (not row.black and row.reason in MAY_END)
    ]


def _spare_players(
    section: Section, rows: dict[int, Game], absences: dict[int, Reason]
) -> list[int]:
    """Whoever has the bye, then a house player with no game."""
    here = [player for player in section.players if not absences[player.id]]
    byes = [rows[player.id] for player in here if player.id in rows]
    with_bye = [g.white for g in byes if g.result == Result.BYE and g.reason != Reason.CROSS_GAME]
    idle = [
        p.id for p in here if p.status == Status.HOUSE and not (p.id in rows and rows[p.id].black)
    ]
    return with_bye + idle


def _seated(
    event: Event, section: Section, games: list[Game], removed: list[Game], rows: dict[int, Game]
) -> list[Game]:
    """Whoever lost an opponent stays in the row, and at the board unless one of the two has a
    fixed board elsewhere. Others get the next free."""
    placed = []
    returns = {seat: row for row in removed if row.match == SECOND_GAME for seat in row.seats}
    for game in games:
        held = returns if game.match == SECOND_GAME else rows
        old = [held[seat] for seat in game.seats if seat in held and held[seat].board]
        if old and game.black:
            kept = min(old, key=lambda row: row.board)
            fixed = {event.by_id[seat].fixed_board for seat in game.seats} - {0}
            board = 0 if fixed and kept.board not in fixed else kept.board
            game = game._replace(board=board, row=kept.row, own=kept.own)
        placed.append(game)
    start = next_free_board(section, section.last_round)
    rest = replace(section, rows=[row for row in section.rows if row not in removed])
    return with_handicaps(section, with_boards(event, rest, start, placed))


def _told_of_move(event: Event, player: int, row: Game) -> Message:
    home = event.section(event.by_id[player].section)
    what = f"board {row.board}" if row.black else f"round {row.round}"
    later = "" if can_patch(home) else ", to join it at the next Pair round"
    return note(f"{event.names[player]} leaves {what} for {home.name}{later}.")


def _told(event: Event, game: Game) -> Message:
    if game.black:
        text = f"Board {game.board}: {event.matchup(game)}."
        if not game.note:
            return note(text)
        about = game.round, *game.seats
        return warning(f"{text} {game.note}", game.place("White"), Code.BREACH, *about)
    return note(f"{event.names[game.white]}: {game.result}.")
