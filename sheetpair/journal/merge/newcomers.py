"""Players whom the copy added. Each keeps its ID unless we have used that one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count

from sheetpair.journal.merge.fork import Branch, Fork, Newcomer
from sheetpair.journal.snapshot import CELL, GAME, PAIRED_ROUND, PLAYER, Key, Record
from sheetpair.model.event import Event
from sheetpair.model.records import Game, Player
from sheetpair.model.text import fold_name

Criterion = tuple[Callable[[Player], Hashable], Iterable[tuple[Hashable, int]]]
"""A way to recognise a player of the copy: the player's key, and our IDs with their keys."""


def newcomers(ours: Event, theirs: Event, fork: Fork) -> list[Newcomer]:
    if not fork.is_known:
        return []
    added = sorted(player for player in theirs.players if (PLAYER, player.id) not in fork.base)
    ids: dict[int, int] = {}
    for key_of, keyed_ids in _criteria(ours, added, fork):
        candidates = defaultdict(list)
        for key, our_id in keyed_ids:
            candidates[key].append(our_id)
        taken = set(ids.values())
        for player in (player for player in added if player.id not in ids):
            if our_id := next((id_ for id_ in candidates[key_of(player)] if id_ not in taken), 0):
                ids[player.id] = our_id
                taken.add(our_id)
    fresh = count(max(ours.next_id, theirs.next_id))
    return [Newcomer(p.id, fold_name(p.name), ids.get(p.id) or next(fresh)) for p in added]


def _criteria(ours: Event, added: Sequence[Player], fork: Fork) -> list[Criterion]:
    """The ways to recognise a player, surest first. Someone entered on both sides is one person."""
    merged = [n for merge in fork.ours.merges for n in merge.newcomers]
    from_this_copy = _by_journal(fork.ours, fork.theirs)
    from_us = _by_journal(fork.theirs, fork.ours)
    here = [*sorted(ours.players), *_first_typed(fork.ours)]
    entered = [(_entry(p), p.id) for p in here if (PLAYER, p.id) not in fork.base]
    as_first_typed = {player.id: _entry(player) for player in _first_typed(fork.theirs)}
    used = fork.ours.history.ids_ever_used | ours.by_id.keys()
    return [
        (lambda p: (p.id, fold_name(p.name)), (((n.their_id, n.name), n.our_id) for n in merged)),
        (lambda p: fold_name(p.name), ((n.name, n.our_id) for n in merged)),
        (_entry, entered),
        (lambda p: p.id, ((n.their_id, n.our_id) for n in from_this_copy)),
        (lambda p: p.id, ((n.our_id, n.their_id) for n in from_us if n.their_id in used)),
        (lambda p: as_first_typed.get(p.id), entered),
        (lambda p: p.id, ((p.id, p.id) for p in added if p.id not in used)),
    ]


def _by_journal(merging: Branch, source: Branch) -> list[Newcomer]:
    """Those whom one side took from the other, under an ID that the other's journal had given."""
    given = {key[1] for e in source.entries for key in (*e.by_hand, *e.own) if key[0] == PLAYER}
    merges = (merge for merge in merging.merges if merge.their_last_entry in source.ids)
    return [n for merge in merges for n in merge.newcomers if n.their_id in given]


def _first_typed(branch: Branch) -> list[Player]:
    return [Player(*new) for key, new in branch.first_typed.items() if key[0] == PLAYER and new]


def _entry(player: Player) -> tuple[str, str]:
    return fold_name(player.name), fold_name(player.section)


class Renumbering:
    """Puts the copy's keys and records under our IDs."""

    def __init__(self, arrivals: Iterable[Newcomer]) -> None:
        self._ids: Mapping[int, int] = {
            n.their_id: n.our_id for n in arrivals if n.their_id != n.our_id
        }

    def of_state(self, state: Mapping[Key, Record]) -> dict[Key, Record]:
        if not self._ids:
            return dict(state)
        return {self._key(key): self._record(key, record) for key, record in state.items()}

    def of_changes(self, changed: Mapping[Key, Record | None]) -> dict[Key, Record | None]:
        return {self._key(key): new and self._record(key, new) for key, new in changed.items()}

    def _id(self, theirs: int) -> int:
        return self._ids.get(theirs, theirs)

    def _key(self, key: Key) -> Key:
        if key[0] == CELL:
            return (*key[:2], *self._key(key[2:]))
        if key[0] == GAME:
            return (*key[:2], self._id(key[2]), self._id(key[3]), key[4])
        return (PLAYER, self._id(key[1])) if key[0] == PLAYER else key

    def _record(self, key: Key, record: Record) -> Record:
        if key[0] == GAME:
            game = Game(*record)
            white, black, winner = map(self._id, (game.white, game.black, game.winner))
            return game._replace(white=white, black=black, winner=winner)[:-2]
        if key[0] == PAIRED_ROUND:
            return (" ".join(str(self._id(int(seat))) for seat in record[0].split()), *record[1:])
        if key[0] != PLAYER:
            return record
        player = Player(*record)
        return player._replace(id=self._id(player.id), re_entry_of=self._id(player.re_entry_of))[
            :-2
        ]
