"""The files of a season: the workbook, the page and the CSV files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from sheetpair.reports.blocks import HtmlCell, HtmlTable, block_of
from sheetpair.reports.charts import sparkline
from sheetpair.reports.rendering import Templates, long_date
from sheetpair.season.digest import Digest
from sheetpair.season.options import Options
from sheetpair.season.people import DoubtfulMatch, Person
from sheetpair.season.work import FileResult, FileStatus, audit_verdict
from sheetpair.tables.flat import csv_text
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
_MOST_ROWS = 3000
"""Of one table. More would make the page slow on a phone."""
_LEFT_OUT = {
    "Player no.", "Event no.", "FIDE ID", "National ID", "Other names", "Files", "Other files",
}  # fmt: skip


class SeasonReport(NamedTuple):
    folder: str
    findings: int
    problem: str
    pairings_unchecked: bool


class Season(NamedTuple):
    events: Sequence[Digest]
    people: Sequence[Person]
    doubts: Sequence[DoubtfulMatch]
    results: Sequence[FileResult]
    reports: Mapping[str, SeasonReport]
    """By file."""


def season_files(season: Season, options: Options, templates: Templates) -> dict[str, bytes]:
    # Imported here, as each worker process loads the command's modules anew.
    from sheetpair.reports.workbook import workbook_bytes
    from sheetpair.season import tables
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
    title = options.title or default_title(season.events)
    links = {file: report for file, report in season.reports.items() if not report.problem}
    context = page_context(title, season.events, sheets, links)
    return {
        PAGE: templates.render(PAGE, **context),
        WORKBOOK: workbook_bytes({name: [table] for name, table in sheets.items()}, title),
        **{CSV_FILES[name]: _csv(table) for name, table in sheets.items()},
    }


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
                r.note or "Pairings not checked." * (r.file in unchecked),
            ]
            for r in results
        ],
        looks={(n, 1): Look.ALERT for n, r in enumerate(results) if r.status == FileStatus.FAILED},
    )


class Chapter(NamedTuple):
    name: str
    table: HtmlTable
    total: int
    """How many rows the whole table has."""


def default_title(events: Sequence[Digest]) -> str:
    years = sorted({event.date.year for event in events if event.date})
    return f"Season {'–'.join(map(str, sorted({*years[:1], *years[-1:]})))}".strip()


def page_context(
    title: str,
    events: Sequence[Digest],
    sheets: Mapping[str, Table],
    reports: Mapping[str, SeasonReport],
) -> dict[str, object]:
    """`reports` are those that were written, by file."""
    days = sorted({event.date for event in events if event.date})
    shown = dict(sheets)
    shown["Players"] = _most_active_first(sheets["Players"])
    shown["Rating history"] = _in_order_of(sheets["Rating history"], sheets["Club ratings"])
    blocks = {
        name: _block(table)
        for name, table in shown.items()
        if table.rows and name not in ("Events", "Games")
    }
    if "Club ratings" in blocks:
        blocks["Club ratings"] = _with_courses(blocks["Club ratings"], sheets)
    return {
        "event": {
            "name": title,
            "date": " to ".join(map(long_date, sorted({*days[:1], *days[-1:]}))),
        },
        "totals": {name: f"{len(sheets[name].rows):,}" for name in ("Events", "Players", "Games")},
        "about_honours": " ".join(sheets["Events"].notes),
        "honours": [_honour(event, reports) for event in _records(sheets["Events"])],
        "chapters": [
            Chapter(name, block, len(sheets[name].rows)) for name, block in blocks.items()
        ],
    }


def _records(table: Table) -> Iterator[dict[str, Any]]:
    headings = [column.heading for column in table.columns]
    return (dict(zip(headings, row, strict=True)) for row in table.rows)


def _position(table: Table, heading: str) -> int:
    return [column.heading for column in table.columns].index(heading)


def _honour(event: dict[str, Any], reports: Mapping[str, SeasonReport]) -> dict[str, Any]:
    report = reports.get(event["File"], SeasonReport("", 0, "", False))
    folder = report.folder and f"{REPORTS}/{report.folder}"
    day = long_date(date.fromisoformat(event["Date"])) if event["Date"] else ""
    verdict = audit_verdict(report.findings, report.pairings_unchecked)
    return event | {"Date": day, "Folder": folder, "Findings": report.findings, "Audit": verdict}


def _most_active_first(players: Table) -> Table:
    games = _position(players, "Games")
    return players._replace(rows=sorted(players.rows, key=lambda row: -int(row[games] or 0)))


def _in_order_of(history: Table, ratings: Table) -> Table:
    order = {record["Player no."]: index for index, record in enumerate(_records(ratings))}
    player = _position(history, "Player no.")
    return history._replace(rows=sorted(history.rows, key=lambda row: order[row[player]]))


def _block(table: Table) -> HtmlTable:
    rows = table.rows[:_MOST_ROWS]
    columns = [
        column._replace(
            for_people=column.heading not in _LEFT_OUT
            and any(row[index] not in (None, "") for row in rows)
        )
        for index, column in enumerate(table.columns)
    ]
    looks = {cell: look for cell, look in table.looks.items() if cell[0] < _MOST_ROWS}
    return block_of(table._replace(columns=columns, rows=rows, looks=looks))


def _with_courses(block: HtmlTable, sheets: Mapping[str, Table]) -> HtmlTable:
    courses: dict[int, list[int]] = defaultdict(list)
    for step in _records(sheets["Rating history"]):
        course = courses[step["Player no."]]
        course += [step["After"]] if course else [step["Before"], step["After"]]
    rows = [
        (*row, HtmlCell(sparkline(courses[record["Player no."]]), ""))
        for row, record in zip(block.rows, _records(sheets["Club ratings"]), strict=False)
    ]
    return block._replace(
        headings=[*block.headings, HtmlCell("Course", "")], rows=rows, ems=block.ems + 6
    )
