"""The batch run: read every file, count each event once, publish it, and add up the season."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sheetpair.model.messages import Level, Message, invalid, note, warning
from sheetpair.model.settings import read_assignment
from sheetpair.model.text import fold_name, join_words, pluralise
from sheetpair.reports.output import clear_folder, is_intact, require_free
from sheetpair.reports.rendering import Templates
from sheetpair.reports.site import REPORT_OWNER, template_warnings
from sheetpair.season.aliases import ALIAS_FILE, Aliases, read_aliases
from sheetpair.season.cache import Cache, contents, folder_contents, key_of
from sheetpair.season.copies import DuplicateFile, without_copies
from sheetpair.season.digest import Digest, without_placeholders
from sheetpair.season.options import Options
from sheetpair.season.outputs import (
    DOUBTS,
    FILE_NAMES,
    default_title,
    is_written,
    write_season,
)
from sheetpair.season.people import doubts, match_people
from sheetpair.season.season import PAGE, REPORTS, Season, SeasonReport
from sheetpair.season.work import FileResult, FileStatus, publish, read_file, walk
from sheetpair.season.workers import StageProgress, Workers
from sheetpair.storage import distinct_file_names

_MOST_NAMED = 30
_PASSED_OVER = {
    FileStatus.SKIPPED: "hold no event with results",
    FileStatus.COPY: "are copies of events that count once",
}


class Batch(NamedTuple):
    page: Path | None
    """None if the folder holds no event."""
    messages: list[Message]


def run_batch(
    root: Path, out: Path, options: Options, progress: StageProgress | None = None
) -> Batch:
    if not root.is_dir():
        raise invalid(f"There is no folder {root}. Name the folder that holds the events.")
    for assignment in options.assignments:
        read_assignment(assignment)
    templates = Templates(options.templates)
    alias_file = options.aliases or (root / ALIAS_FILE if (root / ALIAS_FILE).is_file() else None)
    aliases = read_aliases(alias_file, options.encoding) if alias_file else Aliases()
    if not options.force:
        require_free(out, FILE_NAMES)
    found = list(walk(root, alias_file))
    parts = {files[0]: files for files in found if isinstance(files, list)}
    results = [result for result in found if isinstance(result, FileResult)]
    with Workers(options.jobs, progress) as workers:
        run = _Run(root, out, parts, options, workers)
        results += run.read()
        events, copies = without_copies([digest for r in results for digest in r.digests])
        reports = {} if options.season_only else run.publish(events)
    results = _with_final_status(results, events, copies, reports)
    messages = _messages(results, {copy.digest.file for copy in copies if copy.disagreements})
    results = _with_other_parts(results, parts)
    if not events:
        nothing = f"{root} holds no event with results, so nothing was written."
        return Batch(None, [*messages, Message(Level.REFUSED, nothing)])
    outcomes = [(result.file, result.status.value, result.note) for result in results]
    key = run.key(sorted(run.keys.items()), outcomes, reports, aliases.rows)
    closing = run.cache.get(key) if is_written(out) else None
    if closing is None:
        if progress:
            progress("Season tables", 0, 1)
        events = list(map(without_placeholders, events))
        people, title = match_people(events, aliases), options.title or default_title(events)
        season = Season(title, events, people, doubts(people), results, reports)
        write_season(out, season, options, templates)
        closing = [(m.level, m.text, m.address) for m in _closing(season, aliases)]
        run.cache.put(key, closing)
        if progress:
            progress("Season tables", 1, 1)
    run.cache.save()
    if not options.season_only:
        _clear_old_reports(out / REPORTS, {report.folder for report in reports.values()})
    messages += template_warnings(options.templates)
    messages += [Message(Level(level), text, address=address) for level, text, address in closing]
    return Batch(out / PAGE, messages)


class _Run:
    """Reads and publishes the files that have changed. What failed is always tried again."""

    def __init__(
        self,
        root: Path,
        out: Path,
        parts: Mapping[str, Sequence[str]],
        options: Options,
        workers: Workers,
    ) -> None:
        self._root, self._out, self._parts = root, out, parts
        self._options, self._workers = options, workers
        self._templates = folder_contents(options.templates) if options.templates else []
        self.cache = Cache(out)
        self.keys = {file: self._key_of_file(file) for file in parts}

    def _key_of_file(self, file: str) -> str:
        parts, options = self._parts[file], self._options
        held = contents(self._root / part for part in parts)
        return key_of(parts, held, options.assignments, options.encoding, options.update)

    def key(self, *facts: object) -> str:
        """The cache key of the whole season: these facts, and the options that alter its files."""
        choices = self._options._replace(jobs=0, force=False, aliases=None, templates=None)
        return key_of(facts, choices, self._templates)

    def read(self) -> list[FileResult]:
        results = {file: self.cache.get(key) for file, key in self.keys.items()}
        due = [file for file, result in results.items() if result is None]
        calls = [(self._root, self._parts[file], self._options) for file in due]
        for result in self._workers.run("Reading", read_file, calls):
            results[result.file] = result
            if self._options.update:
                self.keys[result.file] = self._key_of_file(result.file)
            if result.status != FileStatus.FAILED:
                self.cache.put(self.keys[result.file], result)
        return list(results.values())

    def publish(self, events: Sequence[Digest]) -> dict[str, SeasonReport]:
        days = dict(sorted({event.file: event.stated_date for event in reversed(events)}.items()))
        stems = (str(PurePosixPath(file).with_suffix("")).replace("/", " ") for file in days)
        names = dict(zip(days, distinct_file_names(stems), strict=True))
        folders = {file: self._out / REPORTS / name for file, name in names.items()}
        keys = {f: key_of(self.keys[f], names[f], day, self._templates) for f, day in days.items()}
        done = {f: self.cache.get(keys[f]) for f in days if is_intact(folders[f], REPORT_OWNER)}
        due = [file for file in days if done.get(file) is None]
        calls = [(self._root, self._parts[f], folders[f], days[f], self._options) for f in due]
        published = self._workers.run("Audits and reports", publish, calls)
        for file, outcome in zip(due, published, strict=True):
            done[file] = outcome
            if not outcome.problem:
                self.cache.put(keys[file], outcome)
        return {file: SeasonReport(name, *done[file]) for file, name in names.items()}


def _clear_old_reports(parent: Path, current: set[str]) -> None:
    # macOS may list a folder under another spelling of the name that it was given.
    keep = set(map(fold_name, current))
    for folder in parent.glob("*"):
        if fold_name(folder.name) not in keep:
            with suppress(OSError):
                clear_folder(folder)


def _with_final_status(
    results: Sequence[FileResult],
    events: Sequence[Digest],
    copies: Sequence[DuplicateFile],
    reports: Mapping[str, SeasonReport],
) -> list[FileResult]:
    notes = defaultdict(list)
    alike = defaultdict(list)
    for copy in sorted(copies, key=lambda copy: copy.digest.section):
        alike[copy.digest.file, copy.of.source].append(copy)
    for (file, original), group in alike.items():
        notes[file].append(_copy_note(group, original))
    for file in {event.file for event in events if not event.date}:
        notes[file].append("Undated, so it comes last.")
    kept, settled = {event.file for event in events}, []
    for file, status, text, digests in sorted(results, key=lambda result: result.file):
        problem = reports[file].problem if file in reports else ""
        if status == FileStatus.COUNTED and file not in kept:
            status = FileStatus.COPY
        if text.startswith(f"{PurePosixPath(file).name} "):
            text = "It" + text.removeprefix(PurePosixPath(file).name)
        text = " ".join(filter(None, [text, problem, *notes[file]]))
        settled.append(FileResult(file, FileStatus.FAILED if problem else status, text, digests))
    return settled


def _copy_note(copies: Sequence[DuplicateFile], original: str) -> str:
    sections = [copy.digest.section for copy in copies if copy.digest.section]
    verb = "is" if len(sections) == 1 else "are"
    subject = f"{join_words(sections)} {verb} a" if sections else "A"
    text = f"{subject} copy of {original}, which counts in its place."
    games = [game for copy in copies for game in copy.disagreements]
    if not games:
        return text
    named = "; ".join(games[:_MOST_NAMED]) + "; and more" * (len(games) > _MOST_NAMED)
    return f"{text} It differs in {pluralise(len(games), 'game')}: {named}."


def _with_other_parts(
    results: Sequence[FileResult], parts: Mapping[str, Sequence[str]]
) -> list[FileResult]:
    others = (
        FileResult(part, result.status, f"Read together with {result.file}.", result.digests)
        for result in results
        for part in parts.get(result.file, ())[1:]
    )
    return sorted([*results, *others], key=lambda result: result.file)


def _messages(results: Sequence[FileResult], disagreeing: Set[str]) -> list[Message]:
    """An archive has thousands of pages and copies, which the list of files names one by one."""
    disputed = [r for r in results if r.status == FileStatus.COPY and r.file in disagreeing]
    messages = [Message(Level.WARNING, result.note, address=result.file) for result in disputed]
    results = [result for result in results if result not in disputed]
    for status, words in _PASSED_OVER.items():
        alike = [result for result in results if result.status == status]
        if len(alike) > _MOST_NAMED:
            results = [result for result in results if result.status != status]
            messages.append(note(f"{len(alike):,} files {words}. The list of files names them."))
    return [_message(result) for result in results if result.note] + messages


def _message(result: FileResult) -> Message:
    level = {FileStatus.FAILED: Level.REFUSED, FileStatus.COUNTED: Level.WARNING}.get(
        result.status, Level.NOTE
    )
    skipped = "Skipped. " if result.status == FileStatus.SKIPPED else ""
    return Message(level, skipped + result.note, address=result.file)


def _closing(season: Season, aliases: Aliases) -> list[Message]:
    messages = [
        Message(Level.WARNING, f"No event has a player '{row.name}'.", address=row.address)
        for row in aliases.rows
        if row not in aliases.used
    ]
    if faulted := sorted(file for file, report in season.reports.items() if report.findings):
        messages.append(warning(f"The audit has findings for {join_words(faulted, most=5)}."))
    if season.doubts:
        matches = pluralise(len(season.doubts), "doubtful match", "doubtful matches")
        messages.append(warning(f"{DOUBTS} lists {matches}. Settle them in {ALIAS_FILE}."))
    events = pluralise(sum(len(event.divisions) for event in season.events), "event")
    games = pluralise(sum(len(event.meetings) for event in season.events), "game")
    if season.incomplete:
        messages.append(warning(season.incomplete))
    return [*messages, note(f"{events}, {pluralise(len(season.people), 'player')} and {games}.")]
