import click

from sheetpair.cli.common import finish


@click.command()
def command() -> None:
    """Say what is wrong with the installation."""
    from sheetpair.buttons.install import Machine, diagnose

    finish(list(diagnose(Machine.here())))
