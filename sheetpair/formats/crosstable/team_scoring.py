"""How a crosstable of teams was scored. It does not say, but its figures and places show it."""

from collections.abc import Iterator
from fractions import Fraction

from sheetpair.engine.standings.published import contradiction, published_team_places
from sheetpair.engine.standings.teams import field_of_teams
from sheetpair.engine.tiebreaks.team_field import GAME_POINTS, MATCH_POINTS
from sheetpair.formats.crosstable.blocks import TableBlock
from sheetpair.formats.crosstable.results import score_in
from sheetpair.formats.imported import Remarks
from sheetpair.model.event import Event, Section
from sheetpair.model.points import POINT
from sheetpair.model.settings.knockout import ByeScores
from sheetpair.model.text import join_words

_FIT = Fraction(9, 10)
"""The part of a column that must come out the same."""


def scored_as_published(
    event: Event, name: str, column: str, block: TableBlock, remarks: Remarks
) -> Event:
    """For the section of this name, whose settings are in `column`."""

    def matches(settings: dict[str, str]) -> int:
        return _matches(event.with_settings(settings, column).section(name), block)

    best = max(_scorings(event.section(name)), key=matches)
    if best and matches(best) >= _FIT * len(block.rows):
        event = event.with_settings(best, column)
        how = join_words([f"{setting} at {text}" for setting, text in best.items()])
        remarks.note(f"The table's match points come out with {how}.")
    field = field_of_teams(event.section(name))
    places = published_team_places(field.section, field.teams.values())
    if contradiction(places, field.scores) and not contradiction(
        places, field.on(GAME_POINTS).scores
    ):
        return event.with_settings({"Rank teams by": "Game points"}, column)
    return event


def _scorings(section: Section) -> Iterator[dict[str, str]]:
    """The section's own first. A bye's match points need not follow from its game points."""
    bye = section.settings.team_bye
    for win, scale in ((2, {}), (3, {"Match points": "3, 1, 0"})):
        yield scale
        if isinstance(bye, ByeScores):
            for points in (win, 1):
                yield scale | {"Team bye": f"{points}; {bye.game_points / POINT:g}"}


def _matches(section: Section, block: TableBlock) -> int:
    """How many teams' match points stand in the column that has most of them."""
    field, fields = field_of_teams(section), block.headings.fields
    scores = field.on(MATCH_POINTS).scores
    ours = [scores[who] for who in sorted(field.teams)]
    columns = [fields.get("total"), fields.get("first_tie_break"), *block.headings.unknown]
    return max(
        sum(score_in(row.cell(c)) == own for row, own in zip(block.rows, ours, strict=False))
        for c in columns
    )
