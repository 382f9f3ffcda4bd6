"""Writing an event for another program: everything is checked first, then written."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sheetpair.actions.action import in_section
from sheetpair.actions.problems import as_warning
from sheetpair.engine.systems.registry import new_event
from sheetpair.formats.as_reported import after_rulings, game_by_game, unknown_games
from sheetpair.formats.catalogue import Format, find_format
from sheetpair.formats.federation_section import Export
from sheetpair.model.event import Event, Section, SectionChoice
from sheetpair.model.messages import Level, Message, SheetPairError, note, refused
from sheetpair.model.records import Player, Status
from sheetpair.model.text import fold_name, join_words
from sheetpair.storage import safe_file_name, write_files


def export(
    event: Event,
    format_name: str,
    target: Path,
    *,
    section: SectionChoice = None,
    force: bool = False,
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
    names = [section.name for section in sections]
    event, messages = after_rulings(event, sections, rated=chosen.is_for_rating)
    if not chosen.holds_two_games:
        messages += unknown_games(sections)
        event = game_by_game(event, names)
    sections = [each for each in event.sections if each.name in names]
    for path, made in _exports(event, chosen, sections, target):
        files |= {path / name if name else path: data for name, data in made.files.items()}
        messages += made.messages
    messages += _overwritten(files, force)
    problems = [message for message in messages if message.is_problem]
    if problems and not (force and all(problem.overridable for problem in problems)):
        raise SheetPairError(*problems, *(m for m in messages if m.level is Level.WARNING))
    write_files(files)
    return [*map(as_warning, messages), note(f"Wrote {join_words([str(path) for path in files])}.")]


def only_sections(event: Event, choice: SectionChoice) -> Event:
    """A new event of these sections. Visitors who played in them come along."""
    sections = event.chosen_sections(choice)
    names = [section.name for section in sections]
    hosts = {seat: section for section in sections for row in section.rows for seat in row.seats}
    players = [
        player if player.section in names else _visitor(player, hosts[player.id])
        for player in event.players
        if player.section in names or player.id in hosts
    ]
    ids = {player.id for player in players}
    players = [p if p.re_entry_of in ids else p._replace(re_entry_of=0) for p in players]
    columns = {fold_name(name) for name in ("", *names)}
    typed = {
        key: text for key, text in event.typed_settings.items() if fold_name(key[0]) in columns
    }
    if len(sections) == 1:
        typed = {("", name): text for name, text in sections[0].settings.typed.items()}
    typed.pop(("", "Event ID"), None)
    paired = event.paired_rounds and tuple(p for p in event.paired_rounds if p.section in names)
    return new_event(
        tuple(players),
        tuple(game for game in event.games if game.section in names),
        typed,
        tuple(row for row in event.lists if any(map(row.is_for, names))),
        paired,
    )


def _visitor(player: Player, section: Section) -> Player:
    status = Status.VISITOR if player.status == Status.VISITOR else Status.WITHDRAWN
    return player._replace(section=section.name, sno=0, status=status)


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
    text = "is there already, and going ahead replaces it."
    return [Message(Level.INVALID, f"{path} {text}", overridable=True) for path in there]
