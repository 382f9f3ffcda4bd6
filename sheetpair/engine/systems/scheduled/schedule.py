"""Changing a schedule that is written whole, while keeping what has begun."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from sheetpair.engine.systems.base import PairingChange
from sheetpair.engine.systems.handicaps import follow_ranks
from sheetpair.model.event import Section
from sheetpair.model.messages import Code, Message, SheetPairError, finding, note, refused, warning
from sheetpair.model.records import Game, Player, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.text import join_words, pluralise
from sheetpair.model.two_games import SECOND_GAME

OFF_THE_TABLE = (
    "The printed table has no such game in this round. It was arranged around latecomers, or "
    "changed by hand."
)
_SCHEDULE_REASONS = Reason.MAKE_UP | Reason.REST | Reason.NOT_PRESENT | Reason.LATE_ENTRY
_FORFEITS = {
    (False, False): Result.NONE,
    (False, True): Result.WHITE_BY_FORFEIT,
    (True, False): Result.BLACK_BY_FORFEIT,
    (True, True): Result.DOUBLE_FORFEIT,
}
"""By whether White, and whether Black, has withdrawn."""
_DEFAULTERS = {result: sides for sides, result in _FORFEITS.items()}


def counting_rows(section: Section) -> list[Game]:
    return [row for row in section.rows if row.counts]


def is_decided(game: Game) -> bool:
    """Whether a game has a result that the director entered."""
    return bool(game.black and game.result) and not _forfeited_for_withdrawal(game)


def rows_to_keep(section: Section) -> list[Game]:
    """The rows that a new schedule must keep: results, the round under way, rows typed ahead."""
    if not section.last_round:
        return [row for row in counting_rows(section) if row.reason != Reason.NOT_PRESENT]
    under_way = section.current_round
    begun = {_slot(row)[:2] for row in counting_rows(section) if is_decided(row)}
    return [
        row
        for row in counting_rows(section)
        if _slot(row)[:2] in begun
        or (
            row.round <= under_way if row.black else row.result not in (Result.BYE, Result.ZERO_BYE)
        )
    ]


def table_around(kept: Sequence[Game], table: Sequence[Game]) -> list[Game] | None:
    """The table with the kept rows in their places, or None if one of them has no place in it."""
    own = {_slot(row): row for row in kept}
    scheduled = {seat for row in table for seat in row.seats}
    rows = [own.pop(_slot(row), row) for row in table]
    if any(row.black or row.white in scheduled for row in own.values()):
        return None
    return rows + list(own.values())


def has_place(game: Game, table: Iterable[Game]) -> bool:
    return _slot(game) in map(_slot, table)


def change_to(
    section: Section, wanted: Iterable[Game], messages: Sequence[Message] = ()
) -> PairingChange:
    """The change from this section's rows to the wanted ones, with forfeits and handicaps."""
    old = {_slot(row): row for row in counting_rows(section)}
    rows = [_after_withdrawals(section, _reused(old.get(_slot(row)), row)) for row in wanted]
    if section.settings.is_go and section.last_round and section.event.paired_rounds is None:
        # With no journal nothing has noticed a corrected rank.
        ranks = follow_ranks(None, replace(section, rows=rows))
        corrected = dict(zip(ranks.removed, ranks.games, strict=True))
        rows, messages = [corrected.get(row, row) for row in rows], [*messages, *ranks.messages]
    return _difference(section, rows, messages)


def follow_withdrawals(section: Section) -> PairingChange:
    """Forfeit the games that a withdrawn player has left, and reopen them on a return."""
    return _difference(section, [_after_withdrawals(section, r) for r in counting_rows(section)])


def nothing_to_pair(section: Section) -> SheetPairError:
    if not section.pending:
        return refused("Every round has been played. The standings are final.")
    return refused(
        f"Every round is paired already; {pluralise(len(section.pending), 'result')} to come. "
        "Enter results in any order.",
        section.pending[0].place(),
    )


def requested_bye_warnings(section: Section, players: Iterable[Player]) -> list[Message]:
    if section.last_round:
        return []
    text = (
        "{} asked for a round off, which a fixed schedule cannot give. The game may be played at "
        "another time, or forfeited."
    )
    return [
        warning(text.format(p.name), p.place("Byes"), Code.BYE_NOT_OFFERED)
        for p in players
        if p.byes
    ]


def latecomer_notes(section: Section, late: Sequence[Player]) -> list[Message]:
    if not late:
        return []
    names = join_words([section.event.names[player.id] for player in late])
    return [
        note(
            f"{names} will join the schedule at the next Pair round.",
            late[0].place(),
            Code.LATECOMER,
            len(late),
        )
    ]


