"""The files of a season: the workbook, the page and the CSV files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sheetpair.formats.data import csv_text
from sheetpair.reports.rendering import Templates
from sheetpair.season.digest import Digest
from sheetpair.season.doubts import Doubt
from sheetpair.season.options import Options
from sheetpair.season.people import Person
from sheetpair.season.work import Fate, Reading
from sheetpair.tables.table import Column, Look, Table

PAGE, WORKBOOK, REPORTS = "season.html", "season.xlsx", "events"
PLAYERS, DOUBTS = "players.csv", "doubtful-matches.csv"
CSV_FILES = {
    "Events": "events.csv",
    "Grand prix": "grand-prix.csv",
    "Club ratings": "ratings.csv",
    "Rating history": "rating-history.csv",
    "Players": PLAYERS,
    "Head to head": "head-to-head.csv",
    "Games": "games.csv",
    "Doubtful matches": DOUBTS,
    "Files": "files.csv",
}
"""By the name of the sheet that holds the same table."""
FILE_NAMES = (PAGE, WORKBOOK, *CSV_FILES.values())


class Report(NamedTuple):
    folder: str
    findings: int
    problem: str


class Season(NamedTuple):
    events: Sequence[Digest]
    people: Sequence[Person]
    doubts: Sequence[Doubt]
    readings: Sequence[Reading]
    reports: Mapping[str, Report]
    """By file."""


def season_files(season: Season, options: Options, templates: Templates) -> dict[str, bytes]:
    # Imported here, as each worker process loads the command's modules anew.
    from sheetpair.reports.workbook import workbook_bytes
    from sheetpair.season import page, tables
    from sheetpair.season.frames import frames_of

    frames = frames_of(season.events, season.people, options.k)
    sheets = {
        "Events": tables.events(frames),
        "Grand prix": tables.grand_prix(frames, options),
        "Club ratings": tables.club_ratings(frames, options),
        "Rating history": tables.rating_history(frames),
        "Players": tables.players(frames),
        "Head to head": tables.head_to_head(frames),
        "Games": tables.games(frames),
        "Doubtful matches": _doubts(season.doubts),
        "Files": _files(season),
    }
    title = options.title or page.default_title(season.events)
    links = {
        file: (f"{REPORTS}/{r.folder}", r.findings)
        for file, r in season.reports.items()
        if not r.problem
    }
    context = page.context(title, season.events, sheets, links)
    return {
        PAGE: templates.render(PAGE, **context),
        WORKBOOK: workbook_bytes({name: [table] for name, table in sheets.items()}, title),
        **{CSV_FILES[name]: _csv(table) for name, table in sheets.items()},
    }


def _csv(table: Table) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    rows = [[column.heading for column in table.columns], *table.rows]
    return csv_text(rows).encode("utf-8-sig", "replace")


def _doubts(found: Sequence[Doubt]) -> Table:
    headings = ("Name", "ID", "Files", "Other name", "Other ID", "Other files", "Why", "Counted as")
    columns = [Column(h, Look.BOLD if "name" in h.lower() else Look.PLAIN) for h in headings]
    how = (
        "To settle one, put a file aliases.csv beside the events, with the columns Name, Same as, "
        "File and ID. Different IDs stay two people until you give one of them the other's ID."
    )
    return Table("Doubtful matches", columns, found, notes=[how] if found else ["None."])


def _files(season: Season) -> Table:
    findings = {file: r.findings for file, r in season.reports.items() if not r.problem}
    readings = sorted(season.readings, key=lambda reading: list(Fate).index(reading.fate))
    return Table(
        "Files",
        [Column("File"), Column("Status"), Column("Findings"), Column("Note", Look.WRAPPED)],
        [[r.file, r.fate.value, findings.get(r.file), r.note] for r in readings],
        looks={(n, 1): Look.ALERT for n, r in enumerate(readings) if r.fate == Fate.FAILED},
    )
