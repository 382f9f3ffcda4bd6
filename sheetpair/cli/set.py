from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option, section_option


@click.command()
@event_argument
@click.argument("assignments", nargs=-1, required=True, metavar='"NAME=VALUE"...')
@section_option
@force_option
def command(event: Path, assignments: tuple[str, ...], section: str | None, force: bool) -> None:
    """Change settings.

    A name with no value, as in "Rounds=", restores the default.
    """
    from sheetpair import files
    from sheetpair.actions import steps

    finish(files.perform(event, steps.change_settings(assignments, section), force=force).messages)
