"""The list of players, in starting order."""

from sheetpair.model.cells import Value
from sheetpair.model.event import Event, Section
from sheetpair.model.records import Player
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import View, titled

_COLUMNS = (
    Column("SNo", Look.CENTRE),
    Column("ID", Look.CENTRE),
    Column("Name"),
    Column("Rating", Look.RIGHT),
    Column("Team"),
    Column("Status"),
    Column("Group", Look.CENTRE),
)


def players(event: Event, view: View) -> list[Table]:
    return [_table(section) for section in event.chosen_sections(view.section)]


def shown_rating(section: Section, player: Player) -> Value:
    """A Go rank or a label as it was typed; otherwise the number in use."""
    rating = section.rating(player)
    uses_fide_rating = player.fide_rating and rating == player.fide_rating
    return rating if uses_fide_rating or player.rating.isdecimal() else player.rating or None


def _table(section: Section) -> Table:
    groups = {p.id: division.group for division in section.divisions for p in division.entries}
    names = section.event.plain_names
    rows = [
        (p.sno, p.id, names[p.id], shown_rating(section, p), p.team, p.status, groups.get(p.id))
        for p in section.players
    ]
    return Table(titled(section, "players"), _COLUMNS, rows, section.name)
