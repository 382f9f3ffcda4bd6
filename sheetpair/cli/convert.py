from pathlib import Path

import click

from sheetpair.cli.common import (
    PATH,
    encoding_option,
    finish,
    force_option,
    section_option,
    set_option,
    tell,
)
from sheetpair.formats.catalogue import FORMATS, find_format, format_by_suffix
from sheetpair.model.messages import Level, SheetPairError, invalid, note
from sheetpair.model.text import fold_heading, pluralise

_WORKBOOK = ("workbook", "xlsx", "xlsm", "excel")


@click.command()
@click.argument("source", metavar="IN", type=PATH)
@click.argument("target", metavar="OUT", type=PATH)
@click.option(
    "--to",
    metavar="FORMAT",
    help=f"One of workbook, {', '.join(FORMATS)}. Default: by the ending of OUT.",
)
@section_option
@set_option
@encoding_option
@force_option
def command(
    source: Path,
    target: Path,
    to: str | None,
    section: str | None,
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Convert between workbooks, TRF, crosstables and federation files.

    For uschess, OUT is a folder.
    """
    from sheetpair import files
    from sheetpair.actions.audit import wrong_totals
    from sheetpair.formats.export import export, only_section

    as_workbook = fold_heading(to) in _WORKBOOK if to else files.is_workbook(target)
    format_name = "" if as_workbook else to or format_by_suffix(target)
    if format_name and files.is_workbook(target):
        raise invalid(f"{target.name} is a workbook's name. Choose another for {format_name}.")
    if format_name and target.is_dir() and (suffix := find_format(format_name).suffix):
        target /= source.stem + suffix
    imported = files.open_event(source, assignments, encoding=encoding)
    if target.exists() and target.samefile(source):
        raise invalid("IN and OUT are the same file. Choose another name for OUT.")
    event = imported.event
    doubts = [*imported.findings]
    doubts += (m for s in event.chosen_sections(section) for m in wrong_totals(s, imported.totals))
    tell([*imported.messages, *(doubt._replace(level=Level.WARNING) for doubt in doubts)])
    if as_workbook:
        event = event if section is None else only_section(event, section)
        outcome = files.create(target, event, force)
        games = pluralise(sum(bool(game.black) for game in event.games), "game")
        made = note(f"Made {target}: {pluralise(len(event.players), 'player')} and {games}.")
        return finish([*outcome.messages, made])
    try:
        messages = export(event, format_name, target, section=section, force=force)
    except SheetPairError as error:
        raise SheetPairError(*map(imported.locate, error.messages)) from None
    return finish([imported.locate(message) for message in messages])
