"""What is done to one file. It runs in a worker process, so it hands back plain values only."""

from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from sheetpair import files
from sheetpair.actions.audit import audit
from sheetpair.actions.update import update
from sheetpair.excel.book import is_event_workbook
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.formats.imported import NotAnEventError
from sheetpair.formats.tabular import read_bytes
from sheetpair.model.messages import Message, SheetPairError, note
from sheetpair.model.text import pluralise
from sheetpair.reports.output import write_folder
from sheetpair.reports.rendering import Templates
from sheetpair.reports.site import event_facts, report_files
from sheetpair.season.digest import Digest, digests
from sheetpair.season.options import Options
from sheetpair.tables.view import View

AUDIT = "audit.html"
_MOST_REASONS = 3


class FileStatus(Enum):
    FAILED = "Failed"
    COUNTED = "Counted"
    COPY = "Copy"
    SKIPPED = "Skipped"


class FileResult(NamedTuple):
    file: str
    fate: FileStatus
    note: str = ""
    digests: Sequence[Digest] = ()


class Published(NamedTuple):
    findings: int = 0
    problem: str = ""


def read_file(root: Path, file: str, options: Options) -> FileResult:
    path = root / file
    not_updated = _update(path) if options.update and files.is_workbook(path) else ""
    try:
        imported = files.open_event(path, options.assignments, encoding=options.encoding)
        # Only a crosstable states its totals, and it too may be saved as a workbook.
        is_original = files.is_workbook(path) and not imported.totals
        found = digests(imported.event, file, from_workbook=is_original)
    except NotAnEventError as error:
        # A table or a text may be anything, but a TRF is meant to be an event.
        is_damaged = path.suffix.lower().startswith(".trf")
        return FileResult(
            file, FileStatus.FAILED if is_damaged else FileStatus.SKIPPED, _reason(error)
        )
    except Exception as error:
        return FileResult(file, FileStatus.FAILED, _reason(error))
    if not_updated:
        return FileResult(file, FileStatus.FAILED, f"Read, but not updated. {not_updated}", found)
    if not found:
        return FileResult(file, FileStatus.SKIPPED, "No game has a result yet.")
    return FileResult(file, FileStatus.COUNTED, digests=found)


def publish(path: Path, folder: Path, title: str, options: Options) -> Published:
    """The event's audit and its report."""
    try:
        imported = files.open_event(path, options.assignments, encoding=options.encoding)
        event, templates = imported.event, Templates(options.templates)
        event = event if event.settings.event else event.with_settings({"Event": title})
        remarks = _audited(imported)
        findings = [str(message) for message in remarks if message.is_problem]
        pages = report_files(event, View(), templates, {})
        pages[AUDIT] = templates.render(
            AUDIT,
            event=event_facts(event),
            verdict=pluralise(len(findings), "finding") if findings else "No findings",
            findings=findings,
            notes=[str(message) for message in remarks if not message.is_problem],
        )
        write_folder(folder, pages, "report", force=options.force)
    except Exception as error:
        return Published(problem=f"Counted, but it has no report. {_reason(error)}")
    return Published(len(findings))


def _audited(imported: files.OpenedEvent) -> list[Message]:
    found = [*imported.findings, *audit(imported.event, totals=imported.totals)]
    if imported.messages:
        # They quote cells, which may be private, and this page lies among the public ones.
        remarks = pluralise(len(imported.messages), "remark")
        found.append(note(f"Reading the file gave {remarks}; see sheetpair check."))
    return [imported.locate(message) for message in found]


def _update(path: Path) -> str:
    """Why the workbook could not be refreshed, if so."""
    try:
        if not is_event_workbook(ClosedWorkbook(read_bytes(path), path.name)):
            return ""
        outcome = files.edit(path, "update", update)
    except Exception as error:
        return _reason(error)
    return _summary([message for message in outcome.messages if message.is_problem])


def _reason(error: Exception) -> str:
    """Whatever goes wrong with one file, the others go on."""
    if isinstance(error, SheetPairError):
        return _summary(error.messages)
    return f"SheetPair met a fault of its own ({type(error).__name__}: {error})."


def _summary(problems: Sequence[Message]) -> str:
    more = len(problems) - _MOST_REASONS
    rest = [f"And {pluralise(more, 'more problem')}."] if more > 0 else []
    return " ".join([*map(str, problems[:_MOST_REASONS]), *rest])
