from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option, section_option


@click.command()
@event_argument
@click.argument("player")
@click.argument("assignments", nargs=-1, required=True, metavar='"COLUMN=VALUE"...')
@section_option
@force_option
def command(
    event: Path, player: str, assignments: tuple[str, ...], section: str | None, force: bool
) -> None:
    """Change a player's cells: check in, withdraw, rename.

    For example "Checked in=x", "Status=Withdrawn", "Byes=3" or "Status=" to clear one.
    """
    from sheetpair import files
    from sheetpair.actions import steps
    from sheetpair.model.columns import read_player_edits

    step = steps.edit_player(player, read_player_edits(assignments), section)
    finish(files.perform(event, step, force=force).messages)
