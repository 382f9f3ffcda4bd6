"""The optional input sheets. Each is declared beside the feature that reads it."""

from sheetpair.engine.lazy import load
from sheetpair.engine.model import LABELS, PRIZE_LIST, SCHEDULE, TEAM_LIST, ListSheet

LIST_SHEETS = {
    PRIZE_LIST: "engine.prizes.sheet",
    TEAM_LIST: "engine.teams.sheet",
    SCHEDULE: "engine.timetable",
    LABELS: "engine.ratings.labels",
}
"""The module that holds each one's `SHEET`."""


def list_sheet(name: str) -> ListSheet:
    sheet: ListSheet = load(f"{LIST_SHEETS[name]}:SHEET")
    return sheet
