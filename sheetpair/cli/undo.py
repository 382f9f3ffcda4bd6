from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option, section_option


@click.command()
@event_argument
@section_option
@force_option
def command(event: Path, section: str | None, force: bool) -> None:
    """Go back one action, or mend the damage that a message names."""
    from sheetpair import files
    from sheetpair.actions import steps

    finish(files.perform(event, steps.undo(section, force=force), force=force).messages)
