"""Finding a folder's event files, and reading and publishing each.

`read_file` and `publish` run in worker processes, so they return plain values only.
"""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from enum import Enum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sheetpair import files, opening
from sheetpair.actions.audit import pairings_unchecked
from sheetpair.actions.update import update
from sheetpair.engine.systems.base import not_checked
from sheetpair.excel.book import is_event_workbook
from sheetpair.excel.closed import ClosedWorkbook
from sheetpair.formats.imported import NotAnEventError
from sheetpair.formats.readers import events_among, may_be_event
from sheetpair.formats.tabular import read_bytes
from sheetpair.model.messages import Message, SheetPairError, note
from sheetpair.model.settings.systems import System
from sheetpair.model.text import pluralise
from sheetpair.reports.output import write_folder, written_in
from sheetpair.reports.rendering import Templates
from sheetpair.reports.site import REPORT_OWNER, event_facts, report_files
from sheetpair.season.digest import Digest, digests
from sheetpair.season.options import Options
from sheetpair.tables.view import View

AUDIT = "audit.html"
_MOST_REASONS = 3
_OF_WEB_PAGES = (".css", ".js", ".gif", ".png", ".svg", ".webp", ".ico", ".woff", ".woff2")
_LOCK_PREFIXES = ("~$", ".~lock.")


class FileStatus(Enum):
    FAILED = "Failed"
    COUNTED = "Counted"
    COPY = "Copy"
    SKIPPED = "Skipped"


class FileResult(NamedTuple):
    file: str
    status: FileStatus
    note: str = ""
    digests: Sequence[Digest] = ()

    @property
    def is_lost(self) -> bool:
        """Whether the season lacks games that this file may hold."""
        return self.status == FileStatus.FAILED and not self.digests


class Published(NamedTuple):
    findings: int = 0
    problem: str = ""
    pairings_unchecked: bool = False


def audit_verdict(findings: int, pairings_unchecked: bool) -> str:
    words = [pluralise(findings, "finding")] * bool(findings)
    return ", ".join(words + ["pairings not checked"] * pairings_unchecked) or "no findings"


def _opened(root: Path, parts: Sequence[str], options: Options) -> opening.OpenedEvent:
    path, *others = (root / part for part in parts)
    return opening.open_event(path, options.assignments, encoding=options.encoding, others=others)


def _is_original(path: Path, opened: opening.OpenedEvent) -> bool:
    """Only a crosstable states its totals, and it too may be saved as a workbook."""
    return files.is_workbook(path) and not opened.totals


def read_file(root: Path, parts: Sequence[str], options: Options) -> FileResult:
    """An event of several files goes by the name of the first."""
    file, path = parts[0], root / parts[0]
    not_updated = _update(path) if options.update and files.is_workbook(path) else ""
    try:
        imported = _opened(root, parts, options)
        found = digests(
            imported.event,
            file,
            from_workbook=_is_original(path, imported),
            date_is_inferred=imported.date_is_inferred,
        )
    except NotAnEventError as error:
        # A table or a text may be anything, but a TRF is meant to be an event.
        status = FileStatus.FAILED if path.suffix.lower().startswith(".trf") else FileStatus.SKIPPED
        return FileResult(file, status, _reason(error))
    except Exception as error:
        return FileResult(file, FileStatus.FAILED, _reason(error))
    if not_updated:
        return FileResult(file, FileStatus.FAILED, f"Read, but not updated. {not_updated}", found)
    if not found:
        return FileResult(file, FileStatus.SKIPPED, "No game has a result yet.")
    return FileResult(file, FileStatus.COUNTED, digests=found)


