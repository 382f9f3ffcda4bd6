"""An event as a folder of pages, to print or to upload as it is."""

from collections.abc import Mapping
from pathlib import Path

from sheetpair.engine.event import Event
from sheetpair.engine.section import Section
from sheetpair.engine.text import counted
from sheetpair.reports.blocks import parts_of
from sheetpair.reports.output import write_folder
from sheetpair.reports.printouts import PRINTOUTS
from sheetpair.reports.rendering import Templates, long_date
from sheetpair.reports.winners import podium
from sheetpair.tables.table import View

INDEX, PUBLIC_COPY = "index.html", "tournament.xlsx"
UNTITLED = "Tournament"


def write_report(
    event: Event,
    folder: Path,
    *,
    section: str | None = None,
    round: int | None = None,
    templates: Path | None = None,
    workbook: bytes | None = None,
    force: bool = False,
) -> Path:
    """Write or refresh the pages, and give the path of the index, which also links `workbook`."""
    downloads = {PUBLIC_COPY: workbook} if workbook else {}
    pages = report_files(event, View(section, round), Templates(templates), downloads)
    write_folder(folder, pages, "report", force=force)
    return folder / INDEX


def report_files(
    event: Event, view: View, templates: Templates, downloads: Mapping[str, bytes]
) -> dict[str, bytes]:
    built = {page: tables for page in PRINTOUTS if (tables := page.build(event, view))}
    shared = {"event": event_facts(event), "pages": list(built)}
    files = {
        page.file: templates.render(
            page.file, "tables.html", page=page, sections=parts_of(tables), **shared
        )
        for page, tables in built.items()
    }
    files[INDEX] = templates.render(
        INDEX,
        sections=[_overview(division) for division in view.divisions(event)],
        downloads=list(downloads),
        **shared,
    )
    return files | dict(downloads)


def event_facts(event: Event) -> dict[str, str]:
    return {"name": event.settings.event or UNTITLED, "date": long_date(event.settings.date)}


def progress(division: Section) -> str:
    """How far it has come, such as `Round 3 of 5 in play`."""
    if not division.last_round:
        return "Not started"
    if division.is_over:
        return f"Final, after {counted(division.last_round, 'round')}"
    planned = f" of {division.settings.rounds}" if division.settings.rounds else ""
    if division.pending:
        return f"Round {division.current_round}{planned} in play"
    return f"After round {division.last_round}{planned}"


def _overview(division: Section) -> dict[str, object]:
    return {
        "name": division.title,
        "facts": f"{division.settings.system.name}, {counted(len(division.entries), 'player')}",
        "progress": progress(division),
        "leaders": podium(division),
    }
