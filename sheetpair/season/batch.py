"""The batch run: read every file, count each event once, publish it, and add up the season."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sheetpair.engine.messages import Level, Message, invalid, note, warning
from sheetpair.engine.settings import read_assignment
from sheetpair.engine.text import counted, listed, same_text
from sheetpair.formats.data import safe_file_name
from sheetpair.reports.output import clear_folder, require_free, write_folder
from sheetpair.reports.rendering import Templates
from sheetpair.season.aliases import ALIAS_FILE, Aliases, read_aliases
from sheetpair.season.copies import Copy, without_copies
from sheetpair.season.digest import Digest
from sheetpair.season.doubts import doubts
from sheetpair.season.options import Options
from sheetpair.season.outputs import DOUBTS, FILE_NAMES, PAGE, REPORTS, Report, Season, season_files
from sheetpair.season.people import match_people
from sheetpair.season.walk import walk
from sheetpair.season.work import Fate, Reading, publish, read_file
from sheetpair.season.workers import Progress, Workers


class Batch(NamedTuple):
    page: Path | None
    """None if the folder holds no event."""
    messages: list[Message]


def run_batch(root: Path, out: Path, options: Options, progress: Progress | None = None) -> Batch:
    if not root.is_dir():
        raise invalid(f"There is no folder {root}. Name the folder that holds the events.")
    for assignment in options.assignments:
        read_assignment(assignment)
    templates = Templates(options.templates)
    alias_file = options.aliases or (root / ALIAS_FILE if (root / ALIAS_FILE).is_file() else None)
    aliases = read_aliases(alias_file) if alias_file else Aliases()
    if not options.force:
        require_free(out, FILE_NAMES)
    found = list(walk(root, alias_file))
    calls = [(root, file, options) for file in found if isinstance(file, str)]
    with Workers(options.jobs, len(calls), progress) as workers:
        readings = [reading for reading in found if isinstance(reading, Reading)]
        readings += workers.run("Reading", read_file, calls)
        events, copies = without_copies([digest for r in readings for digest in r.digests])
        reports = {} if options.season_only else _publish(workers, root, out, events, options)
    readings = _with_fates(readings, events, copies, reports)
    messages = [_message(reading) for reading in readings if reading.note]
    if not events:
        nothing = f"{root} holds no event with results, so nothing was written."
        return Batch(None, [*messages, Message(Level.REFUSED, nothing)])
    if progress:
        progress("Season tables", 0, 1)
    people = match_people(events, aliases)
    season = Season(events, people, doubts(people), readings, reports)
    write_folder(out, season_files(season, options, templates), "season", force=options.force)
    if not options.season_only:
        _clear_old_reports(out / REPORTS, {report.folder for report in reports.values()})
    return Batch(out / PAGE, messages + _closing(season, aliases))


def _publish(
    workers: Workers, root: Path, out: Path, events: Sequence[Digest], options: Options
) -> dict[str, Report]:
    folders, taken = {}, set()
    for file in sorted({event.file for event in events}):
        name = stem = safe_file_name(str(PurePosixPath(file).with_suffix("")).replace("/", " "))
        number = 1
        while same_text(name) in taken:
            number += 1
            name = f"{stem} {number}"
        taken.add(same_text(name))
        folders[file] = name
    calls = [
        (root / file, out / REPORTS / name, PurePosixPath(file).stem, options)
        for file, name in folders.items()
    ]
    done = workers.run("Audits and reports", publish, calls)
    return {
        file: Report(name, *published)
        for (file, name), published in zip(folders.items(), done, strict=True)
    }


def _clear_old_reports(parent: Path, current: set[str]) -> None:
    # macOS may list a folder under another spelling of the name that it was given.
    keep = set(map(same_text, current))
    for folder in parent.glob("*"):
        if same_text(folder.name) not in keep:
            with suppress(OSError):
                clear_folder(folder)


def _with_fates(
    readings: Sequence[Reading],
    events: Sequence[Digest],
    copies: Sequence[Copy],
    reports: Mapping[str, Report],
) -> list[Reading]:
    notes = defaultdict(list)
    alike = defaultdict(list)
    for copy in sorted(copies, key=lambda copy: copy.digest.section):
        alike[copy.digest.file, copy.of.source].append(copy)
    for (file, original), group in alike.items():
        notes[file].append(_copy_note(group, original))
    for file in {event.file for event in events if not event.date}:
        notes[file].append("Undated, so it comes last.")
    kept, settled = {event.file for event in events}, []
    for file, fate, text, _ in sorted(readings, key=lambda reading: reading.file):
        problem = reports[file].problem if file in reports else ""
        if fate == Fate.COUNTED and file not in kept:
            fate = Fate.COPY
        if text.startswith(f"{PurePosixPath(file).name} "):
            text = "It" + text.removeprefix(PurePosixPath(file).name)
        text = " ".join(filter(None, [text, problem, *notes[file]]))
        settled.append(Reading(file, Fate.FAILED if problem else fate, text))
    return settled


def _copy_note(copies: Sequence[Copy], original: str) -> str:
    sections = [copy.digest.section for copy in copies if copy.digest.section]
    verb = "is" if len(sections) == 1 else "are"
    subject = f"{listed(sections)} {verb} a" if sections else "A"
    differing = sum(copy.differing for copy in copies)
    differs = f" It differs in {counted(differing, 'game')}." if differing else ""
    return f"{subject} copy of {original}, which counts in its place.{differs}"


def _message(reading: Reading) -> Message:
    level = {Fate.FAILED: Level.REFUSED, Fate.COUNTED: Level.WARNING}.get(reading.fate, Level.NOTE)
    skipped = "Skipped. " if reading.fate == Fate.SKIPPED else ""
    return Message(level, skipped + reading.note, address=reading.file)


def _closing(season: Season, aliases: Aliases) -> list[Message]:
    messages = [
        Message(Level.WARNING, f"No event has a player '{row.name}'.", address=row.address)
        for row in aliases.rows
        if row not in aliases.used
    ]
    if len({event.game for event in season.events}) > 1:
        text = "Chess and Go are mixed. Someone who plays both is listed with the later rating."
        messages.append(warning(text))
    if faulted := sorted(file for file, report in season.reports.items() if report.findings):
        messages.append(warning(f"The audit has findings for {listed(faulted, most=5)}."))
    if season.doubts:
        matches = counted(len(season.doubts), "doubtful match", "doubtful matches")
        messages.append(warning(f"{DOUBTS} lists {matches}. Settle them in {ALIAS_FILE}."))
    events = counted(sum(len(event.divisions) for event in season.events), "event")
    games = counted(sum(len(event.meetings) for event in season.events), "game")
    return [*messages, note(f"{events}, {counted(len(season.people), 'player')} and {games}.")]
