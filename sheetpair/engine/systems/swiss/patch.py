"""Latecomers and no-shows in a posted Swiss round. No other row moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from sheetpair.engine.systems.attendance import absence_row, missed_rounds, round_absence
from sheetpair.engine.systems.base import PairingChange
from sheetpair.engine.systems.boards import next_free_board, with_boards
from sheetpair.engine.systems.handicaps import with_handicaps
from sheetpair.engine.systems.swiss.field import RoundPairing
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note, warning
from sheetpair.model.records import Game, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.scorecard import Scorecard

_AWAY = (Reason.ABSENT, Reason.WITHDRAWN, Reason.ASKED_OFF)
_MAY_END = (*_AWAY, Reason.NOT_CHECKED_IN, Reason.LEFT_OUT)

Decide = Callable[[int, Iterable[int], Mapping[int, Scorecard]], RoundPairing]


def patched_round(section: Section, decide: Decide) -> PairingChange:
    event, number = section.event, section.last_round
    cards = section.cards_for(number - 1)
    rows = {seat: game for game in section.games_by_round[number] for seat in game.seats}
    absences = {
        p.id: round_absence(section.settings, p, number, cards[p.id]) for p in section.players
    }
    broken = [g for g in section.pending if any(absences.get(seat) in _AWAY for seat in g.seats)]
    stranded = [seat for game in broken for seat in game.seats if absences.get(seat) == Reason.NONE]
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
    decision = decide(number, pool, cards) if pool else None
    games = [
        g for board in (decision.boards if decision else ()) for g in board.rows(section, number)
    ]
    messages = []
    if decision and decision.bye and decision.bye.id in stranded:
        unchanged = rows[decision.bye.id]
        broken.remove(unchanged)
        text = f"Nobody is free to play {event.names[decision.bye.id]}. Enter a forfeit."
        messages.append(warning(text, unchanged.place()))
    elif decision and decision.bye:
        games.append(Game(section.name, number, decision.bye.id, result=Result.BYE))
    seated = [seat for game in games for seat in game.seats]
    removed = list(dict.fromkeys([*broken, *(rows[seat] for seat in seated if seat in rows)]))
    games = _seated(event, section, games, removed, rows)
    away = [
        seat for game in broken for seat in game.seats if seat not in seated and seat in absences
    ]
    games += [absence_row(section, number, seat, absences[seat]) for seat in away]
    if not games:
        return PairingChange(messages=messages)
    # Where a newcomer would shift others' numbers, that waits for the next pairing.
    numbers_stay = all(p.sno in (0, section.by_id[p.id].sno) for p in section.entries)
    numbered = [section.by_id[player] for player in arrived if numbers_stay]
    messages = [*(_told(event, game) for game in games), *messages]
    return PairingChange([*missed, *games], removed, numbered, messages=messages)


def _arrived(section: Section, rows: dict[int, Game], absences: dict[int, Reason]) -> list[int]:
    number = section.last_round
    elsewhere = section.event.games_elsewhere(section.event.movers, section.name)
    busy = {seat for game in elsewhere if game.round == number for seat in game.seats}
    return [
        player.id
        for player in section.players
        if not absences[player.id] and player.status != Status.HOUSE and player.id not in busy
        if (row := rows.get(player.id)) is None or (not row.black and row.reason in _MAY_END)
    ]


def _spare_players(
    section: Section, rows: dict[int, Game], absences: dict[int, Reason]
) -> list[int]:
    """Whoever has the bye, then a house player with no game."""
    here = [player for player in section.players if not absences[player.id]]
    with_bye = [p.id for p in here if p.id in rows and rows[p.id].result == Result.BYE]
    idle = [
        p.id for p in here if p.status == Status.HOUSE and not (p.id in rows and rows[p.id].black)
    ]
    return with_bye + idle


def _seated(
    event: Event, section: Section, games: list[Game], removed: list[Game], rows: dict[int, Game]
) -> list[Game]:
    """Whoever lost an opponent stays at the board, and in the row; others get the next free."""
    placed = []
    for game in games:
        old = [rows[seat] for seat in game.seats if seat in rows and rows[seat].board]
        if old and game.black:
            kept = min(old, key=lambda row: row.board)
            game = game._replace(board=kept.board, row=kept.row, own=kept.own)
        placed.append(game)
    start = next_free_board(section, section.last_round)
    rest = replace(section, rows=[row for row in section.rows if row not in removed])
    return with_handicaps(section, with_boards(event, rest, start, placed))


def _told(event: Event, game: Game) -> Message:
    if game.black:
        text = f"Board {game.board}: {event.matchup(game)}."
        return warning(f"{text} {game.note}") if game.note else note(text)
    return note(f"{event.names[game.white]}: {game.result}.")
