"""The tables by name. A new one is a line here and a function from (Event, View) to Tables."""

from sheetpair.engine.event import Event
from sheetpair.engine.lazy import load
from sheetpair.engine.messages import invalid
from sheetpair.engine.text import key, listed
from sheetpair.tables.table import Table, View

TABLES = {
    "players": "tables.players:players",
    "pairings": "tables.pairings:pairings",
    "play-now": "tables.pairings:play_now",
    "pairings-by-name": "tables.desk:pairings_by_name",
    "slips": "tables.desk:slips",
    "check-in": "tables.desk:check_in",
    "cards": "tables.player_cards:cards",
    "standings": "tables.standings:standings",
    "crosstable": "tables.crosstable:crosstable",
    "wall-chart": "tables.crosstable:crosstable",
    "grid": "tables.grid:grid",
    "ratings": "tables.ratings:ratings",
    "teams": "tables.teams:teams",
    "prizes": "tables.prizes:prizes",
    "bracket": "tables.bracket:bracket",
    "schedule": "tables.matches:schedule",
    "still-in": "tables.matches:still_in",
    "matches": "tables.team_matches:matches",
    "team-standings": "tables.team_standings:team_standings",
    "analysis": "tables.analysis:analysis",
    "score-spread": "tables.analysis:score_spread",
    "rating-ranges": "tables.analysis:rating_ranges",
    "colours": "tables.analysis:colours",
    "predictions": "tables.analysis:predictions",
    "rating-history": "tables.analysis:rating_history",
}


def build(name: str, event: Event, view: View = View()) -> list[Table]:  # noqa: B008 - immutable
    """One table for each section or group to which this one applies, so perhaps none."""
    for known, address in TABLES.items():
        if key(known) == key(name):
            tables: list[Table] = load(address)(event, view)
            return tables
    raise invalid(f"There is no table '{name}'. Choose {listed(list(TABLES), 'or', most=99)}.")
