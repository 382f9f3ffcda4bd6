"""Telling a federation's own list from its first lines."""

from sheetpair.actions.lookup import Speed
from sheetpair.formats.rating_lists import fide, go, us_chess
from sheetpair.formats.rating_lists.layout import ListLayout
from sheetpair.model.limits import MAX_PLAYERS
from sheetpair.model.messages import invalid
from sheetpair.model.records import Player
from sheetpair.model.strength import rank_name, strength_of

_LAYOUTS = (fide.text_layout, fide.xml_layout, us_chess.text_layout, go.egf_layout, go.aga_layout)


def official_layout(top: str) -> ListLayout | None:
    return next(filter(None, (layout_of(top) for layout_of in _LAYOUTS)), None)


def entrants_in(text: str, layout: ListLayout) -> list[Player]:
    """The players of some lines that were copied from such a list to serve as a roster."""
    records = text.split(layout.end.decode())
    if len(records) > MAX_PLAYERS:
        raise invalid(
            f"This is the whole {layout.issuer} list, and no list of entries. Import the players "
            "first, then use it with Look up ratings."
        )
    listed = (layout.read(record, Speed.STANDARD) for record in records)
    players = [player for player in listed if player and player.name]
    return [*map(_by_rank, players)] if layout.issuer == go.AGA else players


def _by_rank(player: Player) -> Player:
    rank = strength_of(player.rating, go=True).rank
    return player if rank is None else player._replace(rating=rank_name(rank))
