import click

from sheetpair.cli.common import finish


@click.command()
def command() -> None:
    """Install the Excel add-in for this user."""
    from sheetpair.buttons.install import Machine, set_up

    finish(set_up(Machine.here()))
