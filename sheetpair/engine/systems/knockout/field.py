"""Who is in the draw, and in which group."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sheetpair.engine.entrants import Entrant, absence
from sheetpair.model.event import Section
from sheetpair.model.records import Player, Status
from sheetpair.model.results import Result
from sheetpair.model.text import fold_heading, fold_name

_COLUMNS = {
    "team": ("Team", "Club", "School", "Company"),
    "federation": ("Federation", "Fed", "Country"),
    "fide_rating": ("FIDE rating",),
    "fide_id": ("FIDE ID",),
    "national_id": ("National ID",),
    "fixed_board": ("Fixed board",),
    "board_order": ("Board order",),
} | {
    name.lower(): (name,)
    for name in ("Group", "Rating", "Section", "Avoid", "Title", "Born", "Sex", "Grade", "Tag")
}
_FIELDS = {
    fold_heading(heading): field for field, headings in _COLUMNS.items() for heading in headings
}


class SeedingGroup(NamedTuple):
    name: str
    """Blank for those with no value."""
    entrants: list[Entrant]


def can_enter(section: Section, player: Player) -> bool:
    return player.status != Status.HOUSE and not absence(section.settings, player)


def drawn(section: Section, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who are present; once round 1 is paired, those with a game or a bye in it."""
    if section.last_round:
        rows = section.games_by_round.get(1, ())
        seats = {seat for game in rows if game.result != Result.ZERO_BYE for seat in game.seats}
    else:
        seats = {player.id for player in section.entries if can_enter(section, player)}
    return [e for e in entrants if any(player.id in seats for player in e.members)]


def grouped(section: Section, field: Sequence[Entrant]) -> list[SeedingGroup]:
    """A group is as strong as its best seed. Round 1 stores the groups in the Group column."""
    column = section.settings.group_by
    if not column:
        return [SeedingGroup("", list(field))]
    if section.last_round and any(player.group for player in section.entries):
        column = "Group"
    groups: dict[str, list[tuple[str, Entrant]]] = defaultdict(list)
    for entrant in field:
        name = _affiliation(entrant, column, teams=section.features.pairs_teams)
        groups[fold_name(name)].append((name, entrant))
    return [
        SeedingGroup(found[0][0], [entrant for _, entrant in found]) for found in groups.values()
    ]


def _affiliation(entrant: Entrant, column: str, *, teams: bool) -> str:
    """From the Team list, else from the highest board that has a value."""
    wanted = fold_heading(column)
    cells = [cell for row in entrant.listed for cell in row.cells.items()]
    cells += [(heading, _text(value)) for p in entrant.members for heading, value in p.own]
    values = [value for heading, value in cells if fold_heading(heading) == wanted]
    field = _FIELDS.get(wanted)
    if field and not (teams and field == "team"):
        values += [_text(getattr(player, field) or "") for player in entrant.members]
    return next(filter(None, values), "")


def _text(value: str | float) -> str:
    return value.strip() if isinstance(value, str) else f"{value:.15g}"
