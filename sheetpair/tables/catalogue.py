"""The tables by name. A new one is a line here and a function from (Event, View) to Tables."""

from sheetpair.engine.lazy import load
from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.model.text import fold_heading, join_words
from sheetpair.tables.table import Table
from sheetpair.tables.view import View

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
    "grid": "tables.crosstable:grid",
    "ratings": "tables.ratings:ratings",
    "teams": "tables.schools:teams",
    "prizes": "tables.prizes:prizes",
    "bracket": "tables.bracket:bracket",
    "schedule": "tables.knock_out:schedule",
    "still-in": "tables.knock_out:still_in",
    "matches": "tables.teams:matches",
    "team-standings": "tables.teams:team_standings",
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
        if fold_heading(known) == fold_heading(name):
            tables: list[Table] = load(address)(event, view)
            return tables
    raise invalid(f"There is no table '{name}'. Choose {join_words(list(TABLES), 'or', most=99)}.")
