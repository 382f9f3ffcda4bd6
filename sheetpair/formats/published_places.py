"""What to tell of a file's own places, and which of them a workbook needs to keep."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheetpair.actions.overrides import without_published_places
from sheetpair.engine.standings.players import order_of
from sheetpair.engine.standings.published import (
    contradiction,
    is_kept,
    published_places,
    published_team_places,
)
from sheetpair.engine.standings.teams import field_of_teams, ranked_teams
from sheetpair.engine.systems.base import system_of
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Message, note, warning


class _Comparison(NamedTuple):
    places: Mapping[int, int]
    scores: Mapping[int, int]
    names: Mapping[int, str]
    overruled: int


def _compared(division: Section) -> _Comparison | None:
    if system_of(division).placings():
        return None
    if division.features.pairs_teams:
        field = field_of_teams(division)
        places = published_team_places(division, field.teams.values())
        names = {who: team.name for who, team in field.teams.items()}
        overruled = sum(bool(team.overruled) for team in ranked_teams(division)) if places else 0
        return _Comparison(places, field.scores, names, overruled)
    if not (places := published_places(division)):
        return None
    order = order_of(division)
    return _Comparison(places, order.field.scores, division.event.names, len(order.overruled))


def remarks_on_places(event: Event) -> Iterator[Message]:
    for division in (division for section in event.sections for division in section.divisions):
        if not (found := _compared(division)):
            continue
        where = f"{division.title}: " if division.title else ""
        if pair := contradiction(found.places, found.scores):
            higher, lower = (f"{found.names[who]} (place {found.places[who]})" for who in pair)
            outcome = (
                "Points come first, and the file's order among equals."
                if is_kept(found.places, found.scores)
                else "They are worked out afresh."
            )
            text = f"{higher} has more points than {lower}. {outcome}"
            yield warning(f"{where}The file's places contradict its results: {text}")
        elif found.overruled:
            yield note(
                f"{where}The file's own places stand. Our tie-breaks differ for {found.overruled} "
                f"of {len(found.scores)}, as Our rank shows. Set Tie-breaks to rank afresh."
            )


def for_a_workbook(event: Event) -> Event:
    """Places are kept only where the event is over, and the tie-breaks would give others."""
    needless = [
        section.name
        for section in event.sections
        if (section.rounds_known and not section.is_over)
        or not any(found.overruled for found in map(_compared, section.divisions) if found)
    ]
    return without_published_places(event, needless)
