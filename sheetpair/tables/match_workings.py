"""Why a player has this place, where matches decide it and not the player's own points."""

from sheetpair.engine.pairing.knockout import wording
from sheetpair.engine.pairing.knockout.bracket import Bracket
from sheetpair.engine.pairing.knockout.scheduler import bracket_of
from sheetpair.engine.section import Section
from sheetpair.engine.standings import Standing
from sheetpair.tables.table import Column, Look, Table, Value, View
from sheetpair.tables.team_standings import team_standings

_COLUMNS = (
    Column("Match"),
    Column("Stage"),
    Column("Opponent"),
    Column("Score", Look.CENTRE),
    Column("Outcome", Look.WRAPPED),
)


def match_workings(section: Section, row: Standing, summary: Table, points: Table) -> list[Table]:
    """In a knock-out the entrant's matches; in a league the teams, then the player's own games."""
    bracket = bracket_of(section)
    if bracket is None:
        return [*team_standings(section.event, View(section.name or None)), summary, points]
    rows = _matches(bracket, row.player.id)
    notes = [f"{row.placing.words}."] if row.placing else []
    notes.append("Places go by the round reached, and are shared by those who reach the same one.")
    return [Table(summary.title, _COLUMNS if rows else [], rows, notes=notes)]


def _matches(bracket: Bracket, who: int) -> list[list[Value]]:
    rows: list[list[Value]] = []
    for tie in bracket.ties:
        for side, entrant in enumerate(tie.sides):
            if entrant is None or entrant.id != bracket.owner.get(who):
                continue
            result = ("Won" if tie.winner is entrant else "Lost") if tie.settled else ""
            outcome = " ".join(filter(None, (result, wording.verdict(tie))))
            values = wording.tie_break_values(tie, side)
            rows.append(
                [
                    tie.label,
                    tie.slot.name,
                    wording.side_name(bracket, tie, 1 - side),
                    wording.score(tie, side) or None,
                    ": ".join(filter(None, (outcome, values))) or None,
                ]
            )
    return rows
