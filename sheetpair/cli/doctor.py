import click

from sheetpair.cli.common import finish


@click.command()
def command() -> None:
    """Say what is wrong with the installation, and where the backups and the log are."""
    from sheetpair.buttons.doctor import diagnose
    from sheetpair.buttons.install import Machine

    finish(list(diagnose(Machine.here())))