def publish(
    root: Path, parts: Sequence[str], folder: Path, day: date | None, options: Options
) -> Published:
    """Write the event's audit and its report. `day` is the date that it or a copy states."""
    try:
        imported = _opened(root, parts, options)
        event, templates = imported.event, Templates(options.templates)
        event = (
            event if event.settings.event else event.with_settings({"Event": Path(parts[0]).stem})
        )
        if imported.date_is_inferred or not any(s.settings.date for s in event.sections):
            # The tie-breaks stay those by which the event was read.
            rules = {"Tie-break rules": event.settings.tie_break_rules}
            event = event.with_settings(rules | {"Date": str(day or "")})
        remarks = _audited(imported, is_original=_is_original(root / parts[0], imported))
        findings = [str(message) for message in remarks if message.is_problem]
        unchecked = pairings_unchecked(remarks)
        pages = report_files(event, View(), templates, {})
        pages[AUDIT] = templates.render(
            AUDIT,
            event=event_facts(event),
            verdict=audit_verdict(len(findings), unchecked).capitalize(),
            findings=findings,
            notes=[str(message) for message in remarks if not message.is_problem],
        )
        write_folder(folder, pages, REPORT_OWNER, force=options.force)
    except Exception as error:
        return Published(problem=f"Counted, but it has no report. {_reason(error)}")
    return Published(len(findings), pairings_unchecked=unchecked)


def _audited(imported: opening.OpenedEvent, *, is_original: bool) -> list[Message]:
    found = [*imported.findings, *imported.audit()]
    # A crosstable is read as a plain Swiss, whose audit holds the rounds to no pairing rules.
    if not is_original and any(s.settings.system is System.SWISS for s in imported.event.sections):
        found.append(not_checked("the file does not say by which rules it was paired"))
    if imported.messages:
        # They quote cells, which may be private, and this page lies among the public ones.
        remarks = pluralise(len(imported.messages), "remark")
        found.append(note(f"Reading the file gave {remarks}; see sheetpair check."))
    return [imported.locate(message) for message in found]


def _update(path: Path) -> str:
    """Refresh the workbook. Returns why that failed, or blank."""
    try:
        if not is_event_workbook(ClosedWorkbook(read_bytes(path), path.name)):
            return ""
        outcome = files.edit(path, "update", update)
    except Exception as error:
        return _reason(error)
    return _summary([message for message in outcome.messages if message.is_problem])


def _reason(error: Exception) -> str:
    """The note for a file that failed with this error."""
    if isinstance(error, SheetPairError):
        return _summary(sorted(error.messages, key=lambda message: not message.is_problem))
    return f"SheetPair met a fault of its own ({type(error).__name__}: {error})."


def _summary(problems: Sequence[Message]) -> str:
    more = len(problems) - _MOST_REASONS
    rest = [f"And {pluralise(more, 'more problem')}."] if more > 0 else []
    return " ".join([*map(str, problems[:_MOST_REASONS]), *rest])


def walk(root: Path, aliases: Path | None) -> Iterator[list[str] | FileResult]:
    """The names of each event's files, and what became of each that needs no reading.

    Hidden files, the alias file, a web page's styles, scripts and pictures, and SheetPair's own
    output are passed over in silence.
    """
    errors: list[OSError] = []
    for folder, subfolders, names in os.walk(root, onerror=errors.append):
        subfolders[:] = sorted(
            name for name in subfolders if not name.startswith((".", "__MACOSX"))
        )
        to_read = []
        for name in sorted(set(names) - written_in(Path(folder))):
            path = Path(folder, name)
            file = path.relative_to(root).as_posix()
            skipped = partial(FileResult, file, FileStatus.SKIPPED)
            if name.startswith(_LOCK_PREFIXES):
                yield skipped("This is the lock file of an open workbook.")
            elif name.startswith(".") or (aliases and path.resolve() == aliases.resolve()):
                continue
            elif _may_be_event(path):
                to_read.append(path)
            elif path.suffix.lower() not in _OF_WEB_PAGES:
                yield skipped("This is no kind of event file that SheetPair reads.")
        for paths in events_among(to_read):
            yield [path.relative_to(root).as_posix() for path in paths]
    for error in errors:
        file = Path(error.filename).relative_to(root).as_posix()
        yield FileResult(file, FileStatus.FAILED, f"This folder cannot be read: {error.strerror}.")


def _may_be_event(path: Path) -> bool:
    # A broken link is read, so that it is reported; a pipe would never end.
    readable = path.is_file() or not path.exists()
    return readable and may_be_event(path)
