"""The commands that only read an event."""

from collections import Counter
from pathlib import Path

import click

from sheetpair import files, opening
from sheetpair.actions.audit import pairings_unchecked
from sheetpair.actions.explain import explanation
from sheetpair.cli import common
from sheetpair.formats.catalogue import FORMATS, find_format, format_by_suffix
from sheetpair.model.event import SectionChoice
from sheetpair.model.messages import SheetPairError, invalid, note
from sheetpair.model.text import fold_heading
from sheetpair.tables.catalogue import build
from sheetpair.tables.flat import csv_text, flatten, json_text
from sheetpair.tables.plain_text import plain_text
from sheetpair.tables.view import view_of

_WORKBOOK = ("workbook", "xlsx", "xlsm", "excel")


@click.command("show")
@common.file_argument
@click.argument("table")
@click.option("--round", "number", metavar="N|all", help="As of this round.")
@click.option("--format", "form", type=click.Choice(["text", "csv", "json"]), default="text")
@common.section_option
@common.set_option
@common.encoding_option
def show_command(
    file: Path,
    table: str,
    number: str | None,
    form: str,
    section: SectionChoice,
    assignments: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Print a table, and write nothing.

    TABLE is players, pairings, standings, crosstable, grid, ratings, teams, prizes, bracket or
    another; an unknown name lists them all.
    """
    opened = opening.open_for_reading(file, assignments, section, encoding)
    tables = build(table, opened.event, view_of(section, number))
    if form == "text":
        click.echo(plain_text(tables), nl=False)
    else:
        flat = flatten(tables)
        common.print_data(
            json_text(flat) if form == "json" else csv_text([flat.headings, *flat.rows])
        )
    empty = [] if tables else [note(f"This event has nothing to show under {table}.")]
    common.finish([*opened.messages, *empty])


@click.command("explain")
@common.file_argument
@click.argument("player")
@common.round_option
@common.section_option
@common.set_option
@common.encoding_option
def explain_command(
    file: Path,
    player: str,
    number: int | None,
    section: SectionChoice,
    assignments: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Say why this opponent, this colour, this place.

    PLAYER is a name, a part of one, or an ID. In a team event it may be a team's name.
    """
    opened = opening.open_for_reading(file, assignments, section, encoding)
    who = opened.find_player(player, section)
    click.echo(plain_text(explanation(opened.event, opened.history, who, number)), nl=False)
    common.finish(opened.messages)


@click.command("check")
@common.files_argument
@common.section_option
@common.set_option
@common.encoding_option
def check_command(
    paths: list[Path], section: SectionChoice, assignments: tuple[str, ...], encoding: str | None
) -> None:
    """Audit workbooks, TRFs and crosstables.

    Looks for rematches, second byes, colour breaches, disputed games and wrong totals, and pairs
    each round of FIDE Dutch again. Changes nothing.
    """
    names = Counter(path.name for path in paths)
    status = 0
    for path in paths:
        try:
            messages = opening.audited(path, assignments, section, encoding)
        except SheetPairError as error:
            common.tell(error.messages)
            verdict, status = "not checked", 2
        else:
            # One by one, so that no finding is left out of a long list.
            for message in sorted(messages, key=lambda message: message.is_problem):
                common.tell([message._replace(overridable=False)])
            found = sum(message.is_problem for message in messages)
            verdict, status = f"{found} findings" if found else "ok", max(status, bool(found))
            verdict += ", pairings not checked" * (not found and pairings_unchecked(messages))
        common.print_data(f"{path.name if names[path.name] == 1 else path}: {verdict}\n")
    raise click.exceptions.Exit(int(status))


@click.command("convert")
@click.argument("source", metavar="IN", type=common.PATH)
@click.argument("target", metavar="OUT", type=common.PATH)
@click.option(
    "--to",
    metavar="FORMAT",
    help=f"One of workbook, {', '.join(FORMATS)}. Default: by the ending of OUT.",
)
@common.section_option
@common.set_option
@common.encoding_option
@common.force_option
def convert_command(
    source: Path,
    target: Path,
    to: str | None,
    section: SectionChoice,
    assignments: tuple[str, ...],
    force: bool,
    encoding: str | None,
) -> None:
    """Convert between workbooks, TRF, crosstables and federation files.

    For uschess, OUT is a folder.
    """
    from sheetpair.formats.export import only_sections

    as_workbook = fold_heading(to) in _WORKBOOK if to else files.is_workbook(target)
    format_name = "" if as_workbook else to or format_by_suffix(target)
    if format_name and files.is_workbook(target):
        raise invalid(f"{target.name} is a workbook's name. Choose another for {format_name}.")
    if format_name and target.is_dir() and (suffix := find_format(format_name).suffix):
        target /= source.stem + suffix
    opened = opening.open_for_export(source, assignments, section, encoding, force=force)
    if target.exists() and target.samefile(source):
        raise invalid("IN and OUT are the same file. Choose another name for OUT.")
    event = opened.event
    common.tell(opened.remarks(section))
    if as_workbook:
        event = event if section is None else only_sections(event, section)
        return common.finish(files.create_copy(target, event, force=force))
    return common.finish(opened.export(format_name, target, section, force))