def rematch_warnings(section: Section, meetings: int = 1) -> list[Message]:
    """A swap in one round of a whole schedule makes a rematch of a game in another."""
    rounds = defaultdict(list)
    for game in section.games if section.pending and section.rounds_known else ():
        if game.black and game.match != SECOND_GAME:
            rounds[frozenset(game.seats)].append(game)
    names = section.event.names
    return [
        warning(
            f"{join_words([names[seat] for seat in games[0].seats])} meet in rounds "
            f"{join_words(sorted(game.round for game in games))}. Undo the change that caused it, "
            "or swap players in the other round too.",
            open_games[-1].place("White"),
            Code.REMATCH_AHEAD,
            *games[0].seats,
        )
        for games in rounds.values()
        if len(games) > meetings and (open_games := [game for game in games if game.pending])
    ]


def section_move_problems(section: Section) -> list[Message]:
    """A whole schedule leaves no round free for games in another section."""
    event = section.event
    if not event.movers:
        return []
    here = {player.id for player in section.entries}.union(*(g.seats for g in section.games))
    text = (
        "{} has games in another section, and a fixed schedule cannot be shared with one. Put the "
        "Section back, set Status to Withdrawn, and add the player again in the new section."
    )
    return [
        finding(text.format(player.name), player.place("Section"), Code.SECTION_MOVE)._replace(
            section=section.name
        )
        for player in map(event.by_id.__getitem__, sorted(here & event.movers))
    ]


def _slot(row: Game) -> tuple[int, frozenset[int], bool]:
    return row.round, frozenset(row.seats), row.match == SECOND_GAME


def _reused(old: Game | None, new: Game) -> Game:
    """A row that stays keeps its board, its stones and the user's own cells."""
    if old is None or old is new:
        return new
    if not new.black:
        old = old._replace(result=new.result)
    elif old.white != new.white and not old.handicap:
        old = old._replace(white=new.white, black=new.black, result=Result.NONE)
    return old.because(new.reason) if old.reason in _SCHEDULE_REASONS else old


def _forfeited_for_withdrawal(game: Game) -> bool:
    return Reason.WITHDRAWAL_FORFEIT in game.reason and game.result in _DEFAULTERS


def _after_withdrawals(section: Section, game: Game) -> Game:
    if not game.black or (game.result and not _forfeited_for_withdrawal(game)):
        return game
    players = section.event.by_id
    gone = (
        players[game.white].status == Status.WITHDRAWN,
        players[game.black].status == Status.WITHDRAWN,
    )
    blamed = _DEFAULTERS[game.result]
    # A win by forfeit is not taken away again when the winner leaves too.
    if gone == blamed or (any(blamed) and all(gone)):
        return game
    reason = game.reason & ~Reason.WITHDRAWAL_FORFEIT
    reason |= Reason.WITHDRAWAL_FORFEIT if any(gone) else Reason.NONE
    return game._replace(result=_FORFEITS[gone]).because(reason)


def _difference(
    section: Section, rows: Sequence[Game], messages: Sequence[Message] = ()
) -> PairingChange:
    old = counting_rows(section)
    had, wanted = set(old), set(rows)
    added = sorted((row for row in rows if row not in had), key=lambda r: (r.round, not r.black))
    removed = [row for row in old if row not in wanted]
    return PairingChange(
        added, removed, messages=[*messages, *_forfeits_told(section, added, removed)]
    )


def _forfeits_told(section: Section, added: list[Game], removed: list[Game]) -> list[Message]:
    was = {_slot(row): row.result for row in removed if row.black}
    changed = [row for row in added if was.get(_slot(row), row.result) != row.result]
    told = []
    if forfeited := [row for row in changed if row.result]:
        players = (section.event.by_id[seat] for row in forfeited for seat in row.seats)
        names = join_words(
            sorted({player.name for player in players if player.status == Status.WITHDRAWN})
        )
        told.append(note(f"{names} withdrew: {pluralise(len(forfeited), 'game')} forfeited."))
    if reopened := len(changed) - len(forfeited):
        told.append(note(f"A withdrawal was taken back: {pluralise(reopened, 'game')} reopened."))
    return told


def in_sheet_order(section: Section, change: PairingChange) -> PairingChange:
    """Rows with a result or with cells of the user's own stay where they are."""
    replaced = {game.row for game in change.games}
    if all(row.row in replaced or not row.row for row in change.removed):
        return change
    removed = set(change.removed)
    staying = [row for row in section.rows if row not in removed and _can_move(row)]
    vacated = [row for row in change.removed if not row.own]
    pinned = [game for game in change.games if game.row and not _can_move(game)]
    held = {game.row for game in pinned}
    rows = sorted({row.row for row in (*staying, *vacated)} - held - {0})
    moving = [game for game in (*staying, *change.games) if game.row not in held]
    moving.sort(
        key=lambda game: (game.round, not game.black, not game.board, game.board, game.match)
    )
    moved = [game._replace(row=row or 0) for game, row in zip_longest(moving, rows) if game]
    return change._replace(games=[*pinned, *moved], removed=[*change.removed, *staying])


def _can_move(row: Game) -> bool:
    return row.counts and not row.own and not (row.black and row.result)
