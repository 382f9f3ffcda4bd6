"""The commands for the installation of the buttons."""

import click

from sheetpair.buttons import programs
from sheetpair.buttons.doctor import diagnose
from sheetpair.buttons.install import Machine
from sheetpair.cli.common import finish


@click.command("setup")
@click.option("--remove", is_flag=True, help="Remove it instead. Events and backups are kept.")
def setup_command(remove: bool) -> None:
    """Put the buttons into Excel and LibreOffice for this user."""
    finish((programs.remove if remove else programs.set_up)(Machine.here()))


@click.command("doctor")
def doctor_command() -> None:
    """Say what is wrong with the installation, and where the backups and the log are."""
    finish(list(diagnose(Machine.here())))
