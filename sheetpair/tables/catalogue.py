"""The tables by name. A new one is a line here and a function from (Event, View) to Tables."""

from collections.abc import Callable

from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.model.text import fold_heading, join_words
from sheetpair.tables.analysis import (
    analysis,
    colours,
    predictions,
    rating_history,
    rating_ranges,
    score_spread,
)
from sheetpair.tables.ceremony import ceremony
from sheetpair.tables.coaches import coach_sheets
from sheetpair.tables.crosstable import crosstable, grid, us_wall_chart
from sheetpair.tables.desk import cards, check_in, pairings_by_name, slips
from sheetpair.tables.knock_out import bracket, schedule, still_in
from sheetpair.tables.norms import norm_tests, norms
from sheetpair.tables.pairings import pairings, play_now
from sheetpair.tables.players import players
from sheetpair.tables.prizes import prizes
from sheetpair.tables.ratings import ratings
from sheetpair.tables.schools import teams
from sheetpair.tables.standings import standings
from sheetpair.tables.table import Table
from sheetpair.tables.team_boards import boards, match_cards
from sheetpair.tables.teams import match_pairings, matches, team_standings
from sheetpair.tables.view import View

TABLES: dict[str, Callable[[Event, View], list[Table]]] = {
    "players": players,
    "pairings": pairings,
    "play-now": play_now,
    "pairings-by-name": pairings_by_name,
    "slips": slips,
    "check-in": check_in,
    "cards": cards,
    "standings": standings,
    "crosstable": crosstable,
    "wall-chart": crosstable,
    "us-wall-chart": us_wall_chart,
    "grid": grid,
    "ratings": ratings,
    "teams": teams,
    "coach-sheets": coach_sheets,
    "prizes": prizes,
    "ceremony": ceremony,
    "norms": norms,
    "norm-tests": norm_tests,
    "bracket": bracket,
    "schedule": schedule,
    "still-in": still_in,
    "matches": matches,
    "match-pairings": match_pairings,
    "match-cards": match_cards,
    "team-standings": team_standings,
    "boards": boards,
    "analysis": analysis,
    "score-spread": score_spread,
    "rating-ranges": rating_ranges,
    "colours": colours,
    "predictions": predictions,
    "rating-history": rating_history,
}


def build(name: str, event: Event, view: View = View()) -> list[Table]:  # noqa: B008 - immutable
    """One table for each section or group to which this one applies, so perhaps none."""
    for known, make in TABLES.items():
        if fold_heading(known) == fold_heading(name):
            return make(event, view)
    raise invalid(f"There is no table '{name}'. Choose {join_words(list(TABLES), 'or', most=99)}.")
