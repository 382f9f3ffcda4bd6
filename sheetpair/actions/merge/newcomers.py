"""Players whom the copy added. Each keeps its ID unless we have used that one."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from sheetpair.actions.intake import Intake
from sheetpair.actions.merge.copy import EarlierMerge, Newcomer, Parting
from sheetpair.actions.snapshot import PLAYER
from sheetpair.engine.event import Event
from sheetpair.engine.text import same_text


def newcomers(ours: Intake, theirs: Event, parting: Parting) -> list[Newcomer]:
    if not parting.is_known:
        return []
    added = sorted(p for p in theirs.players if (PLAYER, p.id) not in parting.base)
    their_entries = {entry.id for entry in parting.theirs}
    remembered = [
        (m.their_last_entry in their_entries, n) for m in parting.merges for n in m.newcomers
    ]
    # Someone entered on both sides, or just before the copy was made, is one person.
    here = [p for p in sorted(ours.event.players) if (PLAYER, p.id) not in parting.base]
    used = ours.history.ids_ever_used | ours.event.by_id.keys()
    fresh = count(max(ours.event.next_id, theirs.next_id))
    found: dict[int, Newcomer] = {}
    for player in added:
        name = same_text(player.name)
        known = [
            *(
                n.our_id
                for certain, n in remembered
                if n.their_id == player.id and (certain or n.name == name)
            ),
            *(n.our_id for _, n in remembered if n.name == name),
            *(
                p.id
                for p in here
                if same_text(p.name) == name and same_text(p.section) == same_text(player.section)
            ),
            *[player.id] * (player.id not in used),
        ]
        our_id = next((id_ for id_ in known if id_ not in found), 0) or next(fresh)
        found[our_id] = Newcomer(player.id, name, our_id)
    return list(found.values())


def earlier_merge_of(arrivals: list[Newcomer], parting: Parting) -> EarlierMerge | None:
    """The last merge of this very copy, known by its journal or by a player whom it added."""
    their_entries = {entry.id for entry in parting.theirs}
    ours_too = {key[1] for entry in parting.ours for key in entry.by_hand if key[0] == PLAYER}
    brought = {(n.name, n.our_id) for n in arrivals}
    for merge in reversed(parting.merges):
        own = {(n.name, n.our_id) for n in merge.newcomers if n.our_id not in ours_too}
        if merge.their_last_entry in their_entries or (own and own <= brought):
            return merge
    return None


def renumbered(event: Event, ids: Mapping[int, int]) -> Event:
    def ours(player: int) -> int:
        return ids.get(player, player)

    return replace(
        event,
        players=tuple(player._replace(id=ours(player.id)) for player in event.players),
        games=tuple(
            game._replace(white=ours(game.white), black=ours(game.black), winner=ours(game.winner))
            for game in event.games
        ),
        postings=event.postings
        and tuple(p._replace(typed_seats=tuple(map(ours, p.typed_seats))) for p in event.postings),
    )
