"""The commands for the installation of the Excel add-in."""

import click

from sheetpair.buttons import install
from sheetpair.buttons.doctor import diagnose
from sheetpair.cli.common import finish


@click.command("setup")
@click.option("--remove", is_flag=True, help="Remove it instead. Events and backups are kept.")
def setup_command(remove: bool) -> None:
    """Install the Excel add-in for this user."""
    finish((install.remove if remove else install.set_up)(install.Machine.here()))


@click.command("doctor")
def doctor_command() -> None:
    """Say what is wrong with the installation, and where the backups and the log are."""
    finish(list(diagnose(install.Machine.here())))
