import click

from sheetpair.cli.common import finish


@click.command()
@click.option("--remove", is_flag=True, help="Remove it instead. Events and backups are kept.")
def command(remove: bool) -> None:
    """Install the Excel add-in for this user."""
    from sheetpair.buttons import install

    finish((install.remove if remove else install.set_up)(install.Machine.here()))
