"""Giving each row of Players an ID of its own, whatever was typed or cleared under ID."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count

from sheetpair.journal.damage import Damage
from sheetpair.journal.history import History
from sheetpair.journal.snapshot import PLAYER
from sheetpair.model.messages import Code, fault
from sheetpair.model.records import Player


def with_ids(
    players: Sequence[Player], history: History, seated: Collection[int]
) -> tuple[list[Player], list[Damage]]:
    """The players in the same order, and the typed IDs that had to be changed."""
    names = {key[1]: record[1] for key, record in history.state.items() if key[0] == PLAYER}
    claims: dict[int, list[Player]] = defaultdict(list)
    for player in players:
        claims[player.id].append(player)
    claims.pop(0, None)
    holders = {number: claimants[0] for number, claimants in claims.items()}
    for number in (number for number, claimants in claims.items() if len(claimants) > 1):
        holders[number] = min(claims[number], key=lambda p: p.name != names.get(p.id))
    # A player whose ID was cleared or typed over gets it back, and so keeps the games.
    vacant = defaultdict(list)
    for number in sorted(names.keys() - holders.keys(), reverse=True):
        vacant[names[number]].append(number)
    fresh = count(max((*holders, *seated, *history.ids_ever_used), default=0) + 1)
    given, damage = [], []
    for player in players:
        holder, former = holders.get(player.id), vacant.get(player.name)
        if holder is not player:
            mended = (
                player._replace(id=former.pop())
                if former
                else player._replace(id=next(fresh), sno=0 if holder else player.sno)
            )
            damage += [_shared(player, holder, mended)] if holder else []
        elif player.id not in names and former and former[-1] in seated:
            mended = player._replace(id=former.pop())
            damage.append(_typed_over(player, mended))
        else:
            mended = player
        given.append(mended)
    return given, damage


def _shared(player: Player, holder: Player, mended: Player) -> Damage:
    text = (
        f"{player.name} has ID {player.id}, as {holder.name} does in row {holder.row}. Clear this "
        "ID and SheetPair fills in the right one, or Undo."
    )
    return _damage(text, mended)


def _typed_over(player: Player, mended: Player) -> Damage:
    text = (
        f"{player.name} has ID {player.id}, but has rows on Rounds as ID {mended.id}. An ID is "
        "permanent: Undo puts it back. A federation's number goes under National ID."
    )
    return _damage(text, mended)


def _damage(text: str, mended: Player) -> Damage:
    message = fault(text, mended.place("ID"), Code.CHANGED_ID)
    return Damage(message, {}, f"{mended.name} is ID {mended.id}.")
