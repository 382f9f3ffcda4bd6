from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option, round_option, section_option


@click.command()
@event_argument
@click.argument("one")
@click.argument("other", required=False)
@round_option
@section_option
@force_option
def command(
    event: Path, one: str, other: str | None, number: int | None, section: str | None, force: bool
) -> None:
    """Let two players trade seats, or one change colour.

    Each is a name or an ID.
    """
    from sheetpair import files
    from sheetpair.actions import steps

    finish(files.perform(event, steps.swap(one, other, number, section), force=force).messages)
