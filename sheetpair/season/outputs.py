"""The files of a season: the workbook, the CSV files and the pages."""

from collections.abc import Sequence
from pathlib import Path

from sheetpair.reports.output import is_intact, require_free, write_folder
from sheetpair.reports.rendering import Templates
from sheetpair.season.digest import Digest
from sheetpair.season.options import Options
from sheetpair.season.people import DoubtfulMatch
from sheetpair.season.season import PAGE, PLAYER_PAGES, PLAYERS_CSV, WORKBOOK, Season
from sheetpair.season.work import FileStatus
from sheetpair.tables.flat import csv_text
from sheetpair.tables.table import Column, Look, Table

DOUBTS = "doubtful-matches.csv"
CSV_FILES = {
    "Events": "events.csv",
    "Grand prix": "grand-prix.csv",
    "Club ratings": "ratings.csv",
    "Rating history": "rating-history.csv",
    "Players": PLAYERS_CSV,
    "Teams": "teams.csv",
    "Head to head": "head-to-head.csv",
    "Games": "games.csv",
    "Doubtful matches": DOUBTS,
    "Files": "files.csv",
}
"""By the name of the sheet that holds the same table."""
FILE_NAMES = (PAGE, WORKBOOK, *CSV_FILES.values())
_OWNER = "season"


def is_written(out: Path) -> bool:
    """Whether the last run's files are all there, unchanged."""
    return is_intact(out, _OWNER) and is_intact(out / PLAYER_PAGES, _OWNER)


def write_season(out: Path, season: Season, options: Options, templates: Templates) -> None:
    # Imported here, as each worker process loads the command's modules anew.
    from sheetpair.reports.workbook import workbook_bytes
    from sheetpair.season import tables
    from sheetpair.season.frames import frames_of
    from sheetpair.season.pages import SeasonPages

    frames = frames_of(season.events, season.people, options.k)
    sheets = {
        "Events": tables.events(frames),
        "Grand prix": tables.grand_prix(frames, options),
        "Club ratings": tables.club_ratings(frames, options),
        "Rating history": tables.rating_history(frames),
        "Players": tables.players(frames),
        "Teams": tables.teams(frames),
        "Head to head": tables.head_to_head(frames),
        "Games": tables.games(frames),
        "Doubtful matches": _doubts(season.doubts),
        "Files": _files(season),
    }
    if season.incomplete:
        sheets = {
            name: sheet._replace(alerts=[season.incomplete]) for name, sheet in sheets.items()
        }
    pages = SeasonPages(season, frames, sheets, templates)
    # Most clubs have no team events, and need no empty sheet to say so.
    tabs = {name: [sheet] for name, sheet in sheets.items() if sheet.rows or name != "Teams"}
    files = pages.overview() | {WORKBOOK: workbook_bytes(tabs, season.title)}
    files |= {CSV_FILES[name]: _csv(sheet) for name, sheet in sheets.items()}
    players = pages.players()
    if not options.force:
        require_free(out, files)
    write_folder(out / PLAYER_PAGES, players, _OWNER, force=options.force)
    write_folder(out, files, _OWNER, force=options.force)


def _csv(table: Table) -> bytes:
    """The table as CSV, with the byte order mark by which Excel knows UTF-8."""
    rows = [[column.heading for column in table.columns], *table.rows]
    return csv_text(rows).encode("utf-8-sig", "replace")


def _doubts(found: Sequence[DoubtfulMatch]) -> Table:
    headings = ("Name", "ID", "Files", "Other name", "Other ID", "Other files", "Why", "Counted as")
    columns = [Column(h, Look.BOLD if "name" in h.lower() else Look.PLAIN) for h in headings]
    how = (
        "To settle one, put a file aliases.csv beside the events, with the columns Name, Same as, "
        "File and ID. Different IDs stay two people until you give one of them the other's ID."
    )
    return Table("Doubtful matches", columns, found, notes=[how] if found else ["None."])


def _files(season: Season) -> Table:
    findings = {file: r.findings for file, r in season.reports.items() if not r.problem}
    unchecked = {file for file, report in season.reports.items() if report.pairings_unchecked}
    results = sorted(season.results, key=lambda result: list(FileStatus).index(result.status))
    return Table(
        "Files",
        [Column("File"), Column("Status"), Column("Findings"), Column("Note", Look.WRAPPED)],
        [
            [
                r.file,
                r.status.value,
                findings.get(r.file),
                f"{r.note} Pairings not checked.".strip() if r.file in unchecked else r.note,
            ]
            for r in results
        ],
        looks={(n, 1): Look.ALERT for n, r in enumerate(results) if r.status == FileStatus.FAILED},
    )


def default_title(events: Sequence[Digest]) -> str:
    years = sorted({event.date.year for event in events if event.date})
    return f"Season {'–'.join(map(str, sorted({*years[:1], *years[-1:]})))}".strip()
