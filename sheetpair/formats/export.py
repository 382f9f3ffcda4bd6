"""Writing an event for another program: everything is checked first, then written."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sheetpair.actions.action import in_section
from sheetpair.engine.systems.registry import new_event
from sheetpair.formats.catalogue import Format, find_format
from sheetpair.formats.federation_section import Export
from sheetpair.model.event import Event, Section
from sheetpair.model.messages import Level, Message, SheetPairError, note, refused
from sheetpair.model.records import Player, Status
from sheetpair.model.text import join_words
from sheetpair.storage import safe_file_name, write_files


def export(
    event: Event, format_name: str, target: Path, *, section: str | None = None, force: bool = False
) -> list[Message]:
    """Raises SheetPairError, having written nothing, for what `force` does not override.

    A format that holds one section gets a file for each, named like `report-Open.trf`.
    """
    chosen = find_format(format_name)
    sections = event.chosen_sections(section)
    if not sections:
        raise refused("There is nothing to export. Add the players first.")
    if blocked := [s.name or "the event" for s in sections if s.name in event.blocked_sections]:
        raise refused(f"Put right the cells of {join_words(blocked)} first, then export again.")
    files: dict[Path, bytes] = {}
    messages: list[Message] = []
    for path, made in _exports(event, chosen, sections, target):
        files |= {path / name if name else path: data for name, data in made.files.items()}
        messages += made.messages
    messages += _overwritten(files, force)
    problems = [message for message in messages if message.is_problem]
    if problems and not (force and all(problem.overridable for problem in problems)):
        raise SheetPairError(*problems)
    write_files(files)
    told = [m._replace(level=min(m.level, Level.WARNING), overridable=False) for m in messages]
    return [*told, note(f"Wrote {join_words([str(path) for path in files])}.")]


def only_section(event: Event, name: str) -> Event:
    """A new event of one section. Visitors who played in it come along."""
    section = event.section(name)
    seated = {seat for row in section.rows for seat in row.seats} | section.by_id.keys()
    players = [
        player if player.id in section.by_id else _visitor(player, section)
        for player in event.players
        if player.id in seated
    ]
    return new_event(
        tuple(players),
        tuple(section.rows),
        {("", name): text for name, text in section.settings.typed.items() if name != "Event ID"},
        tuple(row for row in event.lists if row.is_for(section.name)),
        None if event.paired_rounds is None else tuple(section.paired_rounds.values()),
    )


def _visitor(player: Player, section: Section) -> Player:
    return player._replace(section=section.name, sno=0, status=Status.WITHDRAWN)


def _exports(
    event: Event, chosen: Format, sections: Sequence[Section], target: Path
) -> Iterator[tuple[Path, Export]]:
    write = chosen.writer
    if chosen.whole_event or len(sections) == 1:
        yield target, write(event, sections if chosen.whole_event else sections[0])
        return
    taken: set[str] = set()
    for number, section in enumerate(sections, 1):
        label = safe_file_name(section.name)
        while label.casefold() in taken:
            label += f"-{number}"
        taken.add(label.casefold())
        made = write(event, section)
        path = target.parent / f"{target.stem}-{label}{target.suffix}"
        yield path, made._replace(messages=in_section(section, made.messages))


def _overwritten(files: Mapping[Path, bytes], force: bool) -> list[Message]:
    there = [] if force else [path for path in files if path.exists()]
    text = "is there already. Choose another name, or replace it."
    return [Message(Level.INVALID, f"{path} {text}", overridable=True) for path in there]
