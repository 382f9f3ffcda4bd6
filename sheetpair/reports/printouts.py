"""The printouts. A new one is a line here, and a template of its name if it needs one."""

from typing import NamedTuple

from sheetpair.engine.event import Event
from sheetpair.tables.catalogue import build
from sheetpair.tables.table import Table, View

ROUND, RESULTS, DESK = "This round", "Results", "For the desk"
ANALYSIS = ("score-spread", "rating-ranges", "colours", "predictions", "rating-history")


class Printout(NamedTuple):
    name: str
    """Of its file and of its template, without `.html`."""
    title: str
    shelf: str
    """The heading under which the index lists it."""
    description: str
    tables: tuple[str, ...]

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    def build(self, event: Event, view: View) -> list[Table]:
        """Empty where the printout does not apply or has nothing to show yet."""
        tables = [table for name in self.tables for table in build(name, event, view)]
        return tables if any(table.rows for table in tables) else []


PRINTOUTS = (
    Printout(
        "pairings", "Pairings", ROUND, "Who plays whom, board by board.", ("pairings", "play-now")
    ),
    Printout(
        "pairings-by-name",
        "Pairings by name",
        ROUND,
        "Find your name, then your board and colour.",
        ("pairings-by-name",),
    ),
    Printout(
        "standings", "Standings", RESULTS, "Places, with the tie-breaks explained.", ("standings",)
    ),
    Printout(
        "team-standings",
        "Team standings",
        RESULTS,
        "How the teams stand.",
        ("team-standings", "teams", "matches"),
    ),
    Printout("wall-chart", "Wall chart", RESULTS, "Every result, round by round.", ("crosstable",)),
    Printout("grid", "Grid", RESULTS, "Each player's results against each other.", ("grid",)),
    Printout(
        "bracket",
        "Bracket",
        RESULTS,
        "The tree, who is still in, and the schedule.",
        ("bracket", "still-in", "schedule"),
    ),
    Printout("prizes", "Prizes", RESULTS, "Who wins what.", ("prizes",)),
    Printout("cards", "Player cards", RESULTS, "One player's event at a glance.", ("cards",)),
    Printout("ratings", "Ratings", RESULTS, "What the games say about each player.", ("ratings",)),
    Printout("analysis", "Analysis", RESULTS, "Skill, chance and colour, in charts.", ANALYSIS),
    Printout("check-in", "Check-in list", DESK, "Names to tick at the door.", ("check-in",)),
    Printout("slips", "Result slips", DESK, "One for each board, to cut out and sign.", ("slips",)),
)
