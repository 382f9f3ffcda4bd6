"""Patch round: latecomers and no-shows in a posted Swiss round. No other row moves."""

from dataclasses import replace

from sheetpair.actions.outcome import Outcome, each_section
from sheetpair.actions.pair import for_the_game
from sheetpair.engine.systems import attendance
from sheetpair.engine.systems.boards import next_free_board, with_boards
from sheetpair.engine.systems.swiss.system import SwissSystem
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Level, Message, note, warning
from sheetpair.model.records import ABSENT, HOUSE, WITHDRAWN, Game
from sheetpair.model.results import BYE

_AWAY = (ABSENT, WITHDRAWN, attendance.ASKED_OFF)
_MAY_END = (*_AWAY, attendance.NOT_CHECKED_IN, attendance.LEFT_OUT)


def patch(event: Event, section: str | None = None) -> Outcome:
    outcome = each_section(event, section, _patch)
    if outcome.event is not event:
        return outcome._replace(show="Pairings")
    if any(message.is_problem for message in outcome.messages):
        return outcome
    text = (
        "There is nothing to patch in a Swiss round that is being played. Add or check in a "
        "latecomer, or set a no-show's Status to Absent, first. In other systems, and once a "
        "round is over, Pair round takes latecomers in."
    )
    messages = outcome.messages or [Message(Level.REFUSED, text)]
    return Outcome(event, [m._replace(level=Level.REFUSED) for m in messages])


def _patch(event: Event, section: Section) -> Outcome:
    section = event.section(section.name)
    if not isinstance(section.scheduler, SwissSystem) or not section.pending:
        return Outcome(event)
    number = section.last_round
    cards = section.cards_for(number - 1)
    rows = {seat: game for game in section.games_by_round[number] for seat in game.seats}
    absences = {
        p.id: attendance.absence(section.settings, p, number, cards[p.id]) for p in section.players
    }
    broken = [g for g in section.pending if any(absences.get(seat) in _AWAY for seat in g.seats)]
    stranded = [seat for game in broken for seat in game.seats if absences.get(seat) == ""]
    arrived = _arrived(section, rows, absences)
    pool = stranded + arrived
    if len(pool) % 2:
        pool += _spare_players(section, rows, absences)[:1]
    missed = [
        row
        for player in arrived
        for row in attendance.missed_rounds(section, section.by_id[player], cards[player])
    ]
    if missed:
        cards = replace(section, rows=[*section.rows, *missed]).cards_for(number - 1)
    decision = section.scheduler.decide(number, pool, cards) if pool else None
    games = [
        Game(section.name, number, board.white.id, board.black.id, note=board.note)
        for board in (decision.boards if decision else ())
    ]
    messages = []
    if decision and decision.bye and decision.bye.id in stranded:
        unchanged = rows[decision.bye.id]
        broken.remove(unchanged)
        text = f"Nobody is free to play {event.names[decision.bye.id]}. Enter a forfeit."
        messages.append(warning(text, unchanged.place()))
    elif decision and decision.bye:
        games.append(Game(section.name, number, decision.bye.id, result=BYE))
    seated = [seat for game in games for seat in game.seats]
    removed = list(dict.fromkeys([*broken, *(rows[seat] for seat in seated if seat in rows)]))
    games = _seated(event, section, games, removed, rows)
    away = [
        seat for game in broken for seat in game.seats if seat not in seated and seat in absences
    ]
    games += [attendance.absence_row(section, number, seat, absences[seat]) for seat in away]
    if not games:
        return Outcome(event, messages)
    patched = _numbered(event.with_games([*missed, *games], removed), section, arrived)
    return Outcome(patched, [*(_told(event, game) for game in games), *messages])


def _arrived(section: Section, rows: dict[int, Game], absences: dict[int, str]) -> list[int]:
    number = section.last_round
    elsewhere = section.event.games_elsewhere(section.event.movers, section.name)
    busy = {seat for game in elsewhere if game.round == number for seat in game.seats}
    return [
        player.id
        for player in section.players
        if not absences[player.id] and player.status != HOUSE and player.id not in busy
        if (row := rows.get(player.id)) is None or (not row.black and row.note in _MAY_END)
    ]


def _spare_players(section: Section, rows: dict[int, Game], absences: dict[int, str]) -> list[int]:
    """Whoever has the bye, then a house player with no game."""
    here = [player for player in section.players if not absences[player.id]]
    with_bye = [p.id for p in here if p.id in rows and rows[p.id].result == BYE]
    idle = [p.id for p in here if p.status == HOUSE and not (p.id in rows and rows[p.id].black)]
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
    return list(for_the_game(section, with_boards(event, rest, start, placed)))


def _numbered(event: Event, section: Section, arrived: list[int]) -> Event:
    late = [section.by_id[player] for player in arrived]
    # Where a newcomer would shift others' numbers, that waits for the next pairing.
    numbers_stay = all(p.sno in (0, section.by_id[p.id].sno) for p in section.entries)
    return event.with_players(late) if numbers_stay else event


def _told(event: Event, game: Game) -> Message:
    if game.black:
        text = f"Board {game.board}: {event.matchup(game)}."
        return warning(f"{text} {game.note}") if game.note else note(text)
    return note(f"{event.names[game.white]}: {game.result}.")
