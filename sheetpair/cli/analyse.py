from functools import partial
from pathlib import Path

import click

from sheetpair.cli.common import event_argument, finish, force_option, progress_bar, section_option


@click.command()
@event_argument
@section_option
@force_option
def command(event: Path, section: str | None, force: bool) -> None:
    """Fill the Analysis sheet: how firm the ratings are, and what the results show."""
    from sheetpair import files
    from sheetpair.actions import steps

    with progress_bar() as progress:
        step = steps.analyse(section, partial(progress, "Replaying the event"))
        outcome = files.perform(event, step, force=force)
    finish(outcome.messages)
