"""The `check-in` command."""

from pathlib import Path

import click

from sheetpair import files
from sheetpair.actions.check_in import check_in_action
from sheetpair.cli import common
from sheetpair.model.event import SectionChoice


@click.command("check-in")
@common.event_argument
@click.argument("players", nargs=-1, required=True)
@common.section_option
@common.force_option
def check_in_command(
    event: Path, players: tuple[str, ...], section: SectionChoice, force: bool
) -> None:
    """Mark those who are here.

    Each of PLAYERS is a name, a part of one, or an ID.
    """
    common.finish(files.perform(event, check_in_action(players, section), force=force).messages)
