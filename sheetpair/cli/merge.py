from pathlib import Path
from typing import Literal

import click

from sheetpair.cli.common import PATH, event_argument, finish, force_option, section_option


@click.command()
@event_argument
@click.argument("copy", type=PATH)
@click.option("--dry-run", is_flag=True, help="Show the changes and write nothing.")
@click.option(
    "--prefer",
    type=click.Choice(["ours", "theirs"]),
    help="Settle every conflict for EVENT or for COPY.",
)
@section_option
@force_option
def command(
    event: Path,
    copy: Path,
    dry_run: bool,
    prefer: Literal["ours", "theirs"] | None,
    section: str | None,
    force: bool,
) -> None:
    """Take in a co-organizer's changes. COPY is only read."""
    from sheetpair import files
    from sheetpair.actions import steps

    step = steps.merge(files.open_copy(copy, force=force), prefer, section)
    finish(files.perform(event, step, force=force, dry_run=dry_run).messages)
