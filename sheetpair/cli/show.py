from pathlib import Path

import click

from sheetpair.cli.common import (
    encoding_option,
    file_argument,
    finish,
    print_data,
    section_option,
    set_option,
)


@click.command()
@file_argument
@click.argument("table")
@click.option("--round", "number", metavar="N|all", help="As of this round.")
@click.option("--format", "form", type=click.Choice(["text", "csv", "json"]), default="text")
@section_option
@set_option
@encoding_option
def command(
    file: Path,
    table: str,
    number: str | None,
    form: str,
    section: str | None,
    assignments: tuple[str, ...],
    encoding: str | None,
) -> None:
    """Print a table, and write nothing.

    TABLE is players, pairings, standings, crosstable, grid, ratings, teams, prizes, bracket or
    another; an unknown name lists them all.
    """
    from sheetpair import files
    from sheetpair.model.messages import note
    from sheetpair.tables.catalogue import build
    from sheetpair.tables.flat import csv_text, flatten, json_text
    from sheetpair.tables.view import view_of

    event, messages = files.open_for_reading(file, assignments, section, encoding)
    tables = build(table, event, view_of(section, number))
    if not tables:
        messages.append(note(f"This event has nothing to show under {table}."))
    if form == "text":
        from sheetpair.tables.plain_text import plain_text

        click.echo(plain_text(tables), nl=False)
    else:
        flat = flatten(tables)
        print_data(json_text(flat) if form == "json" else csv_text([flat.headings, *flat.rows]))
    finish(messages)
